"""A table as the bytes of a file."""

from collections.abc import Iterator
from itertools import islice

from snap.exchange.formats import own_csv, own_json
from snap.exchange.snapshot import snapshot
from snap.models import Table


def export(table: Table, *, format: str) -> Iterator[bytes]:
    """The database is read at once, so a slow download holds nothing open."""
    lines = {"json": own_json, "csv": own_csv}[format].write(snapshot(table))
    return iter(lambda: "".join(islice(lines, 500)).encode(), b"")
