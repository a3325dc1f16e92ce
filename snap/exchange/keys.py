"""The keys by which a table knows a game again. It keeps them for good, so none may change."""

import hashlib
import re
from collections import Counter


class Keys:
    """Keys for rows without an id: a hash of what each says, and of how often that was said."""

    def __init__(self) -> None:
        self._said: Counter[str] = Counter()

    def next(self, *facts: object) -> str:
        said = digest(*facts)
        self._said[said] += 1
        return f"{said}-{self._said[said]}"


def digest(*facts: object) -> str:
    text = "\x1f".join(map(str, facts))
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=10).hexdigest()


def own_key(text: str) -> str:
    """A key from one of our exports, unless it has been edited into something else."""
    return text if re.fullmatch(r"[!-+\--~]{1,64}", text) else digest(text)
