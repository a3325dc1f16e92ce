import json

import pytest

from snap.exchange.log import Unreadable
from tests.exchange.bringing import games, read, sample


def export(names, *games):
    """Each play is a list of player ids, of whom the first won."""
    return json.dumps(
        {
            "plays": [
                {
                    "uuid": f"play-{number}",
                    "playDate": "2026-03-14 18:00:00",
                    "gameRefId": 1,
                    "playerScores": [
                        {"playerRefId": player, "winner": seat == 0}
                        for seat, player in enumerate(players)
                    ],
                }
                for number, players in enumerate(games)
            ],
            "games": [{"id": 1, "name": "Snap"}],
            "players": [{"id": id, "name": name} for id, name in names.items()],
        }
    ).encode()


def test_every_game_comes_unless_some_are_chosen():
    everything = read(sample("bg-stats.json"))
    assert "Every game in the file is included: Snap (5) and Draughts (1)." in everything.remarks
    chosen = read(sample("bg-stats.json"), kinds=("DRAUGHTS",))
    assert games(chosen) == "Ben* Zoë"
    assert "Other games are left out: Snap (5)." in chosen.remarks
    with pytest.raises(Unreadable, match=r"no games of “Chess”. It has Snap \(5\) and Draughts"):
        read(sample("bg-stats.json"), kinds=("Chess",))


def test_an_ignored_play_is_left_out_and_says_so():
    assert read(sample("bg-stats.json")).left_out == [
        ("Play 6", "it is marked as ignored in BG Stats", ())
    ]


def test_a_sum_is_a_card_count():
    assert [result.cards for result in read(sample("bg-stats.json")).games[2].results] == [12, 40]


def test_a_play_keeps_its_key_when_it_is_edited():
    before, after = (read(export({1: "Mia", 2: "Ben"}, order)) for order in ([1, 2], [2, 1]))
    assert before.games[0].key == after.games[0].key


def test_namesakes_are_numbered_in_the_order_they_were_added():
    log = read(export({10: "Sam", 9: "sam", 11: "Sam 2"}, [10, 9, 11]))
    assert games(log) == "Sam 3* sam Sam 2"
    assert "Another “Sam” becomes “Sam 3”." in log.remarks


def test_an_anonymous_player_may_fill_several_seats():
    assert games(read(export({1: "Guest", 2: "Mia"}, [1, 2, 1]))) == "Guest* Mia Guest 2"


def test_a_play_without_known_players_is_left_out():
    log = read(export({1: "Mia"}, [1], [], [1, 7]))
    assert games(log) == "Mia*"
    assert [row.where for row in log.left_out] == ["Play 2", "Play 3"]


def test_an_anonymous_player_may_be_named_and_players_may_be_teams():
    data = json.loads(export({1: "Guest", 2: "Mia", 3: "Ben"}, [1, 2, 3, 1]))
    for seat, score in enumerate(data["plays"][0]["playerScores"]):
        score |= {"team": str(seat // 2), "winner": seat < 2, "anonymousName": "Otis" * (seat == 0)}
    log = read(json.dumps(data).encode())
    assert games(log) == "Otis* Mia* Ben Guest"
    assert [result.side for result in log.games[0].results] == [1, 1, 3, 3]
