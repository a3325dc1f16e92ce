"""The keys by which a table knows a game again. It keeps them for good, so none may change."""

import hashlib
import re
from collections import Counter


class Keys:
    """Keys for rows without an id: a hash of what each says, and of how often it came before."""

    def __init__(self) -> None:
        self._times_seen: Counter[str] = Counter()

    def next(self, *facts: object) -> str:
        hashed = digest(*facts)
        self._times_seen[hashed] += 1
        return f"{hashed}-{self._times_seen[hashed]}"


def digest(*facts: object) -> str:
    text = "\x1f".join(map(str, facts))
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


def own_key(text: str) -> str:
    """A key from one of our exports, unless it has been edited into something else."""
    return text if re.fullmatch(r"[!-+\--~]{1,64}", text) else digest(text)
