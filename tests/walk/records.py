"""What Records and the month's wins must say, given a recount of the notebook."""

from itertools import combinations

from tests.walk.page import numbers, words

MOST_PLACES, MOST_PAIRS, MOST_LINES, MOST_BADGES = 6, 6, 8, 12


def standings(page, recount):
    """Each player's figures and crowns, the most wins first."""
    headings = [words(cell) for cell in page.all("#all-figures thead th")[1:]]
    shown = {}
    for name, *cells in page.all("#all-figures tbody tr"):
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
    games = page.text(".podium > .hint:not([aria-hidden])").partition(" · ")[2]
    assert sum(numbers(games)) == len(recount.games)
    for card, player in zip(page.all(".players li"), recount.players, strict=True):
        assert page.text("bdi", card) == player.name
        of = recount.carried(player) or len(recount.played(player))
        assert numbers(page.text(".hint", card)) == [recount.wins(player), of]
        for moment in [one for one in recount.moments if one.player is player][:1]:
            assert page.text("small", card) == moment.caption
    leading = recount.players[:MOST_LINES]
    head_to_head(page, recount, combinations(leading, 2), MOST_PAIRS)
    chart(page, recount, leading)


def player_page(page, recount, player):
    assert page.text("h1") == player.name
    draws = sum(not game.winners for game in recount.played(player))
    extras = {"Draws": draws, "Carried over": recount.carried(player)}
    figures = recount.figures(player) | {name: str(n) for name, n in extras.items() if n}
    assert {words(term): words(figure) for term, figure in page.all(".figures > div")} == figures
    assert len(page.all(".crowns span")) == recount.crowns(player)

    latest = {}
    for moment in recount.moments:
        if moment.player is player:
            day = recount.book.day(moment.session.began)
            latest.setdefault(moment.caption, f"{day.day} {day:%b %Y}")
    badges = [(page.text("b", one), page.text(".hint", one)) for one in page.all(".badges li")]
    assert badges == list(latest.items())[:MOST_BADGES]
    head_to_head(page, recount, [(player, one) for one in recount.players if one is not player])
    chart(page, recount, [player])


def podium(page, recount):
    wins = [recount.wins(player) for player in recount.players]
    places = [
        (one, recount.wins(one), wins.index(recount.wins(one)) + 1) for one in recount.players
    ]
    placed = places[:3] + [
        (one, won, place) for one, won, place in places[3:] if won and place <= 3
    ]
    steps = [
        (page.text("bdi", step), *numbers(page.text("b", step)), *numbers(step.get("class")))
        for step in page.all(".podium .step")
    ]
    assert steps == [(one.name, won, place) for one, won, place in placed[:MOST_PLACES]]
    first = {one for one, won, place in places if won and place == 1}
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
