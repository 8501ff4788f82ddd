"""An evening's play in the last release, and then its site is updated in place to this one."""

import json
import re
import shutil
from contextlib import ExitStack
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from hexmark.campaign.migrations import upgraded
from released.pin import assert_whole
from support.releases import has_release, release_site
from support.site import PATIENCE_MS, served
from support.tours import FIRST_TAPS, drawn

RELEASE = "1.1.0"
pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not has_release(RELEASE), reason="It is built from git's history."),
]
RELEASED_TOOLS = ("travel", "marks", "city", "dungeon", "dice", "tables")
TAPS = {f"tools/{tool}/": FIRST_TAPS[tool] for tool in RELEASED_TOOLS} | {
    "city/house-tools/": "New card",
    "tools/clocks/": re.compile("^Fill"),
    "tools/fight/": "Next turn",
}
DRAFTED = [
    f"tools/{each}/" for each in ("dungeon", "tables", "clocks", "journal", "notebook", "workshop")
]
# The controls that are now under a block's More, or in a fighter's row.
FOLDED_AWAY = (
    "Copy or print How this works Make my own version Keep in the notebook Clear all Hurt Heal "
    "Initiative Turn Waiting Acting Done Condition ends another called many 1"
)
# Each is typed as a reader would, and says where it was typed.
TYPE_EVERYWHERE = """(tool, page) => [...tool.querySelectorAll(
    "form:not([data-auto]) textarea, form:not([data-auto], [data-view-form]) input:not([type])"
  )].filter((field) => !field.inputMode && !field.readOnly).map((field, at) => {
    field.value += ` half-typed in ${page}${at}`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return field.value;
  })"""
FOLLOW = """(href) => {
  const page = document.querySelector("#page");
  page.dataset.left = "";
  page.appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""
# What is far down the page is not laid out, and so has no text to read.
LAY_OUT_ALL = """(tool) => {
  for (const each of tool.querySelectorAll("*"))
    if (getComputedStyle(each).contentVisibility === "auto")
      each.style.contentVisibility = "visible";
}"""
OFFLINE = re.compile("fetching the script|Failed to load")
TYPED = "(tool) => [...tool.querySelectorAll('textarea, input')].map((field) => field.value)"


def go(site, address):
    """By a link, as a reader would, since each fresh load has to start Python again."""
    site.page.evaluate(FOLLOW, urljoin(site.url, address))
    site.page.wait_for_selector("#page:not([data-left])", state="attached")
    site.page.wait_for_selector("[data-tool]:not([data-live])", state="detached")
    return site.settle()


def forms_of(site, page):
    go(site, page)
    if page == "tools/tables/" and not site.tool.locator("textarea").count():
        site.tap("Add")
    return site.tool


def campaign(site):
    _, backup = go(site, "tools/campaigns/").download("Back up everything")
    (only,) = json.loads(backup)["campaigns"]
    return upgraded(only, "It")


def states(saved):
    return {name: each["state"] for name, each in saved["slices"].items()}


def prepare(site):
    """Returns the links that it sends."""
    links = shared(go(site, "tools/rest/").tap(FIRST_TAPS["rest"]))
    go(site, "tools/tables/").tap("Add").tool.locator("textarea").fill("2d6,Door\n2-7,Oak\n8+,Ash")
    site.fill("Name", "Doors").tap("Keep this table")
    go(site, "tools/workshop/").tap(re.compile("^New generator"))
    site.tool.get_by_role("textbox").fill("/// generator | Stall\n- Door: [[Doors]]\n///\n")
    links += shared(site.tap("Save").tap("New card"))
    site.tap("Edit")
    go(site, "tools/fight/").tap("Next turn").tap("Hurt").fill("Damage", 4).tap("Hurt")
    go(site, "city/house-tools/").tap("Write over Name").fill("Name", "Ida Ash").tap("Write it")
    go(site, "tools/journal/").fill("Your own note", "It rained").tap("Add note")
    go(site, "tools/notebook/").fill("A new note", "The ferryman waits").tap("Add note")
    go(site, "travel/perils/").tap("Pin Rule T14 Exploding", site.page)
    go(site, "tools/city/").tap("Pin City")
    return links


def shared(site):
    """Every link that the tool offers."""
    site.afresh().button("Share").click()
    field = site.sheet.get_by_label("Link", exact=True)
    expect(field).to_be_visible()
    links = {field.input_value()}
    for choice in site.sheet.locator("button[aria-pressed]").all():
        choice.click()
        expect(choice).to_have_attribute("aria-pressed", "true")
        links.add(field.input_value())
    site.tap("Close", site.sheet)
    return sorted(links)


def words_of_link(site, link):
    go(site, "glossary/")
    expect(
        go(site, link).tool.locator("[data-op=keep], [data-op=close_link]").first
    ).to_be_visible()
    site.settle().tool.evaluate(LAY_OUT_ALL)
    return set(re.findall(r"\w+", drawn(site)))


def test_every_save_undo_draft_and_link_outlives_an_update(new_site, built, tmp_path):
    published = shutil.copytree(release_site(RELEASE), tmp_path / "published")
    with ExitStack() as server:
        url = server.enter_context(served(published))
        site = new_site(url, on_disk=True, service_workers="allow").open("tools/dice/")
        links = prepare(site)
        before_taps = campaign(site)
        for page, button in TAPS.items():
            links += shared(go(site, page).tap(button))
        played = campaign(site)
        shown = {link: words_of_link(site, link) for link in links}
        drafts = {page: forms_of(site, page).evaluate(TYPE_EVERYWHERE, page) for page in DRAFTED}
        assert len(links) > 2 * len(TAPS) and all(drafts.values())
        expect(site.page.locator("html")).to_have_attribute("data-offline", "ready")

        shutil.rmtree(published)
        shutil.copytree(built, published)
        site.reload()
        with site.page.expect_event("load"):
            site.button("Update", site.page).click(timeout=2 * PATIENCE_MS)
        version = json.loads((built / "hexmark.json").read_bytes())["version"]
        expect(site.ready().page.locator("[data-version]")).to_have_text(version)
        # Chromium can hang a page for 30 s while one worker replaces another.
        assert site.page.evaluate("navigator.serviceWorker.ready.then((it) => !!it.waiting)")

        def check_all(site):
            assert_whole(played, campaign(site))
            for page, texts in drafts.items():
                found = forms_of(site, page).evaluate(TYPED)
                assert [each for each in texts if each not in found] == []
            for link, words in shown.items():
                lost = words - words_of_link(site, link)
                is_block = "/run/" in link or "/workshop/" in link
                assert lost <= set(FOLDED_AWAY.split() * is_block), link
            go(site, "tools/screen/")
            for name in ("Rule T14 Exploding", "City"):
                expect(site.tool.get_by_role("region", name=name, exact=True)).to_be_visible()

        check_all(site)
        site.context.new_cdp_session(site.page).send("Network.clearBrowserCache")

    check_all(site.reload())
    # Only now, with every tab closed, does the new service worker take the old one's place.
    site.context.close()
    site.problems[:] = [each for each in site.problems if not OFFLINE.search(each)]
    site = new_site(url, on_disk=True, service_workers="allow").open("tools/dice/")
    check_all(site)
    for page in TAPS:
        go(site, page).tap("Undo")
    assert_whole(states(before_taps), states(campaign(site)))
    site.problems[:] = [each for each in site.problems if not OFFLINE.search(each)]
