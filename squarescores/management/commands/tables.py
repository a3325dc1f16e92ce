from datetime import datetime
from typing import Any

from django.conf import settings

from snap.access import Link
from snap.models import Table
from squarescores.data import kept
from squarescores.management.base import DataCommand
from squarescores.server.addresses import public_url
from squarescores.server.banner import printable


class Command(DataCommand):
    def handle(self, **options: Any) -> None:
        if warning := kept.loss_warning():
            self.stderr.write(warning)
        tables = Table.objects.order_by("-revision")
        if not tables.exists():
            self.stdout.write(f"There are no tables yet. The data folder is {settings.DATA_DIR}")
        for table in tables.iterator():
            # A revision is the time of the last change, in milliseconds.
            changed = datetime.fromtimestamp(table.revision / 1000, table.tzinfo)
            self.stdout.write(
                f"{printable(table.title)} (changed {changed.day} {changed:%B %Y})\n"
                f"  Scorer link: {public_url(Link(table, can_score=True).url)}\n"
                f"  Watch link:  {public_url(Link(table, can_score=False).url)}\n\n"
            )
