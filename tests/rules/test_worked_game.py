from snap.rules import worked_game
from snap.rules.piles import PACK, Call

# Face down / face up for Alice, Ben and Cara; the pool; their totals.
EXPECTED = [
    ("18/0 17/0 17/0", 0, [18, 17, 17]),
    ("14/4 13/4 13/4", 0, [18, 17, 17]),
    ("13/5 13/4 13/4", 0, [18, 17, 17]),
    ("13/0 13/0 22/4", 0, [13, 13, 26]),
    ("11/2 10/3 19/7", 0, [13, 13, 26]),
    ("11/2 10/0 19/7", 3, [13, 10, 26]),
    ("10/3 10/0 19/7", 3, [13, 10, 26]),
    ("13/3 10/0 19/7", 0, [16, 10, 26]),
]


def test_every_step_has_the_expected_piles():
    positions = [step.position for step in worked_game.steps()]
    assert [
        (
            " ".join(f"{len(hand.pile)}/{len(hand.stack)}" for hand in position.hands),
            len(position.pool),
            [hand.total for hand in position.hands],
        )
        for position in positions
    ] == EXPECTED


def test_it_is_played_with_one_whole_pack():
    assert sorted(card for hand in worked_game.deal().hands for card in hand.pile) == sorted(PACK)


def test_nobody_misses_a_match():
    position = worked_game.deal()
    for move in (move for step in worked_game.MOVES for move in step):
        assert isinstance(move, Call) or not (position.matching or position.matching_pool)
        position = position.after(move)


def test_the_story_takes_its_cards_and_numbers_from_the_moves():
    story = [step.html for step in worked_game.steps()]
    assert "Alice gets 18 cards, Ben 17 and Cara 17" in story[0]
    assert "Ben is showing a 7" in story[1]
    assert "Alice’s 5 cards and Ben’s 4" in story[3]
    assert "8 more turns he shows a king and Cara a queen" in story[4]
    assert "His 3 face-up cards become the pool, with his king on top" in story[5]
