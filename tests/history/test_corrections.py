"""The correction page does what it looks like, or says in view why not."""

import re

import pytest

from snap.models import Game
from snap.play.sessions.sessions import enrol


class Correction:
    """The page, opened now. `save` sends its form as a browser would, with these changes."""

    def __init__(self, scorer, game, query=""):
        self.scorer, self.family = scorer, scorer.family
        self.url = f"{self.family.scorer}games/{game.pk}/{query}"
        self.page = scorer.client.get(self.url)
        form = self.page.context["form"]
        shown = {field.name: field.value() for field in (*form, *form.count_form)}
        self.fields = {name: "" if value is None else value for name, value in shown.items()}

    def save(self, *, cards=(), **changes):
        """Returns the message at the top of the page, if it comes back."""
        for name in {"winners", "players"} & set(changes):
            changes[name] = [who and self.family[who].pk for who in changes[name]]
        changes |= {f"cards{self.family[who].pk}": held for who, held in dict(cards).items()}
        self.page = self.scorer.client.post(self.url, self.fields | changes)
        if self.page.status_code == 302:
            return None
        return re.search(r'id="problems"[^>]* autofocus>\s*<p>([^<]+)', self.page.text)[1]


def stored(game, *fields):
    return list(game.results.order_by("player__name").values_list(*fields or ("won", "cards")))


@pytest.fixture
def counted(family):
    """Alice 20, Ben 32."""
    [game] = family.won("Ben")
    game.results.filter(won=False).update(cards=20)
    game.results.filter(won=True).update(cards=32)
    Game.objects.update(pack=52, pool=0)
    return game


def test_tapping_another_winner_moves_the_win_however_often_it_is_saved(family, mum):
    games = family.won("Alice", "Ben", "Alice", "Ben", "Alice")
    page = Correction(mum, games[1])
    assert "Correct game 2" in page.page.text
    assert set(re.findall(r'type="(\w+)" name="winners"', page.page.text)) == {"radio"}
    assert [page.save(winners=["Alice"]) for _ in range(2)] == [None, None]
    assert family.tally == "4–1"


def test_a_shared_win_is_a_further_step_and_opens_as_one(family, mum):
    [game] = family.won("Ben")
    Correction(mum, game, "?shared").save(winners=["Alice", "Ben"])
    assert family.tally == "1–1"
    assert Correction(mum, game).page.text.count('type="checkbox" name="winners"') == 2


def test_a_win_can_become_a_draw_and_a_draw_a_win(family, mum):
    [game] = family.won("Ben")
    Correction(mum, game).save(winners=[0])
    assert (family.tally, family.sheet.played) == ("0–0", 1)
    Correction(mum, game).save(cards={"Alice": 30, "Ben": 22})
    assert family.tally == "1–0"


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({}, [(False, 20), (True, 32)]),
        ({"winners": ["Alice"]}, [(True, None), (False, None)]),
        ({"cards": {"Ben": 10}}, [(True, 20), (False, 10)]),
        ({"winners": ["Alice"], "cards": {"Ben": 10}}, [(True, 20), (False, 10)]),
        ({"cards": {"Alice": 26, "Ben": 26}, "share": "yes"}, [(True, 26), (True, 26)]),
        ({"cards": {"Alice": "", "Ben": ""}}, [(False, None), (True, None)]),
        ({"winners": ["Alice"], "cards": {"Alice": "", "Ben": ""}}, [(True, None), (False, None)]),
    ],
)
def test_a_change_to_a_counted_game_is_applied_even_if_pressed_twice(mum, counted, changes, result):
    page = Correction(mum, counted)
    assert [page.save(**changes) for _ in range(2)] == [None, None]
    assert stored(counted) == result
    counted.refresh_from_db()
    assert (counted.pack, bool(counted.corrected_at)) == (result[0][1] and 52, bool(changes))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"winners": ["Alice"], "cards": {"Ben": 31}}, "has a different winner"),
        ({"winners": [0], "cards": {"Ben": 31}}, "has a different winner"),
        ({"cards": {"Alice": 26, "Ben": 26}}, "is level"),
        ({"cards": {"Alice": "x"}}, "needs another look"),
        ({"pack": 36}, "That makes 52 cards"),
        ({"players": ["Ben"]}, "A game needs two"),
        ({"players": ["Alice"]}, "Whoever won must have played"),
    ],
)
def test_or_else_the_page_says_why_not(mum, counted, changes, reason):
    assert reason in Correction(mum, counted).save(**changes)
    assert stored(counted) == [(False, 20), (True, 32)]


def test_a_pool_alone_is_not_dropped_in_silence(family, mum):
    [game] = family.won("Ben")
    assert "how many cards each player holds" in Correction(mum, game).save(pool=4)


def test_a_count_and_who_took_part_change_together(family, mum, counted):
    family.session.seats.create(player=enrol(family.table, name="Cara"), position=9)
    Correction(mum, counted).save(cards={"Ben": 15}, players=["Alice", "Ben", "Cara"])
    assert stored(counted) == [(True, 20), (False, 15), (False, None)]


def test_a_game_that_another_phone_took_back_is_not_corrected(family, mum, dad, counted):
    page = Correction(mum, counted)
    dad.undo()
    assert "has been taken back" in page.save(winners=["Alice"])
    assert "Put back" in page.page.text
    assert stored(counted) == [(False, 20), (True, 32)]


def test_a_correction_does_not_wipe_out_another_phones(mum, dad, counted):
    page = Correction(mum, counted)
    Correction(dad, counted).save(cards={"Alice": 19})
    assert "corrected meanwhile" in page.save(cards={"Ben": 31})
    assert 'value="19"' in page.page.text
    assert stored(counted) == [(False, 19), (True, 32)]


@pytest.mark.parametrize("seated_as_teams", [True, False], ids=["played here", "imported"])
def test_a_team_game_keeps_its_sides(family, mum, seated_as_teams):
    session = family.sit("Alice", "Ben", "Cara", "Dan")
    [game] = family.won(("Alice", "Cara"))
    for name, side in {"Alice": 1, "Ben": 2, "Cara": 1, "Dan": 2}.items():
        game.results.filter(player=family[name]).update(side=side)
        session.seats.filter(player=family[name]).update(side=side if seated_as_teams else None)

    page = Correction(mum, game)
    assert page.page.text.count('type="radio" name="winners"') == 3
    assert "A game needs two" in page.save(players=["Alice", "Cara"])
    page.save(winners=["Ben"])
    assert stored(game, "won", "side") == [(False, 1), (True, 2)] * 2
    Correction(mum, game).save(cards={"Alice": 30, "Ben": 22})
    assert stored(game, "won", "cards", "side") == [(True, 30, 1), (False, 22, 2)] * 2
