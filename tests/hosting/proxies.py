"""Caddy, Traefik and nginx on loopback, set up by the Caddyfile and the manual's own recipes."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.server.clients import Client, is_open
from tests.servers import ROOT, wait_until

MAIN = """
daemon off;
master_process off;
pid nginx.pid;
error_log error.log;
events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    {site}
}}
"""
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=snap.test -days 2"

# Caddy signs for itself, asks no authority, and leaves this computer's trusted roots alone.
CADDY_HERE = """admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    default_bind 127.0.0.1
    https_port {port}
    http_port {plain_port}
"""


def recipe(start):
    """The manual's one block of code that starts like this."""
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    [block] = re.findall(rf"```{re.escape(start)}\n(.*?)```", manual, re.DOTALL)
    return block


def caddy(folder, port, plain_port, upstreams):
    changes = {
        "admin off": CADDY_HERE.format(port=port, plain_port=plain_port),
        "squarescores:8000": f"127.0.0.1:{upstreams[0]}",
    }
    return _run_caddy(folder, port, _changed((ROOT / "Caddyfile").read_text(), changes))


def existing_caddy(folder, port, plain_port, upstreams):
    changes = {
        "log {": CADDY_HERE.format(port=port, plain_port=plain_port) + "log {",
        "scores.example.org": "snap.test",
        "127.0.0.1:8000": f"127.0.0.1:{upstreams[0]}",
    }
    return _run_caddy(folder, port, _changed(recipe("caddyfile"), changes))


def _run_caddy(folder, port, caddyfile):
    folder.mkdir()
    (folder / "Caddyfile").write_text(caddyfile)
    env = {"DOMAIN": "snap.test", "HOME": str(folder), "PATH": os.environ["PATH"]}

    def has_its_certificate():
        return is_open(port) and any(folder.glob("**/certificates/**/snap.test.json"))

    return _running(["caddy", "run"], folder, has_its_certificate, env)


def traefik(folder, port, plain_port, upstreams):
    """It keeps an access log, signs for itself, and reports nothing to its makers."""
    if not shutil.which("traefik"):
        pytest.skip("Traefik is not on the PATH, and Debian has no package of it.")
    changes = {
        "scores.example.org": "snap.test",
        "certResolver: letsencrypt": "",
        "127.0.0.1:8000": f"127.0.0.1:{upstreams[0]}",
    }
    folder.mkdir()
    (folder / "site.yml").write_text(_changed(recipe("yaml\n# squarescores.yml"), changes))
    options = [
        *("--global.checknewversion=false", "--global.sendanonymoususage=false"),
        *("--accesslog=true", "--providers.file.filename=site.yml"),
        f"--entrypoints.websecure.address=127.0.0.1:{port}",
        f"--entrypoints.web.address=127.0.0.1:{plain_port}",
        "--entrypoints.web.http.redirections.entrypoint.to=websecure",
    ]

    def has_its_routes():
        return is_open(plain_port) and Client(plain_port).get("/").status == 301

    return _running(["traefik", *options], folder, has_its_routes)


def nginx(folder, port, plain_port, upstreams):
    changes = {
        "/etc/letsencrypt/live/scores.example.org": str(folder),
        "https://scores.example.org": f"https://snap.test:{port}",
        "scores.example.org": "snap.test",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{each};" for each in upstreams),
    }
    folder.mkdir()
    (folder / "nginx.conf").write_text(MAIN.format(site=_changed(recipe("nginx"), changes)))
    certify = [*CERTIFY.split(), "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)

    program = shutil.which("nginx") or "/usr/sbin/nginx"
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    return _running(command, folder, lambda: is_open(port))


def _changed(text, changes):
    for written, here in changes.items():
        assert written in text
        text = text.replace(written, here)
    return text


@contextmanager
def _running(command, folder, ready, env=None):
    log = folder / "error.log"
    with (
        log.open("a") as output,
        subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output) as proxy,
    ):
        try:
            wait_until(lambda: proxy.poll() is not None or ready())
            assert proxy.poll() is None, log.read_text()
            yield
        finally:
            proxy.kill()
