import sys
import tomllib
from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from snap.rules import files, pages
from snap.rules.search import MOST_ANSWERS, MOST_GUESSES, search
from tests.rules.score_search import ask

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


@pytest.mark.parametrize("name", ["reported-questions.tsv", "model-written-questions.tsv"])
def test_a_right_answer_comes_first_and_nothing_opens_for_a_question_with_none(name):
    asked = list(ask(Path(__file__).with_name(name)))
    assert len(asked) > 10
    assert [one for one in asked if one.missed] == []


def test_every_language_has_words_for_every_idea_in_the_english_phrases():
    sections = [section for name in pages.PAGES for section in pages.read(name).body.walk()]
    used = set(" ".join(w for s in sections for w in s.search_words).replace("/", " ").split())

    def named(language):
        lines = files.lines_in(language, "synonyms")
        return {line.removeprefix("- ").partition(":")[0] for line in lines}

    for language in ("es", "fr", "de"):
        assert used & named("en") <= named(language)


def test_a_clear_answer_is_opened_and_an_unclear_one_only_offered(client):
    assert [answer.sure for answer in search("ran out")][:2] == [True, False]
    assert 'class="prose"><p>If only' in client.get("/rules/snap/?q=ran+out").text
    guesses = search("cards")
    assert len(guesses) == MOST_GUESSES
    assert not any(answer.sure for answer in guesses)
    page = client.get("/rules/snap/?q=cards").text
    assert "Is it one of these?" in page
    assert page.count('class="offered"') == MOST_GUESSES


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
