"""Runs inside the image: serves, and has its worker print a note in the scripts that the image's fonts are for."""

import io
import os
import re
import subprocess
import time
from urllib.parse import unquote, urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

NOTE = "潮が満ちてきた。 潮水涨起来了。 밀물이 들어왔다.\n\nجاء المد\n\nהגאות עלתה"
# No font of the image has it, which shows that a missing letter would be noticed.
ABSENT = "\U00012f90"
PATIENCE = 120

opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())


def post(address: str, page: str, **fields: str) -> None:
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', opener.open(page).read().decode())
    assert token
    opener.open(address, urlencode(fields | {"csrfmiddlewaretoken": token[1]}).encode())


def lacking(play: str) -> list[str]:
    """Return the letters that the campaign's PDF shows as boxes."""
    answer, deadline = opener.open(f"{play}download/?format=pdf"), time.monotonic() + PATIENCE
    while "Content-Disposition" not in answer.headers:
        assert time.monotonic() < deadline, answer.read()
        time.sleep(0.5)
        answer = opener.open(answer.url + "file/" * (b"/file/" in answer.read()))
    assert answer.read().startswith(b"%PDF-")
    return re.findall(r"U\+(\w+)", unquote(answer.headers.get("Afterword-Remark", "")))


assert os.getuid() == 1000
with subprocess.Popen(["afterword", "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
    try:
        assert isinstance(server.stdout, io.TextIOBase)
        origin, port = re.findall(r"(http://[^/]+:(\d+))", server.stdout.readline())[0]
        demo = subprocess.check_output(["afterword", "demo"], env=os.environ | {"AFTERWORD_PORT": port}, text=True)
        name, password, play = (line.split(": ")[1] for line in demo.splitlines()[:3])
        post(f"{origin}/accounts/login/", f"{origin}/accounts/login/", login=name, password=password)
        post(f"{play}notes/{uuid4()}/", play, markdown=f"{NOTE} {ABSENT}", version="0")
        assert (found := lacking(play)) == ["12F90"], found
        assert opener.open(f"{origin}/health/").read() == b"ok\n"
    finally:
        server.terminate()
assert server.returncode == 0
print("The image serves, runs jobs, and prints Japanese, Chinese, Korean, Arabic and Hebrew.")
