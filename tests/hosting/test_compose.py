"""compose.yaml, the Dockerfile and the Caddyfile must agree with each other and with the server."""

import re

import yaml

from squarescores import DEFAULT_PORT
from tests.server.clients import Client
from tests.servers import ROOT

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]


def test_caddy_alone_is_published_and_finds_the_server_and_its_data_is_kept():
    [(name, port)] = re.findall(r"reverse_proxy (\w+):(\d+)", (ROOT / "Caddyfile").read_text())
    assert (SERVICES[name]["build"], int(port)) == (".", DEFAULT_PORT)
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["caddy"]
    [data] = re.findall(r"SQUARESCORES_DATA_DIR=(\S+)", (ROOT / "Dockerfile").read_text())
    assert SERVICES[name]["volumes"] == [f"scores:{data}"]


def test_a_domain_is_all_that_the_server_needs(new_home):
    given = SERVICES["squarescores"]["environment"]
    env = {name: re.sub(r"\$\{DOMAIN.*\}", "snap.test", value) for name, value in given.items()}
    env["SQUARESCORES_PROXIES"] += ",127.0.0.1"  # Where Caddy is, in a test.
    with new_home.server(**env) as server:
        assert Client(server.port).get("/healthz").status == 200
        page = Client(server.port, Host="snap.test", X_Forwarded_Proto="https").get("/")
    assert (page.status, "Strict-Transport-Security" in page.headers) == (200, True)
