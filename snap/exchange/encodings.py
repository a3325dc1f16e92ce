"""From the bytes of a text file, however it was saved, to UTF-8."""

import codecs
import re
import unicodedata
from collections import deque
from itertools import islice, pairwise

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from snap.exchange.log import Log, Unreadable

_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"SQLite format", b"{\\rtf")
_MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# In order of how likely each is.
_LATIN = ["cp1252", "mac_roman", "cp1250", "cp850"]
_OTHERS = ["cp1251", "cp932", "euc_kr", "gb2312", "cp1253", "cp1255", "cp1256", "big5", "gb18030"]


def as_utf8(content: bytes, log: Log) -> bytes:
    content = content.removeprefix(codecs.BOM_UTF8)
    encoding = _wide(content)
    binary = not encoding and len(re.findall(rb"[\x00-\x08\x0e-\x1a]", content[:1000])) > 20
    if binary or content.startswith(_OTHER_FILES):
        raise Unreadable(_("This is not a file of scores. Choose a CSV, TSV, xlsx or JSON file."))
    if not encoding and _is_utf8(content):
        return content
    encoding = encoding or _guess(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        raise Unreadable(_("The file’s text is damaged. Save it again as CSV UTF-8.")) from None
    if encoding in _LATIN + _OTHERS:
        message = _(
            "The text is read as %(code)s. If a name looks wrong, save the file as CSV UTF-8."
        )
        log.remark(message % {"code": encoding})
    return text.encode()


def _wide(content: bytes) -> str:
    for mark, encoding in _MARKED.items():
        if content.startswith(mark):
            return encoding
    start = content[:1000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 and min(even, odd) < len(start) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return ""


def _is_utf8(content: bytes) -> bool:
    pieces = (content[start : start + 2**20] for start in range(0, len(content), 2**20))
    try:
        deque(codecs.iterdecode(pieces, "utf-8"), maxlen=0)
    except UnicodeDecodeError:
        return False
    return True


def _guess(content: bytes) -> str:
    """A few names are too little for a statistical guess, so first see which spelling is sane."""
    start = re.search(rb"[\x80-\xff]", content)
    sample = content[max(start.start() - 40, 0) if start else 0 :][: 2**16]
    found = (word[0] for word in re.finditer(rb"[@-{}~\x80-\xff]+", sample))
    words = list(islice(dict.fromkeys(word for word in found if not word.isascii()), 200))
    text = b" ".join(words)
    if len(re.findall(rb"[\x80-\xff]", text)) <= len(re.findall(rb"[A-Za-z]", text)) + len(words):
        return min(_LATIN, key=lambda encoding: _oddities(text, encoding))
    fewest = min(_oddities(text, encoding) for encoding in _OTHERS)
    sane = [encoding for encoding in _OTHERS if _oddities(text, encoding) == fewest]
    likely = [match.encoding for match in from_bytes(text, cp_isolation=sane) if match.coherence]
    return next((encoding for encoding in likely if encoding in sane), sane[0])


def _oddities(words: bytes, encoding: str) -> int:
    """How many symbols, rare endings and capitals after small letters the words would have."""
    text = words.decode(encoding, errors="replace")
    symbols = re.findall(r"[^\w\x00-\x7f\xa0’–—“”…€£°×·]|[¹²³ªºƒ\uff61-\uff9f]|[âîû]\b", text)
    capitals = [
        letter
        for before, letter in pairwise(text)
        if before.islower() and letter.isupper() and not letter.isascii()
    ]
    if encoding == "euc_kr":  # Most Chinese is valid Korean too, but not the Korean of names.
        syllables = unicodedata.normalize("NFD", text)
        symbols += re.findall(r"[\u4e00-\u9fff]|(?![ᆨᆫᆯᆷᆸᆼ])[\u11a8-\u11ff]", syllables)
    return len(symbols) + len(capitals)
