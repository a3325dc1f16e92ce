import gzip
import re
from contextlib import ExitStack, suppress
from itertools import count

import pytest

from squarescores.server import threads
from squarescores.server.limits import LARGEST_IMPORT, LARGEST_REQUEST, MEGABYTE
from tests.homes import HURRIED
from tests.server.clients import Client, Controls, raw
from tests.servers import wait_until

HALF = b"POST /echo/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\nabc"

_neighbours = count(1)


@pytest.fixture
def visitor(server):
    """A client that the proxy on loopback says is at an address of its own."""
    return Client(server.port, X_Forwarded_For=f"192.0.2.{next(_neighbours)}")


def test_clients_that_stall_hold_up_nobody(server, visitor):
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(raw(server.port, HALF)) for _ in range(threads.PAGE_THREADS * 2)
        ]
        assert visitor.send("POST", "/echo/", b"abc").status == 200
        stalled[0].sendall(b"x" * 96)
        assert stalled[0].recv(99).startswith(b"HTTP/1.1 200")


def test_a_client_that_stalls_is_told_why(impatient_server):
    def answer():
        """There is none if even the headers came too late."""
        with suppress(ConnectionError), raw(impatient_server.port, HALF) as stalled:
            return stalled.makefile("rb").read()

    told = wait_until(answer)
    assert told.startswith(b"HTTP/1.1 408")
    assert b"snap-delayed: The%20connection%20was%20too%20slow" in told


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: loc"])
def test_a_connection_that_never_finishes_its_headers_is_dropped(impatient_server, sent):
    with raw(impatient_server.port, sent) as connection:
        assert connection.recv(1) == b""


def test_endless_headers_are_refused(server):
    with raw(server.port, b"GET / HTTP/1.1\r\nCookie: " + b"x" * 66_000) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 400")


def test_whole_headers_may_be_as_large_as_the_limit_and_no_larger(server):
    assert Client(server.port, X_Padding="x" * 65_000).get("/echo/").status == 200
    assert Client(server.port, X_Padding="x" * 66_000).get("/echo/").status == 400
    assert Client(server.port, X_Padding="x" * 100_000).get("/echo/").status == 400
    assert Client(server.port).get(f"/echo/?{'x' * 65_520}").status == 400


@pytest.mark.parametrize(
    "costly",
    [{"Cookie": 'a="' + '\\"' * 20_000 + '"'}, {"Content_Type": 'a; b="' + ";" * 40_000}],
    ids=["cookie", "content type"],
)
def test_headers_that_are_slow_to_read_are_refused_unread(server, costly):
    refused = Client(server.port, **costly).get("/echo/")
    assert (refused.status, "Clear this site’s cookies" in refused.delayed) == (400, True)


def test_a_request_cannot_choose_a_slow_codec(client):
    asked = client.get("/tv?code=abc-", headers={"content-type": "text/plain; charset=punycode"})
    assert asked.wsgi_request.GET["code"] == "abc-"


@pytest.mark.parametrize(
    ("path", "largest", "reason"),
    [("/echo/", LARGEST_REQUEST, "shorten it"), ("/import/echo/", LARGEST_IMPORT, "10 MB")],
)
def test_a_body_may_be_as_large_as_the_limit_and_no_larger(visitor, path, largest, reason):
    size = min(largest, 2 * MEGABYTE)
    assert visitor.send("POST", path, b"x" * size).text.endswith(f" {size}")
    refused = visitor.send("POST", path, b"x" * (largest + 1))
    assert refused.status == 413
    assert reason in refused.delayed
    assert reason in refused.text


def test_a_body_sent_in_chunks_arrives_whole_and_is_limited_too(visitor):
    assert visitor.send("POST", "/echo/", iter([b"abc", b"de"])).text.endswith(" 5")
    assert visitor.send("POST", "/echo/", iter([b"x" * LARGEST_REQUEST, b"x"])).status == 413


def test_guessing_links_is_cut_short_but_a_right_link_still_opens(server, visitor, family):
    statuses = [visitor.get(f"/w/{guess:022}/events").status for guess in range(101)]
    assert statuses == [404] * 100 + [429]
    refused = visitor.get(f"/t/{'x' * 22}/")
    assert (refused.status, "too many wrong links" in refused.delayed) == (429, True)
    assert 0 < int(refused.headers["Retry-After"]) <= 600
    assert visitor.get(f"{family.scorer}history/").status == 200
    assert Client(server.port).get(f"/t/{'x' * 22}/").status == 404


def test_guessing_television_codes_is_cut_short(visitor):
    guess = Controls(visitor.get("/tv")).hidden | {"code": "AAAAAA"}
    assert [visitor.post("/tv", guess).status for _ in range(31)] == [422] * 30 + [429]


def test_only_a_trusted_proxy_may_say_who_the_client_is(server, new_home):
    claims = {"X_Forwarded_For": "203.0.113.9, 192.0.2.77", "X_Forwarded_Proto": "https"}
    assert Client(server.port, **claims).get("/echo/").text == "https 192.0.2.77 0"
    elsewhere = {"SQUARESCORES_PROXIES": "198.51.100.0/24"}
    with new_home.server(**HURRIED, **elsewhere) as wary:
        assert Client(wary.port, **claims).get("/echo/").text == "http 127.0.0.1 0"


def test_static_files_are_hashed_compressed_and_kept_for_good(server):
    client = Client(server.port, Accept_Encoding="gzip")
    page = gzip.decompress(client.get("/no-such-page/").body).decode()
    [path] = re.findall(r"/static/snap/css/base\.[0-9a-f]{12}\.css", page)
    style = client.get(path)
    assert b":root" in gzip.decompress(style.body)
    assert "immutable" in style.headers["Cache-Control"]


def test_a_fault_is_logged_without_the_link(server, visitor, family):
    assert visitor.get(f"{family.scorer}fail/").status == 500
    assert visitor.post(family.watch).status == 403
    log = server.log.read_text()
    assert "RuntimeError: Trouble at" in log
    assert family.table.scorer_key not in log
    assert family.table.watch_key not in log
