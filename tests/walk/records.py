"""What Records and the month's wins must say, given a recount of the notebook."""

from itertools import combinations

from tests.walk.page import numbers, words
from tests.walk.recount import Recount

MOST_PAIRS, MOST_LINES, MOST_CARDS = 6, 8, 27


def standings(page, recount):
    """Each player's figures and crowns, the most wins first."""
    headings = [words(cell) for cell in page.all(".standings thead th")[1:]]
    shown = {}
    for name, *cells in page.all(".standings tbody tr"):
        figures = [words(cell).rstrip("*") for cell in cells]
        shown[words(name)] = dict(zip(headings, figures, strict=True))
    assert shown == {player.name: recount.figures(player) for player in recount.players}
    crowns = {
        page.text("bdi", card): sum(numbers(page.text("b[role=img]", card)))
        for card in page.all(".players li")
    }
    assert crowns == {player.name: recount.crowns(player) for player in recount.players}


def table_page(page, recount):
    standings(page, recount)
    if not recount.players:
        return
    podium(page, recount)
    games = page.text(".podium > .hint").partition(" · ")[2]
    assert sum(numbers(games)) == len(recount.games)
    for card, player in zip(page.all(".players li"), recount.players, strict=True):
        assert page.text("bdi", card) == player.name
        of = recount.carried(player) or len(recount.played(player))
        won = [recount.wins(player)] if recount.wins(player) else []
        assert numbers(page.text(".hint", card)) == [*won, of]
    leading = recount.players[:MOST_LINES]
    head_to_head(page, recount, combinations(leading, 2), MOST_PAIRS)
    chart(page, recount, leading)


def player_page(page, recount, player):
    assert page.text("h1") == player.name
    draws = sum(not game.winners for game in recount.played(player))
    extras = {"Draws": draws, "Carried over": recount.carried(player)}
    figures = recount.figures(player) | {name: str(n) for name, n in extras.items() if n}
    assert {words(term): words(figure) for term, figure in page.all(".figures > div")} == figures
    portrait(page, recount, player)
    badges(page, Recount(recount.book, kind=recount.kind), player)
    head_to_head(page, recount, [(player, one) for one in recount.players if one is not player])
    chart(page, recount, [player])


def portrait(page, recount, player):
    """A card for each session of the period, and no figure that is 0."""
    sessions = [one for one in recount.sessions if player in one.took_part]
    cards = ["★👑"[player in recount.crowned(session)] for session in sessions]
    assert list(map(words, page.all(".collection span"))) == cards[-MOST_CARDS:]
    haul = [recount.crowns(player), recount.wins(player)]
    assert numbers(page.text(".haul")) == list(filter(None, haul))
    played = [len(sessions), len(recount.played(player))] if sessions else []
    assert numbers(page.text(".portrait .hint").partition(" · ")[0]) == played


def badges(page, ever, player):
    """The firsts, and the greatest of each kind, whatever the period."""
    theirs = [one for one in ever.moments if one.player is player]
    latest = {}
    for moment in theirs:
        greatest = max(one.number for one in theirs if one.feat == moment.feat)
        if moment.number in (1, greatest):
            day = ever.book.day(moment.session.began)
            [side] = [side for side in moment.session.sides if player in side]
            helped = moment.feat == "crown" and moment.session.head_start(side)
            note = ", with a head start" if helped else ""
            latest.setdefault(moment.caption, f"{day.day} {day:%B %Y}{note}")
    shown = [(page.text("b", one), page.text(".hint", one)) for one in page.all(".badges li")]
    assert shown == list(latest.items())


def podium(page, recount):
    """A step for each of the three highest numbers of wins, and none for 0."""
    totals = sorted({recount.wins(one) for one in recount.players} - {0}, reverse=True)[:3]
    places = [[one for one in recount.players if recount.wins(one) == wins] for wins in totals]
    for step, wins, players in zip(page.all(".podium .step"), totals, places, strict=True):
        names = [one.name for one in players] if len(players) < 3 else [f"{len(players)} players"]
        assert list(map(words, page.all("bdi", step))) == names
        assert numbers(page.text("b", step)) == [wins]
    first = set(places[0]) if places else set()
    assert recount.book.named_in(page.text("#leader")) == (first if len(first) <= 3 else set())


def head_to_head(page, recount, pairs, most=None):
    """The busiest pairs come first."""
    named = {player.name: player for player in recount.players}
    shown = []
    for item in page.all(".rivalries li"):
        wins = numbers(page.text("b", item))
        games = numbers(page.text(".hint", item))[-1:] or [0]
        pair = [named[words(name)] for name in item.iter("bdi")]
        assert (*wins, *games) == recount.head_to_head(*pair)
        shown.append(max(sum(wins), *games))
    scores = [recount.head_to_head(*pair) for pair in pairs]
    busiest = sorted((max(one + other, games) for one, other, games in scores), reverse=True)
    assert shown == list(filter(None, busiest))[:most]


def chart(page, recount, players):
    """Its table: the wins after so many games."""
    rows = page.all("#chart-figures tbody tr")
    assert bool(rows) == bool(recount.games)
    if not rows:
        return
    assert list(map(words, page.all("#chart-figures thead bdi"))) == [one.name for one in players]
    for heading, *cells in rows:
        games = recount.games[: numbers(words(heading))[0]]
        wins = [recount.carried(one) + sum(one in g.winners for _, g in games) for one in players]
        assert [int(words(cell)) for cell in cells] == wins
        day = recount.book.day((games or recount.games[:1])[-1][0].began)
        assert page.text(".hint", heading) == f"{day.day} {day:%b %Y}"
    assert len(games) == len(recount.games)


def month(part, recount):
    """The part that the play and watch pages fetch between sessions."""
    wins = [(part.text("bdi", one), int(part.text("b", one))) for one in part.all(".month-wins li")]
    assert wins == [(player.name, recount.wins(player)) for player in recount.players[:6]]
    assert f"{recount.book.day(recount.sessions[0].began):%B %Y}" in part.text(".hint")
    if part.all(".podium"):
        podium(part, recount)


def recent_moment(text, recount):
    """The month's latest, if possible of somebody whom the last ending does not crown."""
    crowned = recount.crowned(recount.games[-1][0])
    moments = [one for one in recount.moments if one.player not in crowned] or recount.moments
    assert bool(text) == bool(moments)
    equals = [one for one in moments if (one.session, one.feat) == moments[0][::2]]
    assert not moments or any(one.sentence in text for one in equals)
