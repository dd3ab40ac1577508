import os
import shutil
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import find_chromium
from tests.browser.player import LAPTOP, PATIENCE, Player
from tests.helpers.stages import campaign_at

expect.set_options(timeout=PATIENCE)

# Every new window would load its address bar's menu as two web pages, which costs more than most tests.
UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"]
# Chromium heeds only the last --disable-features, so ours repeats these of Playwright's.
# The first row upsets automation, and the second calls other hosts.
PLAYWRIGHT_DISABLES = [
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "PaintHolding"),
    *("AimEnabled", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    named = os.environ.get("AFTERWORD_TEST_CHROMIUM")
    if named and not shutil.which(named):
        pytest.fail(f"AFTERWORD_TEST_CHROMIUM names {named}, which is not a program.")
    found = shutil.which(named) if named else find_chromium()
    if not found:
        pytest.skip("The browser tests need Chromium: put it on PATH, or name it in AFTERWORD_TEST_CHROMIUM.")
    switches = [f"--disable-features={','.join(UNUSED_FEATURES + PLAYWRIGHT_DISABLES)}"]
    return browser_type_launch_args | {"executable_path": found, "args": switches}


class Gate:
    """A page that closes still sends its draft, which would deadlock with the emptying of the database."""

    def __init__(self, application):
        self.application, self.is_open, self.inside = application, True, 0
        self.changed = threading.Condition()

    def __call__(self, environ, start_response):
        with self.changed:
            if not self.is_open:
                start_response("503 Service Unavailable", [("Content-Length", "0")])
                return []
            self.inside += 1
        try:
            return self.application(environ, start_response)
        finally:
            with self.changed:
                self.inside -= 1
                self.changed.notify_all()

    def shut(self):
        with self.changed:
            self.is_open = False
            assert self.changed.wait_for(lambda: not self.inside, timeout=60)


@pytest.fixture(scope="session")
def gate(live_server):
    server = live_server.thread.httpd
    server.set_app(Gate(server.get_app()))
    return server.get_app()


@pytest.fixture
def open_gate(gate, transactional_db):
    gate.is_open = True
    yield
    gate.shut()


@pytest.fixture
def visit(browser_type_launch_args, live_server, open_gate, new_context, client):
    """Opens a browser of its own, signed in if given a user. A script's error or a CSP violation fails the test."""
    faults, contexts = [], []

    def hear(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def visit(user=None, **options):
        # Playwright cannot hold back or fail a request that passes through a service worker. tests/offline has those.
        usual = {"base_url": live_server.url, "reduced_motion": "reduce", "service_workers": "block", **LAPTOP}
        context = new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda failure: faults.append(failure.error.stack or failure.error.message))
        context.on("console", hear)
        if user:
            client.force_login(user)
            context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": live_server.url}])
        return Player(context.new_page(), scripted=options.get("java_script_enabled", True))

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def player(visit, owner):
    """At home with a ready-made party, about to roll the reason."""
    return visit(owner).resume(campaign_at(owner, "home"))
