"""From the bytes of a text file, however it was saved, to UTF-8."""

import codecs
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.exchange.checks import quoted
from snap.exchange.keys import digest
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Choice

# Those that the preview offers, by Python's names.
ENCODINGS = {
    "cp1252": gettext_lazy("Western European (Windows)"),
    "mac-roman": gettext_lazy("Western European (Mac)"),
    "cp850": gettext_lazy("Western European (DOS)"),
    "cp1250": gettext_lazy("Central European"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1253": gettext_lazy("Greek"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "gb18030": gettext_lazy("Simplified Chinese"),
    "big5": gettext_lazy("Traditional Chinese"),
    "cp932": gettext_lazy("Japanese"),
    "euc_kr": gettext_lazy("Korean"),
    "utf-8": "UTF-8",
}
_UNICODE = {"ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"}
# Given these two to choose from, chardet takes small Western Windows files for them.
_GUESSABLE = _UNICODE | ENCODINGS.keys() - {"cp850", "big5"}


def as_utf8(content: bytes, log: Log) -> bytes:
    """Reads it in the encoding that a person named, or else in chardet's guess.

    If that does not fit, the log asks for another, and there is no text.
    """
    encoding = log.reading.encoding or _guess(content)
    # What was said of an earlier version holds until the file is saved as Unicode.
    log.first_line = digest(content[:1000].splitlines()[:1])
    earlier = log.remembered.get(log.first_line, {}).get("encoding")
    if earlier and not log.reading.encoding and encoding not in _UNICODE:
        encoding = earlier
        log.reading = replace(log.reading, encoding=earlier)

    encoding = _standard_name(encoding)
    answers = {encoding: encoding} | ENCODINGS
    try:
        text = content.decode(encoding).removeprefix("\ufeff").encode()
    except UnicodeError:
        message = _("The file’s text is not %(code)s. Which encoding is it in?")
        log.note(Choice("encoding", message % {"code": encoding}, answers))
        return b""
    if log.reading.encoding or encoding not in _UNICODE:
        log.note(Choice("encoding", _("Text encoding"), answers, encoding))
        message = _("The text is read as %(code)s. If a name looks wrong, choose another encoding.")
        log.remark(message % {"code": encoding})
    return text


def _guess(content: bytes) -> str:
    import chardet  # Here, so that a server that imports no file never loads it.

    guess = chardet.detect(
        content, max_bytes=len(content) + 1, include_encodings=_GUESSABLE, compat_names=False
    )
    if not guess["encoding"]:
        raise Unreadable(_("This is not a file of scores. Choose a CSV, TSV, xlsx or JSON file."))
    return guess["encoding"]


def _standard_name(name: str) -> str:
    """`cp1254` for `Windows-1254`. Refuses a name that is no encoding of files."""
    with suppress(LookupError, ValueError):
        "".encode(name)  # Fails for a codec that is not for text, such as `hex`.
        # These two are for host names, and take quadratic time.
        if (standard := codecs.lookup(name).name) not in ("idna", "punycode"):
            return standard
    message = _("%(name)s is not an encoding. Try one such as utf-8, cp1252 or cp1254.")
    raise Unreadable(message % {"name": quoted(name)})
