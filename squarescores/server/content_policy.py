"""The Content Security Policy of the settings, plus the hash of whatever a page has inlined."""

from base64 import b64encode
from hashlib import sha256

from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase


class AllowInlinedFiles(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        """The texts come with the request, so a 304, whose headers replace a copy's, has them."""
        parts = super().get_policy_parts(request, response, report_only)
        digests = (sha256(text.encode()).digest() for text in getattr(request, "inlined", []))
        hashes = [f"'sha256-{b64encode(digest).decode()}'" for digest in digests]
        parts.update = {**(parts.update or {}), "default-src": hashes}
        return parts
