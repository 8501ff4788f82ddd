import gc
from functools import cache
from unittest.mock import patch

import pytest
from hypothesis import settings

from hexmark_site.commands import of_folders
from hexmark_site.compiling.compiler import load_rulebook
from hexmark_site.paths import OWN_CONTENT
from hexmark_site.site.building import build
from support.odd_numbers import with_odd_numbers
from support.player import Player

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_collection_finish():
    """What has been imported lasts, so it need not be searched for garbage again."""
    gc.freeze()


@cache
def _own_book():
    return load_rulebook(OWN_CONTENT)


@pytest.fixture(scope="session")
def book():
    return _own_book()


@pytest.fixture(scope="session", autouse=True)
def commands_read_our_book_once():
    def loaded(content):
        return _own_book() if content.resolve() == OWN_CONTENT else load_rulebook(content)

    with patch.object(of_folders, "load_rulebook", loaded):
        yield


@pytest.fixture(scope="session")
def odd_book(book):
    """Our book, with no two values alike in any table of numbers."""
    return with_odd_numbers(book)


@pytest.fixture
def player(book):
    return Player(book)


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The output folder of a build of our own content."""
    output = tmp_path_factory.mktemp("built")
    build(OWN_CONTENT, output, strict=True)
    return output
