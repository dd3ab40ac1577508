import pytest

from tests.store.playing import on_the_road


@pytest.fixture
def campaign(owner):
    return on_the_road(owner)
