"""An import's open questions as text, each with the options that answer it."""

import re
import shlex
from collections.abc import Iterator
from zoneinfo import ZoneInfo

from snap.exchange.checks import quoted
from snap.exchange.log import Log
from snap.exchange.read_back import examples, in_a_line
from snap.exchange.reading import ROLES, Question
from snap.text.names import listed, tidy

_MOST_ROWS_SHOWN = 20
_WITHOUT_ANSWERS = {"players": "--player NAME", "leave_out": "--leave-out", "kinds": "--game NAME"}


def open_questions(log: Log) -> Iterator[str]:
    yield "Nothing was imported. Run it again with an answer to each question."
    for question in log.unanswered:
        yield f"\n{question.text} {question.hint}".rstrip()
        yield from (f"  {line}".rstrip() for line in _answers(question, log))
    if log.games:
        # The games were read by each question's first answer.
        first = (it for it in log.unanswered if it.answers and it.option != "meanings")
        options = [_option(it, it.answers[0].value) for it in first]
        options += ["--leave-out"] * log.asks("leave_out")
        yield f"\nWith {' '.join(options)}, it reads:" if options else "\nThe other rows read:"
        for outcome, day, row in examples(log.games, ZoneInfo(log.own_zone)):
            yield f"  {outcome}{day and f', {day}'}{row and f'  ({row})'}"
        players = dict.fromkeys(result.name for game in log.games for result in game.results)
        yield f"  Games: {len(log.games):,}. Players: {listed(players)}."
    if log.columns and not log.asks("columns") and not log.reading.columns:
        yield f"\nThe columns are read as --columns {log.roles}"


def _answers(question: Question, log: Log) -> Iterator[str]:
    if question.option == "columns":
        for number, (heading, cells, role) in enumerate(log.columns, start=1):
            yield f"{number}. {role:<9}{heading and f'{quoted(heading)}: '}{cells}"
        what_to_do = "To confirm, add" if question.answers else "Correct and add"
        yield f"{what_to_do} --columns {log.roles}"
        yield f"The roles are {', '.join(ROLES)}."
        yield from ["If the first row is a game, add --no-headings."] * log.has_headings
        return
    for row in log.unread[:_MOST_ROWS_SHOWN] if question.option == "leave_out" else ():
        yield f"{row.where}: {row.reason}  ({in_a_line(row.cells)})"
    if not question.answers:
        yield f"Add {_WITHOUT_ANSWERS[question.option]}"
    for value, label, hint, _likely in question.answers:
        yield f"{_option(question, value):<26}  {label}{hint and f' ({hint})'}"


def _option(question: Question, value: str) -> str:
    """As it must be typed. Double quotes mean the same to every system's shell, unlike single."""
    name = question.option
    if name == "meanings":
        name, value = "means", f"{question.word}={value}"
    value = tidy(value) or value
    if re.search(r'["$`!\\]', value):
        typed = shlex.quote(value)
    else:
        typed = value if re.fullmatch(r"\w[\w=,.-]*", value) else f'"{value}"'
    return f"--{name}={typed}" if value.startswith("-") else f"--{name} {typed}"
