"""The snapshot of Python's memory, in the browsers that Selenium drives."""

from selenium.webdriver.support.wait import WebDriverWait

from support.site import PREFIX

_NOTE = f"hexmark:{PREFIX}:snapshot"


def wait_for_snapshot(driver):
    def made(_):
        return driver.execute_script(f"return JSON.parse(localStorage['{_NOTE}'] ?? null)?.ready")

    WebDriverWait(driver, 90, 0.2).until(made)


def lose_snapshot(driver):
    """As when the browser clears its files, and the page still believes that it has one."""
    driver.execute_async_script(f"""
        const done = arguments[0];
        fetch("{PREFIX}hexmark.json").then((found) => found.json()).then(async ({{version}}) => {{
            const note = {{version, ready: true, attempts: 1, starts: 0}};
            localStorage["{_NOTE}"] = JSON.stringify(note);
            await caches.delete("lent-files");
            const folder = await navigator.storage?.getDirectory();
            for await (const name of folder?.keys() ?? []) await folder.removeEntry(name);
            done();
        }});""")


def started(driver):
    return driver.execute_script("return document.documentElement.dataset.started")
