"""Score sheets that people keep themselves.

`columns` finds what each column holds and `rows` dates the rows. Then `named` or `marked` reads who
won, and this module turns that into keyed games.
"""

from functools import cache

from snap.exchange.dates import When
from snap.exchange.grid import Row
from snap.exchange.log import (
    MOST_IN_A_GAME,
    Keys,
    Log,
    Options,
    Part,
    Play,
    Unreadable,
    card_counts,
    checked_kind,
    digest,
    quoted,
    unused_name,
)
from snap.exchange.spreadsheet import columns, headless, marked, named, rows, words
from snap.exchange.spreadsheet.columns import Sheet
from snap.exchange.spreadsheet.outcomes import Outcome, Outcomes
from snap.exchange.spreadsheet.spelling import Spellings, bare, key, split
from snap.names import listed
from snap.rules.house import SLAPJACK, SNAP, HouseRules

# A game, with where it is, when it was, its kind and its id.
Found = tuple[str, When, str, str, Outcome]


def read(sheets: dict[str, list[Row]], options: Options) -> Log:
    log = Log()
    usable: dict[str, Sheet] = {}
    refusals: dict[str, Unreadable] = {}
    for name, cells in sheets.items():
        try:
            usable[name] = columns.find(cells)
        except Unreadable as refusal:
            refusals[name] = refusal
    # Beside a dated log, a sheet without dates is a summary or a list of players.
    dated = {name: sheet for name, sheet in usable.items() if sheet.having("date")}
    by_game = len(sheets) > 1 and any(name.title() in (SNAP, SLAPJACK) for name in sheets)
    found: dict[str, list[Found]] = {}
    for group in (dated, {name: usable[name] for name in usable if name not in dated}):
        if any(found.values()):
            break
        for name, sheet in group.items():
            try:
                found[name] = _read_sheet(sheet, name if len(sheets) > 1 else "", options, log)
            except Unreadable as refusal:
                refusals[name] = refusal
            options.limits.check_games(sum(map(len, found.values())))
    if not found:
        raise next(refusals[name] for name in (*dated, *sheets) if name in refusals)
    for name in sheets:
        if name not in found:
            log.leave_out(f"Sheet {quoted(name)}", "it is not a list of games like the others")
    if len(found) > 1:
        log.remark(f"Games are read from the sheets {listed(map(quoted, found))}.")
    _add_plays(found, log, sheets_name_games=by_game and len(found) > 1)
    return log


def _read_sheet(sheet: Sheet, name: str, options: Options, log: Log) -> list[Found]:
    times, reasons, remarks = rows.dated(sheet, options)
    found: list[Found] = []
    prefix = f"{quoted(name)}, " if name else ""
    if times:
        sheet.rows = list(times)
        sheet.count_values()
        game, source_id, kind = sheet.index("game"), _ids(sheet), ""
        for row, outcome in _outcomes(sheet, options, log):
            kind = row.cell(game) or kind
            if isinstance(outcome, str):
                reasons[row] = outcome
                continue
            where = f"{prefix}{row.place}" if name else row.place.capitalize()
            found.append((where, times[row], kind, row.cell(source_id), outcome))
            options.limits.check_games(len(found))
        log.remark(*remarks)
    for row in sorted(reasons, key=lambda row: abs(row.number)):
        log.leave_out(f"{prefix}{row.place}" if name else row.place.capitalize(), reasons[row])
    return found


def _outcomes(sheet: Sheet, options: Options, log: Log) -> Outcomes:
    if not sheet.has_headings:
        headless.name_columns(sheet, log)
    people = sheet.having("players", "seat", "opponent", "loser")
    results = sheet.having("winner", "result", "score", "place")
    one_each = len(people) == 1 and people[0].mostly(lambda cell: len(split(cell)) == 1, 1)
    own_results = results and all(column.mostly(words.is_value) for column in results)
    if one_each and people[0].role == "players" and own_results:
        return marked.by_row(sheet, options, log)
    own = marked.player_columns(sheet)
    if sheet.having("winner") or (results and (people or len(own) < 2)):
        return named.read(sheet, log)
    if len(own) > 1 and not one_each:
        return marked.by_column(sheet, own, options, log)
    if one_each and any(words.plain(column.heading) == "wins" for column in sheet.columns):
        raise Unreadable(marked.ONLY_TOTALS)
    headings = listed(quoted(column.heading) for column in sheet.columns[:8] if column.heading)
    raise Unreadable(
        f"The file does not say who won. Its headings are {headings}. Head a column Winner, or"
        " give each player a column of wins and losses."
    )


def _ids(sheet: Sheet) -> int | None:
    unique = [c for c in sheet.having("id") if max(c.values.values(), default=0) == 1]
    return unique[0].index if unique else None


def _add_plays(found: dict[str, list[Found]], log: Log, *, sheets_name_games: bool) -> None:
    outcomes = dict.fromkeys(game[-1] for games in found.values() for game in games)
    spellings = Spellings(name for it in outcomes for name in (*it.players, *it.winners))
    lineup = cache(lambda outcome, kind: _lineup(outcome, kind, spellings))
    kind_of, keys = cache(checked_kind), Keys()
    for sheet, games in found.items():
        for where, when, written, source_id, outcome in games:
            kind = kind_of(written) if written else ""
            try:
                parts, said = lineup(outcome, kind)
            except Unreadable as reason:
                log.leave_out(where, reason)
                continue
            if source_id:
                # Any two logs may number their rows from 1, so a short id needs its date too.
                row_key = keys.next("id", source_id, when.stamp if len(source_id) < 16 else "")
            else:
                row_key = keys.next(when.stamp, key(kind), said)
            kind = kind or (kind_of(sheet) if sheets_name_games else "")
            pack = None if parts[0].cards is None else HouseRules.pack
            log.plays.append(Play(where, row_key, when.at, kind, parts, pack=pack))
    log.remark(*list(spellings.remarks)[:20])


def _lineup(outcome: Outcome, kind: str, spellings: Spellings) -> tuple[tuple[Part, ...], str]:
    """A game's parts, and what its row says in a form that no respelling changes."""
    if len(outcome.players) > MOST_IN_A_GAME:
        raise Unreadable(f"it has more than {MOST_IN_A_GAME} players")
    taken: set[str] = set()
    names = [unused_name(spellings.of(name), taken) for name in outcome.players]
    won = {bare(spellings.of(name)) for name in outcome.winners}
    cards = card_counts(kind, outcome.scores)
    parts = tuple(
        Part(name, bare(name) in won, cards[seat] if cards else None)
        for seat, name in enumerate(names)
    )
    said = sorted(f"{bare(p.name)}={p.won}" for p in parts if p.won or not outcome.assumed)
    return parts, digest(*said)
