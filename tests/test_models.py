import pytest
from django.db import IntegrityError
from django.db.models import F

from snap.models import Game, GameState, Player, Receipt, Result, Seat, Session, Table
from tests.scorer import Scorer


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Table, {"watch_key": F("scorer_key")}),
        (Player, {"name_key": "same"}),
        (Player, {"name": ""}),
        (Player, {"merged_into": F("id")}),
        (Session, {"target": 0}),
        (Session, {"wrong_call": "forfeit"}),
        (Session, {"kind": ""}),
        (Seat, {"position": 1}),
        (Game, {"asking": "same"}),
        (Game, {"pack": 0}),
        (Result, {"cards": -1}),
        (Receipt, {"key": "same"}),
    ],
)
def test_the_database_refuses_what_cannot_be(family, model, values):
    family.won("Alice", "Ben")
    with pytest.raises(IntegrityError):
        model.objects.update(**values)


def test_a_table_is_named_after_its_players_until_it_has_a_name(family):
    assert Table.objects.get().title == "Alice & Ben"
    family.sit("Cara", "Dev", "Eli")
    assert Table.objects.get().title == "Alice, Ben, Cara & 2 more"
    Table.objects.update(name="Kitchen")
    assert Table.objects.get().title == "Kitchen"


def test_each_game_is_in_one_state_and_its_filter_finds_it(family, mum, dad):
    mum.tap("Ben", key="undone", ago=600)
    mum.undo("undone")
    mum.tap("Alice", key="first")
    dad.tap("Alice", key="same")
    dad.answer("same")
    gran, grandpa = Scorer(family), Scorer(family)
    gran.tap("Alice", key="unanswered")
    grandpa.tap("Ben", key="another")
    grandpa.answer("another")
    for state, found, keys in [
        (GameState.COUNTS, Game.objects.counting(), {"first", "another"}),
        (GameState.HELD, Game.objects.held(), {"unanswered"}),
        (GameState.DUPLICATE, Game.objects.duplicates(), {"same"}),
        (GameState.UNDONE, Game.objects.undone(), {"undone"}),
    ]:
        assert {game.key for game in found} == keys
        assert {game.key for game in Game.objects.all() if game.state is state} == keys
