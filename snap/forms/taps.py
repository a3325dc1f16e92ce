"""What the play page sends. Taps wait on phones across upgrades, so these fields only grow.

The script gives each tap, Undo and Rematch a `key`. Without script, the form's `nonce` and the
button pressed make one.
"""

import re
from collections.abc import Mapping
from datetime import timedelta

from snap.changes import Refused
from snap.reads.score_sheet import PlayerResult
from snap.writes.scoring import Tap

KEY = r"[!-+\--~]{1,64}"  # Printable ASCII, less the comma that separates keys.
NUMBER = r"[0-9]{1,18}"
OLDEST_TAP = timedelta(days=3650)


def read_tap(sent: Mapping[str, object]) -> Tap:
    winner = number(sent, "winner")
    players = dict.fromkeys(int(player) for player in several(sent, "players", NUMBER))
    if winner not in players:
        raise Refused("The winner was not among that game’s players.")
    return Tap(
        key=own_key(sent, str(winner)),
        session=number(sent, "session"),
        parts=[PlayerResult(player, player == winner) for player in players],
        device=one(sent, "device", KEY),
        seen=number(sent, "seen"),
        age=age(sent),
        ahead=ahead(sent),
        may_bounce="key" not in sent,
    )


def age(sent: Mapping[str, object]) -> timedelta:
    """How long ago the button was pressed. A clock that was put back sends less than nothing."""
    milliseconds = int(one(sent, "age", f"-?{NUMBER}")) if "age" in sent else 0
    return timedelta(seconds=min(max(milliseconds / 1000, 0), OLDEST_TAP.total_seconds()))


def ahead(sent: Mapping[str, object]) -> int:
    return int(one(sent, "ahead", "[0-9]{1,4}")) if "ahead" in sent else 0


def own_key(sent: Mapping[str, object], button: str) -> str:
    if "key" in sent:
        return one(sent, "key", KEY)
    return f"{one(sent, 'nonce', '[A-Za-z0-9_-]{1,32}')}.{button}"


def number(sent: Mapping[str, object], name: str) -> int:
    return int(one(sent, name, NUMBER))


def several(sent: Mapping[str, object], name: str, pattern: str) -> list[str]:
    return one(sent, name, f"{pattern}(,{pattern}){{0,999}}").split(",")


def one(sent: Mapping[str, object], name: str, pattern: str) -> str:
    value = sent.get(name)
    if not isinstance(value, str) or not re.fullmatch(pattern, value):
        raise Refused(f"The page sent no usable “{name}”. Reload it and try again.")
    return value
