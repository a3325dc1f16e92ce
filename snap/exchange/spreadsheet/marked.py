"""Sheets with a column for each player, or a row for each player in each game."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median

from snap.exchange.grid import Row
from snap.exchange.log import Log, Options, Question, Unreadable, quoted, unused_name
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.columns import Column, Sheet
from snap.exchange.spreadsheet.outcomes import Outcome, Outcomes, by_score
from snap.exchange.spreadsheet.spelling import key
from snap.exchange.spreadsheet.words import Mark
from snap.names import listed, tidy

MEANINGS = {
    "highest": "Scores: the highest wins",
    "lowest": "Places or penalties: the lowest wins",
    "wins": "How many games each player won",
    "totals": "Running totals of games won",
}
ONLY_TOTALS = (
    "The file has totals, not a row for each game. Start a table and carry the score over in its"
    " settings."
)
# More than this is unlikely to be one day's wins.
_MOST_WINS_A_ROW = 12


def player_columns(sheet: Sheet) -> list[Column]:
    columns = [c for c in sheet.having("") if c.heading and c.mostly(words.is_value)]
    names = [key(words.player_heading(column.heading)[0]) for column in columns]
    # `Mia` beside `Mia total` is one player.
    columns = [
        column
        for column, name in zip(columns, names, strict=True)
        if key(column.heading) == name or name not in (key(c.heading) for c in columns)
    ]
    marks = [column for column in columns if column.mostly(words.mark, 0.75)]
    if len(marks) > 1:
        columns = [c for c in columns if c in marks or median(_numbers([c]) or [0]) <= 3]
    if len(columns) == 1:  # Someone who has never won may have nothing in their column.
        columns += [c for c in sheet.having("") if c.heading and not c.values]
    return [c for c in columns if not _always_yes(c, columns, sheet.rows)]


def _always_yes(column: Column, columns: list[Column], rows: list[Row]) -> bool:
    """A column such as `Fun`, which says yes on rows that all have another winner."""
    others = [other.index for other in columns if other is not column]
    return len(others) > 1 and len(rows) > 2 and all(
        words.mark(row.cell(column.index)) is Mark.WIN
        and any(words.mark(row.cell(other)) in (Mark.WIN, Mark.CROSS) for other in others)
        for row in rows
    )  # fmt: skip


def by_column(sheet: Sheet, columns: list[Column], options: Options, log: Log) -> Outcomes:
    taken: set[str] = set()
    headings = [words.player_heading(column.heading) for column in columns]
    names = [unused_name(tidy(name), taken) for name, _ in headings]
    unused = [c.heading for c in sheet.having("") if c.heading and c.values and c not in columns]
    if unused:
        log.remark(f"Columns not taken for players: {listed(map(quoted, unused[:10]))}.")
    if len(sheet.having("")) > len(columns) + len(unused) and _only_wins(columns):
        empty = [c.heading for c in sheet.having("") if c.heading and c not in columns]
        if empty := [heading for heading in empty if heading not in unused]:
            log.remark(f"Empty columns not taken for players: {listed(map(quoted, empty[:10]))}.")
    games = [(row, names, [row.cell(column.index) for column in columns]) for row in sheet.rows]
    return _read(games, columns, options.numbers or _meaning(games, columns, headings[0][1]), log)


def by_row(sheet: Sheet, options: Options, log: Log) -> Outcomes:
    """A game's rows follow one another, and share its date and number."""
    player = sheet.index("players")
    [column, *_] = (
        sheet.having("result") or sheet.having("winner", "place") or sheet.having("score")
    )
    shared = [c.index for c in sheet.having("date", "time", "game", "number", "id")]
    games: list[tuple[Row, list[str], list[str]]] = []
    for _, rows in groupby(_filled_down(sheet.rows, shared), key=lambda pair: pair[0]):
        seen: set[str] = set()
        for _, row in rows:
            if not seen or key(row.cell(player)) in seen:
                games.append((row, [], []))
                seen.clear()
            seen.add(key(row.cell(player)))
            games[-1][1].append(row.cell(player))
            games[-1][2].append(row.cell(column.index) or ("0" if _only_wins([column]) else ""))
    if len(games) == 1 and not shared:
        raise Unreadable(ONLY_TOTALS)
    log.remark("Each row is one player’s part in a game.")
    meaning = {"place": "lowest", "score": "highest"}.get(column.role, "")
    return _read(games, [column], options.numbers or meaning or _meaning(games, [column], ""), log)


def _filled_down(rows: list[Row], columns: list[int]) -> list[tuple[list[str], Row]]:
    above = [""] * len(columns)
    return [
        (above := [row.cell(c) or last for c, last in zip(columns, above, strict=True)], row)
        for row in rows
    ]


Games = Sequence[tuple[Row, list[str], list[str]]]


