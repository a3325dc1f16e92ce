"""A text as the search sees it: the words that matter, without accents or endings."""

import re
import unicodedata

import snowballstemmer
from django.conf.locale import LANG_INFO

from snap.rules import files
from snap.rules.files import cache_per_language

# Unicode takes accents off their letters, but leaves these joined.
_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae"})


def words(text: str) -> list[str]:
    stop_words = _stop_words()
    return [word for word in _plain_words(text) if word not in stop_words]


def stem(word: str) -> str:
    """What a word shares with its other forms and its synonyms."""
    return _synonyms().get(shortened := root(word), shortened)


def root(word: str) -> str:
    """One word for `slap`, `slaps` and `slapping`, in any language that Snowball knows."""
    language = str(LANG_INFO.get(files.language(), {}).get("name")).lower()
    if language not in snowballstemmer.algorithms():
        return word
    # A stemmer works on a copy of the word that it holds, so threads cannot share one.
    return str(snowballstemmer.stemmer(language).stemWord(word))


def _plain_words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LIGATURES)
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


@cache_per_language
def _stop_words() -> set[str]:
    return set(_plain_words(" ".join(files.lines("stop-words"))))


@cache_per_language
def _synonyms() -> dict[str, str]:
    groups = [[root(word) for word in words(line)] for line in files.lines("synonyms")]
    return {member: group[0] for group in groups for member in group}
