from contextlib import contextmanager

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.db import Error, connection, transaction

from config.database.cache import Cache
from config.http.outages import outage
from config.http.sessions import SessionStore

pytestmark = pytest.mark.django_db

DAY = 24 * 60 * 60


@pytest.fixture
def cache():
    made = Cache("afterword_cache", {"OPTIONS": {"MAX_ENTRIES": 5}})
    made.clear()
    return made


@contextmanager
def read_only():
    is_sqlite = connection.vendor == "sqlite"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = 1" if is_sqlite else "SET LOCAL transaction_read_only = on")
        try:
            yield
        finally:
            if is_sqlite:
                cursor.execute("PRAGMA query_only = 0")
            transaction.set_rollback(True)


def rows():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT count(*) FROM afterword_cache").fetchone()[0]


def test_it_keeps_replaces_and_forgets(cache):
    cache.set("a", [1])
    cache.set("a", [2], None)
    cache.set("b", "gone", 0)
    assert cache.get_many(["a", "b", "c"]) == {"a": [2]}
    assert [cache.add(key, 3) for key in "abc"] == [False, True, True]
    cache.delete("c")
    assert cache.get_many(["a", "b", "c"]) == {"a": [2], "b": 3}


@pytest.mark.parametrize("method", ["set", "add"])
def test_a_failed_write_is_an_outage(cache, method):
    with pytest.raises(Error) as raised, read_only():
        getattr(cache, method)("a", 1)
    assert outage(raised.value)


def test_reading_what_has_expired_writes_nothing_and_the_next_write_sweeps_it(cache):
    for key in "abc":
        cache.add(key, 1, 0)
    with read_only():
        assert cache.get("a") is None
    cache.set("d", 1)
    assert rows() == 1


def test_forecasts_push_out_the_oldest_forecasts_and_never_a_lockout(cache):
    cache.set("allauth", "closed", 300)
    for number in range(20):
        cache.set(f"forecast:{number}", number, DAY + number)
    assert sorted(cache.get_many(f"forecast:{number}" for number in range(20)).values()) == [15, 16, 17, 18, 19]
    assert (cache.get("allauth"), rows()) == ("closed", 6)


def test_a_login_that_cannot_be_written_is_an_outage_and_one_that_has_ended_is_not():
    before = DjangosStore()
    before["who"] = "Ada"
    before.create()
    session = SessionStore(before.session_key)
    assert session["who"] == "Ada"
    with pytest.raises(Error) as raised, read_only():
        session.save()
    assert outage(raised.value)
    before.delete()
    with pytest.raises(UpdateError):
        session.save()
