"""The worker: huey's threads run the jobs, and the main thread is their heartbeat."""

import logging
import signal
import time
from collections.abc import Callable
from contextlib import suppress

from django.core.cache import cache
from django.db import Error, close_old_connections
from django.utils.module_loading import autodiscover_modules

from campaigns.common.outages import outage
from campaigns.jobs import queue, runner, tasks, turns

BEAT_SECONDS = 0.5
# A worker says that it is there this often, and is missed after three times as long.
PRESENCE_SECONDS = 5

logger = logging.getLogger(__name__)


def is_any_running() -> bool:
    return bool(cache.get("worker"))


def work(goes_on: Callable[[], bool] = lambda: True) -> None:
    """Run jobs until Ctrl+C or SIGTERM, or until `goes_on` says no."""
    autodiscover_modules("tasks")
    # One thread more than jobs, for the sweeps.
    consumer = queue.huey.create_consumer(workers=runner.HEAVY_AT_ONCE + runner.LIGHT_AT_ONCE + 1, max_delay=0.25)
    with suppress(KeyboardInterrupt):
        consumer.start()
        # huey would wait for a long job to end. Ours are begun again.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.default_int_handler)
        _keep_beating(goes_on)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    consumer.stop()
    runner.hand_back()


def _keep_beating(goes_on: Callable[[], bool]) -> None:
    announced, is_in_outage = -float("inf"), False
    while goes_on():
        try:
            close_old_connections()
            runner.beat()
            if turns.in_turn(runner.kinds_with_room()).exists():
                tasks.wake()
            if time.monotonic() - announced > PRESENCE_SECONDS:
                queue.check()
                cache.set("worker", True, 3 * PRESENCE_SECONDS)
                announced, is_in_outage = time.monotonic(), False
        except Error as error:
            if not (cause := outage(error)):
                raise
            if not is_in_outage:
                logger.warning("The worker waits for the database: %s", cause)
            is_in_outage = True
        time.sleep(BEAT_SECONDS)
