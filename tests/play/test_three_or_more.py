"""With three or more sides, words name people, and dashes stand only beside their columns."""

import re

import pytest

from tests.family import Family
from tests.pages import every_page
from tests.records.reading import carry
from tests.scorer import let_pass
from tests.walk.page import Page

NAMES = ["Alice", "Ben", "Cara", "Dev", "Eve"]


def dashed_tallies(response):
    page = Page("/", response.text)
    for unseen in page.all(".unseen"):
        unseen.drop_tree()
    for part in page.root.xpath("//*[@hidden] | //script"):
        part.drop_tree()
    return re.findall(r"\d+(?:–\d+){2,}", " ".join(page.root.itertext()))


@pytest.mark.parametrize("days", [0, 2], ids=["in play", "between sessions"])
@pytest.mark.slow
def test_no_page_shows_a_dashed_tally_of_five(db, client, days):
    family = Family(*NAMES)
    paths = every_page(family, NAMES)
    carry(family, Alice=3, Ben=2, Cara=1)
    let_pass(days=days)
    found = {path: dashed_tallies(client.get(path)) for path in paths}
    assert {path: tallies for path, tallies in found.items() if tallies} == {}


def test_four_have_it_only_in_the_match_table(db, client):
    family = Family(*NAMES[:4])
    family.won("Ben", "Dev")
    response = client.get(family.scorer)
    assert dashed_tallies(response) == ["0–1–0–1", "0–1–0–0"]
    assert Page("/", response.text).text("#tally") == "0–1–0–1"
