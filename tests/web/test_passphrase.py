"""A private server asks each browser for its passphrase once, before it makes a table."""

import unicodedata
from collections import Counter

import pytest
from django.urls import reverse

from snap import urls
from snap.models import Table, Upload
from snap.web.policy import Policy, policy_of
from tests.server.clients import Client, Controls
from tests.walk.phones import Phone

PASSPHRASE = "Zoë deals & <otters> win"
MAKE_TABLES = [
    route.name for route in urls.public if Policy.MAKES_TABLE in policy_of(route.callback)
]


@pytest.fixture(autouse=True)
def private(settings):
    settings.PASSPHRASE = PASSPHRASE


@pytest.fixture
def phone(db):
    return Phone("A", Counter())


def start(phone, *names):
    button = phone.open("/").offers("start")[0]
    for number, name in enumerate(names, start=1):
        button.form.fill(f"player{number}", name)
    return phone.press(button)


def answer(phone, typed=PASSPHRASE):
    [button] = phone.page.offers("passphrase")
    button.form.fill("passphrase", typed)
    return phone.press(button)


def test_what_was_typed_outlasts_a_wrong_try_and_the_browser_is_asked_once(phone):
    assert start(phone, 'Mia "M" <b>', "Léo").status == 403
    wrong = answer(phone, PASSPHRASE.lower())
    assert (wrong.status, "That isn’t it" in wrong.text("main")) == (422, True)
    assert not Table.objects.exists()
    assert answer(phone, f" {unicodedata.normalize('NFD', PASSPHRASE)} ").route == "play"
    assert {player.name for player in Table.objects.get().players.all()} == {'Mia "M" <b>', "Léo"}
    assert start(phone, "Cy", "Dee").route == "play"
    assert Table.objects.count() == 2


def test_the_example_asks_and_then_opens(phone):
    assert phone.press(phone.open("/").offers("example")[0]).status == 403
    assert answer(phone).route == "records"


def test_importing_asks_before_a_file_is_chosen(phone):
    assert phone.open("/import/").status == 403
    assert (answer(phone).status, phone.page.text("h1")) == (200, "Import scores")


@pytest.mark.parametrize("route", MAKE_TABLES)
def test_no_route_makes_a_table_for_a_stranger(client, db, route, tmp_path):
    fields = {"player1": "Mia", "player2": "Léo", "passphrase": PASSPHRASE}
    client.cookies["may_start"] = "forged"
    (log := tmp_path / "log.csv").write_text("Winner,Loser\nMia,Ben\n")
    with log.open() as file:
        response = client.post(reverse(route), fields | {"file": file})
    assert (response.status_code, Table.objects.count(), Upload.objects.count()) == (403, 0, 0)


def test_a_family_with_a_link_is_never_asked(phone, family):
    for path in (family.scorer, family.watch, f"{family.scorer}import/", "/rules/snap/", "/count/"):
        assert phone.open(path).status == 200
    assert start(phone, "Alice", "Ben").url == family.scorer


@pytest.mark.parametrize("setting", ["PASSPHRASE", "SECRET_KEY"])
def test_the_cookie_depends_on_the_passphrase_and_on_the_servers_secret(phone, settings, setting):
    phone.open("/import/")
    assert answer(phone).status == 200
    setattr(settings, setting, "something else")
    assert phone.open("/import/").status == 403


@pytest.mark.parametrize("target", ["//other.example/", "https://other.example/", "/\\other", ""])
def test_the_passphrase_is_never_sent_on_to_another_site(client, target):
    url = reverse("passphrase", query={"next": target, "method": "POST"})
    assert client.post(url, {"passphrase": PASSPHRASE}).status_code == 400


def test_a_real_server_limits_tries_and_shows_the_passphrase_nowhere(new_home):
    with new_home.server(SQUARESCORES_PASSPHRASE="otters") as server:
        guesser, parent = Client(server.port, X_Forwarded_For="192.0.2.1"), Client(server.port)
        url = reverse("passphrase", query={"next": "/import/"})
        form = Controls(guesser.get("/import/")).hidden
        tries = [guesser.post(url, form | {"passphrase": f"otters{n}"}) for n in range(30)]
        tries.append(guesser.post(url, form | {"passphrase": "otters"}))
        assert [reply.status for reply in tries] == [422] * 30 + [429]
        right = parent.post(url, Controls(parent.get("/import/")).hidden | {"passphrase": "otters"})
        assert parent.start("Mia", "Léo").startswith("/t/")
    shown = [f"{reply.headers} {reply.text}" for reply in (*tries, right)]
    assert [text for text in (*shown, server.log.read_text()) if "otters" in text] == []
