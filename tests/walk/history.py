"""What History and a session's own page must say, given the notebook."""

from tests.walk import boards
from tests.walk.page import numbers, words
from tests.walk.recount import Recount, is_milestone

LISTED_ON_A_PAGE = 50


def row(page, element, book, session):
    playing = session is book.in_play
    crowned = set() if playing else session.crowned
    scores = [
        (book.named_in(words(score)), int(page.text("b", score)))
        for score in page.all(".score", element)
    ]
    ranked = sorted(session.sides, key=lambda side: (not side & crowned, -session.wins(side)))
    assert scores == [(session.credited(side), session.wins(side)) for side in ranked]
    stars = [page.text(".stars", score) for score in page.all(".score", element)]
    assert stars == ["⭐" * session.head_start(side) for side in ranked]
    assert book.named_in(page.text(".score.winner", element)) == crowned
    assert numbers(page.text(".scores .hint", element)) == list(filter(None, [session.draws]))

    when, _, what = words(page.all(".hint", element)[0]).partition(" · ")
    assert what == session.kind + (f", first to {session.target}" if session.target else "")
    if session.carried:
        return
    assert when.endswith("Playing now" if playing else boards.day_in_words(book, session.began))
    headline = page.text("strong", element)
    assert book.named_in(headline) == (session.leading_players if playing else crowned)
    tally = [wins for _side, wins in scores]
    assert numbers(headline) in ([[session.target]] if session.overtaken else [[], tally])


def session_page(page, book, session):
    day = book.day(session.began)
    assert page.text("h1") == f"{session.kind}, {day.day} {day:%B %Y}"
    boards.match_table(page, book, session, LISTED_ON_A_PAGE)
    assert len(page.all("#removed li")) == len(session.games) - len(session.counted)
    if session.counted and not session.removed and session is not book.in_play:
        boards.ending(page, book, session)
        boards.day_of_ending(page, book, session)
        moments(page, book, session)
        assert bool(page.offers("carry-on")) == (session is boards.session_to_carry_on(book))


def moments(page, book, session):
    """Everyone who played is told their moments, or else the best thing that is true of them."""
    said = {}
    for item in page.all(".moments li"):
        [player] = book.named_in(words(item))
        said[player] = [words(line).rpartition(" ")[0] for line in item.iter("p")]
    assert set(said) == session.took_part

    recount = Recount(book)
    earlier = recount.sessions[: recount.sessions.index(session)]
    for player, lines in said.items():
        earned = [one.sentence for one in recount.moments if one[:2] == (session, player)]
        crowns = 1 + sum(player in recount.crowned(one) for one in earlier)
        if player in session.crowned and not is_milestone(crowns):
            earned.insert(0, f"That makes {crowns} crowns for {player}")
        if earned:
            assert lines == earned
            continue
        results = "".join("LW"[player in g.winners] for g in session.counted if player in g.players)
        theirs = [one for one in (*earlier, session) if player in one.took_part]
        games = sum(player in game.players for one in theirs for game in one.counted)
        figure = results.count("W") or (games if len(theirs) % 2 else len(theirs))
        [line] = lines
        assert numbers(line) == ([] if "WW" in results.split("L") else [figure])
