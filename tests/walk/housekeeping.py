"""The forms that are not about tonight's games: players, old scores, links and settings."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from tests.walk.notebook import Game, Session
from tests.walk.turn import COMES_BACK, means

ZONES = ("UTC", "Europe/London", "America/Los_Angeles", "Pacific/Auckland")


def player_on_page(turn):
    return turn.book.named_in(turn.page.text("h1 bdi:first-of-type")).pop()


@means("players")
def add_player(turn):
    if not turn.book.has_room:
        turn.form.fill("name", "")
        return COMES_BACK
    return turn.form.fill("name", turn.book.newcomer().name)


@means("player")
def rename(turn):
    turn.form.tick(turn.rng.choice(turn.form.named("colour")))
    if turn.book.unused_names:
        player = player_on_page(turn)
        player.name = turn.book.unused_names.pop(0)
        turn.form.fill("name", player.name)


@means("retire-player", "bring-back-player")
def retire_or_bring_back(turn):
    player, session = player_on_page(turn), turn.book.latest
    player.retired = turn.control.route == "retire-player"
    if player.retired and session and player in session.seats:
        session.out.add(player)


@means("remove-player")
def remove_player(turn):
    book, player = turn.book, player_on_page(turn)
    book.players.remove(player)
    book.sessions = [session for session in book.sessions if list(session.seats) != [player]]
    for session in book.sessions:
        session.games = [g for g in session.games if {player} not in (g.winners, g.players)]
        for game in session.games:
            game.players, game.winners = game.players - {player}, game.winners - {player}
            game.cards.pop(player, None)
        session.seats.pop(player, None)
        (session.carried or {}).pop(player, None)


@means("merge-player")
def merge(turn):
    book, player = turn.book, player_on_page(turn)
    [into] = book.named_in(turn.page.text("h1")) - {player}
    meetings = [game.players for game in book.counted]
    meetings += [set(one.carried) for one in book.sessions if one.carried and not one.removed]
    if any({player, into} <= met for met in meetings):
        return COMES_BACK
    book.players.remove(player)
    into.retired &= player.retired
    for session in book.sessions:
        if player in session.seats:
            hand_over_seat(session, player, into)
    return None


def hand_over_result(session, game, player, into):
    """Of two results in one game, which was undone, the winning one is kept."""
    kept = player if player in game.winners or into not in game.players else into
    if kept in game.players:
        game.teams[into] = session.team_in(game, kept)
    cards = {one: pile for one, pile in game.cards.items() if one not in (player, into)}
    game.cards = cards | ({into: game.cards[kept]} if kept in game.cards else {})
    game.players, game.winners = (
        {into if one is player else one for one in some} for some in (game.players, game.winners)
    )


def hand_over_seat(session, player, into):
    plays = {player, into} & set(session.playing)
    games = {one: sum(one in game.players for game in session.counted) for one in (player, into)}
    for game in session.games:
        hand_over_result(session, game, player, into)
    seats, stars = session.seats, session.stars.pop(player, 0)
    if into not in seats or (any(seats.values()) and games[player] > games[into]):
        session.stars[into] = stars
    elif not seats[player] and not seats[into]:
        session.stars[into] = max(stars, session.stars.get(into, 0))
    if into not in session.seats:
        session.seats = {into if one is player else one: t for one, t in session.seats.items()}
    elif games[player] > games[into]:
        session.seats[into] = session.seats[player]
    session.seats.pop(player, None)
    session.out = session.out - {into} if plays else session.out | {into}
    if session.carried:
        session.carried[into] = session.carried.get(into, 0) + session.carried.pop(player)


@means("carry", "carried")
def carry_over(turn):
    boxes = turn.form.starting("wins-")
    for box in turn.rng.sample(boxes, min(2, len(boxes))):
        turn.form.fill(box, turn.rng.choice([0, 9, 48, 212]))
    wins = {turn.player_of(box): int(box.value) for box in boxes if box.value}
    if not any(wins.values()):
        return COMES_BACK
    if turn.control.route == "carry":
        turn.book.sessions.append(score := Session(turn.now, {}))
    else:
        score = turn.session
    seats = dict.fromkeys(player for player in [*score.seats, *wins] if player in wins)
    score.seats, score.carried, score.removed = seats, wins, False
    score.kind = turn.form.named("kind")[0].value
    return None


@means("import")
def import_a_log(turn):
    """Choose a spreadsheet, answer any question, and import."""
    book, walk = turn.book, turn.walk
    if turn.form.named("file"):
        return choose_a_log(turn) if len(book.players) >= 2 else COMES_BACK
    if answers := [field for field in turn.form.named("earlier") if field.type == "radio"]:
        assert not turn.form.ticked("earlier")
        walk.errand = ["import!"]
        return turn.form.tick(turn.rng.choice(answers))
    if answers := [field for field in turn.form.named("means-v") if field.type == "radio"]:
        walk.errand = ["import!"]
        return turn.form.tick(next(field for field in answers if field.get("value") == "win"))
    if turn.control.name != "import":
        return None
    name = [name for name in walk.files if name in turn.page.text("main")][-1]
    rows, earlier, lines = walk.files[name]
    answer = turn.page.text(".decided strong")
    assert bool(answer) == bool(earlier), "A new version is asked about, and no other file."
    games = [Game(at, {winner, loser}, {winner}, file=name) for at, winner, loser in rows]
    if answer == "Keep both":
        stored = walk.files[earlier.file][2]
        earlier.games += [it for it, line in zip(games, lines, strict=True) if line not in stored]
        earlier.games.sort(key=lambda game: game.at)
        return None
    book.sessions = [session for session in book.sessions if session is not earlier]
    seats = dict.fromkeys(player for _at, *players in rows for player in players)
    book.sessions.append(Session(rows[0][0], seats, games=games, file=name))
    if not earlier and turn.chance(0.5):
        walk.errand = ["settings", "import", "import!", "import!"]
    return None


def choose_a_log(turn):
    """That of one day long ago, or an earlier one with its last result turned round."""
    book, walk = turn.book, turn.walk
    editable = [one for one in book.sessions if one.file and can_be_edited(turn, one)]
    if earlier := turn.rng.choice(editable) if editable and turn.chance(0.7) else None:
        *rows, (at, winner, loser) = walk.files[earlier.file][0]
        rows.append((at, loser, winner))
    else:
        day = book.day(walk.began) - timedelta(days=3 * walk.taken + 3)
        times = [datetime.combine(day, time(12, minute), book.zone) for minute in range(1, 4)]
        rows = [(at, *turn.rng.sample(book.players, 2)) for at in times]
    won = turn.rng.choice("WV")  # In this family's logs, both mean a win.
    lines = [f"{at:%Y-%m-%d,%H:%M},{winner},{loser}" for at, winner, loser in rows]
    name = f"step-{walk.taken}.csv"
    sheet = ["Date,Time,Player,Opponent,Result", *(f"{line},{won}" for line in lines)]
    turn.form.files["file"] = name, "\n".join(sheet).encode()
    walk.files[name] = rows, earlier, lines


def can_be_edited(turn, session):
    """Whether its file still names the table's players, and the times of just these games."""
    rows, *_rest = turn.walk.files[session.file]
    same_games = [game.at for game in session.games] == [at for at, *_players in rows]
    same_games &= session.counted == session.games and not session.removed
    same_players = all(one in turn.book.players for _at, *players in rows for one in players)
    return same_games and same_players and rows[0][0].tzinfo == turn.book.zone


