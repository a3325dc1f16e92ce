import re

import pytest

from snap.play.sessions import sessions
from snap.play.sessions.house_rules_form import HouseRulesForm
from snap.rules import pages
from snap.rules.house import HouseRules
from tests.family import Family
from tests.rules.elements import Elements

PAGES = ["rules/", "rules/snap/", "rules/snap/faq/", "rules/slapjack/", "rules/?q=wrong"]
UNUSUAL = HouseRules("pay", "split", speed=True, pack=36)
BARRED = HouseRules(turner_calls=False)


def marked(response):
    """The lines that are marked as the table's choice."""
    return " ".join(re.findall(r".+ <mark>Your table</mark>", response.text))


def test_the_tables_choices_are_marked_and_no_others(client, db):
    family = Family("Alice", "Ben", rules=UNUSUAL)
    response = client.get(f"{family.scorer}rules/")
    for choice in (
        "split the stacks",
        "A card each",
        "anyone may shout",
        "flips together",
        "36 or 40",
    ):
        assert choice in marked(response)
    for other in ("play on", "No penalty", "may not shout", "usual British game"):
        assert other not in marked(response)
    assert " · ".join(UNUSUAL.unusual) in response.text


def test_the_questions_and_their_search_mark_the_choices_too(client, db):
    family = Family("Alice", "Ben", rules=HouseRules(wrong_call="free"))
    assert marked(client.get(f"{family.watch}rules/snap/faq/")).count("No penalty") == 1
    assert marked(client.get(f"{family.watch}rules/snap/faq/?q=wrong")).count("No penalty") == 2


@pytest.mark.parametrize("path", ["rules/snap/", "rules/snap/faq/"])
def test_nothing_contradicts_speed_snap(client, db, path):
    usual = ("in turn", "take turns", "turns go round", "left goes first")
    family = Family("Alice", "Ben", "Cara", rules=UNUSUAL)
    here, elsewhere = (client.get(link + path).text.lower() for link in (family.watch, "/"))
    assert [words for words in usual if words in here.partition("</head>")[2]] == []
    assert "left goes first" in elsewhere


def test_three_matching_stacks_win_one_pair_at_a_table_that_plays_speed_snap():
    usual, speedy = (
        next(s.text for s in pages.read("faq", rules).body.walk() if s.anchor == "three-match")
        for rules in (HouseRules(), UNUSUAL)
    )
    assert "takes all three" in usual
    assert "takes one pair" in speedy
    assert "all three" not in speedy


def test_the_printed_summary_follows_the_table():
    def summary(rules):
        return next(
            s.text for s in pages.read("snap", rules).body.walk() if s.anchor == "at-a-glance"
        )

    assert "at the same moment" in summary(UNUSUAL)
    assert "Whoever flipped the card may not shout" in summary(BARRED)
    assert "in turn, starting on the dealer’s left" in summary(HouseRules())
    assert "may not shout" not in summary(HouseRules())


def test_a_ban_on_calling_your_own_flip_is_marked_and_not_contradicted(client, db):
    response = client.get(f"{Family('Alice', 'Ben', 'Cara', rules=BARRED).watch}rules/")
    assert "may not shout" in marked(response)
    assert "Anyone may call" not in response.text


@pytest.mark.parametrize("path", ["", "rules/", "rules/snap/faq/"])
def test_at_a_table_with_speed_snap_and_the_ban_anyone_may_shout(client, db, path):
    family = Family("Alice", "Ben", rules=HouseRules(turner_calls=False, speed=True))
    response = client.get(family.scorer + path)
    assert "Anyone may shout" in response.text
    assert "may not" not in marked(response)
    assert "You may not call" not in response.text


@pytest.mark.parametrize(
    ("answers", "agreed"),
    [
        ({"turner": "barred", "turns": "speed"}, {"turner_calls": True, "speed": True}),
        ({"turns": "speed"}, {"turner_calls": True, "speed": True}),
        ({"turner": "barred"}, {"turner_calls": False, "speed": False}),
        ({"turner": "may"}, {"turner_calls": True}),
    ],
)
def test_speed_snap_and_the_ban_exclude_each_other(answers, agreed):
    form = HouseRulesForm(answers, offered=None)
    assert form.is_valid()
    assert form.agreed == agreed


def test_the_public_rules_mark_nothing(client):
    assert "Your table" not in client.get("/rules/snap/").text


def test_the_rules_are_those_of_the_current_session(client, family):
    family.sit("Alice", "Ben", kind="Slapjack")
    assert "<h1>How to play Slapjack</h1>" in client.get(f"{family.scorer}rules/").text
    assert "<mark>" not in client.get(f"{family.scorer}rules/snap/").text


def test_a_game_with_no_rules_here_is_owned_up_to(client, family):
    family.sit("Alice", "Ben", kind="<b>Uno</b>")
    response = client.get(f"{family.scorer}rules/")
    assert "playing <bdi>&lt;b&gt;Uno&lt;/b&gt;</bdi>" in response.text
    assert "<mark>" not in response.text


def test_a_table_with_no_session_reads_the_usual_rules(client, family):
    sessions.remove_session(family.table, session=family.session)
    assert "<h1>How to play Snap</h1>" in client.get(f"{family.scorer}rules/").text


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("role", ["scorer", "watch"])
def test_every_page_keeps_the_way_back_to_the_game(client, family, role, path):
    link = getattr(family, role)
    response = client.get(link + path)
    assert f'href="{link}">Back to the game</a>' in response.text
    assert not [href for href in Elements(response).values("href") if href.startswith("/rules/")]
    assert "noindex" in response["X-Robots-Tag"]
    assert (family.table.scorer_key in response.text) == (role == "scorer")


@pytest.mark.parametrize("role", ["scorer", "watch"])
def test_every_link_in_a_tables_rules_opens(client, family, role):
    link = getattr(family, role)
    opened = [Elements(client.get(link + path)) for path in PAGES]
    paths = {href.partition("#")[0] for page in opened for href in page.values("href", tag="a")}
    assert [path for path in paths - {""} if client.get(path).status_code != 200] == []
