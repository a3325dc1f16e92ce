"""Finds the sections that answer a parent's words, typos and half-typed words included.

A section scores for each word of the query that it holds, more for a rare word and more in its
title or search words. It scores again when the query says one of its search phrases whole.
"""

import math
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches

from snap.rules import pages
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.rules.languages import cache_per_language
from snap.rules.pages import RulesPage, Section

LONGEST_QUERY = 100
MOST_ANSWERS = 5

IN_SEARCH_WORDS, IN_TITLE, IN_TEXT = 2.0, 1.5, 1.0
WHOLE_PHRASE, WORDS_IN_A_ROW = 3.0, 2.5
OTHER_GAME = 0.45
WORTH_SHOWING = 0.3  # Of the best answer's score.

# Words that say nothing about which answer is wanted.
_FILLER = re.compile(
    "a|an|the|i|we|you|he|she|it|its|they|me|us|my|our|your|his|her|their|is|are|am|was|were|be|"
    "do|does|did|has|have|had|can|could|should|will|would|if|and|or|but|so|of|to|for|on|with|"
    "that|this|there|what|whats|happen|happens|please|someone|somebody|son|daughter"
)

# The words of the pages that one typed word may mean, and how surely, up to 1.
Meanings = dict[str, float]


@dataclass(frozen=True)
class Answer:
    page: RulesPage
    section: Section


@dataclass(frozen=True)
class _Indexed:
    page: str
    game: str
    anchor: str
    weights: dict[str, float]
    phrases: list[list[str]]


def search(query: str, *, game: str = SNAP, agreed: HouseRules | None = None) -> list[Answer]:
    """The best answers first. Those about `game` are preferred, unless the query names one."""
    words = [part for word in _words(query[:LONGEST_QUERY]) for part in _parted(word)]
    stems = [_stem(word) for word in words]
    typed = [_meanings(word, last=at == len(words)) for at, word in enumerate(words, start=1)]
    if any("slapjack" in meanings and "slap" not in meanings for meanings in typed):
        game = SLAPJACK
    if "snap" in stems:
        game = SNAP
    scored = [
        (_score(entry, typed) * (1 if entry.game == game else OTHER_GAME), entry)
        for entry in _entries()
    ]
    scored.sort(key=lambda pair: -pair[0])
    least = scored[0][0] * WORTH_SHOWING
    return [_answer(entry, agreed) for score, entry in scored[:MOST_ANSWERS] if score > least]


def _answer(entry: _Indexed, agreed: HouseRules | None) -> Answer:
    page = pages.read(entry.page, agreed)
    return Answer(page, next(s for s in page.body.walk() if s.anchor == entry.anchor))


def _score(entry: _Indexed, typed: list[Meanings]) -> float:
    rarity = _rarity()
    words = sum(
        max((sure * rarity[s] * entry.weights.get(s, 0) for s, sure in meant.items()), default=0)
        for meant in typed
    )
    return words + WHOLE_PHRASE * max((_said(p, typed) for p in entry.phrases), default=0)


def _said(phrase: list[str], typed: list[Meanings]) -> float:
    """What a phrase is worth if the query holds it, word for word."""
    runs = (typed[start:] for start in range(len(typed) - len(phrase) + 1))
    sure = max((min(run[at].get(s, 0) for at, s in enumerate(phrase)) for run in runs), default=0)
    return sure * (sum(_rarity()[stem] for stem in phrase) + WORDS_IN_A_ROW * (len(phrase) - 1))


def _parted(word: str) -> list[str]:
    """The two words of `sametime`, which a thumb ran together."""
    spellings = _spellings()
    if _stem(word) not in _rarity() and not any(whole.startswith(word) for whole in spellings):
        for at in range(3, len(word) - 2):
            if word[:at] in spellings and word[at:] in spellings:
                return [word[:at], word[at:]]
    return [word]


def _meanings(word: str, *, last: bool) -> Meanings:
    spellings, stem = _spellings(), _stem(word)
    known = stem in _rarity()
    meanings: Meanings = {}
    if last or not known:
        for whole in sorted((w for w in spellings if w.startswith(word)), key=len, reverse=True):
            meanings[spellings[whole]] = (0.2 if known else 0.5) * (1 + len(word) / len(whole))
    if known:
        meanings[stem] = 1
    return meanings or _mistyped(word) or _mistyped(_root(word))


def _mistyped(word: str) -> Meanings:
    spellings = _spellings()
    # People seldom mistype a first letter, and without this any short word is near another.
    alike = [whole for whole in spellings if whole[0] == word[0] or len(word) > 5]
    meanings = {
        spellings[whole]: SequenceMatcher(None, word, whole).ratio() ** 3
        for whole in reversed(get_close_matches(word, alike, n=4, cutoff=0.74))
    }
    swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
    return meanings | {spellings[whole]: 1 for whole in swaps if whole in spellings}


def _words(text: str) -> list[str]:
    plain = re.sub("['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    words = re.findall(r"[^\W_]+", re.sub(r"slap\W+jack", "slapjack", plain))
    return [word for word in words if not _FILLER.fullmatch(word)]


def _stem(word: str) -> str:
    """What a word shares with its other forms and its synonyms."""
    return _synonyms().get(root := _root(word), root)


def _root(word: str) -> str:
    """Enough to make one word of `slap`, `slaps`, `slapped` and `slapping`."""
    stem = re.sub(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w\w)([a-z])\1$", r"\1", stem)


@cache_per_language
def _synonyms() -> dict[str, str]:
    groups = [[_root(word) for word in _words(line)] for line in pages.source("synonyms")]
    return {root: group[0] for group in groups for root in group}


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in _words(text)]


def _sections() -> list[tuple[RulesPage, Section]]:
    # The questions come first, so that they win a tie.
    every = sorted(map(pages.read, pages.PAGES), key=lambda page: page.name != "faq")
    return [(page, section) for page in every for section in page.body.walk() if section.text]


@cache_per_language
def _entries() -> list[_Indexed]:
    entries = []
    for page, section in _sections():
        phrases = [stems for words in section.search_words if (stems := _stems(words))]
        weights: dict[str, float] = {}
        for weight, text in (
            (IN_SEARCH_WORDS, " ".join(section.search_words)),
            (IN_TITLE, section.title),
            (IN_TEXT, re.sub(r"\b\d\b", "", f"{page.game} {section.text}")),
        ):
            weights |= {stem: weights.get(stem, 0) + weight for stem in _stems(text)}
        entries.append(_Indexed(page.name, page.game, section.anchor, weights, phrases))
    return entries


@cache_per_language
def _rarity() -> dict[str, float]:
    holders = Counter(stem for entry in _entries() for stem in entry.weights)
    return {stem: math.log((1 + len(_entries())) / count) for stem, count in holders.items()}


@cache_per_language
def _spellings() -> dict[str, str]:
    """Every word of the pages and their synonyms, with its stem."""
    texts = (" ".join([s.title, s.text, *s.search_words]) for _, s in _sections())
    words = _words(" ".join([*texts, *pages.source("synonyms")]))
    return {word: stem for word in words if (stem := _stem(word)) in _rarity()}
