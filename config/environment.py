"""Reads the environment. A wrong value stops the start with a line that says what would be right."""

import difflib
import os
import re
import secrets
from enum import StrEnum
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

MAX_PORT = 65535
_PREFIX = "AFTERWORD_"
_FLAGS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)


class Variable(StrEnum):
    BACKUPS = "AFTERWORD_BACKUPS"
    DATA = "AFTERWORD_DATA"
    DATABASE_URL = "DATABASE_URL"
    DEBUG = "AFTERWORD_DEBUG"
    EMAIL_FROM = "AFTERWORD_EMAIL_FROM"
    EMAIL_URL = "AFTERWORD_EMAIL_URL"
    HOSTS = "AFTERWORD_HOSTS"
    IMPORT_DEPTH = "AFTERWORD_IMPORT_DEPTH"
    IMPORT_MB = "AFTERWORD_IMPORT_MB"
    IMPORT_UNPACKED_MB = "AFTERWORD_IMPORT_UNPACKED_MB"
    PORT = "AFTERWORD_PORT"
    PROXIES = "AFTERWORD_PROXIES"
    QUOTA_MB = "AFTERWORD_QUOTA_MB"
    SECRET_KEY = "AFTERWORD_SECRET_KEY"
    SIGNUP = "AFTERWORD_SIGNUP"
    URL = "AFTERWORD_URL"

    def read(self) -> str:
        """An empty one counts as unset, which is how compose.yaml passes those that are."""
        return os.environ.get(self, "").strip()


def check_names() -> None:
    """Only a near miss is refused: a container platform sets variables of its own with our prefix."""
    if _PREFIX + Variable.DATABASE_URL in os.environ:
        raise ImproperlyConfigured(f"{_PREFIX}DATABASE_URL is not a setting. Did you mean DATABASE_URL?")
    known = [each.removeprefix(_PREFIX) for each in Variable if each.startswith(_PREFIX)]
    for name in os.environ:
        if name.startswith(_PREFIX) and (word := name.removeprefix(_PREFIX)) not in known:
            for near in difflib.get_close_matches(word.replace("PROXY", "PROXIES"), known, n=1, cutoff=0.8):
                raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {_PREFIX}{near}?")


def flag(name: Variable) -> bool:
    value = name.read().lower() or "0"
    if value in _FLAGS:
        return _FLAGS[value]
    raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")


def hosts() -> list[str]:
    names = Variable.HOSTS.read().replace(",", " ").split()
    for name in names:
        if not re.fullmatch(r"\*|[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\]", name):
            raise ImproperlyConfigured(f"AFTERWORD_HOSTS takes bare names such as example.org, not {name!r}.")
    return names


def proxies() -> int:
    value = Variable.PROXIES.read() or "0"
    if not (value.isdecimal() and len(value) == 1):
        raise ImproperlyConfigured(f"AFTERWORD_PROXIES is the number of proxies in front, such as 1; not {value!r}.")
    return int(value)


def check_production(debug: bool, key: str) -> None:
    if debug:
        raise ImproperlyConfigured(
            "AFTERWORD_DEBUG shows secrets to visitors, so it cannot be on with an https address."
        )
    if len(key) < 50 or len(set(key)) < 5:
        raise ImproperlyConfigured("With an https address, AFTERWORD_SECRET_KEY needs at least 50 random characters.")


def number(name: Variable, default: int, most: int = 1_000_000) -> int:
    if not (value := name.read()):
        return default
    if not (value.isdecimal() and len(value) < 20 and 1 <= int(value) <= most):
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 to {most}, not {value!r}.")
    return int(value)


def public_url() -> str:
    value = Variable.URL.read().rstrip("/")
    if value and not _is_origin(value):
        raise ImproperlyConfigured(f"AFTERWORD_URL must look like https://example.org, not {value!r}.")
    # As a browser writes it in the Origin header.
    return value.lower().removesuffix(":443" if value.startswith("https:") else ":80")


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_address = bool(parts.hostname) and parts.port != 0 and parts.username is None
    except ValueError:
        return False
    return has_address and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")


def data_folder() -> Path:
    named = Variable.DATA.read()
    folder = Path(named).expanduser().absolute() if named else platformdirs.user_data_path("afterword", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from error
    return folder


def backups_folder(data: Path) -> Path | None:
    value = Variable.BACKUPS.read() or ("0" if Variable.DATABASE_URL.read() else "1")
    if value.lower() in _FLAGS:
        return data / "backups" if _FLAGS[value.lower()] else None
    if not (folder := Path(value).expanduser()).is_absolute():
        raise ImproperlyConfigured(f"AFTERWORD_BACKUPS must be 1, 0 or a folder's whole path, not {value!r}.")
    return folder


def secret_key(folder: Path) -> str:
    if given := Variable.SECRET_KEY.read():
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        key = path.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error) from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Delete it to get a new key, which signs everyone out.")
    return key


def _write_once(path: Path, text: str) -> None:
    """Two processes that start together agree on one key, and the next start takes over what a kill left."""
    draft = path.with_suffix(".part")
    with FileLock(path.with_suffix(".lock")):
        if path.exists():
            return
        draft.touch(0o600)
        with draft.open("w") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used ({error.strerror}). Name another in AFTERWORD_DATA."
    )


def database(folder: Path) -> dict[str, Any]:
    url = Variable.DATABASE_URL.read()
    # Each thread keeps its connection. psycopg's pool waits longer after each stale one that it finds, and so would go
    # on refusing requests after PostgreSQL has come back.
    return (_postgresql(url) if url else _sqlite(folder)) | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _sqlite(folder: Path) -> dict[str, Any]:
    return {
        "ENGINE": "config.database.sqlite",
        "NAME": folder / "afterword.sqlite3",
        "OPTIONS": {
            # Without fullfsync, macOS leaves a commit in the drive's own cache. Other systems ignore it.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            # A deferred transaction fails at once when it meets another writer; this one queues.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    # Not at the top: it takes a tenth of a second, which SQLite need not pay.
    import psycopg.conninfo

    wrong = ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.")
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
        options = {"connect_timeout": 5, "tcp_user_timeout": 30_000} | config.get("OPTIONS", {})
        psycopg.conninfo.make_conninfo(**options)
    except ValueError as error:
        raise wrong from error
    except psycopg.ProgrammingError as error:
        raise ImproperlyConfigured(f"DATABASE_URL has an {str(error).strip()}.") from error
    if not config["NAME"]:
        raise wrong
    return config | {"OPTIONS": options}
