"""Checks that every page must pass."""

from axe_playwright_python.base import AxeResults
from axe_playwright_python.sync_playwright import Axe

from tests.browser.playing import come_to_rest
from tests.browser.slow_link import first_visit

COLOUR_RULES = ["color-contrast", "link-in-text-block"]
VIOLATIONS = """async (rules) => {
    const { violations } = await axe.run({ resultTypes: ["violations"], ...rules });
    return { violations };
}"""

HAS_TRIANGLE = """() => [...document.querySelectorAll("summary")]
    .some((summary) => getComputedStyle(summary).listStyleType !== "none")"""


def assert_accessible(page):
    """No axe violation in either theme, and no sideways scroll or bare disclosure triangle."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    # The themes differ only in colour, so the second needs only those rules.
    for scheme, rules in (("light", {}), ("dark", {"runOnly": COLOUR_RULES})):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        come_to_rest(page)
        found = AxeResults(page.evaluate(VIOLATIONS, rules))
        assert found.violations_count == 0, f"{page.url} ({scheme})\n{found.generate_report()}"
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
    assert not page.evaluate(HAS_TRIANGLE), f"{page.url} shows the browser's own triangle"


def first_visit_bytes(page, path):
    """Everything that a browser with an empty cache receives for a page, headers included."""
    return first_visit(page, path).bytes_in_all
