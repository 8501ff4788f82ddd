"""Safari's engine, through Debian's webkit2gtk-driver and xvfb. `.ci/run` installs both."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from support.altered_sites import altered, asset
from support.site import served
from support.snapshots import lose_snapshot, started, wait_for_snapshot

ROOM_TO_SPARE = """Object.defineProperty(navigator, "storage", {
    value: {estimate: async () => ({quota: 1e10, usage: 0})}})"""


@pytest.fixture
def display():
    assert shutil.which("Xvfb"), "Install xvfb."
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    program = shutil.which("WebKitWebDriver")
    assert program, "Install webkit2gtk-driver."
    options = WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    environment = os.environ | {"DISPLAY": display, "HOME": str(tmp_path)}
    driver = WebKitGTK(options=options, service=WebKitGTKService(program, env=environment))
    yield driver
    driver.quit()


def hold_caches_open(webkit, url):
    """A driven WebKit keeps its caches in memory, and only while some page has them open."""
    webkit.get(f"{url}tools/players-window/")
    webkit.execute_script("""self.held = {};
        setInterval(async () => {
            for (const name of await caches.keys()) held[name] = await caches.open(name);
        }, 10)""")
    webkit.switch_to.new_window("window")


def test_the_engine_boots_a_tool_works_and_its_save_reloads(webkit, built, tmp_path):
    def find(selector):
        return WebDriverWait(webkit, 90, 0.1).until(
            lambda _: webkit.find_element(By.CSS_SELECTOR, selector)
        )

    def tool():
        return find("html[data-engine=ready] .tool[data-live][aria-busy=false]:not([data-working])")

    worker = (
        Path(__file__).with_name("lent-files.js").read_bytes() + asset(built, "worker").read_bytes()
    )
    with served(altered(built, tmp_path / "site", {"worker": worker})) as url:
        hold_caches_open(webkit, url)
        webkit.get(f"{url}tools/rest/")
        # This WebKit does not say how much room it has, so it would make no snapshot. Safari does.
        webkit.execute_script(ROOM_TO_SPARE)
        tool().find_element(By.CSS_SELECTOR, "[data-op=real-dice]").click()
        tool().find_element(By.CSS_SELECTOR, ".button.primary").click()
        find('#sheet [data-face="4"]').click()
        find('#sheet [data-face="5"]').click()
        assert "HP rises from 3 to 9" in find(".result li").text
        wait_for_snapshot(webkit)
        webkit.refresh()
        assert "HP rises from 3 to 9" in tool().find_element(By.CSS_SELECTOR, ".result").text
        tool().find_element(By.CSS_SELECTOR, "[data-op=undo]").click()
        assert find('input[aria-label$="HP"][value="3"]').is_displayed()
        assert started(webkit) == "from-snapshot"
        lose_snapshot(webkit)
        webkit.refresh()
        assert tool().find_element(By.CSS_SELECTOR, 'input[aria-label$="HP"][value="3"]')
        assert started(webkit) == "afresh"
