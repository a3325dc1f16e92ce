"""Checks that every page must pass."""

from axe_playwright_python.sync_playwright import Axe

from tests.browser.slow_link import first_visit


def assert_accessible(page):
    """No axe violation in either theme, and no sideways scroll."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        results = Axe().run(page)
        assert results.violations_count == 0, f"{page.url} ({scheme})\n{results.generate_report()}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"


def first_visit_bytes(page, path):
    """Everything that a browser with an empty cache receives for a page, headers included."""
    return first_visit(page, path).bytes_in_all
