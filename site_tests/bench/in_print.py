"""The time and memory that the print edition takes."""

import os
import shutil
import subprocess
import sys
from statistics import median

from bench.on_disk import tenfold
from hexmark_site.paths import OWN_CONTENT, user_cache
from hexmark_site.work.memory import folder_for


def _cost(folder, *arguments, **environment):
    """The command's seconds of CPU, and the most bytes that it held."""
    command = [sys.executable, "-m", "hexmark_site", *arguments]
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "pyc")}
    process = subprocess.Popen(
        command, cwd=folder, env=os.environ | bytecode | environment, stdout=subprocess.DEVNULL
    )
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0, command
    return used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def costs(folder):
    """Seconds for the site afresh and again, the PDF, and a tenfold PDF, with its bytes."""
    content = shutil.copytree(OWN_CONTENT, folder / "content")
    pdf = ("pdf", "--content", content, "--base-url", "https://example.org/")

    def from_nothing():
        shutil.rmtree(folder_for(content, None) or "", ignore_errors=True)
        return _cost(folder, *pdf)

    once = median(from_nothing()[0] for _ in range(3))
    (cache := folder / "cache").mkdir()
    for fetched in (*user_cache().glob("npm-*"), *user_cache().glob("node-*")):
        (cache / fetched.name).symlink_to(fetched)
    afresh, again = (
        _cost(folder, "build", "--content", content, HEXMARK_CACHE=str(cache))[0] for _ in range(2)
    )
    tenfold(content)
    return afresh, again, once, *from_nothing()
