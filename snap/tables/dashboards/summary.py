"""The play page in a few plain values, for `score.json`. docs/formats.md lists them."""

from collections.abc import Iterable
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from snap.models import Table
from snap.play.board.evening import Evening, evening_at, unseated_at
from snap.play.board.lead import last_time, verdict
from snap.sheets.score_sheet import ScoreSheet, tally
from snap.sheets.sides import Side


def summary_of(table: Table) -> dict[str, Any]:
    evening = evening_at(table)
    if evening is None:
        return _with_nobody_seated(table)
    sheet = evening.board.sheet
    return {
        "table": table.title,
        **_score(sheet, sheet.credited if sheet.ended else sheet.playing),
        "playing": bool(sheet.played) and not sheet.ended,
        "headline": _headline(evening),
        "last_time": evening.last and _result(evening.last),
    }


def _with_nobody_seated(table: Table) -> dict[str, Any]:
    unseated = unseated_at(table)
    return {
        "table": table.title,
        "game": None,
        "playing": False,
        "tally": "",
        "sides": [],
        "headline": _recalled(unseated.last) if unseated else _("No games yet"),
        "last_time": _result(unseated.last) if unseated else None,
    }


def _score(sheet: ScoreSheet, sides: Iterable[Side]) -> dict[str, Any]:
    wins = {side: sheet.wins[side.id] for side in sides}
    return {
        "game": sheet.session.kind,
        "tally": tally(wins.values()),
        "sides": [
            {"names": [member.name for member in side.members], "wins": won}
            for side, won in wins.items()
        ],
    }


def _result(sheet: ScoreSheet) -> dict[str, Any]:
    day = timezone.localdate(sheet.played_at, sheet.session.table.tzinfo)
    return {"date": day, **_score(sheet, sheet.credited), "headline": last_time(sheet)}


def _recalled(last: ScoreSheet, other_game: str = "") -> str:
    result = " · ".join(filter(None, (other_game, last_time(last))))
    return _("Last time: %(result)s") % {"result": result}


def _headline(evening: Evening) -> str:
    if evening.last:
        return _recalled(evening.last, evening.other_game(evening.last))
    return verdict(evening.board.sheet).text() if evening.board.over else evening.board.lead
