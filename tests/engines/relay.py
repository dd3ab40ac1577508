"""Stands between a browser and the server. WebKit's driver can neither hear a script's error nor add a script."""

import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

WATCH = """
const tell = (fault) => navigator.sendBeacon("/watch.js", `${location.pathname}: ${fault}`);
addEventListener("error", ({ message, filename, lineno, target }) => {
  tell(message ? `${message} (${filename}:${lineno})` : `${target.src ?? target.href} did not load`);
}, true);
addEventListener("unhandledrejection", ({ reason }) => tell(`${reason} ${reason?.stack}`));
addEventListener("securitypolicyviolation", (event) => tell(`${event.violatedDirective} refused ${event.blockedURI}`));
"""
TEXTS = ("text/html", "text/css", "text/javascript")


class _Handler(BaseHTTPRequestHandler):
    def _serve(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.path != "/watch.js":
            self._pass_on(body)
        elif body:
            self.server.faults.append(body.decode())
            self._answer(204, [], b"")
        else:
            self._answer(200, [("Content-Type", "text/javascript")], self.server.script.encode())

    do_GET = do_POST = _serve  # noqa: N815

    def _pass_on(self, body):
        headers = {name: value for name, value in self.headers.items() if name.lower() != "accept-encoding"}
        with closing(HTTPConnection("127.0.0.1", self.server.behind)) as connection:
            connection.request(self.command, self.path, body or None, headers)
            answer = connection.getresponse()
            content = answer.read()
        if answer.status >= 500:
            self.server.faults.append(f"{self.path}: {answer.status}")
        if answer.getheader("Content-Type", "").startswith(TEXTS):
            text = self.server.rewrite(content.decode())
            content = text.replace("<head>", '<head><script src="/watch.js"></script>', 1).encode()
        self._answer(answer.status, answer.getheaders(), content)

    def _answer(self, status, headers, content):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        # The browser may have left the page meanwhile.
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class _Relay(ThreadingHTTPServer):
    # A page asks for all its files at once.
    request_queue_size = 64


@contextmanager
def relay(port, rewrite=str, script=""):
    """`script` runs first on every page, and `rewrite` changes every text. What goes wrong gathers in `faults`."""
    with _Relay(("127.0.0.1", 0), _Handler) as server:
        server.behind, server.rewrite, server.script, server.faults = int(port), rewrite, WATCH + script, []
        server.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
