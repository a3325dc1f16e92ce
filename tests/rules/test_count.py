"""tests/browser/test_count.py runs the same cases through the script."""

import json
from itertools import product
from pathlib import Path

import pytest

from snap.play.count.forms import CountAloneForm
from snap.rules.count import Count, read_count

CASES = json.loads(Path(__file__).with_name("count_cases.json").read_text(encoding="utf-8"))


def reading(typed):
    try:
        return read_count(typed)
    except ValueError as error:
        return str(error)


@pytest.mark.parametrize(("typed", "read"), CASES["typed"])
def test_a_count_is_a_number_or_a_sum_and_anything_else_is_refused_with_its_reason(typed, read):
    assert reading(typed) == read


@pytest.mark.parametrize("typed", ["9" * 5000, "0+" * 5000], ids=["digits", "terms"])
def test_an_endless_count_is_refused(typed):
    assert "more than 999" in reading(typed)


def fields_of(case):
    """A case's `rest` is the player who was given the rest, before any number was changed."""
    typed = {f"cards{place}": cards for place, cards in enumerate(case["cards"], start=1)}
    place = case.get("rest")
    rest = f"{place}:{case['cards'][place - 1]}" if place else ""
    return typed | {"pool": case["pool"], "pack": case["pack"], "rest": rest}


@pytest.mark.parametrize("case", CASES["counts"], ids=range(len(CASES["counts"])))
def test_the_highest_count_wins_once_that_is_certain_and_the_pool_is_nobodys(case):
    verdict = CountAloneForm(fields_of(case)).verdict
    assert (verdict.headline, verdict.remark) == (case["verdict"], case["remark"])
    assert (verdict.offer and verdict.offer.the_rest) == case.get("offer")


def test_a_count_has_winners_exactly_when_no_way_of_filling_its_blanks_changes_them():
    for *typed, pool in product([None, *range(7)], repeat=4):
        ways = product(*(range(7) if cards is None else [cards] for cards in typed))
        counts = (Count(cards, pool, pack=6) for cards in ways)
        results = {tuple(count.winners) for count in counts if count.left >= 0}
        certain = results.pop() if len(results) == 1 else ()
        assert tuple(Count(typed, pool, pack=6).winners) == certain, (typed, pool)
