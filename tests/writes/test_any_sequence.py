"""Whatever a phone does, the tally is the one that a plain list gives."""

from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from snap.models import Game
from tests.family import Family
from tests.scorer import Scorer

NAMES = ("Alice", "Ben", "Cara")
which = st.integers(0, 30)
steps = st.one_of(
    st.tuples(st.just("tap"), st.sampled_from(NAMES), st.integers(-100, 3000)),
    st.tuples(st.just("undo")),
    st.tuples(st.sampled_from(["retry", "remove", "restore"]), which),
    st.tuples(st.just("correct"), which, st.sets(st.sampled_from(NAMES))),
)


class Evening:
    """Does each step to the app and to a list of `[key, winners, standing]`."""

    def __init__(self):
        self.family = Family(*NAMES)
        self.phone = Scorer(self.family)
        self.games, self.sent = [], []

    def send(self, route, **fields):
        self.sent.append((route, fields | {"key": f"key{len(self.sent)}"}))
        self.retry(len(self.sent) - 1)
        return self.sent[-1][1]["key"]

    def retry(self, index):
        if self.sent:
            route, fields = self.sent[index % len(self.sent)]
            assert self.phone.post(route, **fields)["Snap-Saved"] == fields["key"]

    def tap(self, name, ago):
        key = self.send("tap/", age=ago * 1000, **self.phone.fields(name))
        self.games.append([key, {name}, True])

    def undo(self):
        for game in self.standing()[-1:]:
            self.send("undo/", games=game[0])
            game[2] = False

    def remove(self, index):
        for game in self.pick(self.games, index):
            self.phone.post(self.route(game) + "remove/")
            game[2] = False

    def restore(self, index):
        for game in self.pick(self.games, index):
            self.phone.post(self.route(game) + "restore/")
            game[2] = True

    def correct(self, index, names):
        ids = {name: self.family[name].pk for name in NAMES}
        for game in self.pick(self.standing(), index):
            self.phone.post(
                self.route(game), winners=[ids[n] for n in names], players=[*ids.values()]
            )
            game[1] = names

    def standing(self):
        return [game for game in self.games if game[2]]

    def pick(self, games, index):
        return [games[index % len(games)]] if games else []

    def route(self, game):
        return f"games/{Game.objects.get(key=game[0]).pk}/"


@settings(max_examples=40)
@given(st.lists(steps, min_size=8, max_size=25))
def test_any_sequence_gives_the_tally_of_a_plain_list(db, sequence):
    with transaction.atomic():
        evening = Evening()
        for step, *details in sequence:
            getattr(evening, step)(*details)
            sheet, standing = evening.family.sheet, evening.standing()
            assert [game.key for game in sheet.games] == [key for key, *_ in standing]
            wins = [sum(name in winners for _, winners, _ in standing) for name in NAMES]
            assert sheet.tally == "–".join(map(str, wins))
        transaction.set_rollback(True)
