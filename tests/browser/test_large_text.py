"""Every page on the smallest phone: with text at 200%, and in a language of long words."""

import pytest

from tests.family import Family
from tests.languages.catalogues import MADE_UP
from tests.pages import every_page

NAMES = ["Grandma", "Grandpa", "Mohammed", "Alice", "Ben", "Christopher", "Zoë"]
SMALLEST = {"viewport": {"width": 320, "height": 568}}

FAULTS = """names => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    const faults = new Set();
    const wide = document.documentElement.scrollWidth;
    if (wide > 320) faults.add(`${wide} px wide`);
    const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        const holder = text.parentElement;
        if (!holder.checkVisibility() || holder.closest("option")) continue;
        let box = holder;
        while (box && getComputedStyle(box).overflowX === "visible") box = box.parentElement;
        if (box?.clientWidth <= 1) continue;  // For screen readers only.
        for (const name of names.filter(name => text.data.includes(name))) {
            const range = new Range();
            range.setStart(text, text.data.indexOf(name));
            range.setEnd(text, text.data.indexOf(name) + name.length);
            const lines = new Set([...range.getClientRects()].map(line => Math.round(line.top)));
            if (lines.size > 1) faults.add(`${name} is broken`);
            const cuts = box && !/auto|scroll/.test(getComputedStyle(box).overflowX);
            const beyond = range.getBoundingClientRect().right - box?.getBoundingClientRect().right;
            if (cuts && beyond > 1) faults.add(`${name} is cut short`);
        }
    }
    for (const button of document.querySelectorAll(".button, .tabs a")) {
        if (button.scrollWidth > button.clientWidth + 1) faults.add(`${button.innerText} spills`);
    }
    return [...faults];
}"""


def faults_on(page, paths):
    short = [name for name in NAMES if len(name) <= 8]
    found = {}
    for path in paths:
        page.goto(path)
        found[path] = page.evaluate(FAULTS, short)
    return {path: faults for path, faults in found.items() if faults}


@pytest.mark.parametrize("players", [3, 7])
def test_every_page_reads_with_text_at_twice_its_size(new_phone, players):
    page = new_phone(**SMALLEST)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Page.enable")
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    assert faults_on(page, every_page(Family(*NAMES[:2]), NAMES[:players])) == {}
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"


def test_every_page_holds_a_language_of_long_words(new_phone, live_server, made_up_language):
    page = new_phone(base_url=live_server.url, locale=MADE_UP, **SMALLEST)
    assert faults_on(page, every_page(Family(*NAMES[:2]), NAMES[:4])) == {}
    assert page.locator("html").get_attribute("lang") == MADE_UP
