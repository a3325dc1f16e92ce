"""No file costs more than its size. Work is counted in calls, and long texts are cut."""

import cProfile
import json
import unicodedata
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snap.changes import Refused
from snap.exchange.checks import cleaned
from snap.exchange.importing.offer import Offer
from snap.exchange.limits import PAGE_LIMITS
from snap.exchange.spreadsheet import heading_words, names, words
from snap.text.names import LONGEST_NORMALISED
from tests.exchange.bringing import games, read, workbook
from tests.exchange.test_fuzzing import CELLS, HEADINGS

pytestmark = pytest.mark.slow

CACHES = names.key, names.split, names.bare, heading_words.role, words.meaning, words.number


def calls(content, limits=PAGE_LIMITS):
    for cached in CACHES:
        cached.cache_clear()
    with cProfile.Profile() as profile, suppress(Refused):
        Offer(read(content, limits=limits, asking=True, sheet="*"), None)
    return sum(function.callcount for function in profile.getstats())


def lines(*rows):
    return "\n".join(map(",".join, rows)).encode()


def kids(n):
    return [f"Kid {k}x" for k in range(n)]


def plays(n):
    games = [{"gameRefId": 1, "playerScores": [{"playerRefId": k}]} for k in range(n)]
    players = [{"id": k, "name": "Sam"} for k in range(n)]
    return json.dumps({"plays": games, "players": players, "games": [{"id": 1}]}).encode()


SHAPES = {
    "many players": lambda n: lines(["Winner", "Loser"], *([it, "Ben"] for it in kids(n))),
    "many games' names": lambda n: lines(["Game", "Winner"], *([it, "Ben"] for it in kids(n))),
    "many columns of marks": lambda n: lines(kids(n), *[["yes"] * n] * 4),
    "many columns of names": lambda n: lines(["Winner", *kids(n)], *[["Mia", *kids(n)]] * 4),
    "many columns with no headings": lambda n: lines(*[kids(n)] * 4),
    "many gaps": lambda n: lines([f"{it}," for it in kids(n)], *[["1,"] * n] * 4),
    "games along the top": lambda n: lines(
        ["", *map(str, range(1, n))], *([it] + ["1"] * n for it in kids(2))
    ),
    "one game of many rows": lambda n: lines(
        ["ID", "Player", "Score"], *(["1", it, "1"] for it in kids(n)), ["2", "Al", "1"]
    ),
    "many sheets": lambda n: workbook(**{it: [["Winner"], [it]] for it in kids(n // 4)}),
    "many namesakes": plays,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_twice_the_file_is_about_twice_the_work(shape):
    assert calls(SHAPES[shape](400)) < 2.3 * calls(SHAPES[shape](200))


@pytest.mark.parametrize(
    ("headings", "cell"),
    [
        (["Winner", *kids(59)], "Kid {}x"),
        (["Player"] * 59 + ["Winner"], "Kid {}x"),
        (kids(60), "{}"),
    ],
    ids=["text that is passed over", "names", "numbers"],
)
def test_past_a_sample_or_the_limit_a_cell_is_hardly_looked_at(headings, cell):
    def work(rows):
        made = ([cell.format(row * 60 + n) for n in range(60)] for row in range(rows))
        return calls(lines(headings, *made), replace(PAGE_LIMITS, results=5000))

    calls_a_cell = (work(230) - work(200)) / (30 * 60)
    assert calls_a_cell < 40


@settings(max_examples=30)
@given(
    st.lists(HEADINGS, min_size=1, max_size=4),
    st.lists(CELLS, min_size=1, max_size=4),
    st.booleans(),
)
def test_so_is_any_file_made_longer_or_wider(headings, cells, wider):
    def made(n):
        rows = [[cell.replace("Mia", name) for cell in cells] for name in kids(n)]
        return lines(headings * n, *[cells * n] * 3) if wider else lines(headings, *rows)

    # The constant allows for what is only done once a file is large enough.
    assert calls(made(100)) < 2.5 * calls(made(50)) + 10_000


def test_a_cell_is_cut_before_it_is_read():
    assert cleaned("x" * 100_000) == "x" * 5000


@pytest.mark.parametrize("part", ["x", " x", "1", "1 ", "1+", "(", "<a", "*", ".", "_", ", "])
def test_a_long_cell_costs_its_own_row_and_no_other(part):
    long = f'"M{part * (6000 // len(part))}x"'
    rows = [["Date", "Winner", "Loser", long], *[["2026-03-14", "Mia", "Ben", ""]] * 9]
    log = read(lines(*rows, [long, long, long, long]), leave_out=True)
    assert games(log) == ", ".join(["Mia* Ben"] * 9)
    assert [it.where for it in log.left_out] == ["Row 11"]


@pytest.mark.parametrize("score", ["1" * 50_000, "1+" * 50_000], ids=["number", "sum"])
def test_a_long_score_from_bg_stats_is_no_card_count(score):
    data = json.loads(plays(1))
    data["plays"][0]["playerScores"][0] |= {"score": score, "winner": True}
    data["plays"][0]["playDate"] = "2026-03-14 18:00:00"
    [game] = read(json.dumps(data).encode()).games
    assert [result.cards for result in game.results] == [None]


def test_no_long_run_of_accents_is_normalised(monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    accents = "a" + "\u0301\u0323" * 2000
    for headings in (["Date", "Winner", "Players", "Game"], ["Mia", "Ben", accents, "Score"]):
        calls(lines(headings, [accents] * 4, ["", "Mia", accents, accents]))
    assert 0 < max(lengths) <= LONGEST_NORMALISED


def test_a_comment_of_nothing_but_spaces_is_refused():
    with pytest.raises(Refused, match="far too long"):
        read(b"//" + b" " * 5_000_000 + b"x")
