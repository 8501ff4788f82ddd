"""An embed, a counted call and a row of ranges, tapped in a page."""

import re

from playwright.sync_api import expect

from hexmark_site.site.building import build
from support.books import write_book
from support.site import PATIENCE_MS, served

FILES = {
    "index.md": """\
# Weir

Take `dice: 3[[nets#^catch]]`, worth `dice: [[nets#^catch]]|Price`.

![[nets#Catch]]

## Wading

Roll d6.

| Water | Swept off | Soaked | Across |
|---|---|---|---|
| Low | - | 1-2 | 3-6 |
| High | 1-6 | - | - |
""",
    "nets.md": "Mend them.\n\n## Catch\n\n| d6 | Fish | Price |\n|-|-|-:|\n"
    "| 1-4 | Dace | cheap |\n| 5-6 | Pike | dear |\n\n^catch\n",
}


def test_what_a_vault_holds_rolls_in_place(new_site, tmp_path):
    build(write_book(tmp_path / "book", FILES), tmp_path / "output", strict=True)
    with served(tmp_path / "output") as url:
        page = (site := new_site(url).open()).page
        page.locator("[data-times]").click()
        three = re.compile("((Dace|Pike).*){3}", re.DOTALL)
        expect(page.locator("p .rolled")).to_contain_text(three, timeout=PATIENCE_MS)
        site.afresh().page.locator("[data-column]").click()
        expect(page.locator("p .rolled").last).to_contain_text(re.compile("Price.*(cheap|dear)"))
        site.afresh().page.locator(".embed [data-roll-table] button").first.click()
        expect(page.locator(".embed tr.lit")).to_have_count(1)
        site.afresh().button("Roll d6 on Wading: High", page).click()
        expect(site.button("Pin the table Wading: High", page)).to_be_visible()
        expect(page.locator(".across .rolled")).to_contain_text("Swept off")
        expect(page.locator(".across .lit")).to_have_count(0)
        expect(page.get_by_role("cell", name="dear")).to_have_css("text-align", "right")
        expect(page.locator("td.chance").first).to_be_visible()
        page.emulate_media(media="print")
        expect(page.locator("td.chance").first).to_be_hidden()
