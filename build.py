#!/usr/bin/env python3
"""Sets up .venv on first use, then builds, serves, checks or tests the site.

python3 build.py [build|serve|check|freeze] [--content DIR] [--output DIR] [--base-url URL]
python3 build.py pdf [--content DIR] [--output FILE] [--paper a5|a4|letter] [--booklet]
python3 build.py test [pytest's arguments]
python3 build.py lint|bench|screenshot|pin|words
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# These need the test libraries, and run from site_tests/tasks.py.
DEVELOPER_COMMANDS = ("test", "lint", "bench", "screenshot", "pin", "words")
# Each holds all of those before it.
EXTRAS = ("", "[pdf]", "[test]")


def install(extras: str) -> None:
    """Does nothing while pyproject.toml and this folder are as they were last time."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    enough = [wanted + each for each in EXTRAS[EXTRAS.index(extras) :]]
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in enough:
        return
    if (
        not PYTHON.exists()
        or subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    ):
        print("Making a Python environment in .venv…", file=sys.stderr, flush=True)
        if subprocess.run([sys.executable, "-m", "venv", "--clear", VENV]).returncode:
            sys.exit(
                "Python could not make .venv. On Debian or Ubuntu: sudo apt install python3-venv"
            )
    print("Installing Python packages (first run only)…", file=sys.stderr, flush=True)
    command = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "--disable-pip-version-check",
        "--no-user",
        "-e",
        f".{extras}",
    ]
    with subprocess.Popen(
        command,
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    ) as pip:
        printed = []
        for line in pip.stdout or ():
            printed.append(line)
            if line.startswith(("Collecting", "Installing collected")):
                print(" ", " ".join(line.split()[:2]), file=sys.stderr, flush=True)
    if pip.returncode:
        sys.exit(
            f"{''.join(printed[-15:])}\npip could not install the packages. Check your connection "
            "and any proxy settings, then run the same command again."
        )
    stamp.write_text(wanted + extras)


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or arguments[0].startswith("-"):
        arguments = ["build", *arguments]
    if arguments[0] in DEVELOPER_COMMANDS:
        install("[test]")
        command = [str(PYTHON), str(ROOT / "site_tests" / "tasks.py"), *arguments]
    else:
        install("[pdf]" if arguments[0] == "pdf" or "--pdf" in arguments else "")
        command = [str(PYTHON), "-m", "hexmark_site", *arguments]
    if os.name != "nt":
        # So that stopping this process stops the server too.
        os.execv(PYTHON, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hexmark needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
