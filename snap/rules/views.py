"""The rules and questions, for everyone and under a table's link, and the map of public pages."""

import json
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse, translate_url
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from snap.rules import pages, worked_game
from snap.rules.house import SLAPJACK, SNAP, HouseRules
from snap.rules.search import LONGEST_QUERY, search
from snap.sheets import latest_sessions
from snap.web.access import Link, public_origin
from snap.web.pages import page
from snap.web.policy import View

CACHE_SECONDS = 600


def public(view: View) -> View:
    return require_safe(cache_control(public=True, max_age=CACHE_SECONDS)(conditional_page(view)))


@public
def public_rules(request: HttpRequest, name: str) -> HttpResponse:
    context = _reading(request, name)
    start = reverse("start", query={"game": SLAPJACK} if name == "slapjack" else None)
    context |= {"frame": "base.html", "origin": public_origin(request), "start": start}
    if name == "faq":
        context["structured_data"] = _structured_data(context["page"])
    return render(request, "rules/page.html", context)


def table_rules(request: HttpRequest, link: Link, name: str = "") -> HttpResponse:
    """The named page, or else the rules of what the table is playing."""
    session = latest_sessions.current_session(link.table)
    playing = session.kind if session else SNAP
    agreed = session.house_rules if session and playing == SNAP else None
    context = _reading(request, name or ("slapjack" if playing == SLAPJACK else "snap"), agreed)
    context["other_game"] = "" if playing in (SNAP, SLAPJACK) else playing
    return page(request, link, "rules/page.html", frame="table.html", tab="rules", **context)


@public
def sitemap(request: HttpRequest) -> HttpResponse:
    names = ["start", "count-alone", *(f"public-{name}" for name in [*pages.PAGES, "show-me"])]
    # The start page has one address for every language.
    paths = dict.fromkeys(
        translate_url(reverse(name), code) for code, _ in settings.LANGUAGES for name in names
    )
    context = {"origin": public_origin(request), "paths": paths}
    return render(request, "rules/sitemap.xml", context, content_type="application/xml")


@public
def robots(request: HttpRequest) -> HttpResponse:
    # Tables are not disallowed: a crawler that may not fetch one never sees its noindex header.
    lines = f"User-agent: *\nAllow: /\n\nSitemap: {public_origin(request)}{reverse('sitemap')}\n"
    return HttpResponse(lines, content_type="text/plain")


def _reading(request: HttpRequest, name: str, agreed: HouseRules | None = None) -> dict[str, Any]:
    """A search gets the whole page too, so that no cache can mistake a fragment for it."""
    shown = pages.read(name, agreed)
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    return {
        "page": shown,
        "here": request.path,
        "agreed": agreed,
        "steps": worked_game.steps(),
        "query": query,
        "longest_query": LONGEST_QUERY,
        "answers": search(query, game=shown.game, agreed=agreed),
    }


def _structured_data(faq: pages.RulesPage) -> str:
    questions = [
        {
            "@type": "Question",
            "name": section.title,
            "acceptedAnswer": {"@type": "Answer", "text": section.text},
        }
        for section in faq.body.sections
    ]
    data = {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": questions}
    return json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
