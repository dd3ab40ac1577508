"""A PostgreSQL server of the test's own, which it may stop."""

import os
import secrets
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.commands.installation import PATIENCE, free_port

# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.geteuid() == 0 else None


def _programs():
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    if not any(found):
        pytest.skip("This needs PostgreSQL's initdb on PATH.")
    return Path(next(filter(None, found))).resolve().parent


class Cluster:
    def __init__(self, folder):
        self.folder, self.port, password = folder, free_port(), secrets.token_hex()
        self.url = f"postgres://afterword:{password}@127.0.0.1:{self.port}/postgres"
        (folder / "password").write_text(password)
        login = ("--username", "afterword", "--auth", "scram-sha-256", "--pwfile", "password")
        self._run("initdb", "--encoding", "UTF8", "--locale", "C", "--no-sync", *login)

    def _run(self, program, *arguments):
        command = [_programs() / program, "--pgdata", "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=OWNER, capture_output=True, text=True, timeout=PATIENCE)
        assert done.returncode == 0, done.stderr

    def start(self):
        self._run("pg_ctl", "start", "--log", "log", "--options", f"-h 127.0.0.1 -p {self.port} -k {self.folder}")

    def stop(self, mode):
        self._run("pg_ctl", "stop", "--mode", mode)


@contextmanager
def own_cluster():
    # Not under TMPDIR, which the cluster's owner may be unable to enter.
    with tempfile.TemporaryDirectory(prefix="afterword-postgres.", dir="/tmp") as name:
        if OWNER:
            shutil.chown(name, OWNER)
        cluster = Cluster(Path(name))
        try:
            cluster.start()
            yield cluster
        finally:
            if (cluster.folder / "data" / "postmaster.pid").exists():
                cluster.stop("immediate")
