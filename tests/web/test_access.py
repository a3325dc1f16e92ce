"""What holds on every route under a link, including any added later."""

import re

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from snap.models import Import, Table
from snap.urls import at_a_table
from tests.family import Family

ROUTES = [str(route.pattern) for route in at_a_table]
WATCHER_MAY_OPEN = {
    "month/",
    "month/moment/",
    "",
    "revision/",
    "events",
    "manifest.webmanifest",
    "offline.json",
    "score.json",
    "share/",
    "history/",
    "sessions/<int:session_id>/",
    "sessions/<int:session_id>/moments/",
    "records/",
    "records/<int:player_id>/",
    "rules/",
    "rules/snap/",
    "rules/snap/faq/",
    "rules/snap/show-me/",
    "rules/slapjack/",
    "export.json",
    "export.csv",
}
ROUTES_WITH_IDS = [route for route in ROUTES if "<int:" in route]


def busy_family():
    """A table with one of everything that a route can name, and those things' ids."""
    family = Family("Alice", "Ben")
    game, undone = family.won("Alice", "Ben")
    family.session.games.filter(pk=undone.pk).update(removed_at=timezone.now())
    batch = Import.objects.create(table=family.table, filename="log.csv")
    family.ids = {
        "game": game.pk,
        "session": family.session.pk,
        "player": family["Ben"].pk,
        "batch": batch.pk,
    }
    return family


def fill(route, family):
    return re.sub(r"<int:([a-z]+)(_id)?>", lambda part: str(family.ids[part[1]]), route)


def everything(but=None):
    models = apps.get_app_config("snap").get_models()
    return [list(model.objects.order_by("pk").values()) for model in models if model is not but]


def text_of(response):
    body = b"".join(response) if response.streaming else response.content
    return f"{body.decode()} {response.headers} {response.cookies}"


@pytest.fixture
def family(db):
    return busy_family()


def a_watch_link_changes_nothing_and_never_shows_the_scorer_key(client, family, route):
    before = everything()
    url = family.watch + fill(route, family)
    read, write = client.get(url), client.post(url, {"winner": family["Ben"].pk})
    assert read.status_code in ((200, 204) if route in WATCHER_MAY_OPEN else (403,))
    assert write.status_code in (403, 405)
    assert family.table.scorer_key not in text_of(read) + text_of(write)
    assert everything() == before


def a_get_changes_nothing_and_stays_out_of_caches_and_previews(client, family, route):
    before = everything()
    response = client.get(family.scorer + fill(route, family))
    assert response.status_code < 500
    assert everything() == before
    if response.status_code == 200:
        assert response["Cache-Control"] == "no-store"
        assert "noindex" in response["X-Robots-Tag"]
        assert not re.search("(Alice|Ben).*</head>", text_of(response), re.DOTALL)


def a_post_needs_the_csrf_token(family, route):
    response = Client(enforce_csrf_checks=True).post(family.scorer + fill(route, family))
    assert response.status_code == 403
    assert "Snap-Refused" not in response


def a_post_with_nothing_in_it_is_no_server_error(client, family, route):
    assert client.post(family.scorer + fill(route, family)).status_code < 500


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_is_guarded(family, route):
    """At one table, since only the last of these may change it."""
    a_watch_link_changes_nothing_and_never_shows_the_scorer_key(Client(), family, route)
    a_get_changes_nothing_and_stays_out_of_caches_and_previews(Client(), family, route)
    a_post_needs_the_csrf_token(family, route)
    a_post_with_nothing_in_it_is_no_server_error(Client(), family, route)


@pytest.mark.parametrize("route", ROUTES_WITH_IDS)
def test_no_id_from_one_table_works_at_another(client, family, route):
    def statuses(url):
        return client.get(url).status_code, client.post(url).status_code

    url = family.scorer + fill(route, busy_family())
    before = everything(but=Table)
    assert statuses(url) == statuses(family.scorer + re.sub("<.*?>", "999999999", route))
    assert everything(but=Table) == before


def test_no_tap_or_undo_reaches_into_another_table(client, family):
    other = busy_family()
    own = {"device": "phone", "seen": 0, "session": other.session.pk}
    for host in (other, family):
        players = {"players": f"{host['Alice'].pk},{host['Ben'].pk}", "winner": host["Ben"].pk}
        client.post(family.scorer + "tap/", own | players | {"key": host.table.pk})
    client.post(family.scorer + "undo/", {"key": "undo", "games": other.sheet.games[0].key})
    assert (family.tally, other.tally) == ("1–1", "1–0")


def test_a_key_works_only_in_its_own_role(client, family):
    for url in (f"/t/{family.table.watch_key}/", f"/w/{family.table.scorer_key}/"):
        response = client.get(url)
        assert response.status_code == 404
        assert "Ask for a new one" in response.text


def test_pages_allow_no_inline_script_and_send_links_to_no_other_site(client, family):
    response = client.get(family.scorer)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"
