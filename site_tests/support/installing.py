"""Installs Hexmark far from this checkout, and runs it there."""

import os
import subprocess
import sys
import sysconfig


def run(*command, folder, **environment):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(source, folder):
    """Installs Hexmark alone. It borrows this environment's libraries, but not its .pth files."""
    target = folder / "installed"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-user",
        "--target",
        target,
        source,
        folder=folder,
    )
    path = os.pathsep.join((str(target), sysconfig.get_path("purelib")))

    def hexmark(*arguments, folder, **environment):
        command = (sys.executable, "-S", target / "bin" / "hexmark", *arguments)
        return run(*command, folder=folder, PYTHONPATH=path, **environment)

    return hexmark
