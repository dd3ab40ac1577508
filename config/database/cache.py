"""Django's database cache hides a failed write, writes as it reads, and culls by the alphabet: rate limits first."""

import base64
import pickle
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT
from django.core.cache.backends.db import DatabaseCache
from django.db import connection
from django.utils import timezone

# An entry with less time left is never culled.
BRIEF = timedelta(hours=1)
# The most rows that one write sweeps away.
SWEPT = 100


class Cache(DatabaseCache):
    def __init__(self, table: str, params: dict[str, Any]) -> None:
        super().__init__(table, params)
        self.table, self.max_entries = table, params["OPTIONS"]["MAX_ENTRIES"]

    def get_many(self, keys: Iterable[Any], version: int | None = None) -> dict[Any, Any]:
        named = {self.make_and_validate_key(key, version): key for key in keys}
        if not named:
            return {}
        marks = ", ".join(["%s"] * len(named))
        query = f"SELECT cache_key, value FROM {self.table} WHERE cache_key IN ({marks}) AND expires > %s"
        with connection.cursor() as cursor:
            cursor.execute(query, [*named, _stored(timezone.now())])
            return {named[key]: pickle.loads(base64.b64decode(value)) for key, value in cursor.fetchall()}

    def set(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> None:
        now, expires = timezone.now(), self._expiry(timeout)
        self._sweep("expires <= %s", now)
        if expires > now + BRIEF:
            self._sweep("expires > %s", now + BRIEF, spared=self.max_entries - 1)
        self._write(self.make_and_validate_key(key, version), value, expires)

    def add(self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        key, has_expired = self.make_and_validate_key(key, version), f"WHERE {self.table}.expires <= %s"
        return self._write(key, value, self._expiry(timeout), has_expired, _stored(timezone.now()))

    def _expiry(self, timeout: Any) -> datetime:
        moment = self.get_backend_timeout(timeout)
        return datetime(9999, 1, 1, tzinfo=UTC) if moment is None else datetime.fromtimestamp(moment, UTC)

    def _write(self, key: str, value: Any, expires: datetime, condition: str = "", *values: Any) -> bool:
        query = (
            f"INSERT INTO {self.table} (cache_key, value, expires) VALUES (%s, %s, %s) "
            f"ON CONFLICT (cache_key) DO UPDATE SET value = excluded.value, expires = excluded.expires {condition}"
        )
        with connection.cursor() as cursor:
            cursor.execute(query, [key, base64.b64encode(pickle.dumps(value)).decode(), _stored(expires), *values])
            return bool(cursor.rowcount)

    def _sweep(self, condition: str, moment: datetime, spared: int = 0) -> None:
        """Deletes the rows that meet the condition, but for so many of the newest."""
        rows = f"SELECT cache_key FROM {self.table} WHERE {condition}"
        found = f"{rows} ORDER BY expires DESC LIMIT {SWEPT} OFFSET {spared}"
        # Two sweeps must not wait for each other, nor take a row that has just been written again.
        lock = "FOR UPDATE SKIP LOCKED" if connection.features.has_select_for_update else ""
        query = f"DELETE FROM {self.table} WHERE cache_key IN ({rows} AND cache_key IN ({found}) {lock})"
        with connection.cursor() as cursor:
            cursor.execute(query, [_stored(moment)] * 2)


def _stored(moment: datetime) -> Any:
    return connection.ops.adapt_datetimefield_value(moment)
