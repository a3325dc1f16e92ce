"""The addresses at which this server answers, and the one to give to other people."""

import ipaddress
import json
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port, validate_host
from django.utils import translation
from django.utils.translation import gettext as _

from snap.web.errors import wrong_address
from snap.web.network import lan_addresses, reach
from squarescores import DEFAULT_PORT
from squarescores.server.headers import Handler

EVERYWHERE = ("", "0.0.0.0", "::")


def public_url(path: str) -> str:
    """The whole address of a path, as another device would open it."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    host, port = last_served()
    if host in EVERYWHERE:
        host = next(iter(lan_addresses()), "localhost")
    return http_url(host, port, path)


def http_url(host: str, port: int, path: str = "/") -> str:
    return f"http://[{host}]:{port}{path}" if ":" in host else f"http://{host}:{port}{path}"


def remember(host: str, port: int) -> None:
    """Note where the server listens, so that the other commands print links that work."""
    with suppress(OSError):  # A full disk must not stop the server from starting.
        _address_file().write_text(json.dumps([host, port]))


def last_served() -> tuple[str, int]:
    try:
        host, port = json.loads(_address_file().read_text())
    except (OSError, ValueError):
        return "", DEFAULT_PORT
    return host, port


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def known_hosts_only(get_response: Handler) -> Handler:
    """Refuse a name that is not ours, as a web page could point its own at a home network."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with translation.override(translation.get_language_from_request(request)):
            refusal = _refusal(request)
        return refusal or get_response(request)

    return middleware


def _refusal(request: HttpRequest) -> HttpResponseBase | None:
    if reason := _why_not_this_name(request):
        advice = _("You can also open it by the computer’s IP address.")
        return wrong_address(request, _("SquareScores goes by another name"), f"{reason} {advice}")
    if (
        settings.SECURE_SSL_REDIRECT
        and not request.is_secure()
        and request.META.get("HTTP_X_FORWARDED_PROTO") == "https"
    ):
        # Redirecting to https would go round in circles.
        reason = _("Add its address, %(address)s, to SQUARESCORES_PROXIES.")
        proxy = {"address": request.META["REMOTE_ADDR"]}
        return wrong_address(request, _("SquareScores does not know its proxy"), reason % proxy)
    return None


def _why_not_this_name(request: HttpRequest) -> str | None:
    try:
        name, _port = split_domain_port(request.get_host())
    except DisallowedHost:
        return _("A server’s name can have only letters, digits, hyphens and dots.")
    if _is_allowed(name):
        return None
    return _("To use the name %(name)s, add it to SQUARESCORES_HOSTS.") % {"name": name}


def _is_allowed(name: str) -> bool:
    """Any IP address, any name that only a home network can give, and the names in the settings."""
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        listed = [*settings.HOST_NAMES, urlsplit(settings.PUBLIC_URL).hostname or ""]
        return validate_host(name, listed) or reach(name) != "anywhere"
    return True


def _address_file() -> Path:
    return Path(settings.DATA_DIR) / "address.json"
