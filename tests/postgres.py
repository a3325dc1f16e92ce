"""A scratch PostgreSQL on loopback, with its default, durable settings.

`python -m tests.postgres COMMAND...` runs a command with DATABASE_URL pointing at one.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.servers import free_port

# PostgreSQL refuses to run as root.
USER = "nobody" if os.geteuid() == 0 else None


def programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        raise SystemExit("PostgreSQL is not installed. On Debian: apt-get install postgresql")
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        self.port = free_port()
        self.password = secrets.token_hex(16)
        self.address = f"postgres://snap:{self.password}@127.0.0.1:{self.port}"

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="squarescores-postgres-"))
        (self.folder / "password").write_text(self.password)
        if USER:
            shutil.chown(self.folder, USER)
            shutil.chown(self.folder / "password", USER)
        login = ["--username=snap", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", *login, "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        self._run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self):
        if (self.folder / "data/postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--mode=fast")

    def new_database(self):
        """The DATABASE_URL of an empty database."""
        name = f"scores_{secrets.token_hex(4)}"
        with psycopg.connect(f"{self.address}/postgres", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return f"{self.address}/{name}"

    def _run(self, program, *options):
        command = [programs() / program, "--pgdata=data", *options]
        done = subprocess.run(command, cwd=self.folder, user=USER, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


if __name__ == "__main__":
    with Postgres() as postgres:
        env = os.environ | {"DATABASE_URL": postgres.new_database()}
        sys.exit(subprocess.call(sys.argv[1:], env=env))
