"""Which sentence says how a session stands. `score.js` chooses the same for waiting taps."""

from typing import NamedTuple

from snap.sheets.score_sheet import ScoreSheet, tally
from snap.sheets.sides import Side, members_of, names_of
from snap.text.words import say

MOST_NAMED = 3


class Sentence(NamedTuple):
    """One of `snap.text.words`, and the sides that it names."""

    name: str
    sides: list[Side]

    def text(self, **values: object) -> str:
        count = len(members_of(self.sides))
        return say(self.name, names=names_of(self.sides), count=count, **values)


def lead(sheet: ScoreSheet) -> Sentence:
    """The headline in play: who needs one more, or who leads, named as on their cards."""
    score, playing = sheet.score, sheet.playing
    if not score.played:
        return Sentence("begin", [])
    one_short = [side for side in playing if score.needs(side.id) == 1 and not score.champions]
    level = score.leaders in ([], [side.id for side in playing])
    if one_short and not (level and one_short == playing):
        return Sentence("one_more", one_short)
    if level:
        return Sentence("level", [])
    on_cards = {side.id: side for side in playing}
    leaders = [on_cards.get(side.id, side) for side in sheet.leaders]
    return Sentence("leads" if on_cards.keys() & score.leaders else "leads_out", leaders)


def verdict(sheet: ScoreSheet) -> Sentence:
    """The headline of its ending: who wins."""
    if sheet.score.unfinished:
        return Sentence("unfinished", [])
    return Sentence({0: "drawn", 1: "wins"}.get(len(sheet.winners), "share"), sheet.winners)


def praise(sheet: ScoreSheet) -> Sentence:
    """A kind word for those who played and did not win."""
    played = (side for side in sheet.credited if side.members[0].id in sheet.score.took_part)
    winners = sheet.score.winners
    others = [side for side in played if side.id not in winners]
    if not winners or not 0 < len(members_of(others)) <= MOST_NAMED:
        return Sentence("praise_all", [])
    close = all(sheet.score.came_close(side.id) for side in others)
    return Sentence("so_close" if close else "praise", others)


def last_time(sheet: ScoreSheet) -> str:
    """How a past session went: `Ben led 2–1` or, of three or more, `Ben won, with 2 of 3 games`."""
    result = sheet.result if sheet.score.overtaken else _with_tally(sheet)
    stars = sheet.winners[0].stars if len(sheet.score.champions) == 1 else ""
    return say("with_stars", result=result, stars=stars) if stars else result


def _with_tally(sheet: ScoreSheet) -> str:
    leaders, wins = sheet.leaders, [sheet.wins[side.id] for side in sheet.ranked]
    if len(leaders) == 1:
        outcome = "led" if sheet.score.unfinished else "won"
    else:
        outcome = "tied" if sheet.winners else "level"
    if len(wins) == 2:
        return Sentence(f"last_{outcome}", leaders).text(tally=tally(wins))
    if not leaders:
        return say("nobody_won")
    games = say("of_games", wins=wins[0], count=sheet.played)
    return Sentence(f"crowd_{outcome}", leaders).text(games=games)
