"""The steps of one table's life: which phone acts, what it presses, and how the clock moves."""

from collections import defaultdict
from contextlib import contextmanager
from datetime import timedelta

from tests.walk import earlier, housekeeping, scoring  # noqa: F401  They fill in MEANINGS.
from tests.walk.checks import Checks
from tests.walk.notebook import Game, Notebook
from tests.walk.other_parent import bring_in_the_table
from tests.walk.outbox import Outbox
from tests.walk.phones import Phone
from tests.walk.turn import COMES_BACK, MEANINGS, Turn

# How much a family likes each route, as a link and as a button. Any other has 1, and 4.
LINKS = {"play": 8, "this-session": 4, "count": 1.5, "session": 3, "player": 8}
LINKS |= {"history": 0.5, "records": 0.2, "game": 0.7, "settings": 0.05, "share": 0.05}
LINKS |= {"start": 0.05, "rules": 0.05, "import-new": 0, "count-alone": 0}
BUTTONS = {"tap": 16, "undo": 2, "finish": 2, "carry-on": 2, "go-back": 4, "restore-game": 1}
BUTTONS |= dict.fromkeys(["this-session", "rename-game", "count", "game", "import", "carry"], 50)
BUTTONS |= {"add-games": 30, "undo-added": 8, "add-games-players": 50, "move-session": 50}
BUTTONS |= {"language": 0.2, "example": 0.2, "forget": 0.3, "remove-session": 1}
# Now and then somebody sets out for a button that is out of the way, above all one that has never
# been pressed. These are the links on the way to it, and with a `!` the buttons.
WAY_TO = {
    "go-back": "play this-session this-session! rematch!",
    "game": "play game",
    "remove-game": "play game",
    "restore-games": "play tap! tap! tap! undo! undo! undo!",
    "restore-session": "history session remove-session!",
    "add-games": "history session add-games",
    "undo-added": "history add-games add-games! add-games!",
    "add-games-players": "history add-games add-games-players",
    "rename-game": "history session rename-game",
    "move-session": "history session move-session",
    "player": "settings players player",
    "bring-back-player": "settings players player retire-player! player",
    "merge-player": "settings players players! player merge-player merge-player",
    "remove-player": "settings players players! player remove-player",
    "carry": "settings carry",
    "carried": "settings carry carry! history carried",
    "remove-carried": "settings carry carry! history carried",
    "import": "settings import import!",
    "take-back": "settings import import! import! settings import",
    "settings": "settings",
    "forget": "settings",
    "language": "settings",
    "new-tv-code": "play share share",
    "reset-watch-link": "play share",
    "reset-scorer-link": "play share reset-scorer-link",
    "start": "start",
    "example": "start",
}
BETWEEN_STEPS = [1, 2, 4, 30, 90]
PAUSES = [timedelta(hours=hours) for hours in (0.2, 2.5, 7, 7, 24, 24 * 7, 24 * 7, 24 * 23)]
# Games that different phones record are this far apart, unless both record the same one.
HANDING_OVER = timedelta(minutes=5)
# Chance seldom leads here, so the walk counts it like a button that must be pressed.
WITHOUT_A_PARTNER = "a win without a partner"
TOO_LATE = "That was already done"


def keeps_to_english(control):
    return control.route != "language" or control.value.startswith("en")


