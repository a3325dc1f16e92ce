"""Slow requests take turns, and hold up nobody else."""

import socket
from contextlib import ExitStack

import pytest

from squarescores.server.threads import PAGES_PER_LINK
from tests.server.clients import Client, raw
from tests.servers import wait_until

MANY = 20
SCORER, WATCH = f"/t/{'a' * 22}/", f"/w/{'b' * 22}/"


@pytest.fixture
def gate(server):
    """Requests to `hold/` last until `gate("open")`. Each call says how many have begun."""

    def gate(action="count"):
        return int(Client(server.port).get(f"/gate/{action}/").text)

    gate("close")
    yield gate
    gate("open")


@pytest.fixture
def ask(server):
    """Sends a request many times, on connections that it returns unread."""
    with ExitStack() as stack:

        def ask(request, times=MANY):
            head = f"{request} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n".encode()
            return [stack.enter_context(raw(server.port, head)) for _ in range(times)]

        yield ask


@pytest.mark.parametrize(
    ("requests", "at_once"),
    [
        ([f"GET {SCORER}hold/", f"GET {WATCH}hold/"], 2 * PAGES_PER_LINK),
        ([f"POST {SCORER}hold/"], 1),
        (["POST /import/hold/"], 1),
    ],
    ids=["pages under both links", "changes", "long jobs"],
)
def test_slow_requests_hold_up_no_other_table(server, gate, ask, family, requests, at_once):
    waiting = [connection for request in requests for connection in ask(request)]
    wait_until(lambda: gate() >= at_once)
    phone = Client(server.port)
    assert phone.post(f"{family.scorer}tap/", phone.winner_form(family.scorer, "Ben")).status == 302
    assert phone.tally(family.scorer) == "0–1"
    assert gate() == at_once
    gate("open")
    assert {connection.recv(12) for connection in waiting} == {b"HTTP/1.1 200"}


@pytest.mark.parametrize(("method", "at_once", "run"), [("GET", 2, 2), ("POST", 1, MANY)])
def test_an_abandoned_page_is_dropped_and_a_change_is_not(gate, ask, method, at_once, run):
    abandoned = ask(f"{method} {SCORER}hold/")
    wait_until(lambda: gate() >= at_once)
    for connection in abandoned:
        connection.shutdown(socket.SHUT_WR)
        assert connection.recv(1) == b""
    [last] = ask(f"{method} {SCORER}hold/", 1)
    gate("open")
    assert last.recv(12) == b"HTTP/1.1 200"
    assert gate() == run + 1


def test_a_phone_that_stops_reading_gives_up_its_turn(ask):
    unread = ask(f"GET {WATCH}large/", PAGES_PER_LINK + 1)
    assert {connection.recv(12) for connection in unread} == {b"HTTP/1.1 200"}
