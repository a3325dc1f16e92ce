"""From a file's bytes to a `Log`. What is inside decides the format, never the file's name."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.exchange import encodings
from snap.exchange.checks import checked_kind, quoted
from snap.exchange.formats import bg_stats, own_json
from snap.exchange.keys import digest
from snap.exchange.limits import figure
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import Question
from snap.exchange.spreadsheet.read import read_text, read_workbook
from snap.rules.house import SNAP
from snap.text.names import listed, name_key

# How xlsx and ods files begin, and how xls files do.
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_JSON = re.compile(rb'\s*(//.*\n\s*)?(\{\s*["}]|\[\s*[\[\]{])')


def read(content: bytes, log: Log) -> Log:
    """Fills the log, or raises `Unreadable` or `TooBig`. It never touches the database.

    While the log has an unanswered question, its games are only a proposal.
    """
    log.limits.check(size=len(content))
    log.content = content
    _read(content, log)
    seats = [len(session.seats) for session in log.sessions]
    log.limits.check(results=sum(seats), seats=max(seats, default=0))
    if not (log.games or log.sessions or log.players or log.unanswered):
        raise Unreadable(log.why_no_games)
    if log.games or log.sessions:
        _choose_kinds(log)
    _ask_about_unread_rows(log)
    return log


def _read(content: bytes, log: Log) -> None:
    if content.startswith(_WORKBOOKS):
        return read_workbook(content, log)
    text = encodings.as_utf8(content, log)
    if re.match(rb"\s*<(\?xml|plays\b)", text):
        if b"<plays" in text[:1000]:
            message = _("This is BoardGameGeek XML. Choose a CSV, TSV, xlsx or BG Stats JSON file.")
            raise Unreadable(message)
        raise Unreadable(_("This is an XML file. Save it as xlsx or CSV."))
    if _JSON.match(text):
        return (own_json.read if own_json.is_ours(text) else bg_stats.read)(text, log)
    return read_text(text, log)


def _choose_kinds(log: Log) -> None:
    """Keep the wanted games of a file that names its games, or name those of one that does not."""
    wanted = log.reading.kinds
    if log.games and not any(game.kind for game in log.games):
        kind = checked_kind(wanted[0]) if wanted else SNAP
        if len(wanted) > 1:
            message = _("The file does not say which game each row is. Name just one game.")
            log.ask(Question("kinds", message))
        for game in log.games:
            game.kind = kind
        return

    key_of = cache(name_key)
    spelling: dict[str, str] = {}
    for game in log.games:
        game.kind = spelling.setdefault(key_of(game.kind or SNAP), game.kind or SNAP)
    counts = Counter(game.kind for game in log.games)
    for session in log.sessions:
        counts[spelling.setdefault(key_of(session.plan.kind), session.plan.kind)] += 0
    log.kinds = dict(counts.most_common())
    if missing := [kind for kind in wanted if key_of(kind) not in spelling]:
        message = _("The file has no games of %(wanted)s. It has %(games)s.")
        message %= {"wanted": quoted(missing[0]), "games": _counted(log.kinds)}
        log.ask(Question("kinds", message))
    keys = set(map(key_of, wanted or log.kinds))
    log.games = [game for game in log.games if key_of(game.kind) in keys]
    log.sessions = [session for session in log.sessions if key_of(session.plan.kind) in keys]
    if others := {kind: n for kind, n in log.kinds.items() if key_of(kind) not in keys}:
        log.remark(_("Other games are left out: %(games)s.") % {"games": _counted(others)})
    elif len(counts) > 1:
        message = _("Every game in the file is included: %(games)s.")
        log.remark(message % {"games": _counted(log.kinds)})


def _counted(kinds: dict[str, int]) -> str:
    return listed(f"{kind} ({figure(count)})" for kind, count in kinds.items())


def _ask_about_unread_rows(log: Log) -> None:
    rows = tuple(digest(*row.cells) for row in log.unread)
    if log.reading.leave_out:
        log.reading = replace(log.reading, rows_left_out=rows)
    elif not set(rows) <= set(log.reading.rows_left_out):
        question = ngettext(
            "%(count)s row cannot be read. Leave it out?",
            "%(count)s rows cannot be read. Leave them out?",
            len(rows),
        )
        log.ask(Question("leave_out", question % {"count": figure(len(rows))}))
