"""Runs plain SQL on either database, for `queries.py` and for what the ORM cannot say."""

from datetime import UTC, datetime
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

M = TypeVar("M", bound=models.Model)


def run(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Run one statement and return its rows, if it has any."""
    database = connections[DEFAULT_DB_ALIAS]
    stored = database.ops.adapt_datetimefield_value
    with database.cursor() as cursor:
        cursor.execute(statement, [stored(v) if isinstance(v, datetime) else v for v in values])
        return cursor.fetchall() if cursor.description else []


def first(model: type[M], where: str, *values: Any) -> M | None:
    """The first matching row as a model instance."""
    fields = model._meta.concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    for row in run(f"SELECT {columns} FROM {model._meta.db_table} WHERE {where} LIMIT 1", *values):
        loaded = [
            aware(value) if isinstance(value, datetime) else field.to_python(value)
            for field, value in zip(fields, row, strict=True)
        ]
        return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], loaded)
    return None


def aware(moment: datetime) -> datetime:
    """SQLite gives times back without their zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
