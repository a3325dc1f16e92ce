"""The screens that ask how to read a file, one question at a time."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.http import QueryDict

from snap.exchange.forms import field_of
from snap.exchange.log import Log
from snap.exchange.read import read
from snap.exchange.read_back import in_a_line
from snap.exchange.reading import ROLES, Question

_MOST_ROWS_SHOWN = 20
# What a screen's buttons send, and what every screen sends for itself.
_NEVER_CARRIED = {"csrfmiddlewaretoken", "upload", "table", "import", "ask", "unfolded"}
# Answers that were given of another sheet, or of other columns, no longer hold.
_OUTDATED_BY = {
    "encoding": {"name", "stands_for", "game"},
    "sheet": {"columns", "headings", "numbers", "partners", "player", "game"},
    "columns": {"headings", "numbers", "partners", "player", "game"},
}


def confirmed(log: Log) -> Log:
    """If only proposed columns are in question, read by those, for the preview to confirm."""
    if log.unanswered != [log.questions.get(("columns", ""))] or not log.unanswered[0].answers:
        return log
    reading = replace(log.reading, columns=tuple(it.role for it in log.columns))
    return read(log.content, Log(reading, log.limits, log.remembered))


def next_question(log: Log, data: QueryDict) -> Question | None:
    """The one that a person wants to answer again, or else the first that is open."""
    option, _space, word = data.get("ask", "").partition(" ")
    if option == "columns" and log.columns:
        return Question("columns", "")
    return log.questions.get((option, word)) or next(iter(log.unanswered), None)


def screen(question: Question, log: Log, data: QueryDict) -> tuple[str, dict[str, Any]]:
    """The name of its template, and its context."""
    field = field_of(question)
    own = {field, "leave_out", *_OUTDATED_BY.get(question.option, ())}
    context = {"log": log, "question": question, "field": field, "said": carried(data, own)}
    if question.option == "columns":
        return "columns", context | {"roles": ROLES}
    if question.option == "leave_out":
        rows = [(it, in_a_line(it.cells)) for it in log.unread[:_MOST_ROWS_SHOWN]]
        return "leave_out", context | {"rows": rows, "more": len(log.unread) - len(rows)}
    likely = [it for it in question.answers if it.likely] or question.answers
    others = [it for it in question.answers if it not in likely]
    return "question", context | {"likely": likely, "others": others}


def carried(data: QueryDict, own: Collection[str]) -> list[tuple[str, list[str]]]:
    """All that has been said so far, but for the fields that a screen draws itself."""
    return [it for it in data.lists() if it[0] not in _NEVER_CARRIED and it[0] not in own]
