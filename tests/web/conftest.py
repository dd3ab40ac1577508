import pytest

from tests.web.tab import Tab


@pytest.fixture
def tab(owner):
    return Tab(owner)


@pytest.fixture(params=["plain", "htmx"])
def either_tab(request, owner):
    return Tab(owner, htmx=request.param == "htmx")


@pytest.fixture
def visitor(db):
    return Tab()
