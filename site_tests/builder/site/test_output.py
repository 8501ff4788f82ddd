"""The output folder is only ever given a whole, good build, and loses nothing else."""

import re
import subprocess
import sys
from urllib.request import urlopen

import pytest

from hexmark_site.output import files_in
from support.commands import hexmark
from support.rules import edited_content


@pytest.fixture
def content(tmp_path):
    return edited_content(tmp_path, {})


def test_a_folder_that_no_build_made_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    ran = hexmark("build", "--output", tmp_path)
    assert (ran.status, len(ran.err.splitlines())) == (2, 1)
    assert "a build did not make" in ran.err
    assert files_in(tmp_path) == {"thesis.txt": b"years of work"}


@pytest.mark.long
def test_rebuilding_removes_only_its_own_files_and_a_failure_changes_nothing(tmp_path, content):
    output = tmp_path / "output"
    build = ("build", "--content", content, "--output", output)
    (content / "gone.md").write_text("# Soon gone\n")
    assert hexmark(*build).status == 0
    (output / "CNAME").write_text("example.org")
    good = files_in(output)

    (content / "gone.md").write_text("# Soon gone\n\n/// note\n")
    assert hexmark(*build).status == 2
    assert files_in(output) == good

    (content / "gone.md").unlink()
    assert hexmark(*build).status == 0
    assert not (output / "gone").exists()
    assert (output / "CNAME").read_text() == "example.org"


def test_the_output_cannot_be_inside_the_content(content):
    assert (
        "inside the content"
        in hexmark("build", "--content", content, "--output", content / "site").err
    )


@pytest.mark.long
def test_serve_builds_again_on_an_edit_and_outlives_a_bad_one(tmp_path, content):
    command = [sys.executable, "-m", "hexmark_site", "serve", "--port", "0", "--base-url", "/rules"]
    command += ["--content", content, "--output", tmp_path / "output"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as server:

        def printed(pattern):
            return next(match for line in server.stdout if (match := re.search(pattern, line)))

        try:
            url = printed(r"http://\S+/rules/")[0]
            printed("Watching")
            (content / "new.md").write_text("# Fresh ink\n")
            printed("Built")
            (content / "new.md").write_text("# Blot\n\n/// note\n")
            printed(r"new\.md:3: ")
            printed("last good build")
            with urlopen(f"{url}new") as page:
                assert (page.url, "<h1>Fresh ink</h1>" in page.read().decode()) == (
                    f"{url}new/",
                    True,
                )
        finally:
            server.terminate()
