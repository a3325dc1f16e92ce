"""`score.json`, and which pages another site may frame."""

import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.family import Family
from tests.pages import every_page
from tests.scorer import let_pass
from tests.servers import ROOT


def score(client, family, **headers):
    return client.get(f"{family.watch}score.json", headers=headers).json()


def may_be_framed(response):
    forbidding = "X-Frame-Options" in response, "ancestors" in response["Content-Security-Policy"]
    assert len(set(forbidding)) == 1
    return not any(forbidding)


def test_the_manual_shows_a_real_score(client, family):
    family.won("Alice", "Ben", "Alice", "Ben", "Alice")
    manual = (ROOT / "docs/formats.md").read_text().partition("## The score, for dashboards")[2]
    example = json.loads(re.search(r"```json(.*?)```", manual, re.DOTALL)[1])
    assert score(client, family) == example | {"table": "Alice & Ben"}


def test_between_sessions_it_gives_last_time(client, family):
    [*_, last] = family.won("Ben", "Alice", "Ben")
    let_pass(days=3)
    last.refresh_from_db()
    found = score(client, family)
    assert (found["playing"], found["tally"]) == (False, "0–0")
    assert found["headline"] == "Last time: Ben won 2–1"
    assert found["last_time"] == {
        "date": str(timezone.localdate(last.played_at)),
        "game": "Snap",
        "tally": "1–2",
        "sides": [{"names": ["Alice"], "wins": 1}, {"names": ["Ben"], "wins": 2}],
        "headline": "Ben won 2–1",
    }
    assert score(client, family, Accept_Language="de")["headline"].startswith("Letztes Mal")


def test_an_ending_a_team_and_an_empty_table(db, client):
    family = Family("<b>Zoë", "Kit", "Dad", target=1)
    family.session.seats.exclude(player__name="Dad").update(side=1)
    family.won(("<b>Zoë", "Kit"))
    found = score(client, family)
    assert (found["playing"], found["headline"]) == (False, "<b>Zoë and Kit win!")
    assert found["sides"][0] == {"names": ["<b>Zoë", "Kit"], "wins": 1}
    family.table.sessions.update(removed_at=timezone.now())
    assert (score(client, family).keys(), score(client, family)["game"]) == (found.keys(), None)


@pytest.mark.parametrize("days", [0, 3])
def test_it_holds_no_link_and_costs_no_more_than_the_play_page(client, family, days):
    family.won("Alice")
    let_pass(days=days)
    for link in (family.scorer, family.watch):
        with CaptureQueriesContext(connection) as for_the_page:
            client.get(link)
        most = len(for_the_page)
        with CaptureQueriesContext(connection) as for_the_score:
            response = client.get(f"{link}score.json")
        assert len(for_the_score) <= most
        assert family.table.scorer_key not in response.text
        assert family.table.watch_key not in response.text
        readable_elsewhere = response.get("Access-Control-Allow-Origin") == "*"
        assert readable_elsewhere == (link == family.watch)


def test_only_what_is_under_a_watch_link_may_be_framed(client, family):
    pages = [*every_page(family, ["Alice", "Ben"]), f"/w/{'x' * 22}/", "/w/mistyped/"]
    for page in pages:
        assert may_be_framed(client.get(page)) == page.startswith("/w/"), page
