"""From a file's bytes to a `Log`. What is inside decides the format, never the file's name."""

import re
from collections import Counter
from functools import cache

from snap.exchange import encodings
from snap.exchange.formats import bg_stats, own_csv, own_json
from snap.exchange.log import Log, Options, Unreadable, checked_kind, quoted
from snap.exchange.spreadsheet import delimited, workbook, xlsx
from snap.exchange.spreadsheet.grid import Collector, SheetRow
from snap.names import listed, name_key
from snap.rules.house import SNAP

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"SQLite format", b"{\\rtf")


def read(content: bytes, options: Options) -> Log:
    """Raises `Unreadable`, `TooBig` or a `Question`. It never touches the database."""
    options.limits.check_size(len(content))
    log = _read(content, options)
    options.limits.check_games(len(log.games))
    if not (log.games or log.sessions or log.players):
        cause = f" {log.left_out[0].where}: {log.left_out[0].reason}." if log.left_out else ""
        raise Unreadable(f"The file has no games that can be imported.{cause}")
    _choose_games(log, options.games)
    return log


def _read(content: bytes, options: Options) -> Log:
    if content.startswith(b"PK\x03\x04"):
        return _read_sheets(xlsx.sheets(content, options.limits), options)
    if content.startswith(_OLD_OFFICE):
        raise Unreadable("This is an old Excel file, or has a password. Save it as xlsx or CSV.")
    if content.startswith(_OTHER_FILES):
        raise Unreadable("This is not a file of scores. Choose a CSV, TSV, xlsx or JSON file.")
    text, remarks = encodings.as_utf8(content)
    if fence := re.match(rb"\s*```\w*", text):  # As copied from a chat.
        text = text[fence.end() :].rstrip().removesuffix(b"```")
    if re.match(rb'\s*(//.*\s*)?(\{\s*["}]|\[\s*[\[\]{])', text):
        log = (own_json.read if own_json.is_ours(text) else bg_stats.read)(text, options)
    else:
        log = _read_sheets({"": Collector(options.limits).collect(delimited.rows(text))}, options)
    log.remark(*remarks)
    return log


def _read_sheets(sheets: dict[str, list[SheetRow]], options: Options) -> Log:
    sheets = {name: rows for name, rows in sheets.items() if rows}
    if not sheets:
        raise Unreadable("The file is empty.")
    for name, rows in sheets.items():
        if (start := own_csv.heading_row(rows)) is not None:
            log = own_csv.read(rows[start:], options)
            for other in sheets:
                if other != name:
                    log.leave_out(f"Sheet {quoted(other)}", "it is no part of the export")
            return log
    return workbook.read(sheets, options)


def _choose_games(log: Log, wanted: tuple[str, ...]) -> None:
    """Keep the wanted games of a file that names its games, or name those of one that does not."""
    if log.games and not any(game.kind for game in log.games):
        if len(wanted) > 1:
            raise Unreadable("The file does not say which game each row is. Name just one game.")
        kind = checked_kind(wanted[0]) if wanted else SNAP
        for game in log.games:
            game.kind = kind
        log.remark(f"The file does not name the game, so these are games of {kind}.")
        return

    key_of = cache(name_key)
    spelling: dict[str, str] = {}
    for game in log.games:
        game.kind = spelling.setdefault(key_of(game.kind or SNAP), game.kind or SNAP)
    counts = Counter(game.kind for game in log.games)
    for session in log.sessions:
        counts[spelling.setdefault(key_of(session.plan.kind), session.plan.kind)] += 0
    log.kinds = dict(counts.most_common())
    if not wanted:
        if len(counts) > 1:
            log.remark(f"Every game in the file is included: {_some(log.kinds)}.")
        return

    keys = {name_key(kind) for kind in wanted}
    for kind in wanted:
        if name_key(kind) not in spelling:
            raise Unreadable(f"The file has no games of {quoted(kind)}. It has {_some(log.kinds)}.")
    log.games = [game for game in log.games if key_of(game.kind) in keys]
    log.sessions = [session for session in log.sessions if key_of(session.plan.kind) in keys]
    if others := {kind: n for kind, n in log.kinds.items() if key_of(kind) not in keys}:
        log.remark(f"Other games are left out: {_some(others)}.")


def _some(kinds: dict[str, int]) -> str:
    names = [f"{kind} ({count:,})" for kind, count in kinds.items()]
    if len(names) > 8:
        names[7:] = [f"{len(names) - 7} more"]
    return listed(names) or "none"
