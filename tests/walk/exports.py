"""What the exports and `score.json` must hold, given the notebook. docs/formats.md defines them."""

import csv
import io
import json
from datetime import UTC, datetime

from tests.walk import boards


def instant(text):
    """To the second: changes made at one time are stored a millisecond apart."""
    return text and datetime.fromtimestamp(round(datetime.fromisoformat(text).timestamp()), UTC)


def names(players):
    return {player.name for player in players}


def teams(members, sides):
    """The names in each team, given each member's side."""
    seats = list(zip(members, sides or [None] * len(members), strict=True))
    found = {frozenset(one for one, side in seats if side == team) for _, team in seats if team}
    return {team for team in found if len(team) > 1}


def exported(book):
    """The sessions that have a score, in the order played."""
    kept = [one for one in book.sessions if not one.removed and (one.counted or one.carried)]
    return sorted(kept, key=lambda session: session.began)


def as_json(content, book):
    """Every stored time and result, in order."""
    export = json.loads(content)
    assert export["table"]["zone"] == book.zone.key
    players = [(player["name"], player["retired"]) for player in export["players"]]
    assert players == [(player.name, player.retired) for player in book.players]
    for listed, time in (("sessions", "started_at"), ("games", "played_at")):
        times = [instant(entry[time]) for entry in export[listed]]
        assert times == sorted(times)

    played = {}
    for game in export["games"]:
        played.setdefault(game["session"], []).append(game)
    entries = [one for one in export["sessions"] if one["key"] in played or one["carried"]]
    for entry, session in zip(entries, exported(book), strict=True):
        session_entry(entry, session)
        for game_entry, game in zip(played.get(entry["key"], []), session.counted, strict=True):
            game_in_json(game_entry, game, session)


def session_entry(entry, session):
    assert (entry["game"], entry["target"]) == (session.kind, session.target)
    assert instant(entry["started_at"]) == session.began
    for name, at in (("finished_at", session.finished), ("resumed_at", session.resumed)):
        assert (name in entry) == bool(at)
        assert instant(entry.get(name)) == at
    assert entry.get("added_later", False) == session.added
    seats = {seat["name"]: seat for seat in entry["seats"]}
    if session.carried:
        wins = {name: seat["carried_wins"] for name, seat in seats.items()}
        assert wins == {player.name: won for player, won in session.carried.items()}
        return
    assert set(seats) == names(session.seats)
    assert entry["house_rules"]["level_shouts"] == session.level_shouts
    for side in session.sides:
        stars = max(seats[player.name].get("head_start", 0) for player in side)
        assert stars == session.head_start(side)
    out = {name for name, seat in seats.items() if seat["sitting_out"]}
    assert out == names(session.out & set(session.seats))
    sides = [seat.get("side") for seat in seats.values()]
    assert teams(seats, sides) == {frozenset(names(one)) for one in session.sides if len(one) > 1}


def game_in_json(entry, game, session):
    players = entry["players"]
    assert instant(entry["played_at"]) == game.at
    assert (set(players), set(entry["winners"])) == (names(game.players), names(game.winners))
    piles = zip(players, entry.get("cards", []), strict=False)
    cards = {name: pile for name, pile in piles if pile is not None}
    assert cards == {player.name: pile for player, pile in game.cards.items()}
    if cards:
        assert (entry.get("pool", 0), entry["pack"]) == (game.pool, game.pack)
    sides = {player.name: session.team_in(game, player) for player in game.players}
    assert teams(players, entry.get("sides")) == teams(sides, sides.values())


def as_csv(content, book):
    """The columns that a person reads. The others must survive a round trip."""
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    carried = [one.carried for one in exported(book) if one.carried]
    assert [by_player(row, "Carried wins") for row in rows[: len(carried)]] == [
        {player.name: wins for player, wins in score.items()} for score in carried
    ]
    games = [(session, game) for session in exported(book) for game in session.counted]
    games.sort(key=lambda pair: (pair[1].at, pair[1].serial))
    for row, (session, game) in zip(rows[len(carried) :], games, strict=True):
        assert instant(row["Played at"]) == game.at
        local = datetime.fromisoformat(row["Played at"]).astimezone(book.zone)
        assert (row["Date"], row["Time"]) == (f"{local:%Y-%m-%d}", f"{local:%H:%M:%S}")
        assert (row["Game"], row["First to"]) == (session.kind, str(session.target or ""))
        assert book.named_in(row["Players"]) == game.players
        assert book.named_in(row["Winner"]) == game.winners
        assert by_player(row, "Cards") == {one.name: pile for one, pile in game.cards.items()}


def by_player(row, heading):
    cells = zip(row["Players"].split("; "), row[heading].split(";"), strict=False)
    return {name: int(cell) for name, cell in cells if cell.strip()}


def score_for_dashboards(content, book):
    score, session, last = json.loads(content), book.on_the_board, book.last_time
    assert score["playing"] == bool(book.in_play and book.in_play.counted)
    assert bool(score["last_time"]) == bool(last)
    if session is None:
        assert (score["game"], score["sides"]) == (None, [])
    elif session.ended:
        sides_in(score, session, [session.credited(side) for side in session.sides])
        assert book.named_in(score["headline"]) == session.crowned
    else:
        sides_in(score, session, [side - session.out for side in session.sides])
        if not last:
            boards.lead(score["headline"], book, session)
    if last:
        assert score["last_time"]["date"] == str(book.day(last.counted[-1].at))
        sides_in(score["last_time"], last, [last.credited(side) for side in last.sides])
        boards.result_in_a_line(score["last_time"]["headline"], book, last)
        assert score["headline"].endswith(score["last_time"]["headline"])


def sides_in(score, session, named):
    """`named` has those members of each side whom the score should name, if any."""
    sides = zip(named, session.sides, strict=True)
    wins = [(names(some), session.wins(side)) for some, side in sides if some]
    assert [(set(side["names"]), side["wins"]) for side in score["sides"]] == wins
    assert score["tally"] == "–".join(str(won) for _names, won in wins)
    assert score["game"] == session.kind
