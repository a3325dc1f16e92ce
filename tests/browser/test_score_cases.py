"""One file of cases holds the server and `score.js` to the same tally, lead and winners."""

import json
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from snap.names import listed
from snap.reads.board import Board
from snap.words import say
from tests.family import Family

CASES = json.loads((Path(__file__).parents[1] / "score-cases.json").read_text("utf-8"))
IN_SCRIPT = """async ([source, state, taps]) => {
    const address = `data:text/javascript,${encodeURIComponent(source)}`;
    const { lead, tally, withWaitingTaps } = await import(address);
    const score = withWaitingTaps(state, taps, false);
    const [sentence, named] = lead(score);
    return [tally(score), sentence, named.map(seat => seat.name), score.champions];
}"""


@pytest.fixture(scope="module")
def blank_page(browser):
    with browser.new_page() as page:
        yield page


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_however_many_games_are_still_waiting_the_phone_shows_the_same(db, blank_page, case):
    family = Family(*case["sides"], target=case.get("target"))
    games = [[game] if isinstance(game, str) else game for game in case["games"]]
    winners = [family[name].pk for name in case["winners"]]
    source = Path(finders.find("snap/js/score.js")).read_text("utf-8")
    taps = [
        {"action": "tap", "key": str(number), "fields": {"session": family.session.pk}}
        | {"winners": [family[name].pk for name in game]}
        for number, game in enumerate(games)
    ]
    for saved in range(len(games) + 1):
        state = json.loads(Board(family.sheet).state)
        tally, sentence, names, won = blank_page.evaluate(IN_SCRIPT, [source, state, taps[saved:]])
        lead = say(sentence, names=listed(names), count=len(names))
        assert (tally, lead, won) == (case["tally"], case["lead"], winners)
        family.won(*games[saved : saved + 1])

    sheet = family.sheet
    on_server = (sheet.tally, Board(sheet).lead, [seat.id for seat in sheet.champions])
    assert on_server == (case["tally"], case["lead"], winners)
