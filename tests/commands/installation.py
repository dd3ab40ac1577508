"""Runs the real command line, as a player would."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, HTTPErrorProcessor, ProxyHandler, build_opener

from bs4 import BeautifulSoup

AFTERWORD = Path(sys.executable).with_name("afterword")
PATIENCE = 120


class Installation:
    """A data folder of its own, and nothing of the test run's settings."""

    def __init__(self, folder, **variables):
        self.folder = folder
        ours = ("AFTERWORD_", "DJANGO_", "DATABASE_URL")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = inherited | {"AFTERWORD_DATA": str(folder)} | variables

    def run(self, *arguments, **variables):
        environment = self.environment | variables
        return subprocess.run(
            [AFTERWORD, *arguments], env=environment, capture_output=True, text=True, timeout=PATIENCE
        )

    def refusal(self, *arguments, **variables):
        """The one line that a command fails with."""
        result = self.run(*arguments, **variables)
        assert result.returncode != 0
        assert result.stdout == ""
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    @contextmanager
    def serving(self, arguments=("serve", "--port", "0")):
        # A test run in the background ignores Ctrl+C, and its children would inherit that.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        process = subprocess.Popen(
            [AFTERWORD, *arguments], env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        signal.signal(signal.SIGINT, before)
        with process:
            watchdog = threading.Timer(PATIENCE, process.kill)
            watchdog.start()
            greeting = process.stdout.readline()
            watchdog.cancel()
            try:
                assert greeting, process.stderr.read()
                yield Server(process, re.search(r"http://[^/]+", greeting)[0])
            finally:
                process.kill()


@dataclass
class Server:
    process: subprocess.Popen
    origin: str

    @property
    def port(self):
        return self.origin.rpartition(":")[2]


class _KeepErrors(HTTPErrorProcessor):
    def http_response(self, request, response):
        return response if response.status >= 400 else super().http_response(request, response)


class Visitor:
    """Keeps cookies and follows redirects."""

    def __init__(self, server):
        self._origin = server.origin
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(), _KeepErrors())

    def open(self, address, form=None):
        body = urlencode(form).encode() if form else None
        with self._opener.open(urljoin(self._origin, address), body, PATIENCE) as response:
            response.text = response.read().decode()
        return response

    def page(self, address):
        response = self.open(address)
        assert response.status == 200
        return BeautifulSoup(response.text, "html.parser")

    def sign_in(self, name, password):
        token = self.page("/accounts/login/").select_one("[name=csrfmiddlewaretoken]")["value"]
        self.open("/accounts/login/", {"csrfmiddlewaretoken": token, "login": name, "password": password})
