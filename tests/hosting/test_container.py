"""The Dockerfile, built by buildah on a stand-in for Python's image, so that no registry is needed.

As root on Debian, with buildah and mmdebstrap: scripts/test -m container
"""

import json
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from tests.server.clients import Client
from tests.servers import ROOT, Server, wait_until

pytestmark = pytest.mark.container

CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


@pytest.fixture
def buildah(tmp_path):
    store = tmp_path / "store"
    yield ["buildah", "--storage-driver=vfs", f"--root={store}/root", f"--runroot={store}/run"]
    shutil.rmtree(store)


def make_base(buildah, archive):
    """Debian with Python, which trusts the certificates that this computer does."""
    sources = ["/etc/apt/sources.list", "/etc/apt/sources.list.d/debian.sources"]
    source = next(path for path in sources if Path(path).exists())
    release = run("sh", "-c", ". /etc/os-release && echo $VERSION_CODENAME")
    packages = "--include=python3-venv,passwd"
    run("mmdebstrap", "--quiet", "--variant=minbase", packages, release, archive, source)
    base = run(*buildah, "from", "scratch")
    run(*buildah, "add", base, archive)
    run(*buildah, "copy", base, CERTIFICATES, CERTIFICATES)
    env = [f"--env=PIP_CERT={CERTIFICATES}", "--env=PATH=/usr/sbin:/usr/bin:/sbin:/bin"]
    run(*buildah, "config", *env, base)
    run(*buildah, "commit", "--rm", base, "base")


@contextmanager
def serving(server):
    """The process inside the container, which is stopped as Docker would stop it."""
    with server:
        process = psutil.Process(server.process.pid).children(recursive=True)[-1]
        try:
            yield process
        finally:
            process.terminate()
            server.process.wait(30)


def test_the_image_records_a_game_as_an_ordinary_user_and_keeps_it_in_its_volume(buildah, tmp_path):
    make_base(buildah, tmp_path / "base.tar")
    options = ["--isolation=chroot", "--pull-never", "--format=docker", "--build-arg=BASE=base"]
    run(*buildah, "bud", *options, "--tag=scores", ROOT)
    config = json.loads(run(*buildah, "inspect", "--type=image", "scores"))["Docker"]["config"]
    assert (config["Cmd"], list(config["Volumes"])) == (["squarescores", "serve"], ["/data"])

    # Like Docker, buildah gives the container a volume, which lasts from one run to the next.
    container = run(*buildah, "from", "--pull-never", "scores")
    inside = [*buildah, "run", "--isolation=chroot", container]

    server = Server(tmp_path)
    server.program, server.borrows_static_files = [*inside, "squarescores"], False
    _, *check = (word.replace("8000", str(server.port)) for word in config["Healthcheck"]["Test"])
    phone = Client(server.port)
    with serving(server) as process:
        assert process.uids().real == 1000
        link = phone.start("Alice", "Ben")
        assert phone.post(f"{link}tap/", phone.winner_form(link, "Ben")).status == 302
        run(*inside, *check)
    assert subprocess.run([*inside, *check], capture_output=True).returncode != 0
    with serving(server):
        assert phone.tally(link) == "0–1"
        assert wait_until(lambda: "daily-" in run(*inside, "find", "/data"))
