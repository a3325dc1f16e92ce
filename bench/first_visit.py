"""A first visit to the play, start and rules pages over a slow link, in Chromium, on plain http."""

import asyncio
from statistics import median

from django.conf import settings
from playwright.sync_api import sync_playwright

from bench.phones import Phone, serving
from bench.report import report
from tests.browser.conftest import PHONE, launch
from tests.browser.slow_link import Visit, first_visit

VISITS = 5


async def run() -> None:
    with serving() as server:
        phone = await Phone(server.port).connect()
        for _ in range(30):
            await phone.tap()
        for language, _ in settings.LANGUAGES:
            print(f"A first visit in {language}, at 400 ms a request and 50 KB a second")
            prefix = "" if language == settings.LANGUAGE_CODE else f"/{language}"
            urls = [server.url + path for path in (phone.link, "/", f"{prefix}/rules/snap/")]
            _report(*await asyncio.to_thread(_visits, language, *urls))


def _report(play: list[Visit], start: list[Visit], rules: list[Visit]) -> None:
    for name, visits in (("Play", play), ("Start", start), ("Rules", rules)):
        paint = median(visit.paint for visit in visits)
        report(f"{name} page: first paint", paint, "s", at_most=0.9)
    report("Play page: script ready", median(visit.ready for visit in play), "s", at_most=1.8)
    report("Play page: requests until load", len(play[0].until_load), "")
    report("Play page: requests straight afterwards", len(play[0].after_load), "")
    report("Play page: received until load", play[0].bytes_until_load / 1000, "KB", at_most=50)
    report("Play page: received in all", play[0].bytes_in_all / 1000, "KB", at_most=70)
    report("Start page: received in all", start[0].bytes_in_all / 1000, "KB", at_most=30)
    report("Rules page: received in all", rules[0].bytes_in_all / 1000, "KB", at_most=50)


def _visits(language: str, *urls: str) -> list[list[Visit]]:
    with sync_playwright() as playwright, launch(playwright) as browser:

        def visit(url: str) -> Visit:
            with browser.new_page(**PHONE, locale=language) as page:
                return first_visit(page, url, latency_ms=400, bytes_a_second=50_000)

        return [[visit(url) for _ in range(VISITS)] for url in urls]
