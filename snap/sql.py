"""Plain SQL on either database, for upkeep and for writing or deleting very many rows.

The write lock is held meanwhile, and 100,000 games took 2 s of CPU to insert this way, against 15 s
with `bulk_create`. Everything else uses the ORM.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from django.db import connection
from django.db.models import Model

_ROWS_A_STATEMENT = 1000


def run(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Run one statement and return its rows, if it has any."""
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall() if cursor.description else []


def insert(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], **same: Any
) -> list[int]:
    """Store rows of plain values, and return their ids in order.

    `same` gives values that all the rows share. Other columns take their defaults.
    """
    template = model(**same)
    fields = {str(field.column): field for field in model._meta.concrete_fields}
    rest = {name: field for name, field in fields.items() if name not in (*columns, "id")}
    shared = [f.get_db_prep_save(getattr(template, f.attname), connection) for f in rest.values()]
    names = ", ".join(f'"{name}"' for name in (*columns, *rest))
    start = f"INSERT INTO {model._meta.db_table} ({names}) SELECT *{', %s' * len(rest)} FROM"
    ids: list[int] = []
    rows = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(rows, _ROWS_A_STATEMENT)):
            if connection.vendor == "postgresql":
                # Its driver is slow with thousands of placeholders, so each column is one array.
                arrays = (f"%s::{fields[name].db_type(connection)}[]" for name in columns)
                source = f"unnest({', '.join(arrays)})"
                values = [list(column) for column in zip(*batch, strict=True)]
            else:
                marks = f"({','.join(['%s'] * len(columns))})"
                source = f"(VALUES {','.join([marks] * len(batch))})"
                values = list(chain.from_iterable(batch))
            cursor.execute(f"{start} {source} RETURNING id", [*shared, *values])
            # Ids rise in the order of the values, whatever order they are returned in.
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids
