"""A table for tests, addressed by its players' names."""

from datetime import timedelta

from django.utils import timezone

from snap.models import Result, new_key
from snap.play.sessions import sessions
from snap.play.sessions.sessions import Plan, enrol
from snap.sheets import score_sheet
from snap.tables.settings.writes import open_table
from snap.web.access import Link


class Family:
    def __init__(self, *names, zone="UTC", **plan):
        self.table = open_table(zone=zone)
        self.scorer = Link(self.table, can_score=True).url
        self.watch = Link(self.table, can_score=False).url
        self.sit(*names, at=timezone.now() - timedelta(hours=1), **plan)

    def __getitem__(self, name):
        return self.table.players.get(name=name)

    def sit(self, *names, at=None, **plan):
        """Start a session, which becomes `self.session`."""
        players = [enrol(self.table, name=name).pk for name in names]
        self.session = sessions.start_session(self.table, players=players, plan=Plan(**plan), at=at)
        return self.session

    def won(self, *games):
        """Store games a minute apart. Each is a winner's name, or a tuple of none or several."""
        seats = list(self.session.seats.filter(sitting_out=False).select_related("player"))
        stored = []
        for winners in games:
            winners = (winners,) if isinstance(winners, str) else winners
            last = self.session.games.order_by("played_at").last()
            after = last.played_at if last else self.session.started_at
            game = self.session.games.create(key=new_key(), played_at=after + timedelta(minutes=1))
            self.table.receipts.create(key=game.key, game=game)
            Result.objects.bulk_create(
                Result(game=game, player=seat.player, won=seat.player.name in winners)
                for seat in seats
            )
            stored.append(game)
        return stored

    @property
    def sheet(self):
        return score_sheet.current(self.table)

    @property
    def tally(self):
        return self.sheet.tally

    def tallies(self, **filters):
        """Each session's tally, oldest first."""
        sessions = self.table.sessions.filter(**filters).order_by("started_at", "id")
        return [score_sheet.read(session).tally for session in sessions]
