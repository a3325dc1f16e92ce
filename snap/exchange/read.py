"""From a file's bytes to a `Log`. What is inside decides the format, never the file's name."""

import re
from collections import Counter
from datetime import timedelta
from functools import cache
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from snap.exchange import dates, encodings
from snap.exchange.checks import checked_kind, quoted
from snap.exchange.formats import bg_stats, own_json
from snap.exchange.limits import figure
from snap.exchange.log import Log, Unreadable
from snap.exchange.reading import FUTURES, Choice
from snap.exchange.spreadsheet.read import ZIP, read_spreadsheet
from snap.rules.house import SNAP
from snap.text.names import listed, name_key

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(rb'\s*(//.*\n\s*)?(\{\s*["}]|\[\s*[\[\]{])')


def read(content: bytes, log: Log) -> Log:
    """Fills the log, or raises `Unreadable` or `TooBig`. It never touches the database."""
    log.limits.check(size=len(content))
    log.content = content
    _read(content, log)
    seats = [len(session.seats) for session in log.sessions]
    log.limits.check(results=sum(seats), seats=max(seats, default=0))
    if not (log.games or log.sessions or log.players or log.unanswered):
        raise Unreadable(log.why_no_games)
    if log.games or log.sessions:
        _choose_kinds(log)
    _ask_about_the_future(log)
    return log


def _read(content: bytes, log: Log) -> None:
    if content.startswith(ZIP):
        return read_spreadsheet(content, log)
    if content.startswith(_OLD_OFFICE):
        raise Unreadable(_("This is an old Excel file, or has a password. Save it as xlsx or CSV."))
    text = encodings.as_utf8(content, log)
    if log.asks("encoding"):
        return None
    if fence := re.match(rb"\s*```\w*", text):  # As copied from a chat.
        text = text[fence.end() :].rstrip().removesuffix(b"```")
    if re.match(rb"\s*<(\?xml|plays\b)", text):
        if b"<plays" in text[:1000]:
            message = _("This is BoardGameGeek XML. Choose a CSV, TSV, xlsx or BG Stats JSON file.")
            raise Unreadable(message)
        raise Unreadable(_("This is an XML file. Save it as xlsx or CSV."))
    if _JSON.match(text):
        return (own_json.read if own_json.is_ours(text) else bg_stats.read)(text, log)
    return read_spreadsheet(text, log)


def _choose_kinds(log: Log) -> None:
    """Keep the wanted games of a file that names its games, or name those of one that does not."""
    wanted = log.reading.kinds
    if log.games and not any(game.kind for game in log.games):
        kind = checked_kind(wanted[0]) if wanted else SNAP
        if len(wanted) > 1:
            message = _("The file does not say which game each row is. Name just one game.")
            log.note(Choice("kinds", message, {}))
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
        log.note(Choice("kinds", message, {}))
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


def _ask_about_the_future(log: Log) -> None:
    # Somewhere on earth it may already be tomorrow.
    limit = timezone.now() + timedelta(days=1)
    if not (ahead := [game for game in log.games if game.at > limit]):
        return
    question = ngettext(
        "%(count)s game is dated in the future: %(day)s. Is that right?",
        "%(count)s games are dated in the future, such as %(day)s. Is that right?",
        len(ahead),
    )
    day = dates.spelt(ahead[0].at.astimezone(ZoneInfo(log.reading.zone)))
    told = log.reading.future
    question %= {"count": figure(len(ahead)), "day": day}
    log.note(Choice("future", question, FUTURES, told or "keep", unsure=not told))
    if told == "skip":
        log.games = [game for game in log.games if game.at <= limit]
        for game in ahead:
            log.leave_out(game.where, _("it is dated in the future"))
