"""A JSON object, one item of its lists at a time, so that no file is ever in memory as objects."""

import io
from collections.abc import Collection, Iterator
from typing import Any

import ijson
from django.utils.translation import gettext as _

from snap.exchange.checks import quoted
from snap.exchange.limits import FileLimits
from snap.exchange.log import Unreadable

_MOST_IN_AN_ITEM = 50_000
_DEEPEST = 30

Events = Iterator[tuple[str, Any]]


def items(content: bytes, wanted: Collection[str], limits: FileLimits) -> Iterator[tuple[str, Any]]:
    """`(name, item)` for each item of the wanted lists, and `(name, value)` for wanted values."""
    events: Events = ijson.basic_parse(io.BytesIO(content), use_float=True, buf_size=2**18)
    counts = dict.fromkeys(wanted, 0)
    try:
        if next(events)[0] != "start_map":
            return
        for event, name in events:
            if event != "map_key":
                continue
            first = next(events)
            if name not in wanted:
                _skip(first[0], events)
            elif first[0] != "start_array":
                yield name, _build(first, events)
            else:
                while (first := next(events))[0] != "end_array":
                    counts[name] += 1
                    limits.check(games=counts[name])
                    yield name, _build(first, events)
    except (ijson.JSONError, ValueError, SystemError) as error:
        raise Unreadable(_cause(error)) from error


def _build(first: tuple[str, Any], events: Events) -> Any:
    event, value = first
    if event not in ("start_map", "start_array"):
        return value
    inside: Any = {} if event == "start_map" else []
    outside, name = [], ""
    for _count, (event, value) in zip(range(_MOST_IN_AN_ITEM), events, strict=False):
        if event == "map_key":
            name = value
            continue
        if event == "start_map" or event == "start_array":
            outside.append((inside, name))
            inside = {} if event == "start_map" else []
            if len(outside) > _DEEPEST:
                break
            continue
        if event == "end_map" or event == "end_array":
            if not outside:
                return inside
            value, (inside, name) = inside, outside.pop()
        if type(inside) is dict:
            inside[name] = value
        else:
            inside.append(value)
    raise Unreadable(_("The file has an entry that is far too large to be a game or a player."))


def _skip(event: str, events: Events) -> None:
    depth = int(event.startswith("start_"))
    while depth:
        event = next(events)[0]
        depth += event.startswith("start_") - event.startswith("end_")


def _cause(error: Exception) -> str:
    cause = error.args[0] if error.args else ""
    text = cause.decode(errors="replace") if isinstance(cause, bytes) else str(cause)
    cause, *context = [" ".join(line.split()) for line in text.splitlines()] or [""]
    if "EOF" in cause or "Incomplete" in cause:
        return _("The file is not valid JSON: it stops before its end. Export it again.")
    near = quoted(context[0] if context and context[0] else cause)
    return _("The file is not valid JSON, near %(text)s. Export it again.") % {"text": near}
