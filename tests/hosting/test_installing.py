"""The package as a family gets it: in an environment of its own, away from the checkout."""

import subprocess
import sys

import pytest

from tests.server.clients import Client
from tests.servers import ROOT, Server

pytestmark = pytest.mark.installing


def run(*command):
    subprocess.run(command, check=True)


def wheel(folder):
    """Built from the source distribution, so that is tested too."""
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    [built] = folder.glob("*.whl")
    return built


def git_url(folder):
    return f"git+{ROOT.resolve().as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_records_a_game(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    programs = tmp_path / "env/bin"
    run(programs / "pip", "install", "--quiet", "-c", ROOT / "constraints.txt", source(tmp_path))
    server = Server(tmp_path)
    server.program, server.cwd = [programs / "squarescores"], tmp_path
    server.borrows_static_files = False
    server.env.pop("PYTHONPATH", None)
    with server:
        phone = Client(server.port)
        link = phone.start("Alice", "Ben")
        assert phone.post(f"{link}tap/", phone.winner_form(link, "Ben")).status == 302
    with server:
        assert phone.tally(link) == "0–1"
        for path in ("/rules/snap/", "/static/snap/css/base.css", "/service-worker.js"):
            assert phone.get(path).status == 200
