import re

import pytest

from snap.models import Player, Session, Table
from snap.rules.house import HouseRules
from snap.sheets import score_sheet
from snap.tables.players import merging
from snap.tables.players import writes as players
from tests.filling import Filled
from tests.scorer import let_pass
from tests.walk.page import Page

pytestmark = pytest.mark.django_db


def start(client, *names, **fields):
    return client.post("/", {f"player{n}": name for n, name in enumerate(names, 1)} | fields)


def seated():
    return [seat.name for seat in score_sheet.current(Table.objects.latest("id")).seats]


def test_two_names_open_a_table_ready_for_the_first_tap(client):
    response = start(client, "Alice", "Ben", zone="Europe/London")
    table = Table.objects.get()
    assert response.url == f"/t/{table.scorer_key}/"
    assert table.zone == "Europe/London"
    assert 'id="tally">0–0<' in client.get(response.url).text


def test_the_first_two_blanks_take_their_animals_names_and_others_are_ignored(client):
    start(client, "", " ", "", "Dev", animal2="owl", animal4="bee", zone="Mars/Olympus")
    assert seated() == ["Fox", "Owl", "Dev"]
    assert Player.objects.get(name="Dev").emoji == "🐝"
    assert Table.objects.get().zone == "UTC"


def test_twelve_players_all_look_different(client):
    start(client, *"ABCDEFGHIJKL", animal2="fox")
    assert len(set(Player.objects.values_list("animal"))) == 12
    assert len(set(Player.objects.values_list("colour"))) == 12


@pytest.mark.parametrize(
    ("names", "fields", "message"),
    [
        (("Zoë", "ZOE\u0308 "), {}, "Two players are called"),
        (("Alice", "B" * 41), {}, "That has 41 characters"),
        (("Alice", "Ben"), {"target": "0"}, "from 1 to 999"),
        (("Alice", "Ben"), {"pack": "lots"}, "from 1 to 999"),
    ],
)
def test_bad_input_is_explained_and_kept(client, names, fields, message):
    response = start(client, *names, **fields)
    assert response.status_code == 422
    assert message in response.text
    assert f'value="{names[0]}"' in response.text
    assert not Table.objects.exists()


def test_names_lose_what_cannot_be_shown_and_stay_text(client):
    page = client.get(start(client, "<b>Al</b>\x00", "\u202eBen\n Jr").url).text
    assert seated() == ["<b>Al</b>", "Ben Jr"]
    assert "<b>Al" not in page


def test_without_script_more_players_get_fields(client):
    response = start(client, "Alice", more="")
    assert "<template>" not in response.text
    assert 'value="Alice"' in response.text
    assert not Table.objects.exists()


def test_the_session_records_its_game_target_and_house_rules(client):
    rules = {"wrong_call": "pay", "level_shouts": "split", "turner": "barred", "turns": "turns"}
    page = client.get(start(client, "A", "B", target="5", pack="36", **rules).url).text
    session = Session.objects.get()
    assert (session.kind, session.target) == ("Snap", 5)
    assert session.house_rules == HouseRules("pay", "split", False, False, 36)
    assert "A wrong shout costs a card each" in page


def test_slapjack_can_be_chosen_by_link_or_typed(client):
    assert 'value="Slapjack" checked' in client.get("/?game=slapjack").text
    start(client, "A", "B", other="SLAPJACK")
    assert Session.objects.get().kind == "Slapjack"


def test_a_known_table_is_listed_with_its_last_tally(client, family):
    family.won("Alice", "Ben", "Alice", "Ben", "Alice")
    client.get(family.scorer)
    page = client.get("/").text
    assert page.index("3–2") < page.index("Who is playing")
    assert f'href="{family.scorer}"' in page


def listing(client, family):
    client.get(family.scorer)
    return Page("/", client.get("/").text).text(".known .outcome, .known strong")


def test_a_listed_table_says_who_leads_or_who_last_won(client, family):
    family.sit("Alice", "Ben", "Cara", "Dev")
    assert listing(client, family) == ""
    family.won("Ben", "Cara", "Ben")
    assert listing(client, family) == "Ben leads 2 1 0 0"
    let_pass(days=1)
    assert listing(client, family) == "Ben won 2 1 0 0"
    for _rematch in range(2):
        family.sit("Alice", "Ben", target=3)
    assert listing(client, family) == "Ben won 2 1 0 0"
    family.won("Ben")
    let_pass(days=1)
    assert listing(client, family) == "Left unfinished 0–1"


def test_the_start_page_says_what_it_is_for_and_offers_little_ones_before_the_other_rules(client):
    page = Page("/", client.get("/").text)
    assert page.text(".lead").startswith("Keep score")
    assert page.all("#house-rules input")[0].name == "little_ones"
    folded = {field.name for field in page.all("#house-rules:not([open]) input")}
    assert folded == {"little_ones", "wrong_call", "level_shouts", "turner", "turns", "pack"}


def test_the_same_names_carry_on_the_same_session(client, family):
    family.won("Alice")
    client.get(family.scorer)
    assert start(client, "ben", "ALICE").url == family.scorer
    assert family.tally == "1–0"


