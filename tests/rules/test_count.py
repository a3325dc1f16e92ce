"""tests/browser/test_count.py runs the same cases through the script."""

import json
from pathlib import Path

import pytest

from snap.forms.count import CountForm, numbered_sides
from snap.rules.count import read_count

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


@pytest.mark.parametrize("case", CASES["counts"], ids=range(len(CASES["counts"])))
def test_the_highest_count_wins_and_the_pool_is_nobodys(case):
    typed = {f"cards{place}": cards for place, cards in enumerate(case["cards"], start=1)}
    typed |= {"pool": case["pool"], "pack": case["pack"]}
    form = CountForm(typed, sides=numbered_sides(len(case["cards"])), pack=52, has_pool=True)
    assert (form.verdict, form.remark) == (case["verdict"], case["remark"])
