"""Real Firefox, through conda-forge's firefox and geckodriver. `.ci/run` installs both."""

import os
import shutil
from pathlib import Path

import pytest
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from support.site import served
from support.snapshots import lose_snapshot, started, wait_for_snapshot
from support.tools import TOOL_NAMES

LIVE_TOOL = "html[data-engine=ready] .tool[data-live][aria-busy=false]:not([data-working])"


@pytest.fixture
def firefox():
    program = os.environ.get("HEXMARK_FIREFOX") or shutil.which("firefox")
    driver = shutil.which("geckodriver")
    assert program and driver, "Put firefox and geckodriver on PATH."
    # conda-forge's is a script, which geckodriver will not take for a browser.
    real = Path(program).with_name("FirefoxApp") / "firefox"
    options = FirefoxOptions()
    options.binary_location = str(real) if real.is_file() else program
    options.add_argument("-headless")
    with Firefox(options=options, service=FirefoxService(driver)) as browser:
        browser.set_window_size(500, 900)
        yield browser


def test_every_tool_opens_and_one_plays_saves_and_reloads_with_the_server_gone(firefox, built):
    def find(selector):
        wait = WebDriverWait(firefox, 60, 0.1)
        return wait.until(lambda _: firefox.find_element(By.CSS_SELECTOR, selector))

    def tap(selector):
        control = find(selector)
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        control.click()

    def errors():
        return [
            each.text
            for each in firefox.find_elements(By.CSS_SELECTOR, ".field-error, .bad.banner")
        ]

    with served(built) as url:
        firefox.get(f"{url}tools/dungeon/#seed=ember&rooms=8")
        find(f"{LIVE_TOOL} [data-seed=ember] [data-room]")
        for name in (*TOOL_NAMES, "journal", "campaigns", "rest"):
            find(".site-menu > summary").click()
            tap(f'.site-menu a[href$="tools/{name}/"]')
            find(f"{LIVE_TOOL}[data-tool={name}]")
            assert errors() == []
        tap("[data-op=real-dice]")
        find("[data-site=real-dice][aria-pressed=true]")
        tap(f"{LIVE_TOOL} .button.primary")
        tap('#sheet [data-face="4"]')
        tap('#sheet [data-face="5"]')
        assert "HP rises from 3 to 9" in find(".result li").text
        find("html[data-offline=ready]")
        wait_for_snapshot(firefox)

    # WebDriver's own refresh is a forced one, which goes round the offline copy.
    firefox.get("about:blank")
    firefox.get(f"{url}tools/rest/")
    assert "HP rises from 3 to 9" in find(f"{LIVE_TOOL} .result").text
    assert started(firefox) == "from-snapshot"
    tap("[data-op=undo]")
    assert find('input[aria-label$="HP"][value="3"]').is_displayed()
    # A refusal is where a selector that an older Firefox lacks once showed itself.
    lose_snapshot(firefox)
    firefox.get(f"{url}tools/dice/")
    find(f"{LIVE_TOOL} #dice-expression").send_keys("+", Keys.ENTER)
    assert "selector" not in find(".field-error[role=alert]").text
    assert started(firefox) == "afresh"
