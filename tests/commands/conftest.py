import os
import socket
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from tests.commands.installation import Installation


@pytest.fixture(scope="session")
def database_variables():
    """Where the tests run on PostgreSQL, a new database on that server."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"test_commands_{uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="session")
def installation(tmp_path_factory, database_variables):
    """Shared, since a first start takes seconds."""
    return Installation(tmp_path_factory.mktemp("installation") / "data", **database_variables)


@pytest.fixture(scope="session")
def server(installation):
    with installation.serving() as running:
        yield running


@pytest.fixture
def unused(tmp_path):
    """An installation on SQLite that has never been started."""
    return Installation(tmp_path / "data")


@pytest.fixture
def closed_port():
    """Held, so that nothing else can listen there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
