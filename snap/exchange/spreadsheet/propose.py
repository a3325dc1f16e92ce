"""Proposes each column's role. A person checks them, unless `certainty` finds that no one need."""

import re

from snap.exchange.dates import is_date, is_time
from snap.exchange.spreadsheet import heading_words, words
from snap.exchange.spreadsheet.names import bare, key, names_under, split
from snap.exchange.spreadsheet.worksheet import Column, Worksheet

_NAMES = "player", "opponent", "loser"
_MOST_COMPARED = 30
_COUNT = re.compile(r"(?i)((game|round|match) ?|#)?\d+\.?")


def roles(sheet: Worksheet, meanings: dict[str, str]) -> list[str]:
    """By the headings, and where those say nothing, by the cells."""
    aside = sheet.side_table
    found = {it: "skip" if it in aside else by_heading(it) for it in sheet.columns}

    def having(*roles: str) -> list[Column]:
        return [column for column in found if found[column] in roles]

    def give(role: str, columns: list[Column]) -> None:
        found.update(dict.fromkeys(columns, role))

    def was_given(cell: str) -> bool:
        return meanings.get(key(cell), "name") != "name"

    if having("month"):
        give("date", [it for it in having("number") if heading_words.role(it.heading) == "date"])
    give("date", [it for it in having("") if it.mostly(is_date)][: not having("date")])
    give("time", [it for it in having("") if it.mostly(is_time)][:1])
    counting = [it for it in having("") if [*it.cells][:3] == ["1", "2", "3"] and not it.heading]
    give("number", counting[:1])
    values = [it for it in having("") if it.mostly(words.is_result) or it.mostly(was_given)]
    texts = [it for it in having("") if it.cells and it not in values][:_MOST_COMPARED]

    # Columns of players share their names, with each other or with the winners.
    names = {it: names_under([it]) for it in texts + having("winner", "result", *_NAMES)}
    shared = [it for it in texts if any(names[it] & names[to] for to in names if to is not it)]
    owners = {it: bare(heading_words.owner(it.heading)[0]) for it in having("") if it.heading}
    own = [it for it in owners if it in values and not it.heading.endswith("?")]
    known = names_under(having("winner") + shared)
    if own and not having(*_NAMES) and (not known or known & set(owners.values())):
        if len({key(cell) for it in own for cell in it.sample}) == 1:
            own += [it for it in owners if not it.cells]  # They never won.
        if len(marked := [it for it in own if not it.mostly(_is_number)]) > 1:
            own = [it for it in own if it in marked or {*it.cells} <= {"0", "1"}]
        give("skip", having("score", "place"))
        give("own", own)
    else:
        enough = len(having("winner", "result", *_NAMES)) > 1 + bool(having("player"))
        more = [] if enough else shared or texts[: 0 if having("winner", *_NAMES) else 2]
        lone = len(more) == 1 and not having(*_NAMES) and not _has_lists(more[0])
        give("loser" if lone else "player", more if len(having(*_NAMES)) < 2 else [])
        scores = having("score")
        has_scores = len(scores) > bool(more) or any(it.mostly(words.scoreline) for it in scores)
        if not (has_scores or having("winner", "result", "place")):
            found |= _results(having("player"), more, values, sheet)

    if len(having("winner")) == 1 < len(having("loser")) == len(having(*_NAMES)):
        give("opponent", having("loser"))  # Second and third are not a team.
    if len(having(*_NAMES)) != 1 or _has_lists(*having(*_NAMES)):
        give("number", [it for it in having("id") if len(it.cells) < it.cells.total()])
    return [role or "skip" for role in found.values()]


def by_heading(column: Column) -> str:
    """The role that the heading gives, if the cells below it fit."""
    role, plain = heading_words.role(column.heading), words.plain(column.heading)
    counts = column.mostly(_COUNT.fullmatch)
    if role in ("date", "time", "month") and column.mostly(is_date):
        return "date"
    if role in ("date", "game") and counts:
        return "number"
    if role == "date" and column.cells and not column.mostly(re.compile(r"\d").search):
        return "date" if "date" in plain else "skip"
    if (role == "time" and not column.mostly(is_time)) or (plain == "place" and not counts):
        return "skip"
    marks = column.mostly(lambda cell: words.is_value(cell) and words.meaning(cell) != "draw")
    if marks and (plain in ("victor", "champ") or role in _NAMES):
        # Victor may be a player, and so may Player 1. But numbers under Players only count them.
        return "skip" if plain == "players" else ""
    return role


def _is_number(cell: str) -> bool:
    return words.number(cell) is not None


def _has_lists(column: Column) -> bool:
    return column.mostly(lambda cell: split(cell)[1:])


def _results(
    sides: list[Column], names: list[Column], values: list[Column], sheet: Worksheet
) -> dict[Column, str]:
    """A column that repeats a name of its row, or marks, or scores. Else winners come first."""
    rows = sheet.rows[:50]
    for column in reversed(names):
        others = [it.index for it in {*sides, *names} if it is not column]
        repeats = (
            any((row.cell(column.index) or "?") in row.cell(it) for it in others) for row in rows
        )
        if sum(repeats) * 2 > len(rows):
            return {column: "winner"}
    marks = [it for it in values if all((words.number(cell) or 0) <= 2 for cell in it.sample)]
    if len(values) > 1 and len(marks) != 1:
        return dict.fromkeys(values[:2], "score")
    if marks:
        return {marks[0]: "result"}
    return {it: "winner" if n < max(1, len(names) // 2) else "loser" for n, it in enumerate(names)}
