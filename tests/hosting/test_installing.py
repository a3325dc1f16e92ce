"""The package as a family gets it: in an environment of its own, away from the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.homes import Home
from tests.releases import read
from tests.server.clients import Client
from tests.servers import ROOT, Server

pytestmark = pytest.mark.installing
FIRST_RELEASE = ROOT / "tests/releases/1.0.0"


def run(*command):
    subprocess.run(command, check=True)


def wheel(folder):
    """Built from the source distribution, so that is tested too."""
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    return f"git+{ROOT.resolve().as_uri()}"


def install(source, env):
    run(sys.executable, "-m", "venv", "--without-pip", env)
    pip = [sys.executable, "-m", "pip", "--python", env, "install", "--quiet", "--no-compile"]
    run(*pip, "--constraint", ROOT / "constraints.txt", source)
    return env / "bin/squarescores"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_records_a_game_on_the_first_releases_data(tmp_path, source):
    shutil.copy(FIRST_RELEASE / "database.sqlite3", Home(tmp_path).database)
    link = read(FIRST_RELEASE / "facts.json")["links"][0]
    server = Server(tmp_path)
    server.program, server.cwd = [install(source(tmp_path), tmp_path / "env")], tmp_path
    server.borrows_static_files = False
    server.env.pop("PYTHONPATH", None)
    with server:
        phone = Client(server.port)
        assert phone.post(f"{link}tap/", phone.winner_form(link, "Zoë")).status == 302
        new = phone.start("Alice", "Ben")
        assert phone.post(f"{new}tap/", phone.winner_form(new, "Ben")).status == 302
    with server:
        assert (phone.tally(link), phone.tally(new)) == ("1–0", "0–1")
        assert "Deshacer" in Client(server.port, Accept_Language="es").get(link).text
        for path in ("/rules/snap/", "/static/snap/css/base.css", "/service-worker.js"):
            assert phone.get(path).status == 200
