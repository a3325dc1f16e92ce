"""Finds the sections that answer a parent's words, in the language that they are reading.

A section scores for each word of the query that it holds, more for a rare word and more in its
title or search words. It scores again when the query holds all of one of its search phrases, in
any order and with any words between, since no two people put a question alike.
"""

import math
import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from snap.rules import files, pages
from snap.rules.files import cache_per_language
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.rules.pages import RulesPage, Section
from snap.rules.spelling import Meanings, Vocabulary
from snap.rules.words import stem, words

# Each word is compared with every word of the rules, so these bound the work of any search.
LONGEST_QUERY = 100
MOST_WORDS = 12
LONGEST_WORD = 30

MOST_ANSWERS = 5

IN_SEARCH_WORDS, IN_TITLE, IN_TEXT = 2.0, 1.5, 0.5
WHOLE_PHRASE, WORDS_IN_A_ROW = 3.0, 1.0
OTHER_GAME = 0.4
WORTH_SHOWING = 0.3  # Of the best answer's score.


@dataclass(frozen=True)
class Answer:
    page: RulesPage
    section: Section


@dataclass(frozen=True)
class _Indexed:
    page: str
    anchor: str
    weights: dict[str, float]
    phrases: list[list[str]]


def search(query: str, *, game: str = SNAP, agreed: HouseRules | None = None) -> list[Answer]:
    """The best answers first. Those about `game` are preferred, unless the query names one."""
    typed = [word[:LONGEST_WORD] for word in words(query[:LONGEST_QUERY])[:MOST_WORDS]]
    if not typed:
        return []
    index = _index()
    meant = index.vocabulary.meanings(typed)
    likeliest = {max(meanings, key=meanings.__getitem__) for meanings in meant if meanings}
    game = next((named for named in (SNAP, SLAPJACK) if stem(named.lower()) in likeliest), game)
    scored = [
        (index.score(entry, meant) * (1 if pages.PAGES[entry.page] == game else OTHER_GAME), entry)
        for entry in index.entries
    ]
    scored.sort(key=lambda pair: -pair[0])
    least = scored[0][0] * WORTH_SHOWING
    return [_answer(entry, agreed) for score, entry in scored[:MOST_ANSWERS] if score > least]


def _answer(entry: _Indexed, agreed: HouseRules | None) -> Answer:
    page = pages.read(entry.page, agreed)
    return Answer(page, next(s for s in page.body.walk() if s.anchor == entry.anchor))


class _Index:
    def __init__(self) -> None:
        # The questions come first, so that they win a tie.
        every = sorted(map(pages.read, pages.PAGES), key=lambda page: page.name != "faq")
        self._stems: dict[str, str] = {}
        self.entries = [self._entry(page, s) for page in every for s in page.body.walk() if s.text]
        holders = Counter(held for entry in self.entries for held in entry.weights)
        self._rarity = {s: math.log((1 + len(self.entries)) / n) for s, n in holders.items()}
        self._learn(" ".join(files.lines("synonyms")))
        self.vocabulary = Vocabulary({word: s for word, s in self._stems.items() if s in holders})

    def score(self, entry: _Indexed, meant: list[Meanings]) -> float:
        held = sum(
            max(sure * self._rarity[s] * entry.weights.get(s, 0) for s, sure in meanings.items())
            for meanings in meant
            if meanings
        )
        return held + WHOLE_PHRASE * max((self._said(p, meant) for p in entry.phrases), default=0)

    def _said(self, phrase: list[str], meant: list[Meanings]) -> float:
        """What a phrase is worth if the query holds all of it."""
        found = [max((m.get(s, 0), at) for at, m in enumerate(meant)) for s in phrase]
        in_a_row = sum(second == first + 1 for (_, first), (_, second) in pairwise(found))
        worth = sum(self._rarity[s] for s in phrase) + WORDS_IN_A_ROW * in_a_row
        return worth * min(sure for sure, _ in found)

    def _entry(self, page: RulesPage, section: Section) -> _Indexed:
        weights: dict[str, float] = {}
        for weight, text in (
            (IN_SEARCH_WORDS, " ".join(section.search_words)),
            (IN_TITLE, section.title),
            # "Two 7s" is no answer to "7 players".
            (IN_TEXT, re.sub(r"\b\d\b", "", f"{page.game} {section.text}")),
        ):
            weights |= {held: weights.get(held, 0) + weight for held in self._learn(text)}
        phrases = [stems for phrase in section.search_words if (stems := self._learn(phrase))]
        return _Indexed(page.name, section.anchor, weights, phrases)

    def _learn(self, text: str) -> list[str]:
        """The text's stems. Its words join the vocabulary."""
        found = words(text)
        self._stems |= {word: stem(word) for word in found if word not in self._stems}
        return [self._stems[word] for word in found]


@cache_per_language
def _index() -> _Index:
    return _Index()
