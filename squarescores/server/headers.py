"""Headers that would cost far more to read than to send."""

from collections.abc import Callable, Iterable

from django.http import HttpRequest, HttpResponseBase

LARGEST = 64 * 1024
# Python reads a cookie's backslashes, and Django a content type's semicolons, in quadratic time.
MOST_SEPARATORS = 1_000

Handler = Callable[[HttpRequest], HttpResponseBase]


def too_large(target: bytes, headers: Iterable[tuple[bytes, bytes]]) -> bool:
    head = b"\r\n".join([target, *map(b": ".join, headers)])
    return len(head) > LARGEST or head.count(b";") + head.count(b"\\") > MOST_SEPARATORS


def utf8_only(get_response: Handler) -> Handler:
    """Django decodes a form with whichever codec its sender names, and some are quadratic."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.encoding = "utf-8"
        return get_response(request)

    return middleware
