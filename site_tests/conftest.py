import pytest
from hypothesis import settings

from hexmark_site.compiler import load_rulebook
from hexmark_site.paths import OWN_CONTENT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def book():
    return load_rulebook(OWN_CONTENT)
