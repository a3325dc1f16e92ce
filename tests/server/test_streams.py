import asyncio
import signal
from contextlib import ExitStack

import psutil
import pytest

from snap import changes
from snap.models import Table, new_key
from snap.web.access import Link
from squarescores.server import streams
from tests.family import Family
from tests.server.clients import Client, Stream, is_open, raw
from tests.servers import PATIENCE, Server, wait_until


def touch(table):
    with changes.change(table):
        return table.revision


def test_both_links_hear_the_revision_at_once_and_at_each_change(server, family):
    with Stream(server.port, family.scorer) as one, Stream(server.port, family.watch) as other:
        assert one.response.headers["Content-Type"] == "text/event-stream"
        assert one.revision() == other.revision() == family.table.revision
        for _ in range(2):
            assert touch(family.table) == one.revision() == other.revision()


def test_a_stream_hears_only_pings_while_another_table_changes(server, family):
    with Stream(server.port, family.watch) as stream:
        revision = stream.revision()
        touch(Family("Mia", "Sam").table)
        assert stream.event() == stream.event() == ["event: ping", f"data: {revision}"]


@pytest.mark.parametrize("reset", ["scorer", "watch"])
def test_a_reset_link_is_gone_and_the_other_carries_on(server, family, reset):
    links = {"scorer": family.scorer, "watch": family.watch}
    with Stream(server.port, links.pop(reset)) as old, Stream(server.port, *links.values()) as kept:
        assert old.revision() == kept.revision()
        with changes.change(family.table):
            Table.objects.filter(pk=family.table.pk).update(**{f"{reset}_key": new_key()})
        assert old.news() == ["event: gone", "data: gone"]
        assert old.event() == []
        assert kept.revision() == family.table.revision


def test_a_deleted_table_is_gone_and_then_not_found(server, family):
    with Stream(server.port, family.watch) as stream:
        stream.revision()
        with changes.change(family.table):
            family.table.delete()
        assert stream.news()[0] == "event: gone"
    assert Client(server.port).get(f"{family.watch}events").status == 404


def test_a_change_in_the_same_process_needs_no_poll(monkeypatch):
    monkeypatch.setattr(streams, "POLL_SECONDS", 3600)

    async def listen():
        sent = asyncio.Queue()
        link = Link(Table(id=1, revision=7), can_score=False)
        serving = asyncio.create_task(streams.Streams().serve(link, asyncio.Queue().get, sent.put))
        await sent.get(), await sent.get()
        link.table.revision += 5
        await asyncio.to_thread(changes.changed.send, Table, table=link.table)
        event = await asyncio.wait_for(sent.get(), PATIENCE)
        serving.cancel()
        return event["body"]

    assert asyncio.run(listen()) == b"data: 12\n\n"


def test_streams_cost_no_thread_or_connection_each(server, family):
    process = psutil.Process(server.process.pid)
    with Stream(server.port, family.watch) as first, ExitStack() as stack:
        first.revision()
        threads, files = process.num_threads(), process.num_fds()
        many = [stack.enter_context(Stream(server.port, family.watch)) for _ in range(100)]
        assert {stream.revision() for stream in many} == {family.table.revision}
        assert process.num_threads() <= threads
        assert process.num_fds() <= files + 100
        touch(family.table)
        assert {stream.revision() for stream in many} == {family.table.revision}


@pytest.mark.parametrize(("workers", "how"), [("1", signal.SIGINT), ("2", signal.SIGTERM)])
@pytest.mark.slow
def test_stopping_waits_for_no_stream_or_stalled_request(
    transactional_db, family, tmp_path, workers, how
):
    with Server.on_test_database(tmp_path, "--workers", workers) as server, ExitStack() as stack:
        stalled = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\nabc"
        stack.enter_context(raw(server.port, stalled))
        many = [stack.enter_context(Stream(server.port, family.watch)) for _ in range(10)]
        assert {stream.revision() for stream in many} == {family.table.revision}
        touch(family.table)
        assert {stream.revision() for stream in many} == {family.table.revision}
        server.stop(how)
    assert server.process.returncode == 0
    # uvicorn logs an error for any request that it had to wait for and cancel.
    assert server.log.read_text().endswith("Press Ctrl-C to stop.\n")


def test_workers_end_when_their_parent_is_killed(new_home):
    with new_home.server("--workers", "2") as server:
        server.stop(signal.SIGKILL)
        assert wait_until(lambda: not is_open(server.port))
