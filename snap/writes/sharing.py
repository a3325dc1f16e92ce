"""Writes that decide who can open a table: new links, and the television's code."""

import secrets
from datetime import timedelta

from django.utils import timezone

from snap.changes import change, writing
from snap.models import Table, TvCode, new_key

CODE_LIFE = timedelta(minutes=5)
CODE_LENGTH = 6
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Without 0, O, 1, I and L, which look alike.


def reset_scorer_link(table: Table, *, key: str) -> None:
    with change(table):
        table.scorer_key = key
        table.save(update_fields=["scorer_key"])


def reset_watch_link(table: Table) -> None:
    with change(table):
        table.watch_key = new_key()
        table.save(update_fields=["watch_key"])
        TvCode.objects.filter(table=table).delete()


def issue_tv_code(table: Table) -> None:
    with change(table):
        TvCode.objects.filter(table=table).delete()
        code = ""
        while not code or TvCode.objects.filter(code=code).exists():
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        TvCode.objects.create(table=table, code=code, expires_at=timezone.now() + CODE_LIFE)


def live_tv_code(table: Table) -> TvCode | None:
    return TvCode.objects.filter(table=table, expires_at__gt=timezone.now()).first()


def redeem_tv_code(typed: str) -> Table | None:
    """The table whose code this is. The code is then spent."""
    code = "".join(filter(str.isalnum, typed)).upper()
    live = TvCode.objects.filter(code=code, expires_at__gt=timezone.now())
    if found := live.select_related("table").first():
        with writing():
            # Of two televisions with one code, only the one whose delete finds it gets in.
            if live.delete()[0]:
                return found.table
    return None
