"""A data folder, and the commands that a family would run on it."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

from tests.servers import PATIENCE, ROOT, Server

HURRIED = {"DJANGO_SETTINGS_MODULE": "tests.server.hurried"}
SEED = """
from tests.family import Family
Family("Zoë", "李明").won("Zoë", ("Zoë", "李明"), ())
Family("Alice", "Ben").won("Alice", "Ben", "Alice", "Ben", "Alice")
"""
NEXT_MIGRATION = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("snap", "{last}")]
    operations = [migrations.AddField("table", "motto", models.TextField(null=True))]
"""
NEXT_SETTINGS = """
from squarescores.settings import *

MIGRATION_MODULES = {"snap": "next_migrations"}
"""


class Home:
    def __init__(self, folder, **env):
        folder.mkdir(exist_ok=True)
        self.folder, self.own_env = folder, env
        self.database = folder / "squarescores.sqlite3"
        self.env = self.server().env | {"SQUARESCORES_URL": ""} | env

    def server(self, *options, **env):
        return Server(self.folder, *options, **self.own_env | env)

    def python(self, *arguments, **env):
        command = [sys.executable, *map(str, arguments)]
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 2 * PATIENCE}
        return subprocess.run(command, env=self.env | env, cwd=ROOT, **options)

    def run(self, *arguments, **env):
        done = self.python("-m", "squarescores", *arguments, **env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments, **env):
        done = self.python("-m", "squarescores", *arguments, **env)
        assert done.returncode != 0, done.stdout
        assert len(done.stderr.splitlines()) == 1, done.stderr
        return done.stderr

    def manage(self, *arguments, **env):
        done = self.python("manage.py", *arguments, **env)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def seed(self):
        self.run("tables")
        self.manage("shell", "--command", SEED)
        return self

    def links(self):
        """Scorer and watch link of each table, latest first: Alice and Ben's come first."""
        return re.findall(r"/[tw]/[\w-]{22}/", self.run("tables"))

    def contents(self):
        """Every row, without the tables' revisions, and then those revisions."""
        rows = json.loads(self.manage("dumpdata", "snap"))
        tables = [row["fields"] for row in rows if row["model"] == "snap.table"]
        return rows, [table.pop("revision") for table in tables]


def query(file, statement, *values):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement, values).fetchall()


def next_version(folder):
    """The environment in which SquareScores has one more migration."""
    migrations = shutil.copytree(ROOT / "snap/migrations", folder / "next_migrations")
    last = max(migrations.glob("0*.py")).stem
    (migrations / "9000_motto.py").write_text(NEXT_MIGRATION.format(last=last))
    (folder / "next_settings.py").write_text(NEXT_SETTINGS)
    return {"PYTHONPATH": str(folder), "DJANGO_SETTINGS_MODULE": "next_settings"}
