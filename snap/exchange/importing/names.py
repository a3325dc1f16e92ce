"""The names in a file, for a person to match to players or to leave out."""

import re
from typing import NamedTuple

from snap.exchange.checks import is_a_note
from snap.exchange.log import Log
from snap.text.names import name_key

_A_REMARK = re.compile(r"[(\[!?]| [-–—] ")


class FileName(NamedTuple):
    name: str
    # Who it is read as: itself, another name, or nobody if it is left out.
    stands_for: str
    doubtful: bool


def file_names(log: Log) -> list[FileName]:
    """Those that may be notes come first. Our own exports list their players, and need none."""
    lineups = () if log.sessions else dict.fromkeys(game.results for game in log.games)
    names = {name_key(it.name): it.name for results in lineups for it in results}
    found = []
    for key, name in names.items():
        before, *remark = _A_REMARK.split(key, maxsplit=1)
        odd = is_a_note(key) or (remark and before.strip() in names)
        told = log.reading.names
        found.append(FileName(name, told.get(key, name), bool(odd) and key not in told))
    return sorted(found, key=lambda it: (not it.doubtful, name_key(it.name)))
