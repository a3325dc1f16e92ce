"""What a page first showed, carried in a hidden field so that a change can be told from it."""

from typing import Any

from django.core import signing
from django.utils.translation import gettext as _

from snap.changes import Refused


def seal(shown: object) -> str:
    """Anything that JSON can hold, as signed text."""
    return signing.dumps(shown, compress=True)


def unseal(text: str) -> Any:
    """What was sealed, with lists for its tuples. Raises `Refused` if this server did not."""
    try:
        return signing.loads(text)
    except signing.BadSignature as error:
        raise Refused(_("This page is out of date. Reload it and try again.")) from error
