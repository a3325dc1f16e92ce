"""A note of the links that tables have had, so that a restore revives none that was reset.

It is a file in the data folder, because it must outlast the database that a restore replaces.
"""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings


class Keys(NamedTuple):
    """The keys that a table had at one revision. Its uuid is in hex."""

    uuid: str
    revision: int
    scorer_key: str
    watch_key: str


def note(tables: Iterable[Keys]) -> None:
    # A link that has leaked must be reset even if the note cannot be written.
    with suppress(OSError), _file().open("a") as lines:
        for keys in tables:
            print(*keys, file=lines)
        lines.flush()
        os.fsync(lines.fileno())


def noted() -> list[Keys]:
    """Every line of the note, except any that a full disk cut short."""
    text = _file().read_text() if _file().exists() else ""
    lines = re.findall(r"([0-9a-f]{32}) (\d+) (\S{22}) (\S{22})\n", text)
    return [Keys(uuid, int(revision), *keys) for uuid, revision, *keys in lines]


def _file() -> Path:
    return Path(settings.DATA_DIR) / "link-history"
