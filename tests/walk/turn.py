"""One press of a button, and the list of what each route's buttons mean."""

from dataclasses import dataclass

# By route: the function that fills in its form, and writes what should follow in the notebook.
MEANINGS = {}
# What such a function returns if the form ought to come back, with nothing changed.
COMES_BACK = "comes back"


def means(*routes):
    def register(function):
        MEANINGS.update(dict.fromkeys(routes, function))
        return function

    return register


@dataclass
class Turn:
    walk: object
    phone: object
    control: object

    def __post_init__(self):
        self.book, self.rng = self.walk.book, self.walk.rng
        self.page, self.form = self.control.page, self.control.form
        self.now = self.book.clock.now

    def chance(self, probability):
        return self.rng.random() < probability

    def player_of(self, field):
        [player] = self.book.named_in(self.form.label(field))
        return player

    @property
    def session(self):
        """The one in the button's address."""
        return self._find(
            self.book.sessions, self.control.ids["session_id"], self.walk.checks.list_sessions
        )

    @property
    def game(self):
        return self._find(self.book.games, self.control.ids["game_id"], self.walk.checks.history)

    def _find(self, listing, number, learn_ids):
        if number not in [one.id for one in listing]:
            learn_ids()
        [found] = [one for one in listing if one.id == number]
        return found
