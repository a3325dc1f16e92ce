from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snap.records import chart
from snap.records import standings as records
from tests.records.reading import carry


def draw(family):
    counted = records.count(family.table)
    return chart.draw(counted.totals, counted.players)


@given(st.lists(st.integers(chart.TOP, chart.BOTTOM), min_size=1, max_size=chart.MOST_LINES))
def test_labels_never_touch_or_leave_the_chart(ends):
    placed = chart.spread(sorted(ends))
    assert all(low - high >= chart.LABEL_HEIGHT for high, low in pairwise(placed))
    assert chart.TOP <= placed[0] <= placed[-1] <= chart.BOTTOM


def test_a_long_rivalry_is_thinned_evenly_and_ends_on_the_last_game(family):
    family.won(*["Alice", "Alice", "Ben"] * 67)
    totals = records.count(family.table).totals
    assert [total.games for total in totals] == [*range(0, 201, 4), 201]
    assert all(sum(total.wins.values()) == total.games for total in totals)
    assert draw(family).rows[-1].wins == [134, 67]


@pytest.mark.parametrize("winners", [[()], ["Ben"], ["Alice"] * 13])
@pytest.mark.parametrize("carried", [{}, {"Alice": 212, "Ben": 187}, {"Ben": 100_000}])
def test_lines_stay_inside_the_grid_and_differ_by_dash(family, winners, carried):
    family.won(*winners)
    if carried:
        carry(family, **carried)
    drawn = draw(family)
    assert len({line.dash for line in drawn.lines}) == 2
    for line in drawn.lines:
        for point in line.points.split():
            x, y = map(int, point.split(","))
            assert drawn.left <= x <= drawn.right
            assert chart.TOP <= y <= chart.BOTTOM


def test_lines_start_from_the_carried_score(family):
    carry(family, Alice=212, Ben=187)
    assert draw(family) is None
    family.won("Ben")
    assert [row.wins for row in draw(family).rows] == [[212, 187], [212, 188]]
