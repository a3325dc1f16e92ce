"""Which links a restored table gets: the newest that this machine knows it to have had.

A reset link always appeared before the one that replaced it, so the newest is never a reset one.
"""

from collections import defaultdict
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from snap.models import Table, TvCode
from snap.tables.share import link_history
from snap.tables.share.link_history import Keys
from squarescores.data import backup, kept, schema


class LinkChoice(NamedTuple):
    """A link that differed between the backup and this machine."""

    table_id: int
    role: str  # "scorer" or "watch"
    from_backup: bool


def keep_newest(copy: Path) -> list[LinkChoice]:
    """Give each table in the copy of a backup its newest links."""
    in_backup = _keys_in(copy)
    seen_here = defaultdict[str, list[Keys]](list)
    for keys in _history():
        seen_here[keys.uuid].append(keys)
    # A restore raises every revision, after which these links would pass for newer than they are.
    link_history.note(in_backup)

    choices = []
    with schema.opened(copy) as database:
        for restored in in_backup:
            table = Table.objects.using(database.alias).filter(uuid=restored.uuid)
            here = seen_here[restored.uuid] or [restored]
            for role in ("scorer", "watch"):
                field = f"{role}_key"
                newest, backed_up = _newest(field, [*here, restored]), getattr(restored, field)
                if newest != backed_up:
                    table.update(**{field: newest})
                    TvCode.objects.using(database.alias).filter(table__in=table).delete()
                if newest != backed_up or newest != _newest(field, here):
                    choices.append(LinkChoice(table.get().pk, role, newest == backed_up))
    return choices


def _newest(field: str, history: list[Keys]) -> str:
    """The key whose first appearance is the latest."""
    in_order = sorted(history, key=attrgetter("revision"))
    appearances: list[str] = [getattr(keys, field) for keys in in_order]
    return list(dict.fromkeys(appearances))[-1]


def _history() -> list[Keys]:
    """The backups show resets that were made by an older version, or on another server."""
    return link_history.noted() + [keys for file in kept.all_sound() for keys in _keys_in(file)]


def _keys_in(file: Path) -> list[Keys]:
    with backup.reading(file) as copy:
        rows = copy.execute("SELECT uuid, revision, scorer_key, watch_key FROM snap_table")
        return [Keys(*row) for row in rows]
