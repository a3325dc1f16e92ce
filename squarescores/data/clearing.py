"""Clearing away what nobody will come back for."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from snap.changes import writing
from snap.exchange.importing import uploads
from snap.tables.settings import writes as tables
from snap.tables.start import example
from squarescores.data import kept, scratch

EXAMPLE_LIFETIME = timedelta(days=7)


def clear() -> None:
    beside_backups = [file.parent for file in kept.remembered()]
    for folder in (Path(settings.DATA_DIR), kept.folder(), *beside_backups):
        scratch.clear_abandoned(folder)
    uploads.clear_abandoned()
    untouched = example.untouched(timezone.now() - EXAMPLE_LIFETIME)
    for pk in list(untouched.values_list("pk", flat=True)):
        # One at a time, so that taps get their turn. One of them may be at this very table.
        with writing():
            if table := untouched.select_for_update().filter(pk=pk).first():
                tables.delete(table)
