import pytest
from hypothesis import given
from hypothesis import strategies as st

from snap.rules import pages
from snap.rules.house import SLAPJACK
from snap.rules.search import MOST_ANSWERS, search

FIRST_ANSWERS = {
    "faq#equal-counts": "draw, tie, It’s a TIE!, darw, tei, dra, we have the same number of cards",
    "faq#same-time": "same time, both, same ti, sametime, simultanous, two people yelled snap",
    "faq#wrong-call": "wrong snap, wrnog snap, wro, penalty, he shouted when they didn't match",
    "faq#out-of-cards": "ran out, ran ot, my son has no cards left, my pile is empty",
    "faq#slapjack": "slap, slpa, can you slap the pile, difference between snap and slapjack",
    "faq#age": "how old, how ol, is it ok for a 2 year old, toddlers",
    "faq#suits": "do colours matter, does it have to be the same suit",
    "faq#stopping-early": "it's bedtime, game is taking too long",
    "faq#how-many-players": "how many, can 8 people play, 3 players, two decks",
    "faq#who-may-call": "can I call on my own card",
    "faq#next-turn": "who goes first",
    "faq#how-to-play": "rules, snap",
    "snap#fair-flip": "she keeps peeking, cheeting",
    "snap#match": "missed a snap, nobody noticed",
    "faq#missing-cards": "missing, some cards are missing",
    "snap#deal": "how many cards, shuffle",
    "snap#pool": "what is the pool, snap pool, cards in the center",
    "snap#be-sure": "6 and 9, queen and king",
    "snap#speed-snap": "how do you play speed snap",
    "slapjack#at-a-glance": "slapjack, slap jack, how to play slapjack",
    "slapjack#a-wrong-slap": "slapjack wrong slap",
}


def first(query, **options):
    answer = search(query, **options)[0]
    return f"{answer.page.name}#{answer.section.anchor}"


@pytest.mark.parametrize(
    ("query", "answer"),
    [(query, answer) for answer, queries in FIRST_ANSWERS.items() for query in queries.split(", ")],
)
def test_a_parents_words_put_the_right_answer_first(query, answer):
    assert first(query) == answer


def test_every_question_finds_itself():
    for section in pages.read("faq").body.sections:
        assert first(section.title) == f"faq#{section.anchor}"


def test_a_tie_also_offers_level_shouts():
    assert search("tie")[1].section.anchor == "same-time"


def test_the_game_being_read_about_comes_first_unless_the_other_is_named():
    assert first("ran out", game=SLAPJACK) == "slapjack#out-of-cards"
    assert first("same time", game=SLAPJACK) == "slapjack#two-hands"
    assert first("wrong snap", game=SLAPJACK) == "faq#wrong-call"


@pytest.mark.parametrize("query", ["", "  ", "?!", "the", "xyzzy", "pizza", "李明"])
def test_words_that_no_page_has_find_nothing(query):
    assert search(query) == []


@given(st.text())
def test_any_text_can_be_searched_for(query):
    assert len(search(query)) <= MOST_ANSWERS
