from functools import reduce

from hypothesis import given
from hypothesis import strategies as st

from snap.rules.piles import PACK, Call, Flip, Hand, PlayingCard, Position


def cards(ranks):
    return tuple(PlayingCard(rank, "clubs") for rank in ranks)


def table(*hands, pool=""):
    """Each hand is written `pile/stack`, top card first."""
    return Position(tuple(Hand(*map(cards, hand.split("/"))) for hand in hands), cards(pool))


def play(position, *moves):
    return reduce(Position.after, moves, position)


@st.composite
def games(draw):
    players = draw(st.integers(2, 6))
    pack = draw(st.permutations(PACK))[: draw(st.integers(0, 52))]
    calls = st.builds(Call, st.integers(0, players - 1), st.booleans())
    bursts = st.one_of(calls.map(lambda call: [call]), st.integers(1, 9).map([Flip()].__mul__))
    moves = [move for burst in draw(st.lists(bursts, min_size=10, max_size=60)) for move in burst]
    return pack, players, moves


@given(games())
def test_no_sequence_of_moves_makes_or_loses_a_card(game):
    pack, players, moves = game
    position = Position.dealt(pack, players)
    for move in moves:
        position = position.after(move)
        held = [card for hand in position.hands for card in hand.pile + hand.stack]
        assert sorted([*held, *position.pool]) == sorted(pack)


def test_a_bystander_may_call_and_puts_both_stacks_under_their_pile():
    after = play(table("2/73", "4/7", "5/9"), Call(2))
    assert after == table("2/", "4/", "5377/9")


def test_a_caller_wins_their_own_stack_too():
    assert play(table("2/7", "4/7"), Call(0)) == table("277/", "4/")


def test_a_call_wins_one_pair_when_two_are_showing():
    after = play(table("/7", "/9", "/7", "/9"), Call(1))
    assert after == table("/", "77/9", "/", "/9")


def test_a_second_wrong_call_goes_on_top_of_the_pool():
    assert play(table("2/K3", "4/Q5"), Call(0), Call(1)) == table("2/", "4/", pool="Q5K3")


def test_a_wrong_call_with_no_stack_costs_nothing():
    before = table("2/", "4/Q")
    assert play(before, Call(0)) == before


def test_snap_pool_wins_only_the_pool():
    assert play(table("2/K", "4/5", pool="K3"), Call(1, pool=True)) == table("2/K", "43K/5")


def test_snap_pool_with_nothing_matching_the_pool_is_a_wrong_call():
    assert play(table("2/Q", "4/5", pool="K"), Call(0, pool=True)) == table("2/", "4/5", pool="QK")


def test_a_used_up_pile_is_the_stack_turned_over():
    assert play(table("/432", "9/"), Flip()).hands[0] == Hand(cards("34"), cards("2"))


def test_a_player_who_is_out_neither_turns_nor_calls():
    after = play(table("7/", "/", "7/"), Flip(), Flip(), Call(1))
    assert after.hands == table("/7", "/", "/7").hands
