"""Writes that decide who can open a table: new links, and the television's code."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone

from snap.changes import Refused, change
from snap.models import Table, TvCode, new_key
from snap.tables.share import link_history
from snap.tables.share.link_history import Keys

CODE_LIFE = timedelta(minutes=5)
CODE_LENGTH = 6
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Without 0, O, 1, I and L, which look alike.


def reset_scorer_link(table: Table, *, key: str, watch_too: bool = False) -> None:
    """Replace the scorer key with `key`, and perhaps the watch key in the same change."""
    try:
        with _changing_links(table):
            if watch_too:
                Table.objects.filter(pk=table.pk).update(watch_key=new_key())
            Table.objects.filter(pk=table.pk).update(scorer_key=key)
            TvCode.objects.filter(table=table).delete()
    except Refused:  # The link has gone. That is no failure if this same reset got there first.
        if not Table.objects.filter(pk=table.pk, scorer_key=key).exists():
            raise
    table.scorer_key = key


def reset_watch_link(table: Table, *, key: str = "") -> None:
    """Replace the watch key, unless it is no longer `key`."""
    with _changing_links(table):
        unchanged = Table.objects.filter(pk=table.pk, watch_key=key or table.watch_key)
        if unchanged.update(watch_key=new_key()):
            TvCode.objects.filter(table=table).delete()


@contextmanager
def _changing_links(table: Table) -> Iterator[None]:
    """A change with the links noted before and after it, so that no restore can undo a reset."""

    def note_links() -> None:
        stored = Table.objects.filter(pk=table.pk)
        link_history.note(Keys(t.uuid.hex, t.revision, t.scorer_key, t.watch_key) for t in stored)

    note_links()
    with change(table):
        yield
    note_links()


def issue_tv_code(table: Table) -> None:
    with change(table):
        TvCode.objects.filter(table=table).delete()
        code = ""
        while not code or TvCode.objects.filter(code=code).exists():
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        TvCode.objects.create(table=table, code=code, expires_at=timezone.now() + CODE_LIFE)


def live_tv_code(table: Table) -> TvCode | None:
    return TvCode.objects.filter(table=table, expires_at__gt=timezone.now(), used_by="").first()


def redeem_tv_code(*, code: str, nonce: str) -> Table | None:
    """The table whose code this is. The code is then spent, except for the page that spent it."""
    code, page = "".join(filter(str.isalnum, code)).upper(), nonce or new_key()
    live = TvCode.objects.filter(code=code, expires_at__gt=timezone.now(), used_by__in=("", page))
    if found := live.select_related("table").first():
        with change(found.table):
            # Of two televisions with one code, only the one whose update finds it gets in.
            if live.update(used_by=page):
                return found.table
    return None
