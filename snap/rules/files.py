"""The Markdown in `text/`: a folder for each language, with English for whatever is missing."""

from collections.abc import Callable
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from django.utils.translation import get_language

FOLDER = Path(__file__).parent / "text"
ENGLISH = "en"

Arguments = ParamSpec("Arguments")
Kept = TypeVar("Kept")


def language() -> str:
    """The folder for the language that is being read."""
    code = (get_language() or ENGLISH).partition("-")[0]
    return code if (FOLDER / code).is_dir() else ENGLISH


def lines(name: str) -> list[str]:
    return lines_in(language(), name) or lines_in(ENGLISH, name)


def lines_in(folder: str, name: str) -> list[str]:
    path = FOLDER / folder / f"{name}.md"
    # Some Windows editors start a file with a byte-order mark.
    return path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else []


def cache_per_language(function: Callable[Arguments, Kept]) -> Callable[Arguments, Kept]:
    @lru_cache(maxsize=128)
    def kept(code: str | None, *args: Any, **kwargs: Any) -> Kept:
        return function(*args, **kwargs)

    @wraps(function)
    def in_this_language(*args: Any, **kwargs: Any) -> Kept:
        return kept(get_language(), *args, **kwargs)

    return in_this_language
