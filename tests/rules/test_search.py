import sys
import tomllib
from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from snap.rules import pages
from snap.rules.search import MOST_ANSWERS, search

QUESTIONS = tomllib.loads(Path(__file__).with_name("questions.toml").read_text(encoding="utf-8"))


def first(query, **options):
    return next((f"{a.page.name}#{a.section.anchor}" for a in search(query, **options)), None)


def calls_made(query):
    calls = []
    sys.setprofile(lambda *event: calls.append(None))
    try:
        search(query)
    finally:
        sys.setprofile(None)
    return len(calls)


@pytest.mark.parametrize("game", ["Snap", "Slapjack"])
@pytest.mark.parametrize("language", QUESTIONS)
def test_a_parents_words_put_the_right_answer_first(language, game):
    answers = QUESTIONS[language][game]
    wanted = {query: answer for answer in answers for query in answers[answer].split(", ")}
    with translation.override(language):
        assert {query: first(query, game=game) for query in wanted} == wanted


@pytest.mark.parametrize("language", QUESTIONS)
def test_every_question_finds_itself(language):
    with translation.override(language):
        for section in pages.read("faq").body.sections:
            assert first(section.title) == f"faq#{section.anchor}", section.title


def test_each_language_has_an_index_of_its_own():
    found = []
    for language in ("de", "en-gb", "de"):
        with translation.override(language):
            found.append(first("unentschieden"))
    assert found == ["faq#equal-counts", None, "faq#equal-counts"]


def test_a_tie_also_offers_two_shouts_at_once():
    assert search("tie")[1].section.anchor == "same-time"


@pytest.mark.parametrize("query", ["", "  ", "?!", "the", "xyzzy", "pizza", "李明"])
def test_words_that_no_page_has_find_nothing(query):
    assert search(query) == []


@pytest.mark.parametrize("language", QUESTIONS)
@given(st.text())
def test_any_text_can_be_searched_for(language, query):
    with translation.override(language):
        assert len(search(query)) <= MOST_ANSWERS


# The last is one character that Unicode expands to four words.
@pytest.mark.parametrize("piece", ["a", "e\u0301", "shuotin ", "sametime", "x ", "\ufdfa"])
def test_a_longer_query_soon_stops_costing_more(piece):
    search("builds the index")
    ordinary = calls_made("waht hapens if evryone shuoted togehter")
    assert calls_made(piece * 100_000) == calls_made(piece * 100) < 10 * ordinary
