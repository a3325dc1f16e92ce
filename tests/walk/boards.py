"""What the play and watch pages must say, given the notebook."""

from collections import Counter

from tests.walk.page import numbers, words

LISTED_IN_PLAY = 20


def day_in_words(book, moment):
    day, today = book.day(moment), book.day(book.clock.now)
    recent = ["Today", "Yesterday", *[f"{day:%A}"] * 5]
    ago = (today - day).days
    return recent[ago] if 0 <= ago < len(recent) else f"{day.day} {day:%b %Y}"


def play_page(page, book):
    board(page, book)
    last_time(page, book)
    if book.last_time:
        assert day_in_words(book, book.last_time.counted[-1].at) in page.text("#last-time")
    if session := book.in_play:
        assert book.named_in(page.text("#aside")) == session.out & set(session.seats)
        absent = [session.wins(side) for side in session.sides if side <= session.out]
        assert numbers(page.text("#aside")) == list(filter(None, absent))
    if page.all("#result"):
        day_of_ending(page, book, book.latest)
    if not book.is_idle:
        match_table(page, book, book.latest, LISTED_IN_PLAY)


def watch_page(page, book):
    """The score or, between sessions, last time's ending."""
    last = book.last_time
    if not last:
        board(page, book)
        assert not page.all("#month")
        if not book.is_idle:
            match_table(page, book, book.latest, LISTED_IN_PLAY)
        return
    assert not page.all("#board .card")
    assert set(numbers(page.text("#tally"))) == ({0} if book.latest else set())
    ending(page, book, last)
    day_of_ending(page, book, last)
    assert day_in_words(book, last.counted[-1].at) in page.text("#result .recalled")


def board(page, book):
    """The tally, and the cards or the ending."""
    session = book.on_the_board
    if session is None:
        assert "Nobody is seated" in page.text("#board")
        return
    sides = [side for side in session.sides if session.ended or side - session.out]
    assert numbers(page.text("#tally")) == list(map(session.wins, sides))
    assert bool(page.all("#result")) == session.ended
    if session.ended:
        ending(page, book, session)
        return
    cards = page.all("#board .card")
    shown = {frozenset(book.named_in(page.text(".name", card))): card for card in cards}
    assert Counter(list(shown)) == Counter(side - session.out for side in sides)
    for side in sides:
        card, wins = shown[side - session.out], session.wins(side)
        assert numbers(page.text(".wins", card)) == [wins]
        if pips := page.all(".pips i", card):
            assert len(pips) == max(wins, session.target or 0)
            assert len(page.all(".pips .star", card)) == session.head_start(side)
            assert len(page.all(".pips .won", card)) == wins
    caption = page.text("#board .caption .line")
    assert caption.startswith(session.kind)
    assert numbers(caption) == [len(session.counted) + 1, *filter(None, [session.target])]
    if not page.all("#question"):
        lead(page.text("#lead"), book, session)


def lead(sentence, book, session):
    """Who needs one more, or else who leads, unless all who are playing are level."""
    playing = [side for side in session.sides if side - session.out]
    leaders = [] if session.leaders == playing else session.leaders
    one_short = [side for side in playing if session.needs(side) == 1]
    if not session.counted or (one_short == playing and not leaders):
        one_short = []
    named = (side - session.out or session.credited(side) for side in one_short or leaders)
    assert book.named_in(sentence) == set().union(*named)
    assert ("one more" in sentence) == bool(one_short)
    is_out = bool(leaders) and not one_short and not set(leaders) & set(playing)
    assert ("sitting out" in sentence) == is_out


def match_table(page, book, session, most):
    """Each game's number, winners, absentees and cards, and the tally after it."""
    sides, wins, expected = session.sides, Counter(), []
    for number, game in enumerate(session.counted, start=1):
        wins.update(side for side in sides if side & game.winners)
        cells = [(bool(side & game.winners), cell_of(game, side)) for side in sides]
        tally = [(False, "–".join(str(wins[side]) for side in sides))] if len(sides) <= 4 else []
        expected.append(([number, *filter(None, [game.pool])], cells + tally))
    shown = [
        (
            numbers(words(heading)),
            [(bool(cell.find_class("dot")), words(cell)) for cell in cells],
        )
        for heading, *cells in page.all("#match tbody tr")
    ]
    assert shown == expected[::-1][:most]
    if shown:
        assert [book.named_in(words(one)) for one in page.all("#match [data-column]")] == sides


def cell_of(game, side):
    if not side & game.players:
        return "out"
    return next((str(game.cards[one]) for one in side if one in game.cards), "")


def last_time(page, book):
    """What is said of last time, and the offer of Carry on."""
    last, lines = book.last_time, page.all("#last-time > p")
    recalled = words(lines[0]) if lines else ""
    assert bool(recalled) == bool(last)
    if last:
        result_in_a_line(page.text("strong", lines[0]), book, last)
        assert len(page.all("#last-time button")) <= 1
    if page.all("#sync"):
        assert bool(page.offers("carry-on")) == (session_to_carry_on(book) is not None)


def result_in_a_line(result, book, session):
    champions = session.champions
    assert result.count("⭐") == (session.head_start(*champions) if len(champions) == 1 else 0)
    if session.overtaken:
        assert (book.named_in(result), numbers(result)) == (session.crowned, [session.target])
        return
    alone = len(session.leaders) == 1
    assert (" won" in result.removeprefix("Nobody won")) == (alone and bool(session.crowned))
    if len(session.sides) == 2:
        assert book.named_in(result) == (session.leading_players if alone else session.crowned)
        assert numbers(result) == list(map(session.wins, session.ranked))
    else:
        assert book.named_in(result) == session.leading_players
        figures = [session.wins(*session.leaders), len(session.counted)] if alone else []
        assert numbers(result) == figures


def session_to_carry_on(book):
    finished = book.latest if not book.is_idle and book.latest.finished else None
    session = book.left_off or finished
    return session if session and not session.champions else None


def ending(page, book, session):
    assert book.named_in(page.text("#verdict-of-session")) == session.crowned
    assert len(page.all("#result .crowned .tile")) == len(session.crowned)
    assert numbers(page.text("#result .draws")) == ([session.draws] if session.draws else [])
    finishers = [
        (book.named_in(page.text(".name", row)), int(page.text(".wins", row)))
        for row in page.all("#result .finishers li")
    ]
    listed = [side for side in session.ranked if side - session.out or side & session.took_part]
    assert finishers == [(session.credited(side), session.wins(side)) for side in listed]
    stars = [page.text(".stars", row) for row in page.all("#result .finishers li")]
    assert stars == ["⭐" * session.head_start(side) for side in listed]
    if not page.all("#result .recalled"):
        assert bool(page.text("#result .overtaken")) == session.overtaken
    praised = book.named_in(page.text("#result .praise"))
    assert praised in (set(), session.took_part - session.crowned)


def day_of_ending(page, book, session):
    if session.counted:
        [time] = page.all("#result time")
        assert time.get("datetime") == str(book.day(session.counted[-1].at))


def start_page(page, book):
    """The table that was opened last is listed first, with its latest score."""
    session, card = book.last_time or book.on_the_board, page.all("li .about")[0]
    if not (session and session.counted):
        assert "No games yet" in words(card)
        return
    sides = session.sides if len(session.sides) == 2 else session.ranked[:6]
    assert numbers(page.text(".last-score strong", card)) == list(map(session.wins, sides))
    assert day_in_words(book, session.counted[-1].at) in page.text(".hint", card)
    if session is not book.in_play and session.crowned:
        assert book.named_in(page.text(".outcome", card)) == session.crowned
