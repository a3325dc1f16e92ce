"""Many rows in few statements. Building a model for each would hold the write lock far longer."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import Model

_ROWS_A_STATEMENT = 500


def insert(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], **same: Any
) -> list[int]:
    """Store rows of plain values, and return their ids in order.

    `same` gives values that all the rows share. Other columns take their defaults.
    """
    template = model(**same)
    rest = [f for f in model._meta.concrete_fields if f.column not in (*columns, "id")]
    shared = [f.get_db_prep_save(getattr(template, f.attname), connection) for f in rest]
    names = ", ".join(f'"{name}"' for name in [*columns, *(f.column for f in rest)])
    marks = f"({', '.join(['%s'] * (len(columns) + len(rest)))})"
    ids: list[int] = []
    rows = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_A_STATEMENT)):
            cursor.execute(
                f"INSERT INTO {model._meta.db_table} ({names})"
                f" VALUES {', '.join([marks] * len(batch))} RETURNING id",
                list(chain.from_iterable((*row, *shared) for row in batch)),
            )
            # Ids rise in the order of the values, whatever order they are returned in.
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids
