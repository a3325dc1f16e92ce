"""What the terminal shows: where to open the server, and the tables' links."""

import io
import re
import sys

import segno
from django.conf import settings
from django.core.management.color import supports_color
from django.urls import reverse

from snap.models import Table
from snap.web import damage
from snap.web.access import Link
from squarescores import computer
from squarescores.data import kept
from squarescores.server.addresses import EVERYWHERE, http_url, is_loopback, public_url

LATEST_TABLES = 5
NO_TABLES = (
    "This database is empty. If it should have your tables, stop before you play: set\n"
    "SQUARESCORES_DATA_DIR to their folder, or run `squarescores restore FILE` with a backup."
)


def announce(host: str, port: int, warning: str) -> None:
    here = http_url("localhost" if host in EVERYWHERE else host, port)
    print(f"SquareScores is running, with its data in {settings.DATA_DIR}\n")
    print(f"On this computer:  {here}")
    _announce_to_phones(host, port)
    # Anything that is not a terminal may be a log, and a link is a password.
    if sys.stdout.isatty() and (latest := Table.objects.order_by("-revision")[:LATEST_TABLES]):
        print("\nLatest tables (`squarescores tables` lists them all):")
        for table in latest:
            print(f"  {public_url(Link(table, can_score=True).url)}  {printable(table.title)}")
    print(f"\n{_backups()}", flush=True)
    if warning:
        print(f"\n{warning}", file=sys.stderr)
    elif damage.is_noted():
        print(
            f"\nWarning: the database is damaged. Stop and {kept.how_to_restore()}.",
            file=sys.stderr,
        )
    elif not Table.objects.exists():
        print(f"\n{NO_TABLES}")
    print("\nPress Ctrl-C to stop.", flush=True)


def _announce_to_phones(host: str, port: int) -> None:
    address = public_url(reverse("start"))
    if settings.PUBLIC_URL:
        print(f"On any phone:      {address}")
    elif is_loopback(host):
        print("Phones cannot reach that address. To let them, leave out --host.")
        return
    elif address == http_url("localhost", port):
        print("This computer is on no network. Phones can join once it is on their Wi-Fi.")
        return
    else:
        print(f"On the same Wi-Fi: {address}")
        if host in EVERYWHERE:
            by_name = http_url(computer.local_name(), port)
            print(f"Or by name:        {by_name} (the one to bookmark)")
    print(f"\n{_qr_code(address)}")


def _backups() -> str:
    if file := kept.latest():
        return f"Latest backup:     {file}"
    return "Latest backup:     none yet. One is taken on each day that something changes."


def _qr_code(text: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(text).terminal(drawing, border=2, compact=True)
    # It is drawn for a dark background, so a light terminal needs telling. Windows' classic
    # console would print the escape codes as text, and is dark already.
    style = "  \x1b[97;40m{}\x1b[0m" if supports_color() else "  {}"
    return "\n".join(style.format(line) for line in drawing.getvalue().splitlines())


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
