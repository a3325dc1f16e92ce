import re
from itertools import pairwise

import pytest

from snap.play.sessions import sessions
from snap.rules.house import HouseRules
from snap.rules.lesson import FLIPS, TURNS, Lesson
from tests.family import Family
from tests.rules.elements import Elements

PATH = "rules/snap/show-me/"


def scenes(**rules):
    return {scene.anchor: scene for scene in Lesson("Ann", "Bob", HouseRules(**rules)).scenes()}


def test_next_and_back_walk_the_four_pictures():
    steps = [scenes()[anchor] for anchor in ("deal", "flip", "shout", "win")]
    assert [scene.next for scene in steps] == ["flip", "shout", "win", ""]
    assert [scene.back for scene in steps] == ["", "deal", "flip", "shout"]


@pytest.mark.parametrize("pack", [52, 36])
def test_a_child_who_shouts_at_everything_is_told_which_were_matches_and_reaches_the_end(pack):
    lesson, told = scenes(pack=pack), []
    scene = lesson["shout"]
    while scene.anchor != "win":
        answer = lesson[scene.on_shout]
        mine, theirs = scene.picture.cards
        assert (answer.picture.name == "right") == (mine.rank == theirs.rank) == (not scene.on_flip)
        told.append((answer.picture.name, answer.picture.stars))
        scene = lesson[answer.on_flip]
    assert told == [
        ("right", 1),
        ("wrong", 1),
        ("wrong", 1),
        ("right", 2),
        ("wrong", 2),
        ("right", 3),
    ]


def test_no_match_shows_for_a_moment_between_two_players_flips():
    for before, after in pairwise([FLIPS[:2], FLIPS[2:], *TURNS]):
        assert after[0].rank != before[1].rank


@pytest.mark.parametrize(
    ("wrong_call", "words", "motion"),
    [
        ("pool", "to the middle", "to-the-pool"),
        ("pay", "one card", "paid"),
        ("free", "Never mind", None),
    ],
)
def test_a_wrong_shout_costs_what_the_table_agreed(client, db, wrong_call, words, motion):
    family = Family("Alice", "Ben", rules=HouseRules(wrong_call))
    response = client.get(family.watch + PATH)
    assert words in scenes(wrong_call=wrong_call)["shout-2-snap"].words
    assert {"to-the-pool", "paid"} & set(Elements(response).values("class")) == {motion} - {None}


def test_speed_snap_flips_together_and_a_picture_pack_has_pictures():
    usual, agreed = scenes(), scenes(speed=True, pack=36)
    assert (usual["flip"].picture.together, agreed["flip"].picture.together) == (False, True)
    assert usual["shout"].description == "Ann shows: 7 of hearts. Bob shows: 7 of clubs."
    assert agreed["shout"].description == "Ann shows: 🍓. Bob shows: 🍓."


def test_a_learner_who_may_not_call_their_own_flip_never_makes_the_match():
    turn = scenes(turner_calls=False)["shout"]
    assert not turn.picture.together
    assert "unless your own flip" in turn.words


def test_in_speed_snap_the_learner_may_always_shout():
    assert scenes(speed=True, turner_calls=False) == scenes(speed=True)


def test_at_a_table_any_player_can_be_the_learner(client, db):
    family = Family("Alice", "<b>Ben", "Cara")
    for chosen, learner in [("", "Alice"), (family["Cara"].pk, "Cara"), ("x", "Alice")]:
        response = client.get(family.scorer + PATH, {"player": chosen})
        assert f"{learner} has every card" in response.text
        assert "<b>Ben" not in response.text
    assert (
        "🐸"
        in client.get(family.scorer + PATH, {"player": family["Cara"].pk}).text.partition("<nav")[0]
    )
    assert "🐸" not in client.get(family.scorer + PATH).text.partition("<nav")[0]


def test_a_table_with_no_session_gets_the_fox_and_the_whale(client, family):
    sessions.remove_session(family.table, session=family.session)
    assert (
        "Fox has every card and wears a crown. Whale claps."
        in client.get(family.scorer + PATH).text
    )


def test_no_picture_has_a_link_out_of_the_lesson(client, family):
    for link in (family.scorer, "/"):
        pictures = client.get(link + PATH).text.partition("<main")[2].rpartition("</section>")[0]
        assert set(re.findall(r'<a [^>]*href="(.)', pictures)) == {"#"}


@pytest.mark.parametrize("role", ["scorer", "watch", "public"])
def test_the_rules_offer_it_first_and_its_links_lead_somewhere(client, family, role):
    link = getattr(family, role, "/")
    assert f'href="{link}{PATH}"' in client.get(f"{link}rules/snap/").text.partition("<h1")[0]
    lesson = Elements(client.get(link + PATH))
    links = lesson.values("href", tag="a")
    assert {href[1:] for href in links if href.startswith("#")} == set(
        lesson.values("id", tag="section")
    )
    assert {link, f"{link}rules/snap/"} <= set(links)
