from functools import cache

import pytest

from support.chromium import launch_options
from support.site import UNPACKED, Site, phone_context, served
from support.warm_profile import WarmProfile

# A test ends before optimised wasm repays its compiling, which takes a third of the test's CPU.
BASELINE_WASM = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"
# Each profile would also start the browser's own toolbar, as web pages, and a spare process.
BARE = (
    "--disable-gpu",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,"
    # This list replaces Playwright's, from which these stop calls home and races with tests.
    "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PreconnectToSearch,PaintHolding,AvoidUnnecessaryBeforeUnloadCheckSync",
)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, **launch_options(), "args": [BASELINE_WASM, *BARE]}


@pytest.fixture(scope="session")
def site_url(built):
    with served(built) as url:
        yield url


@pytest.fixture(scope="session")
def warm_profile(browser, site_url, tmp_path_factory):
    return cache(lambda: WarmProfile(browser, site_url, tmp_path_factory.mktemp("warm")))


@pytest.fixture
def new_site(request, browser, site_url, warm_profile, tmp_path):
    """Opens a tab in a fresh profile, or with `beside` in another tab's profile.

    On our own site Python starts from a snapshot, unless the test is marked `first_visit`.
    """
    first_visit = request.node.get_closest_marker("first_visit")
    sites = []

    def opened(url=site_url, *, beside=None, on_disk=False, **options):
        profile = tmp_path / "profile" if on_disk else None
        context = beside.context if beside else phone_context(browser, profile=profile, **options)
        if not (beside or first_visit or "service_workers" in options):
            context.add_cookies([UNPACKED])
            if url == site_url:
                warm_profile().lend(context)
        sites.append(Site(context, url))
        return sites[-1]

    yield opened
    for context in {site.context for site in sites}:
        context.close()
    assert [problem for site in sites for problem in site.problems] == []


@pytest.fixture
def site(new_site):
    return new_site()
