"""An earlier release, taken from git and built by its own code, into the user's cache."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from hexmark_site.caching import cached

COMMITS = {"1.1.0": "7a46369"}
_REPOSITORY = Path(__file__).parents[2]


def has_release(version):
    """Not in a shallow clone, or a download."""
    command = ["git", "cat-file", "-e", COMMITS[version]]
    return (
        bool(shutil.which("git"))
        and not subprocess.run(command, cwd=_REPOSITORY, capture_output=True).returncode
    )


def release_source(version):
    def check_out(folder):
        command = ["git", "archive", "--format=zip", COMMITS[version]]
        done = subprocess.run(command, cwd=_REPOSITORY, capture_output=True)
        assert not done.returncode, f"This clone lacks {version}: run git fetch --unshallow."
        zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(folder)

    return cached("release", [COMMITS[version]], check_out)


def run_release(version, *arguments, cwd=None):
    """Its `hexmark` command, on today's libraries."""
    source = release_source(version)
    path = os.pathsep.join(str(source / each) for each in ("engine", "theme"))
    command = [sys.executable, "-m", "hexmark_site", *map(str, arguments)]
    subprocess.run(command, cwd=cwd or source, env=os.environ | {"PYTHONPATH": path}, check=True)


def release_site(version):
    """Its own book, built. Copy it before changing it."""

    def build(folder):
        run_release(version, "build", "--output", folder / "site")

    return cached("release-site", [COMMITS[version]], build) / "site"
