"""Finds a Chromium for Playwright, or installs one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SETTING = "HEXMARK_CHROMIUM"
_SHELL = "chromium-headless-shell"
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def system_chromium():
    return os.environ.get(SETTING) or next(filter(None, map(shutil.which, _NAMES)), None)


def launch_options(light=False):
    """The headless shell is the same engine without the browser around it, for less CPU."""
    shell = light and SETTING not in os.environ and shutil.which(_SHELL)
    path = shell or system_chromium()
    return {"executable_path": path} if path else {}


def apt_install(*packages):
    """Only as root: this never asks for a password."""
    if not (shutil.which("apt-get") and os.geteuid() == 0):
        return False
    print(f"Installing {', '.join(packages)} with apt-get…", flush=True)
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    commands = (["update", "-qq"], ["install", "-y", "-qq", "--no-install-recommends", *packages])
    return all(
        not subprocess.run(
            ["apt-get", *each], env=environment, stdout=subprocess.DEVNULL
        ).returncode
        for each in commands
    )


def ensure_chromium():
    if system_chromium():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    if apt_install("chromium") and system_chromium():
        apt_install(_SHELL)
        return
    print("Downloading Playwright's Chromium…", flush=True)
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit(
            "Chromium could not be downloaded. Install Chromium or Chrome yourself, put it on PATH "
            f"or set {SETTING} to its full path, then run the same command again."
        )
