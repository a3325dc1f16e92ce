"""compose.yaml, the Dockerfile and the Caddyfile must agree with each other and with the server."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import yaml
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from squarescores import DEFAULT_PORT
from tests.hosting.proxies import recipe
from tests.server.clients import Client
from tests.servers import ROOT

SERVICES = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]


def environment_from(**dot_env):
    """The server's settings, with each `${NAME:…}` filled in from `.env` or left empty."""
    return {
        name: re.sub(r"\$\{(\w+):[-?].*\}", lambda found: dot_env.get(found[1], ""), value)
        for name, value in SERVICES["squarescores"]["environment"].items()
    }


def test_the_passphrase_and_names_are_passed_on():
    chosen = {"SQUARESCORES_PASSPHRASE": "otters deal", "SQUARESCORES_HOSTS": "nas.example"}
    assert chosen.items() <= environment_from(**chosen).items()


def test_caddy_alone_is_published_and_finds_the_server_and_its_data_is_kept():
    [(name, port)] = re.findall(r"reverse_proxy (\w+):(\d+)", (ROOT / "Caddyfile").read_text())
    assert (SERVICES[name]["build"], int(port)) == (".", DEFAULT_PORT)
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["caddy"]
    [data] = re.findall(r"SQUARESCORES_DATA_DIR=(\S+)", (ROOT / "Dockerfile").read_text())
    assert SERVICES[name]["volumes"] == [f"scores:{data}"]


def test_a_domain_is_all_that_the_server_needs(new_home):
    env = environment_from(DOMAIN="snap.test")
    env["SQUARESCORES_PROXIES"] += ",127.0.0.1"  # Where Caddy is, in a test.
    with new_home.server(**env) as server:
        assert Client(server.port).get("/healthz").status == 200
        page = Client(server.port, Host="snap.test", X_Forwarded_Proto="https").get("/")
    assert (page.status, "Strict-Transport-Security" in page.headers) == (200, True)


def test_ipv6_visitors_keep_their_own_addresses():
    network = yaml.safe_load((ROOT / "compose.yaml").read_text())["networks"]["default"]
    assert network["enable_ipv6"]
    seen = []

    async def site(scope, receive, send):
        seen.append(scope["client"][0])

    trusting = SERVICES["squarescores"]["environment"]["SQUARESCORES_PROXIES"]
    headers = [(b"x-forwarded-for", b"2001:db8::7")]
    from_caddy = {"type": "http", "client": ("fd4e:1a2b:3c4d::2", 1), "headers": headers}
    # It never waits, so it needs no event loop.
    with suppress(StopIteration):
        ProxyHeadersMiddleware(site, trusting)(from_caddy, None, None).send(None)
    assert seen == ["2001:db8::7"]


def test_the_line_for_a_home_network_prints_and_shares_links_that_phones_can_open(new_home):
    [line] = re.findall(r"^docker run -d .*", (ROOT / "docs/hosting.md").read_text(), re.MULTILINE)
    [address] = re.findall(r"-e SQUARESCORES_URL=(\S+)", line)
    assert f"-p {urlsplit(address).port}:{DEFAULT_PORT} " in line
    with new_home.server(SQUARESCORES_URL=address) as server:
        phone = Client(server.port)
        link = phone.start("Alice", "Ben")
        assert f'value="{address}{link}"' in phone.get(f"{link}share/").text
    assert f"On any phone:      {address}/" in server.log.read_text()
    assert f"{address}{link}" in new_home.run("tables", SQUARESCORES_URL=address)


def test_the_homepage_widget_shows_what_the_manual_says(client, family):
    family.won("Alice", "Ben", "Alice", "Ben", "Alice")
    services = recipe("yaml\n# services.yaml").replace("KEY", family.table.watch_key)
    widget = yaml.safe_load(services)[0]["Family"][0]["Snap"]["widget"]
    url = urlsplit(widget["url"])
    score = client.get(url.path, headers={"host": url.netloc}).json()
    assert [score[shown["field"]] for shown in widget["mappings"]] == ["3–2", "Alice leads."]
