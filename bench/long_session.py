"""Fills a table's session with games that one phone has tapped: LINK DEVICE COUNT.

Sending that many taps would take minutes.
"""

import sys
from datetime import timedelta

import django
from django.utils import timezone


def fill(link: str, device: str, count: int) -> None:
    from snap import changes
    from snap.models import Game, Receipt, Result, new_key
    from snap.web import access

    table = access.find(link).table
    session = table.sessions.get()
    players = [seat.player_id for seat in session.seats.all()]
    session.started_at = timezone.now() - timedelta(seconds=count + 60)
    with changes.change(table):
        session.save()
        games = Game.objects.bulk_create(
            Game(
                session=session,
                key=new_key(),
                played_at=session.started_at + timedelta(seconds=number),
                device=device,
            )
            for number in range(count)
        )
        Result.objects.bulk_create(
            Result(game=game, player_id=player, won=player == players[number % 2])
            for number, game in enumerate(games)
            for player in players
        )
        Receipt.objects.bulk_create(Receipt(table=table, key=game.key, game=game) for game in games)


if __name__ == "__main__":
    django.setup()
    fill(sys.argv[1], sys.argv[2], int(sys.argv[3]))