class Walk:
    pressed_twice = 0.1

    def __init__(self, rng, clock, pressed):
        self.rng, self.clock, self.pressed = rng, clock, pressed
        self.book, self.began = Notebook(clock), clock.now
        self.phones = [self.plain_phone(name) for name in ("A", "B")[: rng.choice([1, 2])]]
        self.phone, self.checks = self.phones[0], Checks(self)
        self.outboxes = [self.plain_phone(name) for name in ("C", "D")]
        self.link, self.files, self.changes = "", {}, 0
        self.taken, self.log, self.errand = 0, [], []

    def plain_phone(self, name):
        return Phone(name, self.pressed)

    @contextmanager
    def reporting(self, seed):
        try:
            yield
        except Exception as failure:
            heading = f"Seed {seed}, at step {self.taken} of this table. What changed anything:"
            failure.add_note("\n  ".join([heading, *self.log]))
            raise

    def sit_down(self):
        [more] = [one for one in self.open("/").controls if one.name == "more"]
        self.press(more)
        self.press(self.phone.page.offers("start")[0])

    def tour(self):
        """The dearest checks: every page under both links, and the table copied in each way."""
        watch_link = self.checks.watch_link()
        for link in (self.link, watch_link):
            self.checks.every_page(link)
        for export in ("export.json", "export.csv"):
            self.checks.round_trip(watch_link + export)
        bring_in_the_table(self)

    def leave(self):
        self.checks.everything()
        [button] = self.checks.open("delete/").offers("delete-table")
        button.form.tick(*button.form.named("sure"))
        assert self.checks.phone.press(button).route == "start"
        assert self.checks.phone.open(self.link).status == 404

    def step(self):
        self.taken += 1
        self.clock.advance(
            timedelta(seconds=self.rng.choice([2] if self.errand else BETWEEN_STEPS))
        )
        luck = self.rng.random()
        if self.errand:
            self.go_on_with_the_errand()
        elif luck < 0.04:
            self.wait(self.rng.choice(PAUSES))
        elif luck < 0.07 and len(self.phones) > 1:
            self.hand_over()
        elif luck < 0.09 and len(self.phones) > 1 and self.book.in_play:
            self.record_on_both_phones()
        elif luck < 0.11:
            self.let_the_toddler_have_it()
        elif luck < 0.14 and self.has_two_sides:
            self.play_with_no_network(self.rng.choice([2, 4, 8, 8, 30]))
        elif luck < 0.16 and self.has_two_sides and not self.book.is_idle:
            self.press_too_late()
        elif luck < (0.165 if self.pressed[WITHOUT_A_PARTNER] else 0.3) and self.teams:
            self.win_without_a_partner()
        elif luck < 0.18:
            self.checks.glance()
        elif luck < (0.2 if all(map(self.pressed.get, WAY_TO)) else 0.32):
            goal = self.rng.choice([goal for goal in WAY_TO if not self.pressed[goal]] or [*WAY_TO])
            self.errand = f"{WAY_TO[goal]} {goal}!".split()
            self.go_on_with_the_errand()
        else:
            self.press(self.choose(self.current_page().controls))

    # Reading

    @property
    def moment(self):
        """A page is current for as long as this stays the same."""
        return self.changes, self.book.is_idle, self.book.day(self.clock.now)

    def open(self, url):
        self.phone.open(url)
        return self.arrived()

    def arrived(self):
        phone, book = self.phone, self.book
        phone.moment = self.moment
        if phone.page.status == 200:
            phone.opened_at = self.clock.now
        phone.showing = book.in_play and (book.in_play, set(book.in_play.playing))
        if phone.page.route == "play" and self.is_at_the_table:
            self.check_the_board()
        elif phone.page.route == "session" and self.is_at_the_table:
            for session in book.sessions:
                if session.id == phone.page.ids["session_id"]:
                    self.checks.session(phone.page, session)
        elif phone.page.route == "add-games" and self.is_at_the_table:
            earlier.check_the_cards(phone.page, self)
        return phone.page

    def check_the_board(self):
        page = self.phone.page
        self.checks.play(page)
        if page.offers("keep"):
            assert page.all("#result"), "“Keep this table” is shown before an ending."
            assert self.phone.kept_link != self.link, "“Keep this table” came back."

    @property
    def is_at_the_table(self):
        return bool(self.link) and self.link in self.phone.page.url

    def current_page(self):
        page = self.phone.page
        current = page and self.phone.moment == self.moment
        at_home = current and (self.is_at_the_table or page.route == "start")
        return page if at_home else self.open(self.link)

    def choose(self, controls):
        """First a route and then one of its controls, so that a long list is no likelier."""
        routes = defaultdict(list)
        for control in filter(keeps_to_english, controls):
            routes[control.route, control.method].append(control)
        weights = [
            BUTTONS.get(route, 4) if method == "post" else LINKS.get(route, 1)
            for route, method in routes
        ]
        return self.rng.choice(self.rng.choices(list(routes.values()), weights)[0])

    # Acting

    def note(self, text, phone=None):
        self.log.append(f"{self.clock.now:%a %d %b %H:%M:%S} {(phone or self.phone).name}: {text}")

    def wait(self, period):
        self.clock.advance(period)
        self.note(f"{period} has passed")
        self.checks.fetched_parts(self.open(self.link))

    def press(self, control):
        if control.method == "get":
            self.follow(control)
            return
        assert control.route in MEANINGS, f"Teach the walk what “{control.label}” does."
        comes_back = MEANINGS[control.route](Turn(self, self.phone, control)) == COMES_BACK
        self.note(f"{control.route}: “{control.label}” {control.form.summary()}")
        self.send(control, comes_back)

    def follow(self, control):
        for choice in control.form.named("into") if control.form else []:
            control.form.fill(choice, self.rng.choice(choice.value_options))
        for field in control.form.named("day") if control.form else []:
            control.form.fill(field, earlier.some_day(self))
        page = self.phone.press(control)
        assert page.status == 200, f"“{control.label}” led to {page.status} at {page.url}"
        self.arrived()

    def send(self, control, comes_back=False):
        page = self.phone.press(control)
        self.pressed[control.route] -= comes_back  # Only a press that does something counts.
        if page.offers("passphrase"):
            assert control.route in ("start", "example")
            page = self.phone.give_the_passphrase()
        refused = page.status != 200 or TOO_LATE in page.text("main")
        assert refused == comes_back, page.text("h1, .empty, .errorlist, .note")
        if not comes_back and self.rng.random() < self.pressed_twice:
            self.note("and again")
            again = self.phone.press(control)
            assert again.status < 500
            page = self.phone.page = again if again.status == 200 else page
        if control.route in ("start", "reset-scorer-link") and "link" in page.ids:
            self.link = f"/{page.ids['link']}/"
        self.changes += 1
        self.arrived()
        if control.route == "new-tv-code":
            self.checks.television(self.checks.open("share/?way=tv"))
        elif control.route == "forget":
            self.open(self.link)
        elif self.link and page.route != "play" and not comes_back:
            self.checks.play()
            self.checks.stored()
            if "session_id" in control.ids:
                self.checks.standings()

    def go_on_with_the_errand(self):
        """If the page has no such link or button, the step is an ordinary one."""
        route, page = self.errand.pop(0), self.current_page()
        if route == "rematch!" and page.offers("tap") and self.book.latest.target:
            self.errand.insert(0, route)  # The match must be won first.
            route = "tap!"
        wanted = page.offers(route.rstrip("!"), "post" if route.endswith("!") else "get")
        wanted = list(filter(keeps_to_english, wanted))
        # The player who has just been added is the last in the list.
        # So is Television among the ways to share.
        newest = wanted[-1:] if route in ("player", "share") and self.rng.random() < 0.7 else []
        self.press(self.choose(newest or wanted or page.controls))

    def let_the_toddler_have_it(self):
        route = self.rng.choice(["tap", "undo"])
        for _jab in range(3):
            self.clock.advance(timedelta(seconds=1))
            if buttons := self.current_page().offers(route):
                self.press(buttons[0])

    @property
    def has_two_sides(self):
        session = self.book.latest
        return bool(session) and sum(bool(side - session.out) for side in session.sides) > 1

    @property
    def teams(self):
        """Those who are playing with a partner, team by team."""
        session = self.book.latest
        sides = session.sides if self.has_two_sides else []
        present = ([one for one in session.playing if one in side] for side in sides)
        return [side for side in present if len(side) > 1]

    def win_without_a_partner(self):
        """In a new session of the same teams, one of them wins while a member sits out."""
        self.pressed[WITHOUT_A_PARTNER] += 1
        book, (absent, partner) = self.book, self.rng.sample(self.teams[0], 2)
        self.note(f"a new session, in which {absent} sits out")
        *_, new_session = self.open(f"{self.link}session/").offers("this-session")
        session = book.begin_again()
        self.send(new_session)
        save, _ = self.open(f"{self.link}session/").offers("this-session")
        for box in save.form.named("players"):
            if absent in book.named_in(save.form.label(box)):
                save.form.tick(box, False)
        session.out.add(absent)
        self.send(save)
        cards = self.current_page().offers("tap")
        self.press(next(card for card in cards if partner in book.named_in(card.label)))
        for finish in self.current_page().offers("finish"):
            self.press(finish)
        self.checks.standings()

    def play_with_no_network(self, presses):
        """Perhaps over two evenings. It is all sent at once, or hours or weeks later."""
        self.clock.advance(HANDING_OVER)
        outbox = Outbox(self, self.outboxes[0])
        outbox.play(presses)
        if self.rng.random() < 0.2:
            self.clock.advance(self.rng.choice(PAUSES))
            outbox.play(2)
        if self.rng.random() < 0.3:
            self.clock.advance(self.rng.choice(PAUSES))
        outbox.send()
        self.clock.advance(HANDING_OVER)
        outbox.post(*self.rng.choice(outbox.waiting))
        self.catch_up()

    def press_too_late(self):
        """One phone's press is held up while another plays on. Only a game still counts."""
        self.clock.advance(HANDING_OVER)
        late, prompt = (Outbox(self, phone) for phone in self.outboxes)
        press = self.rng.choice(sorted(set(late.offered()), key=lambda press: press.__name__))
        note_it = press()
        self.clock.advance(HANDING_OVER)
        is_a_game = press in (late.tap, late.count)
        if is_a_game:
            prompt.play(3)
        elif press == late.undo:
            prompt.undo()()
        else:
            if self.book.on_the_board.ended:
                prompt.rematch()()
            prompt.tap()()
        prompt.send()
        self.clock.advance(HANDING_OVER)
        late.send()
        if is_a_game:
            note_it()
        self.catch_up()

    def catch_up(self):
        self.open(self.link)
        self.checks.stored()

    def other_phone(self):
        self.phone = self.phones[self.phone is self.phones[0]]

    def hand_over(self):
        """The other phone is picked up, and may be tapped before its page has caught up."""
        self.clock.advance(HANDING_OVER)
        self.other_phone()
        phone, book = self.phone, self.book
        if not (phone.page and self.is_at_the_table and phone.showing):
            return
        (session, players), cards = phone.showing, phone.page.offers("tap")
        in_reach = session in book.in_order and not session.is_idle(self.clock.now)
        if cards and in_reach and players <= set(session.seats):
            card = self.rng.choice(cards)
            winners = book.named_in(card.label)
            if phone.moment[0] == self.changes or self.only_played_since(session, card):
                session.games.append(Game(self.clock.now, players, winners, phone.name))
                self.note(f"tap, on an old page: “{card.label}”")
                self.send(card)

    def only_played_since(self, session, card):
        """Whether a card still names the side that it did, or is a draw."""
        named = self.book.named_in(card.label)
        present = [side & self.phone.showing[1] for side in session.sides]
        return named in present or card.value == "draw"

    def record_on_both_phones(self):
        session, pages = self.book.in_play, []
        self.clock.advance(HANDING_OVER)
        for _phone in self.phones:
            self.other_phone()
            pages.append(self.open(self.link))
        if not pages[0].offers("tap"):
            return
        self.press(self.rng.choice(pages[1].offers("tap")))
        self.other_phone()
        self.clock.advance(timedelta(seconds=3))
        card, now = self.rng.choice(pages[0].offers("tap")), self.clock.now
        winners = self.book.named_in(card.label)
        session.games.append(Game(now, set(session.playing), winners, self.phone.name, now, True))
        self.note(f"tap, for the same game: “{card.label}”")
        self.send(card)
        assert self.phone.page.offers("answer")
        while answers := self.phone.page.offers("answer"):
            self.press(self.rng.choice(answers))
        self.clock.advance(HANDING_OVER)