@means("take-back")
def take_back(turn):
    name = turn.page.text("strong", within=turn.form.element.getparent())
    for session in [one for one in turn.book.sessions if name in [g.file for g in one.games]]:
        before = set().union(*(game.players for game in session.games))
        session.games = [game for game in session.games if game.file != name]
        session.file = next((game.file for game in session.games if game.file), "")
        for player in before.difference(*(game.players for game in session.games)):
            del session.seats[player]
        if not session.games:
            turn.book.sessions.remove(session)


@means("settings")
def name_and_zone(turn):
    old, turn.book.zone = turn.book.zone, ZoneInfo(turn.rng.choice(ZONES))
    for session in turn.book.sessions:
        if session.added:
            session.begin_at(session.began.astimezone(old).replace(tzinfo=turn.book.zone))
    turn.form.fill("name", turn.rng.choice(["", "Kitchen", "<b>Gran’s</b> & ours"]))
    turn.form.fill("zone", turn.book.zone.key)


@means("keep")
def dismiss_the_card(turn):
    turn.phone.kept_link = turn.walk.link


@means("forget")
def forget_the_table(turn):
    turn.phone.kept_link = None


@means("delete-table")
def think_better_of_deleting(turn):
    """The box is ticked only when the walk leaves a table for good."""
    return COMES_BACK


@means("example", "language", "new-tv-code", "reset-watch-link", "reset-scorer-link")
def change_no_score(turn):
    """These leave the notebook as it is."""
