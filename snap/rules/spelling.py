"""Which words of the rules a thumb may have meant: half-typed, mistyped or run together."""

from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from snap.rules.words import root, stem

# The stems that one typed word may mean, and how surely, up to 1.
Meanings = dict[str, float]


class Vocabulary:
    def __init__(self, stems: dict[str, str]) -> None:
        """`stems` has every word that finds something, with its stem."""
        self._stems = stems
        self._known = set(stems.values())

    def meanings(self, typed: list[str]) -> list[Meanings]:
        words = [part for word in self._joined(typed) for part in self._parted(word)]
        return [self._meant(word, last=at == len(words)) for at, word in enumerate(words, start=1)]

    def _joined(self, typed: list[str]) -> Iterator[str]:
        """The one word of `slap jack`."""
        waiting = typed[::-1]
        while waiting:
            word = waiting.pop()
            yield word + waiting.pop() if waiting and word + waiting[-1] in self._stems else word

    def _parted(self, word: str) -> list[str]:
        """The two words of `sametime`, or of a German compound."""
        if stem(word) not in self._known and not self._begun_by(word):
            for at in range(3, len(word) - 2):
                if word[:at] in self._stems and word[at:] in self._stems:
                    return [word[:at], word[at:]]
        return [word]

    def _begun_by(self, word: str) -> list[str]:
        return [whole for whole in self._stems if whole.startswith(word)]

    def _meant(self, word: str, *, last: bool) -> Meanings:
        known = (its_stem := stem(word)) in self._known
        meanings: Meanings = {}
        # Only the last word can be half-typed, but any may be a long one cut short.
        if last or (not known and len(word) > 3):
            for whole in sorted(self._begun_by(word), key=len, reverse=True):
                meanings[self._stems[whole]] = (0.1 if known else 0.5) * (
                    1 + len(word) / len(whole)
                )
        if known:
            meanings[its_stem] = 1
        return meanings or self._mistyped(word) or self._mistyped(root(word)) or self._within(word)

    def _within(self, word: str) -> Meanings:
        """The known start or end of a diminutive or a compound: the `animal` of `animalitos`."""
        parts = (part for n in range(5, len(word)) for part in (word[:n], word[-n:]))
        return {self._stems[part]: 0.7 for part in parts if part in self._stems}

    def _mistyped(self, word: str) -> Meanings:
        # People seldom mistype a first letter, and without this any short word is near another.
        alike = [whole for whole in self._stems if whole[:1] == word[:1] or len(word) > 5]
        meanings = {
            self._stems[whole]: SequenceMatcher(None, word, whole).ratio() ** 3
            for whole in reversed(get_close_matches(word, alike, n=4, cutoff=0.78))
        }
        swaps = (word[:n] + word[n + 1] + word[n] + word[n + 2 :] for n in range(len(word) - 1))
        return meanings | {self._stems[whole]: 1 for whole in swaps if whole in self._stems}
