import pytest

from tests.commands.installation import Installation
from tests.engines import launching, oldest
from tests.engines.player import LAPTOP, Player
from tests.engines.relay import relay

ENGINES = {
    "firefox": (launching.firefox, {}),
    "webkit": (launching.webkit, {}),
    "oldest": (launching.webkit, {"rewrite": oldest.rewrite, "script": oldest.REMOVALS}),
}


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("engines") / "data").serving() as server:
        yield server


@pytest.fixture(scope="package", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="package")
def browser_window(engine, server):
    """One browser and one account for all of an engine's tests, since starting either takes seconds."""
    launch, changes = ENGINES[engine]
    with relay(server.port, **changes) as between, launch() as driver:
        player = Player(driver, between.origin)
        player.sign_up()
        yield player, between, driver.get_cookies()


@pytest.fixture
def player(browser_window):
    """Signed in. A script's error, a file that does not load or a CSP violation fails the test."""
    player, between, cookies = browser_window
    player.sign_out()
    for cookie in cookies:
        player.driver.add_cookie({"name": cookie["name"], "value": cookie["value"], "path": "/"})
    player.resize(*LAPTOP)
    yield player
    player.visit("/health/")
    faults, between.faults = between.faults, []
    assert not faults
