"""A table as the bytes of a file."""

from collections.abc import Iterator
from itertools import islice

from snap.exchange.formats import csv_writer, json_writer
from snap.exchange.snapshot import snapshot
from snap.models import Table


def export(table: Table, *, format: str) -> Iterator[bytes]:
    """The database is read at once, so a slow download holds nothing open."""
    lines = {"json": json_writer, "csv": csv_writer}[format].write(snapshot(table))
    return iter(lambda: "".join(islice(lines, 500)).encode(), b"")
