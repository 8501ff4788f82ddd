"""Other people's books, built by an installed wheel and read with no signal."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from support.books import BOOKS, write_book
from support.commands import hexmark
from support.installing import install
from support.site import PATIENCE_MS, served

# Keeps the engine from starting, where only the text is wanted.
SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}});"
# For each dialect, a page and something that it says.
PAGES = {
    "github": ("rules/camp/", "Hunger costs a die."),
    "obsidian": ("salt-road/", "Ask after"),
    "jekyll": ("fighting/duels/", "A creditor"),
    "mkdocs": ("air/", "Hold your breath"),
    "docusaurus": ("01-rounds/02-letters/", "Avoid candles."),
    "pelican": ("the-furnace/", "Keep it hot."),
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """Builds the sites of these books, and gives the folder that has each under its name."""
    folder = tmp_path_factory.mktemp("installed")
    assert hexmark("init", folder / "blank", "--blank").status == 0
    installed = install(next(folder.glob("blank/engine/*.whl")), folder)

    def built(*dialects):
        for dialect in (each for each in dialects if not (folder / each).exists()):
            project = shutil.copytree(BOOKS / dialect, folder / dialect)
            assert hexmark("init", project).status == 0
            installed("build", "--output", folder / "sites" / dialect, folder=project)
        return folder / "sites"

    return built


@pytest.mark.long
def test_each_dialect_s_pages_are_accessible_and_old_addresses_lead_to_them(outputs, new_site):
    with served(outputs(*PAGES)) as url:
        site = new_site(url)
        site.context.add_init_script(SAVE_DATA)
        for dialect, (address, words) in PAGES.items():
            site.page.goto(f"{url}{dialect}/{address}")
            expect(site.page.locator("main")).to_contain_text(words)
            site.check_accessibility()
        site.page.goto(f"{url}jekyll/swords.html")
        expect(site.page).to_have_url(f"{url}jekyll/fighting/duels/")
        site.page.goto(f"{url}pelican/smelting/#heat")
        expect(site.page).to_have_url(f"{url}pelican/the-furnace/#heat")


@pytest.mark.long
def test_a_vault_rolls_with_no_signal(outputs, new_site):
    with served(outputs("obsidian") / "obsidian") as url:
        site = new_site(url, service_workers="allow").open()
        html = site.page.locator("html")
        expect(html).to_have_attribute("data-offline", "ready", timeout=PATIENCE_MS)
    page = site.open("salt-road/").page
    page.locator("[data-roll-table=meetings] button").first.click()
    rows = re.compile("Gull Quay|dawn|sea|monks|Shag|Tern")
    expect(page.locator(".table .rolled")).to_contain_text(rows)
    page.get_by_text("Rumours").click()
    page.locator("[data-roll-on=weather]").click()
    expect(page.locator("details .rolled")).to_contain_text(re.compile("Fog|Sleet"))
    assert page.get_by_alt_text("old hills").evaluate("picture => picture.naturalWidth")


@pytest.mark.long
def test_serve_shows_the_faults_in_the_browser_until_they_are_mended(new_site, tmp_path):
    faulty = {"index.md": "# Bog\n\n/// tool | lost\n///\n"}
    write_book(tmp_path, faulty)
    command = [sys.executable, "-m", "hexmark_site", "serve", "--port", "0", "--content", "."]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as server:
        try:
            url = next(filter(None, (re.search(r"http://\S+/", line) for line in server.stdout)))[0]
            next(line for line in server.stdout if "Watching" in line)
            page = new_site(url).page
            page.goto(url)
            expect(page.locator("body")).to_contain_text("index.md:3")
            write_book(tmp_path, {"index.md": "# Bog\n\nAll is well.\n"})
            expect(page.locator("main")).to_contain_text("All is well.", timeout=PATIENCE_MS)
            panel = page.get_by_label("Build faults")
            write_book(tmp_path, faulty)
            expect(panel).to_contain_text("index.md:3", timeout=PATIENCE_MS)
            write_book(tmp_path, {"index.md": "# Bog\n\nFound.\n"})
            expect(panel).to_have_count(0, timeout=PATIENCE_MS)
            expect(page.locator("main")).to_contain_text("Found.", timeout=PATIENCE_MS)
            page.goto("about:blank")
        finally:
            server.terminate()
