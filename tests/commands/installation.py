"""Runs the real command line, as a player would."""

import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPErrorProcessor, HTTPSHandler, ProxyHandler, Request, build_opener
from uuid import uuid4

import psutil
import psycopg
from bs4 import BeautifulSoup

CHECKOUT = Path(__file__).parents[2]
PATIENCE = 120
MB = 2**20
FAULTY = {"DJANGO_SETTINGS_MODULE": "tests.commands.faulty", "PYTHONPATH": str(CHECKOUT)}


@contextmanager
def new_database(like=None):
    """The variables that name it. Without DATABASE_URL there are none, and SQLite is used.

    It is a copy of the one that the variables `like` name.
    """
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"test_commands_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        template = urlsplit(like["DATABASE_URL"]).path[1:] if like else "DEFAULT"
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return str(held.getsockname()[1])


class Installation:
    """A data folder of its own, and nothing of the test run's settings."""

    def __init__(self, folder, programs=Path(sys.executable).parent, **variables):
        self.folder, self.program = folder, programs / "afterword"
        # Without bytecode, each command would spend most of its time compiling Django.
        ours = ("AFTERWORD_", "DJANGO_", "DATABASE_URL", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        # A backup that began at some moment of its own would disturb a test's faults and a benchmark's times.
        self.environment = inherited | {"AFTERWORD_DATA": str(folder), "AFTERWORD_BACKUPS": "0"} | variables

    def run(self, *arguments, **variables):
        environment = self.environment | variables
        return subprocess.run(
            [self.program, *arguments], env=environment, capture_output=True, text=True, timeout=PATIENCE
        )

    def output(self, *arguments, **variables):
        result = self.run(*arguments, **variables)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def refusal(self, *arguments, **variables):
        """The one line that a command fails with."""
        result = self.run(*arguments, **variables)
        assert result.returncode != 0
        assert result.stdout == ""
        assert len(result.stderr.splitlines()) == 1, result.stderr
        return result.stderr

    def shell(self, code, **variables):
        """What the code prints. The models are imported for it, and it can import the tests' helpers."""
        code = f"import sys; sys.path.append({str(CHECKOUT)!r})\n{code}"
        return self.output("shell", "--verbosity", "0", "--command", code, **variables).removesuffix("\n")

    def demo(self, *arguments, **variables):
        """The name, the password, and a (play, share) pair of addresses for each game."""
        printed = self.output("demo", *arguments, **variables)
        labels, values = zip(*(line.split(": ") for line in printed.splitlines()), strict=True)
        assert labels == ("Username", "Password", *("Play", "Share") * 3)
        return values[0], values[1], list(zip(values[2::2], values[3::2], strict=True))

    @contextmanager
    def starting(self, command, **variables):
        """In a process group of its own, which is killed at the end."""
        # A file, since a pipe that nobody reads would stop a server that logs much.
        with tempfile.NamedTemporaryFile(prefix="afterword-log-") as log:
            # A test run in the background ignores Ctrl+C, and its children would inherit that.
            before = signal.signal(signal.SIGINT, signal.default_int_handler)
            process = subprocess.Popen(
                command,
                env=self.environment | variables,
                cwd=self.folder.parent,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
            signal.signal(signal.SIGINT, before)
            with process:
                server = Server(process, Path(log.name))
                try:
                    yield server
                finally:
                    server.kill()

    @contextmanager
    def serving(self, arguments=("serve", "--port", "0"), **variables):
        with self.starting([self.program, *arguments], **variables) as server:
            server.await_greeting()
            yield server


@dataclass
class Server:
    process: subprocess.Popen
    log_file: Path
    origin: str = ""

    @property
    def port(self):
        return self.origin.rpartition(":")[2]

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def worker(self):
        """The process that `serve` has started for jobs, or None."""
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.Error):
                if "--multiprocessing-fork" in child.cmdline():
                    return child
        return None

    def await_greeting(self):
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        greeting = self.process.stdout.readline()
        watchdog.cancel()
        assert greeting, self.log
        self.origin = re.search(r"http://[^/]+", greeting)[0]

    def printed(self, start):
        """The next line that begins so."""
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        line = next(line for line in self.process.stdout if line.startswith(start))
        watchdog.cancel()
        return line.strip()

    def kill(self):
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


def eventually(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def open_files(server):
    """As Linux names them, which includes those that have no name."""
    names, first = [], psutil.Process(server.process.pid)
    for process in (first, *first.children(recursive=True)):
        for link in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                names.append(str(link.readlink()))
    return names


def connect(server):
    return socket.create_connection(("127.0.0.1", int(server.port)), PATIENCE)


def first_answer(server, path, *headers, body=b""):
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", "Content-Type: application/x-www-form-urlencoded", *headers]
    with connect(server) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode() + body)
        with connection.makefile("rb") as answer:
            return int(answer.readline().split()[1])


class _KeepErrors(HTTPErrorProcessor):
    def http_response(self, request, response):
        return response if response.status >= 400 else super().http_response(request, response)

    https_response = http_response


class Visitor:
    """Keeps cookies and follows redirects."""

    def __init__(self, server, headers=None, trust=None):
        self.server, self.headers = server, headers or {}
        self._cookies = HTTPCookieProcessor()
        self._opener = build_opener(ProxyHandler({}), HTTPSHandler(context=trust), self._cookies, _KeepErrors())

    def open(self, address, form=None):
        request = Request(
            urljoin(self.server.origin, address), urlencode(form).encode() if form else None, self.headers
        )
        with self._opener.open(request, timeout=PATIENCE) as response:
            response.content = response.read()
        response.text = response.content.decode(errors="replace")
        return response

    def begin(self, address, body=None, headers=None):
        """The connection, on which the answer is still to be read."""
        connection = HTTPConnection("127.0.0.1", int(self.server.port), timeout=PATIENCE)
        cookies = {"Cookie": self.cookie_header.removeprefix("Cookie: ")}
        path = urlsplit(address)._replace(scheme="", netloc="").geturl()
        connection.request("POST" if body else "GET", path, body, cookies | (headers or {}))
        return connection

    def download(self, address):
        """Waits on the job's page, if it comes to that."""
        return self.await_job(self.open(address))

    def await_job(self, response, patience=PATIENCE):
        """The file or the page that the job leads to, or its own page if it fails."""
        deadline = time.monotonic() + patience
        while re.search(r"/jobs/[^/]+/$", response.url):
            if "/file/" in response.text:
                return self.open(f"{response.url}file/")
            if 'id="stopping"' not in response.text:
                break
            assert time.monotonic() < deadline, response.text
            time.sleep(0.2)
            response = self.open(response.url)
        return response

    def page(self, address):
        response = self.open(address)
        assert response.status == 200
        return BeautifulSoup(response.text, "html.parser")

    def submit(self, address, **fields):
        """Posts to wherever the address leads."""
        shown = self.open(address)
        token = BeautifulSoup(shown.text, "html.parser").select_one("[name=csrfmiddlewaretoken]")["value"]
        return self.open(shown.url, {"csrfmiddlewaretoken": token} | fields)

    def sign_in(self, name, password):
        return self.submit("/accounts/login/", login=name, password=password)

    @property
    def cookies(self):
        """As Playwright takes them."""
        return [{"name": each.name, "value": each.value, "url": self.server.origin} for each in self._cookies.cookiejar]

    @property
    def cookie_header(self):
        return "Cookie: " + "; ".join(f"{each.name}={each.value}" for each in self._cookies.cookiejar)

    @property
    def is_signed_in(self):
        return self.open("/campaigns/").url.endswith(f"{self.server.port}/campaigns/")


def demo_player(installation, server):
    """A visitor who is signed in to a new demo account, and the address of each game's play screen."""
    name, password, pairs = installation.demo(AFTERWORD_PORT=server.port)
    player = Visitor(server)
    player.sign_in(name, password)
    assert player.is_signed_in
    return player, [play for play, _ in pairs]


def send_files(player, files):
    """Posts the Import form with these paths or bytes, and returns the connection."""
    token = player.page("/campaigns/import/").select_one("[name=csrfmiddlewaretoken]")["value"]
    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
    body = b"".join(head + (each.read_bytes() if isinstance(each, Path) else each) + b"\r\n" for each in files)
    headers = {"X-CSRFToken": token, "Content-Type": "multipart/form-data; boundary=edge"}
    return player.begin("/campaigns/import/", body + b"--edge--", headers)
