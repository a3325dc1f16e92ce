"""Finds the sections that answer a parent's words, in the language that they are reading.

A section scores for each word of the query that it holds, more for a rare word and more in its
title or search words. It scores far more when the query holds all of one of its search phrases, in
any order and with any words between, since no two people put a question alike. The English phrases
are made of ideas (see `words.py`), so they serve every language.
"""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from snap.rules import pages
from snap.rules.files import ENGLISH, cache_per_language
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.rules.pages import RulesPage, Section
from snap.rules.spelling import Meanings, Vocabulary
from snap.rules.words import idea, listed_words, stem, words

# Each word is compared with every word of the rules, so these bound the work of any search.
LONGEST_QUERY = 100
MOST_WORDS = 12
LONGEST_WORD = 30

MOST_ANSWERS = 5
MOST_GUESSES = 3  # When it is unsure.

IN_SEARCH_WORDS, IN_TITLE, IN_TEXT = 0.6, 0.4, 0.2
WHOLE_PHRASE, WORDS_IN_A_ROW = 3.0, 1.0
FURTHER_PHRASE = 0.4  # Of the worth of the words that the best phrase has not used.
OTHER_GAME = 0.4
WORTH_SHOWING = 0.3  # Of the best answer's score.
# To be opened, an answer needs this lead, and this score after losing for the words that it lacks.
SURE_LEAD, SURE_SCORE = 1.2, 4.0

# Few sections are about these ideas, but any question may have them, so they do not count as rare.
SMALL_WORDS = (
    "who when how which where two many all only now still already more variant play match own"
)
SMALL_WORD = 1.2

# A phrase has a place for each of its words, which any one of several stems may fill.
_Phrase = list[list[str]]
# For each stem that a query may hold: how surely, and at which of its words.
_Heard = dict[str, list[tuple[float, int]]]


@dataclass(frozen=True)
class Answer:
    page: RulesPage
    section: Section
    sure: bool = False  # Whether it is so clearly the best that it should be opened.


@dataclass(frozen=True)
class _Indexed:
    page: str
    anchor: str
    weights: dict[str, float]
    phrases: list[_Phrase]
    title: _Phrase


def search(query: str, *, game: str = SNAP, agreed: HouseRules | None = None) -> list[Answer]:
    """The best answers first. Those about `game` are preferred, unless the query names one."""
    typed = [word[:LONGEST_WORD] for word in words(query[:LONGEST_QUERY])[:MOST_WORDS]]
    if not typed:
        return []
    index = _index()
    meant = index.vocabulary.meanings(typed)
    heard = _hear(meant)
    named = (
        name
        for name in (SNAP, SLAPJACK)
        if any(sure == 1 for sure, _at in heard.get(idea(name.lower()), []))
    )
    game = next(named, game)
    scored = [
        (index.score(entry, heard) * (1 if pages.PAGES[entry.page] == game else OTHER_GAME), entry)
        for entry in index.entries
    ]
    scored.sort(key=lambda pair: -pair[0])
    (best, leader), (runner_up, _second), *_rest = scored
    share = index.share_held(leader, meant)
    sure = best >= runner_up * SURE_LEAD and best * share**2 >= SURE_SCORE
    return [
        _answer(entry, agreed, sure=sure and score == best)
        for score, entry in scored[: MOST_ANSWERS if sure else MOST_GUESSES]
        if score > best * WORTH_SHOWING
    ]


def _hear(meant: list[Meanings]) -> _Heard:
    heard = defaultdict(list)
    for at, meanings in enumerate(meant):
        for stems, sure in meanings.items():
            for one in stems.split():
                heard[one].append((sure, at))
    return dict(heard)


def _answer(entry: _Indexed, agreed: HouseRules | None, *, sure: bool) -> Answer:
    page = pages.read(entry.page, agreed)
    return Answer(page, next(s for s in page.body.walk() if s.anchor == entry.anchor), sure)


