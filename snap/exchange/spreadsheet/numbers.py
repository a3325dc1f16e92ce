"""Numbers under players' names, which may be scores, places, wins or running totals."""

from collections import Counter
from collections.abc import Iterator

from snap.exchange.log import Log, Unclear, Unreadable, quoted
from snap.exchange.spreadsheet import words
from snap.exchange.spreadsheet.row_games import PlayerCells, RowGame, RowGames, by_score
from snap.exchange.spreadsheet.words import Mark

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
_LIKELY_WINS_A_DAY = 12
_MOST_WINS_A_ROW = 10_000


def meaning(lines: list[PlayerCells], heading_says: str, *, lone: bool = False) -> str:
    """One of `MEANINGS`, or nothing if the cells are only marks. Where it is unclear, it asks."""
    cells = Counter(cell for line in lines for cell in line.cells if cell)
    larger = {
        cell: number
        for cell in cells
        if (number := words.number(cell)) is not None and not words.mark(cell)
    }
    if not larger:
        return ""
    if lone and heading_says != "highest":
        raise Unreadable(ONLY_TOTALS)
    steps = set(_steps(lines))
    if steps <= {0, 1}:
        return "totals"
    if heading_says:
        return heading_says
    slips = sum(cells[cell] for cell in larger)
    if slips * 50 < cells.total() or (slips == 1 and cells.total() > 8):
        return ""  # A slip of the finger among marks, which leaves out its row.
    rising = len(lines) > 2 and min(steps) >= 0
    if not rising and any(n % 1 or not 0 <= n <= _LIKELY_WINS_A_DAY for n in larger.values()):
        return "highest"
    line = next(line for line in lines if larger.keys() & line.cells)
    example = f"{quoted(', '.join(filter(None, line.cells)))} in {line.row.place}"
    raise Unclear("numbers", f"What are the numbers, such as {example}?", MEANINGS)


def read(lines: list[PlayerCells], meaning: str, log: Log) -> RowGames:
    log.remark(f"The numbers are read as {MEANINGS[meaning].lower()}.")
    totals: dict[str, float] = {}
    for line in lines:
        try:
            numbers = _numbers(line)
            if meaning in ("wins", "totals"):
                wins = {name: number - totals.get(name, 0) for name, number in numbers.items()}
                totals.update(numbers if meaning == "totals" else {})
                games = _games(wins, line.names, shared=meaning == "totals")
            elif len(numbers) > 1:
                games = [by_score([*numbers], [*numbers.values()], lowest=meaning == "lowest")]
            else:
                raise Unreadable("only one player has a score")
        except Unreadable as reason:
            yield line.row, str(reason)
        else:
            yield from ((line.row, game) for game in games)


def _steps(lines: list[PlayerCells]) -> Iterator[float]:
    """How much each player's number changes from one row to the next."""
    latest: dict[str, float] = {}
    for line in lines:
        for name, cell in zip(line.names, line.cells, strict=True):
            if (number := words.number(cell)) is not None:
                yield number - latest.get(name, 0)
                latest[name] = number


def _numbers(line: PlayerCells) -> dict[str, float]:
    numbers = {}
    for name, cell in zip(line.names, line.cells, strict=True):
        if (number := words.number(cell)) is not None:
            numbers[name] = number
        elif cell and words.mark(cell) is not Mark.ABSENT:
            raise Unreadable(f"{quoted(cell)} for {name} is not a number")
    if not numbers:
        raise Unreadable("it has no result")
    return numbers


def _games(wins: dict[str, float], everyone: tuple[str, ...], *, shared: bool) -> list[RowGame]:
    """With `shared`, totals that rise by one together are one game."""
    if any(n % 1 or n < 0 for n in wins.values()) or sum(wins.values()) > _MOST_WINS_A_ROW:
        raise Unreadable("its numbers are not a count of games won")
    if not any(wins.values()):
        raise Unreadable("it adds no win")
    assumed = len(wins) == 1
    players = everyone if assumed else tuple(wins)
    if shared and max(wins.values()) == 1:
        return [RowGame(players, tuple(name for name in wins if wins[name]), assumed=assumed)]
    # The order is not known, so spread each player's wins out rather than invent a long run.
    turns = sorted(((k + 0.5) / n, name) for name, n in wins.items() for k in range(int(n)))
    return [RowGame(players, (name,), assumed=assumed) for _, name in turns]
