"""Plain SQL for a tap's path, where building an ORM query costs more than running it.

Every statement must run unchanged on SQLite and on PostgreSQL.
"""

from datetime import UTC, datetime
from typing import Any

from django.db import connection


def run(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Run one statement and return its rows, if it has any."""
    with connection.cursor() as cursor:
        cursor.execute(statement, [_stored(value) for value in values])
        return cursor.fetchall() if cursor.description else []


def aware(moment: datetime) -> datetime:
    """SQLite gives times back without their zone."""
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _stored(value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
