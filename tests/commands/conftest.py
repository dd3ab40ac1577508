import shutil
import socket

import pytest

from tests.commands.installation import Installation, new_database


@pytest.fixture(scope="session")
def database_variables():
    with new_database() as variables:
        yield variables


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


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """The data folder and the database of an installation that is set up, and never used."""
    folder = tmp_path_factory.mktemp("prepared") / "data"
    with new_database() as variables:
        Installation(folder, **variables).output("prepare")
        yield folder, variables


@pytest.fixture
def fresh(tmp_path, prepared):
    """An installation with an empty database of its own, copied since migrating one takes seconds."""
    folder, like = prepared
    with new_database(like) as variables:
        yield Installation(shutil.copytree(folder, tmp_path / "fresh"), **variables)


@pytest.fixture
def closed_port():
    """Held, so that nothing else can listen there."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]
