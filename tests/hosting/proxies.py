"""Caddy and nginx on loopback, set up by the Caddyfile and by the manual's own recipe."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from tests.server.clients import is_open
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


def caddy(folder, port, plain_port, upstreams):
    [upstream] = upstreams
    changes = {
        "admin off": CADDY_HERE.format(port=port, plain_port=plain_port),
        "squarescores:8000": f"127.0.0.1:{upstream}",
    }
    folder.mkdir()
    (folder / "Caddyfile").write_text(_changed((ROOT / "Caddyfile").read_text(), changes))
    env = {"DOMAIN": "snap.test", "HOME": str(folder), "PATH": os.environ["PATH"]}

    def has_its_certificate():
        return is_open(port) and any(folder.glob("**/certificates/**/snap.test.json"))

    return _running(["caddy", "run"], folder, has_its_certificate, env)


def nginx(folder, port, plain_port, upstreams):
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    [site] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    changes = {
        "/etc/letsencrypt/live/scores.example.org": str(folder),
        "https://scores.example.org": f"https://snap.test:{port}",
        "scores.example.org": "snap.test",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{each};" for each in upstreams),
    }
    folder.mkdir()
    (folder / "nginx.conf").write_text(MAIN.format(site=_changed(site, changes)))
    certify = [*CERTIFY.split(), "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)

    program = shutil.which("nginx") or "/usr/sbin/nginx"
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    return _running(command, folder, lambda: is_open(port))


def _changed(recipe, changes):
    for written, here in changes.items():
        assert written in recipe
        recipe = recipe.replace(written, here)
    return recipe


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
