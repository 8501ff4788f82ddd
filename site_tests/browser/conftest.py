import pytest

from support.chromium import launch_options
from support.site import Site, phone_context, served

# A test ends before optimised wasm repays its compiling, which takes a third of the test's CPU.
BASELINE_WASM = "--js-flags=--liftoff --no-wasm-tier-up --no-wasm-dynamic-tiering"


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return {**browser_type_launch_args, **launch_options(), "args": [BASELINE_WASM]}


@pytest.fixture(scope="session")
def site_url(built):
    with served(built) as url:
        yield url


@pytest.fixture
def new_site(browser, site_url, tmp_path):
    """Opens a tab in a fresh profile, or with `beside` in another tab's profile."""
    sites = []

    def opened(url=site_url, *, beside=None, on_disk=False, **options):
        profile = tmp_path / "profile" if on_disk else None
        context = beside.context if beside else phone_context(browser, profile=profile, **options)
        sites.append(Site(context, url))
        return sites[-1]

    yield opened
    for context in {site.context for site in sites}:
        context.close()
    assert [problem for site in sites for problem in site.problems] == []


@pytest.fixture
def site(new_site):
    return new_site()
