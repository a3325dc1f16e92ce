"""From the bytes of a text file, however it was saved, to UTF-8."""

import codecs
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from snap.exchange.checks import quoted
from snap.exchange.keys import digest
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Answer, Question

# Those that a person is offered, by Python's names.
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
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
}
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x80-\x9f]")
_ACCENTED_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-@\[-`{-\x7f]{0,20}")


def as_utf8(content: bytes, log: Log) -> bytes:
    """The file's text. Unless it is Unicode or a person has named its encoding, the log asks."""
    log.first_line = digest(content[:1000].splitlines()[:1])
    named = log.reading.encoding and _standard_name(log.reading.encoding)
    if not named:
        marked = (name for mark, name in _BYTE_ORDER_MARKS.items() if content.startswith(mark))
        text = _decoded(content, next(marked, "utf-8"))
        # UTF-16 with no mark can pass for UTF-8, but it has a NUL beside each line break.
        if text is not None and not ("\0" in text and re.search("\0[\r\n]|[\r\n]\0", text)):
            return text.encode()
        named = log.remembered.get(log.first_line, {}).get("encoding", "")

    options, text = _readings(content, named), _decoded(content, named) if named else None
    if not options:
        raise Unreadable(_("This is not a file of scores. Choose a CSV, TSV, xlsx or JSON file."))
    hint = _("This file does not say how its letters are stored.")
    if text is None:
        hint = _("The file’s text is not %(code)s.") % {"code": named} if named else hint
        named, text = "", _decoded(content, options[0].value) or ""
    log.reading = replace(log.reading, encoding=named)
    log.ask(Question("encoding", _("Which names look right?"), options, named, hint))
    return text.encode(errors="replace")


def _decoded(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        return None


def _readings(content: bytes, named: str) -> list[Answer]:
    """The first accented words in each encoding that fits. Those that read alike are one answer."""
    found: dict[frozenset[str], Answer] = {}
    for encoding in dict.fromkeys(filter(None, [named, *ENCODINGS])):
        text = _decoded(content, encoding) or ""
        is_text = re.search("[\r\n]", text) and not _CONTROL.search(text)
        if is_text or (text and encoding == named):
            words = list(dict.fromkeys(_ACCENTED_WORD.findall(text))) or text[:40].split()
            # Show what tells this reading from the others.
            shown = {word for answer in found for word in answer}
            examples = ", ".join(sorted(words, key=shown.__contains__)[:3])
            likely = all(map(_could_be_a_word, words[:3]))
            answer = Answer(encoding, examples, ENCODINGS.get(encoding, encoding), likely)
            found.setdefault(frozenset(words), answer)
    return sorted(found.values(), key=lambda answer: not answer.likely)


def _could_be_a_word(word: str) -> bool:
    """Whether it is letters, all Latin or none, with any capitals where a word has them."""
    letters = word.replace("’", "")
    latin = {unicodedata.name(letter, "").startswith("LATIN") for letter in letters}
    cased = word.istitle() or word in (word.lower(), word.upper())
    return letters.isalpha() and len(latin) == 1 and cased


def _standard_name(name: str) -> str:
    """`cp1254` for `Windows-1254`. Refuses a name that is no encoding of files."""
    with suppress(LookupError, ValueError):
        "".encode(name)  # Fails for a codec that is not for text, such as `hex`.
        # These two are for host names, and take quadratic time.
        if (standard := codecs.lookup(name).name) not in ("idna", "punycode"):
            return standard
    message = _("%(name)s is not an encoding. Try one such as utf-8, cp1252 or cp1254.")
    raise Unreadable(message % {"name": quoted(name)})
