"""How a family fills in the forms of an evening's play, and what each means for its notebook."""

from dataclasses import replace

from tests.walk.notebook import Game
from tests.walk.page import words
from tests.walk.turn import COMES_BACK, means

COUNTED_KINDS = ("Snap", "Slapjack")
KINDS = (*COUNTED_KINDS, "Uno")


def record(turn, winners, at, **counted):
    book = turn.book
    session = book.begin_again(at) if book.is_idle else book.latest
    session.games.append(Game(at, set(session.playing), winners, turn.phone.name, **counted))


@means("tap")
def tap(turn):
    record(turn, turn.book.named_in(turn.control.label), turn.now)


def the_rest(form):
    """The field, if any, that the page says has the rest."""
    return next(
        (one for one in form.starting("cards") if "the rest" in words(one.getparent())), None
    )


def type_piles(form, rng, *, leave_one):
    """Type each side’s cards, except for one that has the rest or is left to be offered it."""
    piles, rest = form.starting("cards"), the_rest(form)
    blank = rng.choice(piles) if leave_one and rest is None else None
    most = 60 if rng.random() < 0.1 else 52 // len(piles)
    if blank is not None and rng.random() < 0.4:  # Enough to leave that one out of reach.
        most = 96 // len(piles)
    for pile in piles:
        if pile is not rest:
            form.fill(pile, "" if pile is blank else rng.choice([most // 2, rng.randint(1, most)]))
    for pool in form.named("pool"):
        form.fill(pool, rng.choice(["", "", rng.randint(1, 9)]))


@means("count")
def count(turn):
    assert turn.book.on_the_board.kind in COUNTED_KINDS
    form, piles, rest = turn.form, turn.form.starting("cards"), the_rest(turn.form)
    offered = turn.control.value.startswith(("rest:", "none:"))
    is_filled = all(pile.value for pile in piles)
    if not offered and turn.control.name != "share" and not (is_filled and turn.chance(0.5)):
        type_piles(form, turn.rng, leave_one=turn.chance(0.7 if turn.control.name else 0.4))
    cards = {pile: int(pile.value) for pile in piles if pile.value and pile is not rest}
    pool = sum(int(field.value or 0) for field in form.named("pool"))
    left = 52 - sum(cards.values()) - pool
    if offered:
        [last] = [form.label(pile) for pile in piles if not pile.value]
        assert turn.control.label.startswith(last)
        assert turn.control.label.endswith((f" the rest: {left}", " none"))
    if rest is not None:
        cards[rest] = left
    most = max(cards.values())
    best = [pile for pile in cards if cards[pile] == most > 0]
    certain = left >= 0 and (len(cards) == len(piles) or left < most)
    settled = len(best) == 1 or turn.control.name == "share"
    if turn.control.name == "check" or not certain or not settled:
        return COMES_BACK
    winners = turn.book.named_in(" ".join(map(form.label, best)))
    held = {one: cards[pile] for pile in cards for one in turn.book.named_in(form.label(pile))}
    return record(turn, winners, turn.phone.opened_at, cards=held, pool=pool)


@means("answer")
def answer(turn):
    first, second = turn.book.latest.games[-2:]
    if turn.control.value == "another":
        second.removed_at = None
    elif turn.control.value == "mine":
        first.winners = set(second.winners)


def key_of(row):
    return row.get("data-key") or row.get("id").removeprefix("game-")


@means("undo")
def undo(turn):
    games = turn.book.latest.counted
    if turn.control.label == "Keep only the first":
        # The button names rows of the match table, which must all be this phone's own.
        keys = turn.control.value.split(",")
        rows = zip(turn.page.all("#match tbody tr"), reversed(games), strict=False)
        undone = [game for row, game in rows if key_of(row) in keys]
        assert [game.phone for game in undone] == [turn.phone.name] * len(keys)
    else:
        undone = games[-1:]
    for game in undone:
        game.remove(turn.now)


@means("remove-game")
def remove_game(turn):
    turn.game.remove(turn.now)


@means("restore-game")
def put_back(turn):
    turn.game.removed_at = None


@means("restore-games")
def bring_back_the_last(turn):
    gone = [game for game in turn.book.latest.games if game.removed_at and not game.duplicate]
    gone.sort(key=lambda game: game.removed_at)
    for game in gone[-int(turn.control.label.split()[-1]) :]:
        game.removed_at = None


@means("game")
def correct(turn):
    form, game = turn.form, turn.game
    if turn.control.name == "check":
        return COMES_BACK
    if len(form.starting("cards")) > 1 and not turn.control.name and turn.chance(0.3):
        return count_again(turn)
    if turn.page.status != 200:  # It came back with a count that was refused, so count again.
        return count_again(turn)
    if turn.chance(0.3):
        form.tick(turn.rng.choice(form.named("players")))
    before = form.ticked("winners")
    form.tick(turn.rng.choice(form.named("winners")))
    game.players = set(map(turn.player_of, form.ticked("players")))
    sides = [turn.book.named_in(form.label(side)) for side in form.ticked("winners")]
    game.winners = set().union(*(side & game.players or side for side in sides))
    game.players |= game.winners
    [session] = [one for one in turn.book.sessions if game in one.games]
    assert bool(form.named("pack")) == (session.kind in COUNTED_KINDS)
    if form.named("pack") and form.ticked("winners") != before:
        game.cards, game.pool = {}, 0
    game.cards = {
        one: pile
        for holder, pile in game.cards.items()
        for one in game.players
        if one is holder or session.were_partners(game, one, holder)
    }
    return None


def count_again(turn):
    """Correct a game by typing one side's cards, which decide it only if they are over half."""
    form, game = turn.form, turn.game
    piles, held = form.starting("cards"), turn.rng.choice([10, 26, 27, 40])
    pile = turn.rng.choice(piles)
    if pile.value == str(held):
        held += 2
    for field in piles + form.named("pool"):
        form.fill(field, held if field is pile else "")
    form.fill("pack", 52)
    if held <= 26:
        return COMES_BACK
    game.winners = turn.book.named_in(form.label(pile))
    game.cards, game.pool, game.pack = dict.fromkeys(game.winners, held), 0, 52
    return None


@means("finish")
def finish(turn):
    turn.book.finish()


@means("rematch")
def rematch(turn):
    turn.book.begin_again()


@means("go-back")
def go_back(turn):
    turn.book.return_to(turn.book.left_off)


@means("carry-on")
def carry_on(turn):
    turn.book.carry_on(turn.book.left_off or turn.book.latest)


@means("remove-session", "remove-carried", "restore-session")
def remove_or_restore(turn):
    turn.session.removed = turn.control.route != "restore-session"


def choose_players(turn):
    """Change a tick or two, or type a name. Returns those ticked, and any newcomer's name."""
    form, boxes = turn.form, turn.form.named("players")
    if len(form.ticked("players")) < 3:
        boxes = [box for box in boxes if not box.checked or turn.chance(0.1)]
    for box in turn.rng.sample(boxes, min(len(boxes), turn.rng.choice([0, 1, 1, 1, 2]))):
        form.tick(box, not box.checked)
    typed = turn.book.unused_names[:1] if turn.book.has_room and turn.chance(0.15) else []
    form.fill("newcomer", "".join(typed))
    return [turn.player_of(box) for box in form.ticked("players")], typed


def make_a_game(players, teams):
    return len({teams.get(player) or player for player in players}) > 1


def choose_teams(turn, names, staying=()):
    """Deal letters to the names, except those `staying` in their teams. Returns every letter."""
    deal = turn.rng.choice(["", "", "-", "AB", "AB", "AB", "AA-", "A-A-"])
    letters = dict.fromkeys(names, "")
    for row in turn.page.all("fieldset.team"):
        name, options = words(row.find("legend")), list(row.iter("input"))
        if deal and name in names and name not in staying:
            dealt = deal[names.index(name) % len(deal)].strip("-")
            [option] = [option for option in options if option.get("value") == dealt]
            if not option.checked:
                turn.form.tick(option)
    # The script hides a row until its player is ticked.
    for row in turn.page.root.find_class("team"):
        ticked = (option.get("value") for option in row.iter("input") if option.checked)
        letters[words(row.find("legend"))] = next(ticked)
    return letters


def choose_game(turn, *, seldom):
    """Returns the kind and the target."""
    form = turn.form
    # With script, a game that is already typed has taken the tick off the others.
    other = turn.chance(0.05 if seldom else 0.25) or not form.ticked("kind")
    form.fill("other", turn.rng.choice(KINDS) if other else "")
    number = turn.rng.randint(1, 4) if turn.chance(0.2) else ""
    if turn.chance(0.4):
        form.tick(turn.rng.choice(form.named("target")))
    form.fill("other_target", number)  # With script, a tick after this would clear it.
    typed = {name: form.named(name)[0].value for name in ("other", "other_target")}
    target = typed["other_target"] or "".join(one.get("value") for one in form.ticked("target"))
    return typed["other"] or form.ticked("kind")[0].value, int(target) if target else None


def choose_stars(turn, players, letters, target):
    """Give one side a head start, or keep the first that there is. Returns each player's stars."""
    rows = zip(turn.page.root.find_class("team"), turn.form.starting("stars"), strict=True)
    fields = {words(row.find("legend")): field for row, field in rows}
    name, stars = next(((name, it.value) for name, it in fields.items() if it.value), ("", 0))
    if players and turn.chance(0.4):
        name, stars = turn.rng.choice(players).name, turn.rng.choice([1, 1, 2])
    for field in fields.values():
        turn.form.fill(field, "")
    if not (target and name in fields):
        return {}
    turn.form.fill(fields[name], stars)
    side = {other for other, letter in letters.items() if letter and letter == letters[name]}
    return {player: int(stars) for player in turn.book.players if player.name in side | {name}}


@means("this-session")
def this_session(turn):
    book, form, saving = turn.book, turn.form, turn.control.name != "new"
    session = book.in_play if saving else None
    players, typed = choose_players(turn)
    staying = [one.name for one in session.seats] if session and turn.chance(0.9) else []
    letters = choose_teams(turn, [player.name for player in players], staying)
    teams = {player: letters[player.name] for player in players}
    kind, target = choose_game(turn, seldom=saving)
    stars = choose_stars(turn, players, letters, target)
    if turn.chance(0.3):
        form.tick(turn.rng.choice(form.named("level_shouts")[:2]))
    rule = form.ticked("level_shouts")[0].get("value")
    if not make_a_game(players + typed, teams) or max([0, *stars.values()]) >= (target or 1):
        return COMES_BACK
    if not saving:
        players += [book.newcomer() for _ in typed]
        book.begin(players, teams, kind, target, None, stars, rule)
        return None

    old_hands = [player for player in players if player in session.seats]
    if kind != session.kind or grouped(old_hands, teams) != grouped(old_hands, session.seats):
        return COMES_BACK
    seats = session.seats | {player: None for player in players if player not in session.seats}
    for side in grouped(players, teams):
        if len(side) > 1 and not side <= set(session.seats):
            team = next(filter(None, map(seats.get, side)), object())
            seats |= dict.fromkeys(side, team)
    saved = replace(session, seats=seats, target=target, stars=stars, level_shouts=rule)
    if saved.ended:
        return COMES_BACK
    players += [book.newcomer() for _ in typed]
    session.seats = seats | {player: seats.get(player) for player in players}
    session.stars = {one: saved.head_start(side) for side in saved.sides for one in side}
    session.target, session.level_shouts = target, rule
    session.out = set(session.seats) - set(players)
    for player in players:
        player.retired = False
    return None


def grouped(players, teams):
    team_of = {player: teams[player] or player for player in players}
    return {frozenset(one for one in players if team_of[one] == team) for team in team_of.values()}


@means("start")
def start(turn):
    """Type names at the start page: new ones at first, and afterwards the table's own."""
    book, form = turn.book, turn.form
    if turn.control.name == "more":
        return
    rows = form.starting("player")
    if not book.players:
        players = [book.newcomer() for _ in rows[: turn.rng.choice([2, 3, 4, 5, 6])]]
    elif len(book.players) > 1:
        players = turn.rng.sample(book.players, 2)
    else:
        players = [*book.players, book.newcomer()]
    for row, player in zip(rows, players, strict=False):
        form.fill(row, player.name)
    session, rule = book.in_play, book.latest.level_shouts if book.latest else "play_on"
    sides = {frozenset([player]) for player in players}
    just_snap = session and (session.kind, session.target) == ("Snap", None)
    if not (just_snap and grouped(session.playing, session.seats) == sides):
        book.begin(players, {}, "Snap", None, level_shouts=rule)
