"""One file of cases holds the server and `score.js` to the same tally, lead and winners."""

import json
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from snap.play.board import lead
from snap.play.board.evening import evening_at
from snap.text.names import listed
from snap.text.words import say
from tests.family import Family

CASES = json.loads((Path(__file__).parents[1] / "score-cases.json").read_text("utf-8"))
IN_SCRIPT = """async ([source, state, taps]) => {
    const score = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const { shown } = score.withWaitingTaps(state, taps, { receivedAt: 0, now: 0 });
    return {
        tally: score.tally(score.playing(shown)),
        winners: score.winners(shown).map(side => score.namesOf([side])[0]),
        played: shown.played,
        stars: score.winningStars(shown),
        draws: shown.draws,
        ranked: score.ranked(shown).map(side => side.id),
        sentences: {
            lead: score.lead(shown),
            verdict: score.verdict(shown),
            praise: score.praise(shown),
            "last time": score.lastTime(shown),
        },
    };
}"""


@pytest.fixture(scope="module")
def blank_page(browser):
    with browser.new_page() as page:
        yield page


def several(names):
    return [names] if isinstance(names, str) else names


def seat(case):
    sides = [several(side) for side in case["sides"]]
    family = Family(*(name for side in sides for name in side), target=case.get("target"))
    seats = family.session.seats
    for number, team in enumerate(sides, start=1):
        seats.filter(player__name__in=team).update(side=number if len(team) > 1 else None)
    for name, stars in case.get("stars", {}).items():
        seats.filter(player__name=name).update(head_start=stars)
    return family


def sit_out(family, names):
    family.session.seats.update(sitting_out=False)
    family.session.seats.filter(player__name__in=names).update(sitting_out=True)


def waiting(family, case):
    """As taps.js would queue them: a team's last member stands for it, and a count names sides."""
    dealt_in = family.session.seats.exclude(player__name__in=case.get("never played", []))
    players = ",".join(str(seat.player_id) for seat in dealt_in)
    here = {"session": family.session.pk, "players": players}
    for number, game in enumerate(case["games"]):
        won, tap = [family[name].pk for name in several(game)], {"key": str(number), "at": 0}
        if len(won) > 1 and game not in case["sides"]:
            yield tap | {"action": "count", "fields": here, "winners": won}
        else:
            yield tap | {"action": "tap", "fields": here | {"winner": won[-1] if won else "draw"}}
    if case.get("finish"):
        yield {"action": "finish", "at": 0, "fields": here}


def in_script(page, family, taps):
    source = Path(finders.find("snap/js/score.js")).read_text("utf-8")
    shows = page.evaluate(IN_SCRIPT, [source, evening_at(family.table).state, taps])
    played = shows.pop("played")
    for part, (sentence, sides, *values) in shows.pop("sentences").items():
        names = [s["names"][s["members"].index(id)] for s in sides for id in s["credited"]]
        games = say("of_games", wins=sides and sides[0]["wins"], count=played)
        values = dict(*values, names=listed(names), count=len(names), games=games)
        shows[part] = say(sentence, **values)
    if stars := shows.pop("stars"):
        shows["last time"] = say("with_stars", result=shows["last time"], stars=stars)
    return shows


def on_server(family):
    board = evening_at(family.table, "a phone").board
    return {
        "tally": board.tally,
        "lead": board.lead,
        "winners": [side.members[0].name for side in board.sheet.winners],
        "draws": board.sheet.score.draws,
        "ranked": board.sheet.score.ranked,
        "verdict": lead.verdict(board.sheet).text(),
        "praise": lead.praise(board.sheet).text(),
        "last time": lead.last_time(board.sheet),
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_however_many_games_are_still_waiting_the_phone_shows_the_same(db, blank_page, case):
    family = seat(case)
    taps = list(waiting(family, case))
    shown = []
    for saved in range(len(case["games"]) + 1):
        sit_out(family, case.get("never played", []))
        family.won(*case["games"][max(0, saved - 1) : saved])
        sit_out(family, case.get("out", []))
        shown.append(in_script(blank_page, family, taps[saved:]))
    if case.get("finish"):
        family.table.sessions.update(finished_at=timezone.now())
    shown.append(in_script(blank_page, family, []))
    server = on_server(family)
    assert shown == [server] * len(shown)
    assert server.items() >= case["shows"].items()
    assert server["draws"] == case["games"].count([])
