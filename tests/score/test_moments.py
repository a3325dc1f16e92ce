from snap.score.game import GameOutcome, PlayerResult
from snap.score.moments import Feat, earned, proudest
from snap.score.session import Score
from tests.score import Side, past, score


def moments(feat, played):
    """Whose each was, its number, and in which session, the latest first."""
    return [(it.player, it.number, it.session.id) for it in earned(played) if it.feat is feat]


def test_a_session_crowns_nobody_while_it_is_in_play():
    played = past(score("A"), score("B"), last_in_play=True)
    assert [crown.player for crown in played.crowns] == ["A"]


def test_the_first_and_the_tenth_crown_are_moments():
    assert moments(Feat.CROWN, past(*[score("A")] * 11)) == [("A", 10, 10), ("A", 1, 1)]


def test_wins_carried_over_count_towards_a_milestone():
    played = past(score("A B"), carried=[{"A": 199, "B": 3}])
    assert moments(Feat.WIN, played) == [("A", 200, 1)]


def test_a_run_of_three_may_span_sessions_and_a_session_keeps_its_longest():
    assert moments(Feat.RUN, past(score("A A"), score("A A B A A A"))) == [("A", 4, 2)]


def test_winning_from_two_behind_is_a_comeback():
    assert moments(Feat.COMEBACK, past(score("B A A"), score("B B A A A"))) == [("A", 2, 2)]


def test_winning_a_count_by_one_card_is_a_moment():
    def counted(cards):
        game = GameOutcome([PlayerResult("A", True, 26), PlayerResult("B", False, cards)])
        return Score([Side("A"), Side("B")], [game])

    assert moments(Feat.ONE_CARD, past(counted(25), counted(24), counted(None))) == [("A", 1, 1)]


def test_the_proudest_are_the_firsts_and_the_greatest_of_each_kind():
    played = past(score("A A A A B"), score("A A A B"), score("A A A B"))
    assert [(it.feat, it.number) for it in proudest(played, "A")] == [
        (Feat.WIN, 10),
        (Feat.CROWN, 1),
        (Feat.WIN, 1),
        (Feat.RUN, 4),
    ]
