"""Turns a refusal, or trouble with the database, into a page that says why."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from snap.changes import Busy, Refused
from snap.web import damage
from snap.web.errors import problem, unavailable
from snap.web.guards import DeadLink

logger = logging.getLogger(__name__)


class ExplainErrors(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DeadLink):
            reason = _(
                "This link has been reset or mistyped, or its table deleted. Ask for a new one."
            )
            heading, watching = _("This link doesn’t open a table"), request.path.startswith("/w/")
            return problem(404, heading, reason, final=True, offers_code=watching)
        if isinstance(error, Refused):
            return problem(409, _("That can’t be done"), str(error), final=True)
        if damage.caused(error):
            damage.note()
            logger.error("The database is damaged (%s). Run `squarescores restore FILE`.", error)
            return unavailable(error)
        if isinstance(error, Busy | OperationalError | InterfaceError):
            logger.error("The database is not available: %r", error)
            return unavailable(error)
        return None
