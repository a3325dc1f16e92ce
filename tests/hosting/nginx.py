"""nginx on loopback, set up by the manual's own recipe."""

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


@contextmanager
def nginx(folder, port, plain_port, servers):
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    [site] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    for in_manual, here in {
        "/etc/letsencrypt/live/scores.example.org": str(folder),
        "https://scores.example.org": f"https://snap.test:{port}",
        "scores.example.org": "snap.test",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{plain_port}",
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{each.port};" for each in servers),
    }.items():
        assert in_manual in site
        site = site.replace(in_manual, here)
    folder.mkdir()
    (folder / "nginx.conf").write_text(MAIN.format(site=site))
    certify = [*CERTIFY.split(), "-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)

    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as proxy:
        try:
            wait_until(lambda: proxy.poll() is not None or is_open(port))
            assert proxy.poll() is None, (folder / "error.log").read_text()
            yield
        finally:
            proxy.terminate()
