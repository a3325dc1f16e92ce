"""Show me, for everyone and under a table's link."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from snap.rules.house import SNAP, HouseRules
from snap.rules.lesson import Lesson
from snap.rules.views import public
from snap.sheets import score_sheet
from snap.sheets.sides import Seated, members_of
from snap.text.looks import ANIMAL_NAMES
from snap.text.names import isolated
from snap.web.access import Link, public_origin
from snap.web.pages import page


@public
def public_lesson(request: HttpRequest) -> HttpResponse:
    context = _lesson(_stand_ins(), HouseRules())
    context |= {"frame": "base.html", "origin": public_origin(request)}
    return render(request, "rules/lesson/page.html", context)


def table_lesson(request: HttpRequest, link: Link) -> HttpResponse:
    """With the animals of those who are playing. `?player=` says which of them is learning."""
    sheet = score_sheet.current(link.table)
    playing = members_of(sheet.playing) if sheet else []
    rules = sheet.session.house_rules if sheet and sheet.session.kind == SNAP else HouseRules()
    chosen_first = sorted(playing, key=lambda seat: str(seat.id) != request.GET.get("player"))
    context = _lesson(chosen_first if len(playing) > 1 else _stand_ins(), rules)
    # With these, lesson.js can describe the pictures for another learner without a network.
    unnamed = Lesson("{learner}", "{other}", rules).scenes()
    descriptions = {scene.anchor: scene.description for scene in unnamed}
    context |= {"frame": "table.html", "playing": playing, "descriptions": descriptions}
    return page(request, link, "rules/lesson/page.html", **context)


def _stand_ins() -> list[Seated]:
    looks = [("fox", "red"), ("whale", "blue")]
    return [Seated(0, str(ANIMAL_NAMES[animal]), animal, colour) for animal, colour in looks]


def _lesson(players: list[Seated], rules: HouseRules) -> dict[str, Any]:
    learner, other, *_ = players
    scenes = Lesson(isolated(learner.name), isolated(other.name), rules).scenes()
    return {"learner": learner, "other": other, "rules": rules, "scenes": scenes}
