"""A file between its preview and its import."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from snap.changes import Refused, writing
from snap.exchange.export import export
from snap.exchange.importing import store
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.preview import Preview
from snap.exchange.limits import PAGE_LIMITS
from snap.models import Game, Table, Upload
from snap.text.names import tidy

LIFETIME = timedelta(hours=1)


class Gone(Refused):
    def __init__(self) -> None:
        super().__init__(
            _(
                "That file has been imported already, or its preview is over an hour old."
                " To import it, choose it again."
            )
        )


def import_once(upload: Upload, offer: Offer) -> tuple[Table, Preview]:
    """The upload goes with its import, so a form sent twice imports once."""
    with writing():
        if not Upload.objects.filter(pk=upload.pk).delete()[0]:
            raise Gone
        return store.accept(offer)


def of_another_table(other: Table, *, into: Table) -> Upload:
    """Its export, as if a person had saved that and chosen it."""
    PAGE_LIMITS.check(games=Game.objects.standing().filter(session__table=other).count())
    return Upload(table=into, filename=other.title, content=b"".join(export(other, format="json")))


def keep(upload: Upload) -> Upload:
    if not upload.pk:
        upload.filename = tidy(upload.filename)[-255:]
        with writing():
            clear_abandoned()
            upload.save()
    return upload


def find(key: str, table: Table | None) -> Upload:
    fresh = Upload.objects.filter(table=table, created_at__gt=timezone.now() - LIFETIME)
    if upload := fresh.filter(key=tidy(key)).first():
        return upload
    raise Gone


def clear_abandoned() -> None:
    old = Upload.objects.filter(created_at__lte=timezone.now() - LIFETIME)
    if old.exists():
        with writing():
            old.delete()
