import pytest
from django.db import IntegrityError
from django.db.models import F

from snap.models import Game, Player, Receipt, Result, Seat, Session, Table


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
