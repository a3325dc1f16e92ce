"""In a made-up language with no ASCII letters, any English on a page was never marked."""

import re
from calendar import day_name, month_name
from html.parser import HTMLParser

from django.test import Client

from snap.rules.files import FOLDER
from tests.family import Family
from tests.languages.catalogues import MADE_UP
from tests.pages import every_page

NAMES = ["Άννα", "Βίκτωρ", "Γιώργος"]
SPOKEN = {"aria-label", "alt", "placeholder", "title"}
NEVER_TRANSLATED = r"SquareScores|Slapjack|Snap|\S*://\S+|testserver\S*|JSON|CSV|UTC"
# Django translates dates itself, and the rules have files of their own.
DATES = "|".join(rf"\b{name[:3]}\w*" for name in [*month_name[1:], *day_name])
RULES = " ".join(" ".join(file.read_text().split()) for file in FOLDER.rglob("*.md"))


class Words(HTMLParser):
    """What a person sees or hears, but for parts that say they are in another language."""

    def __init__(self, html):
        super().__init__()
        self.found, self.skipping = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        foreign = attrs.get("lang", MADE_UP) != MADE_UP or attrs.get("translate") == "no"
        if foreign or tag in ("script", "code") or tag in self.skipping[:1]:
            self.skipping.append(tag)
        if not self.skipping:
            self.found += [attrs[name] for name in SPOKEN & attrs.keys()]

    def handle_endtag(self, tag):
        if self.skipping[-1:] == [tag]:
            self.skipping.pop()

    def handle_data(self, data):
        if not self.skipping:
            self.found.append(data.strip())


def english_in(html):
    texts = Words(html).found
    known = re.compile(f"{NEVER_TRANSLATED}|{DATES}")
    return {text for text in texts if re.search("[A-Za-z]{2}", known.sub("", text))}


def is_from_the_rules(path, text):
    return "/rules/" in path and " ".join(text.removesuffix(" · SquareScores").split()) in RULES


def test_no_page_has_unmarked_text(db, made_up_language):
    phone = Client(headers={"Accept-Language": MADE_UP})
    found = {
        text: path
        for path in every_page(Family(*NAMES), NAMES)
        for text in english_in(phone.get(path).text)
        if not is_from_the_rules(path, text)
    }
    assert found == {}


def test_unmarked_text_is_noticed():
    html = '<p>Ĥééĺĺóó Snap</p><p lang="en">Rules</p><img alt="A fox"><b>Undo</b>'
    assert english_in(html) == {"A fox", "Undo"}
