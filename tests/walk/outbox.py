"""A phone with no network. Its presses wait, and are then posted as docs/formats.md describes."""

from datetime import timedelta

from tests.walk.notebook import Game

MILLISECOND = timedelta(milliseconds=1)
BETWEEN_PRESSES = [timedelta(seconds=seconds) for seconds in (1, 15, 100, 100, 600)]


class Outbox:
    """It knows the play page as that was when the network went, and what it has pressed since.

    Each press is a method that returns what to write in the notebook, as a function.
    """

    def __init__(self, walk, phone):
        self.walk, self.phone, self.book, self.rng = walk, phone, walk.book, walk.rng
        page = phone.open(walk.link)
        walk.checks.play(page)
        self.token = page.value("[name=csrfmiddlewaretoken]")
        self.shown = {
            name: page.value(f"#board input[name={name}]")
            for name in ("session", "players", "seen", "device")
        }
        self.ids = dict(
            zip(self.book.latest.playing, self.shown["players"].split(","), strict=True)
        )
        # For each session that it has begun, whether it did so by Rematch.
        self.begun, self.waiting = [], []

    def offered(self):
        """The buttons on its screen, each as often as a family likes it."""
        book, session = self.book, self.book.on_the_board
        offered = []
        if not session.ended:
            offered += [self.tap] * 8 + [self.count] * 3 + [self.finish] * bool(session.counted)
        else:
            offered += [self.rematch] * 3 + [self.carry_on] * (not session.champions)
        if session.counted and session.counted[-1].key and not session.finished:
            offered.append(self.undo)
        if self.begun[-1:] == [True] and not (book.is_idle or session.games):
            offered += [self.go_back] * 3 * bool(book.in_order[-2].champions)
        return offered

    def play(self, presses):
        for _press in range(presses):
            self.walk.clock.advance(self.rng.choice(BETWEEN_PRESSES))
            self.rng.choice(self.offered())()()

    # Presses

    def _queue(self, action, fields):
        key = f"{self.rng.getrandbits(64):x}"
        self.waiting.append((action, {**fields, "key": key}, self.book.clock.now))
        self.walk.note(f"with no network, {action}: {fields}", self.phone)
        return key

    def _about_the_session(self, action, **fields):
        self._queue(action, {"session": self.shown["session"], "ahead": len(self.begun), **fields})

    def _sides(self):
        session = self.book.on_the_board
        sides = ([one for one in session.playing if one in side] for side in session.sides)
        return list(filter(None, sides))

    def _game(self, action, fields, winners, open_for=timedelta(), **counted):
        book, at, ahead = self.book, self.book.clock.now, len(self.begun) * any(self.begun)
        if book.is_idle:
            book.begin_again()
            self.begun.append(False)
        session = book.latest
        book.clock.advance(open_for)
        key = self._queue(action, self.shown | fields | {"ahead": ahead})
        game = Game(at, set(self.ids), set(winners), self.phone.name, key=key, **counted)
        return lambda: session.add(game)

    def tap(self):
        winners = [] if self.rng.random() < 0.12 else self.rng.choice(self._sides())
        named = self.ids[self.rng.choice(winners)] if winners else "draw"
        return self._game("tap", {"winner": named}, winners)

    def count(self):
        sides, pack = self._sides(), self.rng.choice([52, 104])
        most, pool = (pack - 3) // len(sides), self.rng.choice([0, 3])
        piles = [most, *(most - self.rng.choice([0, 1, 1, 2, 5]) for _side in sides[1:])]
        if len(sides) > 1 and self.rng.random() < 0.3:  # So far behind that it need not be counted.
            piles[0], piles[-1] = (most := most + piles[-1]), 0
        self.rng.shuffle(piles)
        cards = {one: pile for side, pile in zip(sides, piles, strict=True) for one in side}
        open_for = timedelta(seconds=self.rng.choice([5, 40]))
        fields = {f"cards{self.ids[side[0]]}": cards[side[0]] for side in sides}
        fields |= {"pool": pool, "pack": pack, "open_for": open_for // MILLISECOND}
        least, blank = min(piles), self.rng.choice(["", "uncounted"])
        last = sides[piles.index(least)]
        # A phone of release 1 does not say what a blank is, and took any for none.
        if least < most and (not blank or pack - pool - sum(piles) + least < most):
            fields[f"cards{self.ids[last[0]]}"] = ""
            cards = {one: pile for one, pile in cards.items() if one not in last}
            cards |= {} if blank else dict.fromkeys(last, 0)
        fields |= {"blank": blank} if blank else {}
        fields |= {"share": "yes"} if piles.count(most) > 1 else {}
        winners = [one for one in cards if cards[one] == most]
        return self._game("count", fields, winners, open_for, cards=cards, pool=pool, pack=pack)

    def undo(self):
        game, at = self.book.latest.counted[-1], self.book.clock.now
        self._queue("undo", {"games": game.key, "seen": self.shown["seen"]})
        return lambda: game.remove(at)

    def finish(self):
        self._about_the_session("finish", last=self.book.latest.counted[-1].key)
        return self.book.finish

    def carry_on(self):
        self._about_the_session("carry-on")
        return lambda: self.book.carry_on(self.book.latest)

    def rematch(self):
        self._about_the_session("rematch")
        self.begun.append(True)
        return self.book.begin_again

    def go_back(self):
        self._about_the_session("go-back")
        self.begun.pop()
        return lambda: self.book.return_to(self.book.left_off)

    # Sending

    def send(self):
        """In order. Now and then a reply is lost, and so the press is sent again."""
        self.walk.note("the network is back", self.phone)
        for press in self.waiting:
            for _attempt in range(1 + (self.rng.random() < 0.1)):
                self.post(*press)
        self.walk.changes += 1

    def post(self, action, fields, at):
        age = (self.book.clock.now - at) // MILLISECOND
        reply = self.phone.client.post(
            f"{self.walk.link}{action}/",
            fields | {"age": age, "csrfmiddlewaretoken": self.token},
            headers={"HX-Request": "true"},
        )
        assert reply.headers.get("Snap-Saved") == fields["key"], reply.headers