def _meaning(games: Games, columns: list[Column], heading_says: str) -> str:
    """What the numbers are. Nothing, if they are only marks."""
    numbers = _numbers(columns)
    larger = sum(number not in (0, 0.5, 1) for number in numbers)
    if not larger:
        return ""
    if len(games) == 1 and len(games[0][0].cells) == len(columns):
        raise Unreadable(ONLY_TOTALS)
    table = [[0.0] * len(columns), *([words.number(c) or 0 for c in cells] for *_, cells in games)]
    steps = {
        after - before
        for above, below in pairwise(table)
        for before, after in zip(above, below, strict=False)
        if after or not before
    }
    if len(columns) > 1 and steps <= {0, 1}:
        return "totals"
    if heading_says:
        return heading_says
    if larger * 10 < sum(column.values.total() for column in columns):
        return ""  # A slip of the finger among marks, which leaves out its row.
    rising = len(games) > 2 and min(steps) >= 0
    if not rising and any(n % 1 or not 0 <= n <= _MOST_WINS_A_ROW for n in numbers):
        return "highest"
    row, _, cells = next(game for game in games if not all(map(words.mark, filter(None, game[2]))))
    example = quoted(", ".join(filter(None, cells)))
    raise Question("numbers", f"What are the numbers, such as {example} in {row.place}?", MEANINGS)


def _read(games: Games, columns: list[Column], meaning: str, log: Log) -> Outcomes:
    found = {words.mark(value) for column in columns for value in column.values}
    ticks = any(
        not value.isascii() and words.mark(value) is Mark.WIN for c in columns for value in c.values
    )
    cross = Mark.LOSS if ticks and Mark.LOSS not in found else Mark.WIN
    blank_plays = Mark.LOSS not in found and not (cross is Mark.LOSS and Mark.CROSS in found)
    if meaning:
        log.remark(f"The numbers are read as {MEANINGS[meaning].lower()}.")
    elif blank_plays:
        log.remark("Only wins are marked, so everyone is taken to have played every game.")
    totals: dict[str, float] = {}
    for row, names, cells in games:
        given = {
            n: c for n, c in zip(names, cells, strict=True) if c and words.mark(c) != Mark.ABSENT
        }
        try:
            if not given:
                raise Unreadable("it has no result")
            if meaning:
                yield from ((row, game) for game in _by_number(given, names, meaning, totals))
            else:
                yield row, _by_mark(given, names, cross, blank_plays=blank_plays)
        except Unreadable as reason:
            yield row, str(reason)


def _by_mark(given: dict[str, str], names: list[str], cross: Mark, *, blank_plays: bool) -> Outcome:
    marks = {name: words.mark(cell) for name, cell in given.items()}
    for name, mark in marks.items():
        if mark is None:
            raise Unreadable(f"{quoted(given[name])} for {name} is not a win, a loss or a draw")
    winners = tuple(n for n, m in marks.items() if (cross if m is Mark.CROSS else m) is Mark.WIN)
    if len(marks) > 1 and not blank_plays:
        return Outcome(tuple(marks), winners)
    if not winners and Mark.DRAW not in marks.values():
        raise Unreadable("it has a loser and nobody else")
    return Outcome(tuple(names), winners, assumed=True)


def _by_number(
    given: dict[str, str], names: list[str], meaning: str, totals: dict[str, float]
) -> list[Outcome]:
    numbers = {name: n for name, cell in given.items() if (n := words.number(cell)) is not None}
    for name in given.keys() - numbers.keys():
        raise Unreadable(f"{quoted(given[name])} for {name} is not a number")
    if meaning in ("highest", "lowest"):
        if len(numbers) < 2:
            raise Unreadable("only one player has a score")
        return [by_score(list(numbers), list(numbers.values()), lowest=meaning == "lowest")]
    wins = {name: number - totals.get(name, 0) for name, number in numbers.items()}
    if meaning == "totals":
        totals.update(numbers)
    if any(count % 1 or not 0 <= count <= 10_000 for count in wins.values()):
        raise Unreadable("its numbers are not a count of games won")
    players, assumed = (tuple(wins), False) if len(wins) > 1 else (tuple(names), True)
    if not any(wins.values()):
        raise Unreadable("it adds no win")
    if meaning == "totals" and max(wins.values()) == 1:
        return [Outcome(players, tuple(name for name in wins if wins[name]), assumed=assumed)]
    # The order is not known, so spread each player's wins out rather than invent a long run.
    turns = sorted(
        ((n + 0.5) / count, name) for name, count in wins.items() for n in range(int(count))
    )
    return [Outcome(players, (name,), assumed=assumed) for _, name in turns]


def _numbers(columns: list[Column]) -> list[float]:
    cells = (cell for column in columns for cell in column.values.elements())
    return [number for cell in cells if (number := words.number(cell)) is not None]


def _only_wins(columns: list[Column]) -> bool:
    return all(words.mark(v) in (Mark.WIN, Mark.CROSS) for c in columns for v in c.values)
