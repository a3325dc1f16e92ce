"""The forms in History that put games on an earlier day, and what each means for the notebook."""

from datetime import UTC, date, datetime, time, timedelta

from tests.walk.notebook import Game, Session
from tests.walk.page import numbers
from tests.walk.scoring import KINDS, choose_players, choose_teams, make_a_game
from tests.walk.turn import COMES_BACK, means


def some_day(walk):
    """Tomorrow, today or a recent day. None is as early as the days of the imported files."""
    today, first = walk.book.day(walk.clock.now), walk.book.day(walk.began) - timedelta(days=2)
    return max(first, today - timedelta(days=walk.rng.choice([-1, 0, 0, 1, 2, 5, 12, 30])))


def sides_on(page, book):
    return [book.named_in(card.get("aria-label")) for card in page.all("#adding .card")]


def session_on(page, walk):
    """The session that a page of cards adds to, if the notebook has it yet."""
    book = walk.book
    if page.root.xpath("//form[@id='play']/input[@name='session']"):
        number = int(page.value("#play [name=session]"))
        if number not in [one.id for one in book.sessions]:
            walk.checks.list_sessions()
        return next(one for one in book.sessions if one.id == number)
    key = page.value("#play [name=batch]")
    return next((one for one in book.sessions if one.batch == key), None)


def check_the_cards(page, walk):
    if sides := sides_on(page, walk.book):
        session = session_on(page, walk)
        whole = [next(s for s in session.sides if s & side) for side in sides] if session else []
        wins = [session.wins(side) for side in whole] or [0] * len(sides)
        assert numbers(page.text("#adding .card .wins")) == wins
        previous = page.all("#adding")[0].get("data-address").partition("&previous=")[2]
        left = [one for one in walk.book.listed() if previous and one.batch == previous]
        said = numbers(page.text(".saved-before"))[:1]
        assert said == [len(one.counted) for one in left if not session]


def start_on(day, turn):
    """The time of a session that has only a day."""
    book = turn.book
    hour = 12 if day < book.day(turn.now) else 0
    at = datetime.combine(day, time(hour), book.zone).astimezone(UTC)
    others = [one.began for one in book.sessions if one.added]
    taken = [began for began in others if at <= began <= at + timedelta(hours=1)]
    return min(max(taken) + timedelta(seconds=1), turn.now) if taken else at


def begin_on_its_day(turn, sides):
    book, at = turn.book, start_on(date.fromisoformat(turn.form.named("day")[0].value), turn)
    seats = {one: n if len(side) > 1 else None for n, side in enumerate(sides, 1) for one in side}
    batch, kind = (turn.form.named(name)[0].value for name in ("batch", "kind"))
    book.sessions.append(Session(at, seats, kind, finished=at, added=True, batch=batch))
    return book.sessions[-1]


@means("add-games")
def add_a_game(turn):
    book, sides = turn.book, sides_on(turn.page, turn.book)
    session = session_on(turn.page, turn.walk) or begin_on_its_day(turn, sides)
    session.added |= bool(session.file) and session is not book.latest
    at = max((game.at for game in session.counted), default=session.began)
    batch, winners = turn.form.named("batch")[0].value, book.named_in(turn.control.label)
    session.add(Game(at, set().union(*sides), winners, batch=batch))


@means("undo-added")
def undo(turn):
    session, batch = session_on(turn.page, turn.walk), turn.form.named("batch")[0].value
    [game for game in session.counted if game.batch == batch][-1].removed_at = turn.now
    if session.batch == batch and not session.counted:
        turn.book.sessions.remove(session)


@means("add-games-players")
def change_the_players(turn):
    players, typed = choose_players(turn)
    letters = choose_teams(turn, [player.name for player in players])
    if not make_a_game(players + typed, {player: letters[player.name] for player in players}):
        return COMES_BACK
    if typed:
        turn.book.newcomer()
    return None


@means("move-session")
def move(turn):
    book, session, day = turn.book, turn.session, some_day(turn.walk)
    if day == book.day(session.began):
        day += timedelta(days=1)
    turn.form.fill("day", day)
    last = max((game.at for game in session.counted), default=session.began)
    shown, began, lasted = book.latest, session.began, max(last - session.began, timedelta())
    at = datetime.combine(day, began.astimezone(book.zone).timetz()).astimezone(UTC)
    if day == book.day(turn.now) and at + lasted > (
        book.in_play.began if book.in_play else turn.now
    ):
        at = start_on(day, turn)
    if at + lasted > turn.now:
        return COMES_BACK
    session.begin_at(at, latest=turn.now)
    back_in_play = shown is session and not session.is_idle(turn.now)
    if book.latest is not shown or back_in_play:
        session.added = True
        if shown is session:
            book.begin_again(began, session)
    return None


@means("rename-game")
def rename_the_game(turn):
    turn.form.fill("kind", kind := turn.rng.choice(KINDS))
    turn.session.kind = kind
