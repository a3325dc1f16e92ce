"""A phone for tests without a browser: it posts what the play page would."""

from datetime import timedelta

from django.db.models import F
from django.test import Client

from snap.models import Game, Session, Table, new_key
from snap.sheets.sides import members_of

SCRIPT = {"HX-Request": "true"}


class Scorer:
    def __init__(self, family):
        self.family = family
        self.device = new_key()
        self.client = Client()
        self.client.cookies["device"] = self.device

    def post(self, route, **fields):
        return self.client.post(self.family.scorer + route, fields, headers=SCRIPT)

    def fields(self, name):
        sheet = self.family.sheet
        return {
            "session": sheet.session.pk,
            "players": ",".join(str(seat.id) for seat in members_of(sheet.playing)),
            "winner": self.family[name].pk,
            "device": self.device,
            "seen": 0,
        }

    def tap(self, name, *, ago=0, **fields):
        """Tap a winner `ago` seconds back, on a screen that was never refreshed unless `seen`."""
        own = {"key": new_key(), "age": int(ago * 1000)}
        return self.post("tap/", **self.fields(name) | own | fields)

    def taps(self, *names):
        return [self.tap(name)["Snap-Saved"] for name in names]

    def undo(self, *games, key=None):
        games = games or [self.family.sheet.games[-1].key]
        return self.post("undo/", key=key or new_key(), games=",".join(games))

    def answer(self, reply):
        return self.post("answer/", asked=",".join(self.question.keys), reply=reply)

    def page(self, route=""):
        return self.client.get(self.family.scorer + route)

    @property
    def question(self):
        return self.page().context["question"]

    @property
    def revision(self):
        return Table.objects.get(pk=self.family.table.pk).revision


def let_pass(**period):
    """Move everything stored into the past."""
    gone = timedelta(**period)
    Game.objects.update(played_at=F("played_at") - gone, removed_at=F("removed_at") - gone)
    times = ("started_at", "finished_at", "resumed_at")
    Session.objects.update(**{time: F(time) - gone for time in times})


def winners(sheet):
    return [sheet.names(game.winners) for game in sheet.games]
