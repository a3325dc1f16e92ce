"""A text as the search sees it: the words that matter, without accents or endings.

`synonyms.md` gathers each language's words into *ideas*, which have the same English names in
every language. So "yelled", "gritó" and "gerufen" all have the stem `=call`.
"""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

import snowballstemmer
from django.conf.locale import LANG_INFO

from snap.rules import files
from snap.rules.files import cache_per_language

# Unicode takes accents off their letters, but leaves these joined.
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


class _Synonyms(NamedTuple):
    by_word: dict[str, str]
    by_root: dict[str, str]
    expressions: re.Pattern[str]  # Those of several words.


def words(text: str) -> list[str]:
    """The words that matter. A known expression, such as "at once", is run into one word."""
    synonyms, stop_words = _synonyms(), _stop_words()
    plain = " ".join(_plain_words(text))
    joined = synonyms.expressions.sub(lambda found: found[0].replace(" ", ""), plain)
    return [word for word in joined.split() if word in synonyms.by_word or word not in stop_words]


def stem(word: str) -> str:
    """What a word shares with its other forms and its synonyms.

    A word that is listed under several ideas has them all, separated by spaces.
    """
    synonyms = _synonyms()
    return synonyms.by_word.get(word) or synonyms.by_root.get(shortened := root(word), shortened)


def root(word: str) -> str:
    """One word for `slap`, `slaps` and `slapping`, in any language that Snowball knows."""
    language = str(LANG_INFO.get(files.language(), {}).get("name")).lower()
    if language not in snowballstemmer.algorithms():
        return word
    # A stemmer works on a copy of the word that it holds, so threads cannot share one.
    return str(snowballstemmer.stemmer(language).stemWord(word))


def idea(name: str) -> str:
    """The stem of the idea with this name, which no word's own stem can equal."""
    return f"={name}"


def listed_words() -> dict[str, str]:
    """Every word and expression in `synonyms.md`, with its stem."""
    return _synonyms().by_word


def _plain_words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES)
    return re.findall(r"\d+|[^\W\d_]+", re.sub("[\u0300-\u036f]", "", letters))


@cache_per_language
def _stop_words() -> set[str]:
    return set(_plain_words(" ".join(files.lines("stop-words"))))


@cache_per_language
def _synonyms() -> _Synonyms:
    ideas = defaultdict(list)
    for line in files.lines("synonyms"):
        name, _colon, members = line.removeprefix("- ").partition(":")
        for member in members.split(","):
            if spelt := " ".join(_plain_words(member)):
                ideas[spelt].append(idea(name))
    stems = {spelt: " ".join(names) for spelt, names in ideas.items()}
    longest_first = sorted((spelt for spelt in stems if " " in spelt), key=len, reverse=True)
    return _Synonyms(
        by_word={spelt.replace(" ", ""): its_stem for spelt, its_stem in stems.items()},
        # Where two listed words have one root, the earlier line has its unlisted forms.
        by_root={root(spelt): stems[spelt] for spelt in reversed(stems) if " " not in spelt},
        expressions=re.compile(rf"\b(?:{'|'.join(longest_first)})\b"),
    )
