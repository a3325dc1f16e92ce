"""What is read from the rules' files is kept for each language."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.utils.translation import get_language

Arguments = ParamSpec("Arguments")
Kept = TypeVar("Kept")


def cache_per_language(function: Callable[Arguments, Kept]) -> Callable[Arguments, Kept]:
    @lru_cache(maxsize=128)
    def kept(language: str | None, *args: Any, **kwargs: Any) -> Kept:
        return function(*args, **kwargs)

    @wraps(function)
    def in_this_language(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Kept:
        return kept(get_language(), *args, **kwargs)

    return in_this_language
