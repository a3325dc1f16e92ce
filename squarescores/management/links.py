from django.core.management import CommandError

from snap.web import access
from snap.web.access import Link


def find_link(text: str) -> Link:
    """The link that was given on the command line."""
    if link := access.find(text):
        return link
    raise CommandError("That link does not open a table. `squarescores tables` lists the links.")
