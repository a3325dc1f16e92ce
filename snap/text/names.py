"""Names as people type them, and as sentences list them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from django.utils.translation import ngettext

from snap.text.words import say

LONGEST_NAME = 40
MOST_LISTED = 12
# Normalising takes quadratic time on a run of accents. No text this long can be a name.
LONGEST_NORMALISED = 500

# Controls, lone surrogates, zero-width spaces, and the overrides that reverse nearby text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_I_SOUND = re.compile("h?[ií](?![aeou])", re.IGNORECASE)


def tidy(text: str) -> str:
    """The text on one line, with single spaces and nothing unprintable."""
    printable = _UNPRINTABLE.sub("", " ".join(text.split()))
    return _normalised("NFC", " ".join(printable.split()))


def name_key(name: str) -> str:
    """What two spellings of one name share. SQLite's `lower()` would handle only ASCII."""
    return tidy(_normalised("NFKC", name)).casefold()


def isolated(name: str) -> str:
    """A right-to-left name, marked so that it cannot reverse the words and scores around it."""
    backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if backwards else name


def listed(names: Iterable[str]) -> str:
    """`Alice`, `Alice and Ben`, `Alice, Ben and Cara`."""
    *rest, final = list(map(isolated, names)) or [""]
    if len(rest) >= MOST_LISTED:
        others = len(rest) + 1 - MOST_LISTED
        return ngettext(
            "%(names)s and %(others)d other", "%(names)s and %(others)d others", others
        ) % {"names": ", ".join(rest[:MOST_LISTED]), "others": others}
    if not rest:
        return final
    return say("and_i" if _I_SOUND.match(final) else "and", others=", ".join(rest), last=final)


def _normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    return unicodedata.normalize(form, text) if len(text) <= LONGEST_NORMALISED else text
