"""Whole files through the command. Untold, each gives its true result or asks."""

import json
import re
import shlex

import pytest
from django.core.management import CommandError

from tests.exchange.bringing import SAMPLES

pytestmark = pytest.mark.django_db

# `sure` imports untold, `may_refuse` may be refused even when told, and `only_told` has no truth
# without its options.
EXPECTED = {
    str(folder.relative_to(SAMPLES) / name): expected
    for folder in (SAMPLES, SAMPLES / "awkward")
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items()
}


def outcome(run, name, *options):
    """The lines of the result, or the text of the question."""
    try:
        return set(run("import", SAMPLES / name, "--dry-run", *options)[0])
    except CommandError as question:
        return str(question)


def truth(name):
    won_of = EXPECTED[name]["won_of"].items()
    lines = {f"{player}: {won} won of {played}" for player, (won, played) in won_of}
    return lines | {f"{EXPECTED[name]['games']} games"}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_never_misread(run, name):
    expected = EXPECTED[name]
    if not expected.get("only_told"):
        untold = outcome(run, name)
        assert untold == truth(name) or (not expected.get("sure") and "--" in untold)
    if "options" in expected:
        told = outcome(run, name, *expected["options"])
        assert told == truth(name) or (expected.get("may_refuse") and isinstance(told, str))


@pytest.mark.parametrize(
    "name",
    [
        *("doubles-by-colour.csv", "doubles-winners-losers.csv", "portuguese-headings.csv"),
        *("awkward/accents-from-windows.csv", "awkward/goal-headings-become-players.csv"),
        *("awkward/a-row-for-each-team.xlsx", "awkward/each-name-twice.csv"),
        "awkward/loser-column-with-an-odd-heading.xlsx",
    ],
)
def test_the_options_that_the_command_prints_confirm_its_proposal(run, name):
    options = re.search("With (.*), it reads:", outcome(run, name))[1]
    assert outcome(run, name, *shlex.split(options)) == truth(name)


def test_a_sheet_for_each_evening_is_read_whole(run):
    name = "awkward/a-sheet-for-each-evening.xlsx"
    assert '--sheet "Evening 2"' in outcome(run, name)
    assert outcome(run, name, "--sheet", "*", *EXPECTED[name]["options"]) == truth(name)
