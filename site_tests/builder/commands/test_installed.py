"""An installed Hexmark builds the whole site, far from this checkout."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from hexmark_site.output import files_in
from hexmark_site.paths import user_cache
from support.installing import install, run

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """This working tree as a commit, so that uncommitted work is tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", folder=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run("git", "init", "-q", folder=folder)
    run("git", "add", ".", folder=folder)
    run(
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
        "commit",
        "-qm",
        "Test",
        folder=folder,
    )
    return folder


@pytest.mark.long
def test_from_git_a_clean_build_is_byte_identical(repository, built, tmp_path):
    hexmark = install(f"git+{repository.as_uri()}", tmp_path)
    empty, cache = tmp_path / "empty", tmp_path / "cache"
    empty.mkdir()
    cache.mkdir()
    # Downloads are borrowed; everything that is compiled is compiled afresh.
    for fetched in (*user_cache().glob("npm-*"), *user_cache().glob("node-*")):
        (cache / fetched.name).symlink_to(fetched)
    hexmark("build", folder=empty, HEXMARK_CACHE=str(cache))
    ours, theirs = files_in(built), files_in(empty / "output")
    assert [name for name in sorted({*ours, *theirs}) if ours.get(name) != theirs.get(name)] == []


@pytest.mark.long
def test_from_a_wheel_init_starts_a_copy_whose_own_wheel_builds_it(repository, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, folder=tmp_path)
    (wheel,) = tmp_path.glob("hexmark-*.whl")
    install(wheel, tmp_path)("init", "mine", folder=tmp_path)
    mine, runner = tmp_path / "mine", tmp_path / "runner"
    (repacked,) = mine.glob("engine/hexmark-*.whl")
    assert set(zipfile.ZipFile(repacked).namelist()) == set(zipfile.ZipFile(wheel).namelist())
    assert (
        "pip install engine/hexmark-*.whl" in (mine / ".github/workflows/publish.yml").read_text()
    )

    tables = mine / "content/dungeons/tables.md"
    tables.write_text(tables.read_text("utf-8").replace("| 1 | ", "| 1 | My own. ", 1), "utf-8")
    runner.mkdir()
    hexmark = install(repacked, runner)
    for folder in runner.glob("installed/hexmark*/**/"):
        (folder / ".DS_Store").write_bytes(b"\0\0\0\1Bud1\xff")
    assert hexmark("freeze", folder=mine).count("Froze") == 3
    hexmark("build", "--base-url", "https://example.org/mine", folder=mine)
    assert "My own." in (mine / "output/dungeons/tables/index.html").read_text("utf-8")
    served, kept = (
        {name: json.loads(each) for name, each in files_in(mine / folder / "editions").items()}
        for folder in ("output", "content")
    )
    for each in kept.values():
        each.pop("pages", None)
    assert served == kept