@pytest.mark.parametrize("names", [("Ben", "Cara"), ("Alice", "Ben", "Cara", "Guest")])
def test_some_of_the_family_or_a_guest_start_a_session_at_its_table(client, family, names):
    family.sit("Alice", "Ben", "Cara", rules=HouseRules(pack=40))
    client.get(family.scorer)
    assert start(client, *names).url == family.scorer
    assert seated() == list(names)
    assert family.sheet.session.pack == 40


def test_the_same_names_next_day_start_a_new_session_at_the_same_table(client, family):
    family.won("Alice")
    let_pass(days=1)
    client.get(family.scorer)
    start(client, "Alice", "Ben")
    assert (Table.objects.count(), family.tally) == (1, "0–0")


@pytest.mark.parametrize(
    ("link", "names"), [("scorer", ("Alice", "Zed")), ("watch", ("Alice", "Ben"))]
)
def test_other_players_or_a_watcher_get_a_table_of_their_own(client, family, link, names):
    client.get(getattr(family, link))
    assert start(client, *names).url != family.scorer
    assert Table.objects.count() == 2


def test_two_names_for_one_player_are_not_a_game(client):
    start(client, "Mum", "Ben")
    table = Table.objects.get()
    mummy = players.add(table, name="Mummy")
    merging.merge(table, player=mummy, into=Player.objects.get(name="Mum"))
    response = start(client, "Mum", "Mummy")
    assert "are one player at your table" in response.text
    assert (response.status_code, seated()) == (422, ["Mum", "Ben"])


@pytest.mark.parametrize(
    ("fields", "kind", "target"),
    [
        ({}, "Snap", None),
        ({"target": 5}, "Snap", 5),
        ({"target": 5, "other_target": 11, "other": "Chess"}, "Chess", 11),
        ({"other": "other"}, "other", None),
    ],
)
def test_what_is_typed_wins_over_what_is_ticked(client, fields, kind, target):
    Filled(client, "/", "player1").send(**fields)
    assert Session.objects.values_list("kind", "target").get() == (kind, target)


@pytest.mark.parametrize(
    ("fields", "rules"),
    [
        ({}, HouseRules("free", "split")),
        ({"wrong_call": "pay", "pack": 36}, HouseRules("pay", "split", pack=36)),
    ],
)
def test_little_ones_sets_gentle_rules_but_for_any_chosen_beside_it(client, fields, rules):
    Filled(client, "/", "player1").send(little_ones="on", **fields)
    assert Session.objects.get().house_rules == rules


def test_only_rules_that_differ_from_the_usual_are_named():
    assert HouseRules().unusual == []
    assert HouseRules(wrong_call="free", pack=36).unusual == [
        "No penalty for a wrong shout",
        "36 cards",
    ]
    assert len(HouseRules("pay", "pool", False, True, 1).unusual) == 5


def test_continue_is_the_main_button_once_a_table_is_listed(client, family):
    def main_buttons():
        return re.findall(r'class="button[^"]*primary[^>]*>([^<]*)', client.get("/").text)

    assert main_buttons() == ["Start"]
    example = client.post("/example/").url.removesuffix("records/")
    assert main_buttons() == ["Start"]
    client.get(family.scorer)
    client.get(example)
    assert main_buttons() == ["Continue"]
    assert f'primary" href="{family.scorer}"' in client.get("/").text


@pytest.mark.parametrize("names", [("", "Alice", "Ben"), ("Ben", "", "Alice")])
def test_known_names_carry_on_in_whichever_rows(client, family, names):
    family.won("Alice")
    client.get(family.scorer)
    start(client, *names)
    assert family.sheet.scores == "Alice 1, Ben 0"
    assert [seat.animal for seat in family.sheet.seats] == ["fox", "whale"]


def test_a_child_who_picked_an_animal_plays_without_a_name(client):
    start(client, "", "Mum", "Dad", animal1="unicorn")
    assert seated() == ["Unicorn", "Mum", "Dad"]


def test_known_names_keep_their_house_rules_until_they_choose_the_usual_ones(client, family):
    family.sit("Alice", "Ben", rules=HouseRules("pay", speed=True, pack=40))
    client.get(family.scorer)
    form = Filled(client, "/", "player1")
    form.send(player1="Alice", player2="Ben")
    assert family.sheet.session == family.session
    form.send(player1="Alice", player2="Ben", wrong_call="pool", turns="turns")
    assert family.sheet.session.house_rules == HouseRules(pack=40)


@pytest.mark.parametrize(
    ("fields", "animal"),
    [
        ({"animal2": "bee"}, "bee"),
        ({"animal2": "whale", "given2": ""}, "whale"),
        ({"animal2": "bee", "given2": "bee"}, "fox"),
    ],
)
def test_a_known_player_changes_animal_only_if_one_was_picked(client, family, fields, animal):
    family.won("Alice")
    client.get(family.scorer)
    start(client, "Ben", "Alice", **fields)
    assert (family["Alice"].animal, family.tally) == (animal, "1–0")


def test_an_error_in_the_fold_opens_it_and_takes_the_focus(client):
    page = Filled(client, "/", "player1").send(pack=0).text
    assert '<details id="house-rules" data-only-for="Snap Slapjack" open>' in page
    assert re.findall(r'name="(\w+)"[^>]* autofocus', page) == ["pack"]
