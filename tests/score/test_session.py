from snap.score.session import Score
from tests.score import Side, score


def test_the_tally_is_each_sides_wins_in_seat_order():
    assert score("B A B").wins == {"A": 1, "B": 2}


def test_a_draw_is_a_game_that_nobody_won():
    drawn = score("A - -")
    assert (drawn.played, drawn.draws, drawn.wins) == (3, 2, {"A": 1, "B": 0})


def test_a_shared_game_is_a_win_for_each():
    assert score("AB").wins == {"A": 1, "B": 1}


def test_a_team_wins_a_game_once_however_many_of_it_played():
    assert score("AB A C", "AB C").wins == {"AB": 2, "C": 1}


def test_whoever_has_most_wins_leads_and_nobody_leads_on_nothing():
    assert score("B A B").leaders == ["B"]
    assert score("B A", "A B C").leaders == ["A", "B"]
    assert score("-").leaders == []


def test_a_session_ends_at_its_target_or_by_finish():
    assert score("A A", target=2).ended
    assert score("A", target=2, finished=True).ended
    assert not score("A", target=2).ended
    assert not score("A A A").ended


def test_a_session_left_short_of_its_target_is_unfinished_and_nobody_wins():
    left = score("A A", target=3)
    assert (left.unfinished, left.winners, left.needs("A"), left.needs("B")) == (True, [], 1, 3)


def test_finish_gives_the_session_to_the_leader():
    assert score("A", target=3, finished=True).winners == ["A"]


def test_with_no_target_the_leader_wins_and_a_tie_crowns_each():
    assert score("A B A").crowned == ["A"]
    assert score("A B").crowned == ["A", "B"]


def test_whoever_reached_the_target_first_keeps_the_win():
    overtaken = score("B B A A A", target=2)
    assert (overtaken.winners, overtaken.ranked) == (["B"], ["B", "A"])
    assert overtaken.wins == {"A": 3, "B": 2}


def test_two_who_reach_the_target_in_one_game_share_the_win():
    assert score("A B AB", target=2).winners == ["A", "B"]


def test_only_the_members_who_played_are_crowned():
    assert score("A", "AB C", played_by="AC").crowned == ["A"]


def test_a_carried_score_has_a_leader_but_no_winner():
    paper = Score([Side("A", 212), Side("B", 187)], [])
    assert (paper.leaders, paper.winners) == (["A"], [])


def test_a_comeback_is_how_far_an_outright_winner_had_trailed():
    assert score("B B A A A").comeback == 2
    assert score("B B A A").comeback == 0
    assert score("A B B B B A", target=1).comeback == 0


def test_coming_close_takes_a_win_and_at_most_one_fewer_than_the_winner():
    assert score("A B A").came_close("B")
    assert not score("A").came_close("B")
    assert not score("A B A A").came_close("B")


def test_the_tally_after_each_game_is_given_from_the_last():
    assert list(score("A - AB").tallies_backwards()) == [(2, 1), (1, 0), (1, 0)]


def test_each_star_of_a_head_start_is_one_win_fewer_to_reach_the_target():
    playing = score("A A", target=3, stars={"B": 2})
    assert (playing.needs("A"), playing.needs("B"), playing.ended) == (1, 1, False)
    won = score("A A B", target=3, stars={"B": 2})
    assert (won.winners, won.wins, won.overtaken) == (["B"], {"A": 2, "B": 1}, False)


def test_a_team_shares_its_stars():
    teams = score("A", "AB C", target=3, stars={"AB": 2})
    assert (teams.crowned, teams.head_start_of("B")) == (["A", "B"], 2)


def test_finish_and_ties_go_by_games_won_and_not_by_stars():
    assert score("A", target=5, stars={"B": 3}, finished=True).winners == ["A"]
    assert score("A B", target=5, stars={"B": 3}, finished=True).winners == ["A", "B"]


def test_a_comeback_goes_by_games_won_and_not_by_stars():
    assert score("A A A", target=3, stars={"B": 2}).comeback == 0
    assert score("A A B", target=3, stars={"B": 2}).comeback == 0
    assert score("A A B B B", target=4, stars={"B": 1}).comeback == 2


def test_a_winner_is_overtaken_when_later_games_bring_another_to_the_target():
    assert score("B B A A", target=2).overtaken
    assert not score("B A B", target=2).overtaken
    assert not score("AB", target=1).overtaken
