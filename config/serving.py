"""What `afterword serve` runs: waitress, and beside it a worker that is started again whenever it ends."""

import logging
import multiprocessing.connection
import os
import signal
import socket
import sys
import threading
import time

import django
import waitress

from campaigns.common.body_limits import MAX_BODY
from config.http.handler import Handler
from config.http.heads import MAX_HEAD

THREADS = 8
# Each may hold a temporary file as well, and 1,024 open files is a common limit.
CONNECTIONS = 400
RESTART_SECONDS = 1

logger = logging.getLogger(__name__)


def serve(listener: socket.socket) -> None:
    # Waitress ends cleanly on SystemExit. As a container's first process it would not heed the signal by itself.
    signal.signal(signal.SIGTERM, _stop)
    threading.Thread(target=_keep_worker_alive, name="supervisor", daemon=True).start()
    waitress.serve(
        Handler(),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=120,
        asyncore_use_poll=sys.platform != "win32",
        max_request_header_size=MAX_HEAD,
        max_request_body_size=MAX_BODY,
        # A longer answer waits in a temporary file. No page is this long, so a full disk stops no reader.
        outbuf_overflow=8 * 2**20,
        # Past this, a thread would wait for a slow reader.
        outbuf_high_watermark=2**40,
        # Django decides which of them to believe.
        clear_untrusted_proxy_headers=False,
    )


def _stop(*_: object) -> None:
    # Under make the signal can come twice, and the second must not cut the clean-up short.
    signal.signal(signal.SIGTERM, lambda *_: None)
    sys.exit()


def _keep_worker_alive() -> None:
    while threading.main_thread().is_alive():
        # As a daemon, it is sent SIGTERM when this process exits.
        worker = multiprocessing.get_context("spawn").Process(target=_work, name="worker", daemon=True)
        worker.start()
        multiprocessing.connection.wait([worker.sentinel])
        time.sleep(RESTART_SECONDS)
        if threading.main_thread().is_alive():
            logger.error("The worker ended with status %s, and is started again.", worker.exitcode)


def _work() -> None:
    # Ctrl+C during the start would print a traceback. It reaches the server too, which ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # Players come first.
        os.nice(10)
    django.setup()
    from campaigns.jobs import worker

    server = multiprocessing.parent_process()
    assert server
    worker.work(goes_on=server.is_alive)
