"""What build.py runs for `test`, `lint`, `bench`, `screenshot`, `pin` and `words`."""

import os
import subprocess
import sys
from pathlib import Path

from hexmark.base.errors import Refusal
from hexmark_site.bundling.node import node_environment, node_modules
from hexmark_site.paths import THEME
from support.chromium import ensure_chromium

ROOT = Path(__file__).parents[1]


def python(*arguments):
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "site_tests")}
    # Or else each worker, and each command that a test starts, would compile the source again.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.run([sys.executable, "-m", *arguments], cwd=ROOT, env=environment).returncode


def run_tests(*arguments):
    ensure_chromium()
    node_modules(dev=True)
    # Once here, and not in each of pytest's workers at the same time.
    from hexmark_site.bundling.runtime import engine_zip

    engine_zip()
    # A browser's test spends some of its time waiting, which one more worker than cores fills.
    in_parallel = ("-n", str(min((os.cpu_count() or 1) + 1, 4)), "--dist=worksteal")
    chosen = {(): (*in_parallel, "-m", "not long"), ("long",): (*in_parallel, "-m", "long")}
    return python("pytest", *chosen.get(arguments, arguments))


def lint():
    # tsc finds packages only beside the source.
    packages, link = node_modules(dev=True), THEME / "node_modules"
    if link.is_symlink():
        link.unlink()
    if not link.exists():
        link.symlink_to(packages, target_is_directory=True)

    def node(name, *arguments):
        command = [packages / ".bin" / name, *arguments]
        return subprocess.run(command, cwd=ROOT, env=node_environment()).returncode

    failures = [
        python("ruff", "check"),
        python("ruff", "format", "--check"),
        python("mypy"),
        subprocess.run([Path(sys.executable).with_name("lint-imports")], cwd=ROOT).returncode,
        node("biome", "ci", "--error-on-warnings", "--colors=off"),
        node("tsc", "--project", THEME),
    ]
    return int(any(failures))


def update_catalogues():
    """Puts each new message in Hexmark's own catalogues, and lists what they lack."""
    from hexmark_site.translating.catalogues import LOCALES, stock_catalogue
    from hexmark_site.translating.extracting import lacking, updated, written

    missing = []
    for path in sorted(LOCALES.glob("*.po")):
        catalogue = updated(path.stem, stock_catalogue(path.stem))
        path.write_bytes(written(catalogue, places=False))
        missing += [f"{path.name}: {each!r}" for each in lacking(catalogue)]
    print("\n".join(missing) or "Every message is translated.")
    return int(bool(missing))


def in_chromium(module):
    def run(*arguments):
        ensure_chromium()
        return python(module, *arguments)

    return run


TASKS = {
    "test": run_tests,
    "lint": lint,
    "bench": in_chromium("bench.run"),
    "screenshot": in_chromium("bench.screenshot"),
    "pin": lambda: python("released.pin"),
    "words": update_catalogues,
}

if __name__ == "__main__":
    try:
        sys.exit(TASKS[sys.argv[1]](*sys.argv[2:]))
    except Refusal as refusal:
        sys.exit(refusal.reason)
