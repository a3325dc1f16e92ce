from snap.score.game import GameOutcome, PlayerResult
from snap.score.records import HeadToHead, Records, head_to_head
from tests.score import games


def test_a_loss_or_a_draw_ends_a_run_but_a_game_sat_out_does_not():
    assert Records(games("A A B A"))["A"].run == 1
    assert Records(games("A A - A"))["A"].best_run == 2
    assert Records([*games("A A"), *games("B", "BC"), *games("A")])["A"].run == 3


def test_carried_wins_count_as_wins_but_not_towards_the_rate():
    record = Records(games("A B B B B B B B"), [{"A": 10}, {"A": 5}])["A"]
    assert (record.wins, record.played, record.rate) == (16, 8, 13)


def test_players_who_are_level_share_a_place():
    records = Records(games("B C B C A", "ABCD"))
    assert (records.ranked(), records.places()) == (list("BCAD"), [["B", "C"], ["A"]])


def test_nobody_has_a_place_on_nothing():
    assert Records(games("-")).places() == []


def test_head_to_head_counts_games_as_opponents_and_scores_between_just_the_two():
    as_partners = GameOutcome(PlayerResult(player, True, side=1) for player in "AB")
    played = [*games("A C B A", "ABC"), as_partners]
    carried = [{"A": 5, "B": 7}, {"A": 1, "B": 1, "C": 1}]
    assert head_to_head(played, carried, players={"A"}, rivals={"A", "B", "D"}) == {
        ("A", "B"): HeadToHead(games=4, wins=7, rival_wins=8, carried=5, rival_carried=7)
    }
