import shutil
from functools import cache

import pytest

from support.chromium import launch_options
from support.site import UNPACKED, Site, phone_context, served
from support.warm_profile import warm_up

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
    return {
        **browser_type_launch_args,
        **launch_options(light=True),
        "args": [BASELINE_WASM, *BARE],
    }


@pytest.fixture(scope="session")
def site_url(built):
    with served(built) as url:
        yield url


@pytest.fixture(scope="session")
def warm_context(browser, browser_type_launch_args, site_url, tmp_path_factory):
    """Opens a copy of one warm profile in this folder."""

    def opened(profile, **options):
        return phone_context(browser, profile=profile, **browser_type_launch_args, **options)

    @cache
    def original():
        with opened(profile := tmp_path_factory.mktemp("warm")) as context:
            context.add_cookies([UNPACKED])
            warm_up(context, site_url)
        return profile

    return lambda folder, **options: opened(shutil.copytree(original(), folder), **options)


@pytest.fixture
def new_site(request, browser, site_url, warm_context, tmp_path):
    """Opens a tab in a fresh profile, or with `beside` in another tab's profile.

    On our own site Python starts from a snapshot, unless the test is marked `first_visit`.
    """
    first_visit = request.node.get_closest_marker("first_visit")
    sites, copies = [], tmp_path / "warm-profiles"

    def opened(url=site_url, *, beside=None, on_disk=False, **options):
        is_returning = not (beside or first_visit or "service_workers" in options)
        if beside:
            context = beside.context
        elif is_returning and url == site_url:
            context = warm_context(copies / str(len(sites)), **options)
        else:
            profile = tmp_path / "profile" if on_disk else None
            context = phone_context(browser, profile=profile, **options)
        if is_returning:
            context.add_cookies([UNPACKED])
        sites.append(Site(context, url))
        return sites[-1]

    yield opened
    for context in {site.context for site in sites}:
        context.close()
    shutil.rmtree(copies, ignore_errors=True)
    assert [problem for site in sites for problem in site.problems] == []


@pytest.fixture
def site(new_site):
    return new_site()
