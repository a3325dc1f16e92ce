from datetime import UTC, datetime, timedelta
from operator import itemgetter
from typing import Any

from django.conf import settings
from django.db.models import Max, Q
from django.utils import timezone

from snap.models import Table
from snap.web.access import Link
from squarescores.data import kept
from squarescores.management.base import DataCommand
from squarescores.server.addresses import public_url
from squarescores.server.banner import printable

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


class Command(DataCommand):
    def handle(self, **options: Any) -> None:
        if warning := kept.loss_warning():
            self.stderr.write(warning)
        now = timezone.now()
        began = Max("sessions__started_at", filter=Q(sessions__started_at__lte=now))
        tables = Table.objects.annotate(began=began).order_by("-revision")
        dated = [(_last_change(table, table.began, now), table) for table in tables]
        if not dated:
            self.stdout.write(f"There are no tables yet. The data folder is {settings.DATA_DIR}")
        for changed, table in sorted(dated, key=itemgetter(0), reverse=True):
            day = changed.astimezone(table.tzinfo)
            when = f" (changed {day.day} {day:%B %Y})" if changed.year > NEVER.year else ""
            self.stdout.write(
                f"{printable(table.title)}{when}\n"
                f"  Scorer link: {public_url(Link(table, can_score=True).url)}\n"
                f"  Watch link:  {public_url(Link(table, can_score=False).url)}\n\n"
            )


def _last_change(table: Table, began: datetime | None, now: datetime) -> datetime:
    """The later of its last change and its last session, leaving out a date in the future."""
    # Tables last changed by 1.0.0 have only their revision, which was the time in milliseconds.
    changed = NEVER + timedelta(milliseconds=table.clock or table.revision)
    return max(changed if changed <= now else NEVER, began or NEVER)