class _Index:
    def __init__(self) -> None:
        self._stems = dict(listed_words())
        self._ideas = {one for stems in self._stems.values() for one in stems.split()}
        self.entries = []
        # The questions come first, so that they win a tie.
        for name in sorted(pages.PAGES, key=lambda name: name != "faq"):
            page, english = pages.read(name), pages.as_written(ENGLISH, name)
            for section, original in zip(page.body.walk(), english.body.walk(), strict=True):
                if section.text:
                    self.entries.append(self._entry(page, section, original.search_words))
        # A word that many sections only mention is still rare if few are about it.
        holders: dict[str, float] = defaultdict(float)
        for entry in self.entries:
            for one, weight in entry.weights.items():
                holders[one] += min(weight / IN_SEARCH_WORDS, 1) ** 2
        self._rarity = {s: math.log(len(self.entries) / max(n, 1)) for s, n in holders.items()}
        for name in SMALL_WORDS.split():
            self._rarity[idea(name)] = SMALL_WORD
        self.vocabulary = Vocabulary(self._stems)

    def score(self, entry: _Indexed, heard: _Heard) -> float:
        held: dict[int, float] = defaultdict(float)
        for one in heard.keys() & entry.weights.keys():
            sure, at = max(heard[one])
            held[at] = max(held[at], sure * self._rarity[one] * entry.weights[one])
        said = sorted(
            (self._said(phrase, heard) for phrase in (entry.title, *entry.phrases)), reverse=True
        )
        (worth, used), *others = said
        for more, its_words in others:
            if fresh := set(its_words) - set(used):
                worth += FURTHER_PHRASE * more * len(fresh) / len(its_words)
                used += fresh
        return sum(held.values()) + WHOLE_PHRASE * worth

    def share_held(self, entry: _Indexed, meant: list[Meanings]) -> float:
        """How much of the query the section holds, from 0 to 1, with rare words counting for more.

        A word that the rules never use is the rarest of all: "how to play rummy" is about rummy.
        """
        rarest = math.log(len(self.entries))
        held = asked = 0.0
        for meanings in meant:
            likeliest = max(meanings, key=meanings.__getitem__, default="").split()
            rarity = min((self._rarity.get(one, rarest) for one in likeliest), default=rarest)
            asked += rarity
            held += rarity * max(
                (sure for stems, sure in meanings.items() if entry.weights.keys() & stems.split()),
                default=0,
            )
        return held / asked

    def _said(self, phrase: _Phrase, heard: _Heard) -> tuple[float, list[int]]:
        """What a phrase is worth if the query holds all of it, and at which of its words."""
        worth, surely = 0.0, 1.0
        used: list[int] = []
        for place in phrase:
            fits = [
                (sure, -min((abs(at - other) for other in used), default=0), self._rarity[one], at)
                for one in place
                for sure, at in heard.get(one, [])
                if at not in used
            ]
            if not fits:
                return 0, []
            sure, _nearness, rarity, at = max(fits)
            worth, surely = worth + rarity, min(surely, sure)
            used.append(at)
        gaps = [second - first - 1 for first, second in pairwise(sorted(used))]
        return (worth + WORDS_IN_A_ROW * (gaps.count(0) - sum(gaps) / 4)) * surely, used

    def _entry(self, page: RulesPage, section: Section, english: list[str]) -> _Indexed:
        phrases = [self._ideas_in(phrase) for phrase in english]
        phrases += [self._own(phrase) for phrase in section.search_words]
        phrases = [phrase for phrase in phrases if phrase and all(phrase)]
        title = self._learn(section.title)
        # "Two 7s" is no answer to "7 players".
        text = self._learn(re.sub(r"\d", "", f"{page.game} {section.text}"))
        weights: dict[str, float] = defaultdict(float)
        for weight, places in (
            (IN_SEARCH_WORDS, [place for phrase in phrases for place in phrase]),
            (IN_TITLE, title),
            (IN_TEXT, text),
        ):
            for one in {one for place in places for one in place}:
                weights[one] += weight
        return _Indexed(page.name, section.anchor, dict(weights), phrases, title)

    def _ideas_in(self, phrase: str) -> _Phrase:
        """A phrase such as `wrong call/snap`. A place that names no idea is left empty."""
        return [
            [idea(name) for name in place.split("/") if idea(name) in self._ideas]
            for place in phrase.split()
        ]

    def _own(self, phrase: str) -> _Phrase:
        """A phrase in ordinary words, or nothing if it is made of ideas' names."""
        return [] if all(self._ideas_in(phrase)) else self._learn(phrase)

    def _learn(self, text: str) -> _Phrase:
        """The stems of each of the text's words, which join the vocabulary."""
        found = words(text)
        self._stems |= {word: stem(word) for word in found if word not in self._stems}
        return [self._stems[word].split() for word in found]


@cache_per_language
def _index() -> _Index:
    return _Index()
