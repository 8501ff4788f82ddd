"""Finds the theme and the content, in a checkout or in an installed wheel."""

import os
import sys
import time
from pathlib import Path

# Code that has been edited since about then may not be the code that is running.
LOADED_AT = time.time() - 2

PACKAGE = Path(__file__).resolve().parent
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]

THEME = _ROOT / "theme"
TEMPLATES = THEME / "templates"
STATIC = THEME / "static"
OWN_CONTENT = _ROOT / "content"
STARTER = PACKAGE / "starter"


def user_cache() -> Path:
    if chosen := os.environ.get("HEXMARK_CACHE"):
        return Path(chosen).resolve()
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    return Path(os.environ.get(variable) or Path.home() / ".cache") / "hexmark"
