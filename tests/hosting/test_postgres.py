import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from tests.homes import Home, next_version, query
from tests.server.clients import Client, Controls, Stream
from tests.servers import wait_until

pytestmark = pytest.mark.hosting

# Gives a value to each field that the seeded tables leave empty, whatever fields there are.
FILL = """
from django.apps import apps
from django.utils import timezone
from snap.models import Table, Upload

Table.objects.first().imports.create(filename="log.csv")
values = {"DateTimeField": timezone.now(), "JSONField": {"roles": ["date", "Zoë"]}}
# A file that is waiting to be imported is not backed up.
for model in [it for it in apps.get_app_config("snap").get_models() if it is not Upload]:
    for field in [field for field in model._meta.concrete_fields if field.null]:
        value = values.get(field.get_internal_type(), 7)
        if field.is_relation:
            rows = field.related_model.objects.order_by("pk")
            value = rows[1 if field.related_model is model else 0]
        assert model.objects.filter(pk=model.objects.first().pk).update(**{field.name: value})
"""


@pytest.fixture
def hosted(postgres, tmp_path):
    return Home(tmp_path / "hosted", DATABASE_URL=postgres.new_database())


def tap(client, link, name):
    return client.post(f"{link}tap/", client.winner_form(link, name))


def test_moving_to_postgres_and_back_keeps_every_row_and_link(hosted, tmp_path):
    home = Home(tmp_path / "home").seed()
    home.run("backup", tmp_path / "move")
    hosted.run("restore", tmp_path / "move")
    (before, old_revisions), (after, new_revisions) = home.contents(), hosted.contents()
    assert after == before
    assert min(new_revisions) > max(old_revisions)
    with hosted.server() as server:
        client, links = Client(server.port), home.links()
        assert [client.tally(link) for link in links] == ["3–2", "3–2", "2–1", "2–1"]
        # New rows must be numbered after the copied ones.
        assert tap(client, links[0], "Ben").status == 302
        client.start("Mia", "Sam")
        hosted.run("backup", tmp_path / "return")
    home.run("restore", tmp_path / "return")
    assert home.contents()[0] == hosted.contents()[0]
    assert query(home.database, "SELECT COUNT(*) FROM snap_game") == [(9,)]


def test_a_backup_carries_every_field_into_postgres_and_out(hosted, home, new_home, tmp_path):
    home.manage("shell", "--command", FILL)
    for source, target in ((home, hosted), (hosted, new_home)):
        source.run("backup", tmp_path / "move")
        target.run("restore", tmp_path / "move")
    assert new_home.contents()[0] == home.contents()[0]


def test_a_restore_waits_for_servers_on_other_machines_and_keeps_what_it_replaces(hosted, tmp_path):
    file = tmp_path / "backup"
    hosted.seed().run("backup", file)
    with Home(tmp_path / "elsewhere", **hosted.own_env).server() as server:
        Client(server.port).start("Mia", "Sam")
        assert "Stop it" in hosted.refusal("restore", file)
    [kept] = re.findall("kept in (.*)", hosted.run("restore", file))
    assert "Mia" not in hosted.run("tables")
    assert query(kept, "SELECT COUNT(*) FROM snap_table") == [(3,)]


def test_an_upgrade_backs_up_first_and_the_older_version_then_refuses(hosted, tmp_path):
    hosted.seed().run("tables", **next_version(tmp_path))
    [kept] = hosted.folder.glob("backups/before-upgrade-*")
    assert "newer version" in hosted.refusal("tables")
    assert "an empty one" in hosted.refusal("restore", kept)
    assert "Restored 2 tables" in Home(tmp_path / "older").run("restore", kept)


def test_servers_started_together_share_changes_and_signed_forms(hosted, tmp_path):
    one, other = hosted.server(), Home(tmp_path / "b", **hosted.own_env).server("--workers", "2")
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        list(pool.map(stack.enter_context, [one, other]))
        here, there = Client(one.port), Client(other.port)
        there.cookies = here.cookies
        link = here.start("Alice", "Ben")
        with Stream(other.port, link) as stream:
            first = stream.revision()
            tap(here, link, "Alice")
            assert stream.revision() > first
            reset = f"{link}share/reset-scorer/"
            assert there.post(reset, Controls(here.get(reset)).hidden).status == 302
            # The worker that made the change may pass on its revision first.
            assert stream.news()[0] == "event: gone" or stream.news()[0] == "event: gone"


def test_an_unreachable_database_delays_a_tap_until_it_is_back(hosted, postgres):
    with hosted.server() as server:
        client = Client(server.port)
        link = client.start("Alice", "Ben")
        form = client.winner_form(link, "Alice")
        with Stream(server.port, link) as stream:
            first = stream.revision()
            postgres.stop()
            try:
                delayed, health = client.post(f"{link}tap/", form), client.get("/healthz")
                unopened = client.get(f"{link}events")
                refusal = hosted.refusal("tables")
            finally:
                postgres.start()
            assert client.post(f"{link}tap/", form).status == 302
            assert stream.revision() > first
        assert client.tally(link) == "1–0"
    assert delayed.delayed == unopened.delayed == "SquareScores cannot reach its database."
    assert (health.status, health.text) == (503, '{"database": "unreachable"}')
    assert "that PostgreSQL is running" in refusal
    assert postgres.password not in refusal + server.log.read_text()


def test_options_in_the_address_apply_beside_the_limit_on_waiting_for_a_lock(hosted):
    address = hosted.env["DATABASE_URL"] + "?options=-c%20work_mem%3D7MB"
    show = "from snap import sql; print(sql.run('SHOW work_mem'), sql.run('SHOW lock_timeout'))"
    assert "[('7MB',)] [('3s',)]" in hosted.manage("shell", "-c", show, DATABASE_URL=address)


def test_the_daily_backup_of_postgres_restores_anywhere(hosted, new_home):
    with hosted.seed().server():
        [file] = wait_until(lambda: list(hosted.folder.glob("backups/daily-*")))
    new_home.run("restore", file)
    assert new_home.contents()[0] == hosted.contents()[0]


def test_streams_share_one_connection(hosted):
    with hosted.server() as server, ExitStack() as stack:
        link = Client(server.port).start("Alice", "Ben")
        admin = stack.enter_context(psycopg.connect(hosted.env["DATABASE_URL"], autocommit=True))
        ours = "SELECT pid FROM pg_stat_activity WHERE application_name = 'squarescores'"
        before = set(admin.execute(ours))
        for _ in range(150):
            stack.enter_context(Stream(server.port, link)).revision()
        assert len(set(admin.execute(ours)) - before) == 1
