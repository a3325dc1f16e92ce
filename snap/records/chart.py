"""Where everything goes on the chart of wins over time. `records/chart.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import NamedTuple

from snap.models import Player
from snap.records.standings import RunningTotal
from snap.text.names import isolated

WIDTH, HEIGHT = 320, 216
TOP, BOTTOM = 12, 188
LABEL_HEIGHT = 20
DIGIT_WIDTH = 8
DASHES = ("none", "8 5", "0.1 5", "12 5 0.1 5", "3 5", "18 6", "8 5 0.1 5 0.1 5", "0.1 9")
MOST_LINES = len(DASHES)


class ChartLine(NamedTuple):
    player: Player
    wins: int
    dash: str
    points: str
    end_y: int
    label_y: int


class ChartRow(NamedTuple):
    """One row of the chart's text equivalent."""

    at: datetime
    games: int
    wins: list[int]


@dataclass
class Chart:
    left: int
    right: int
    lines: list[ChartLine]
    levels: list[tuple[int, int]]
    rows: list[ChartRow]

    width, height = WIDTH, HEIGHT

    @property
    def ends(self) -> str:
        """`Alice 3, Ben 2`."""
        return ", ".join(f"{isolated(line.player.name)} {line.wins}" for line in self.lines)


def draw(totals: Sequence[RunningTotal], players: Sequence[Player]) -> Chart | None:
    """Games are evenly spaced, as by the calendar each evening would be a cliff."""
    if not totals or not players:
        return None
    first, last = totals[0], totals[-1]
    players = sorted(players, key=lambda player: -last.wins[player.pk])
    levels = _levels(
        min(first.wins.get(player.pk, 0) for player in players), last.wins[players[0].pk]
    )
    digits = DIGIT_WIDTH * len(str(levels[-1]))
    left, right = digits + 6, WIDTH - digits - 38

    def x(games: int) -> int:
        return left + round((right - left) * games / last.games)

    def y(wins: int) -> int:
        return BOTTOM - round((BOTTOM - TOP) * (wins - levels[0]) / (levels[-1] - levels[0]))

    def points(player: Player) -> str:
        return " ".join(f"{x(at.games)},{y(at.wins.get(player.pk, 0))}" for at in totals)

    ends = [y(last.wins[player.pk]) for player in players]
    lines = [
        ChartLine(player, last.wins[player.pk], dash, points(player), end, label)
        for player, dash, end, label in zip(players, DASHES, ends, spread(ends), strict=False)
    ]
    rows = _rows(totals, players)
    return Chart(left, right, lines, [(n, y(n)) for n in levels], rows)


def spread(wanted: Sequence[int]) -> list[int]:
    """Heights, from the top down, moved just enough for their labels not to touch."""
    placed = list(wanted)
    for index in range(1, len(placed)):
        placed[index] = max(placed[index], placed[index - 1] + LABEL_HEIGHT)
    floor = BOTTOM
    for index in reversed(range(len(placed))):
        placed[index] = min(placed[index], floor)
        floor = placed[index] - LABEL_HEIGHT
    return placed


def _levels(low: int, high: int) -> range:
    """Round numbers for the grid lines, from `low` or below to `high` or above."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if step * 5 >= high - low)
    return range(low - low % step, max(high, low + 1) + step, step)


def _rows(totals: Sequence[RunningTotal], players: Sequence[Player]) -> list[ChartRow]:
    picks = [totals[n] for n in sorted({(len(totals) - 1) * sixth // 6 for sixth in range(7)})]
    return [
        ChartRow(total.at, total.games, [total.wins.get(player.pk, 0) for player in players])
        for total in picks
    ]
