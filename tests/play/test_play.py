"""What the play page shows and offers, read as a browser with no script would."""

import json
import re
from datetime import date
from html.parser import HTMLParser

import pytest
from django.utils import timezone, translation

from snap.models import Player, Seat
from snap.play.board.ending import Ending
from snap.rules.house import HouseRules
from snap.templatetags.play import include_cached
from snap.text.words import SAVING, SCORING, for_script
from tests.scorer import let_pass

EMPTY_ELEMENTS = {"input", "link", "meta", "img", "br"}


class Shown(HTMLParser):
    """The text of a page's main part that is not hidden, and the buttons that can be pressed."""

    def __init__(self, response):
        super().__init__()
        self.open, self.words, self.buttons = [], [], []
        self.feed(re.search("<main.*</main>", response.content.decode(), re.S)[0])
        self.text = " ".join("".join(self.words).split())

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        hidden = any(self.open) or "hidden" in named or tag in ("template", "script")
        if tag not in EMPTY_ELEMENTS:
            self.open.append(hidden)
        if "data-queue" in named and not hidden and "aria-disabled" not in named:
            self.buttons.append(named.get("aria-label", named["id"]))

    def handle_endtag(self, tag):
        if tag not in EMPTY_ELEMENTS:
            self.open.pop()
            self.words += [" "] if tag == "tr" else []

    def handle_data(self, data):
        self.words += [] if any(self.open) else [data]


CARDS = ["Alice won", "Ben won"]


def finish(mum):
    mum.post("finish/", key=f"finish{mum.revision}", session=mum.family.session.pk)


def test_a_new_session_offers_only_the_cards(mum):
    page = Shown(mum.page())
    assert page.buttons == CARDS
    assert "Snap · game 1 ✎ 0–0 Tap the winner." in page.text


def test_a_watcher_is_not_told_to_tap(client, family):
    page = Shown(client.get(family.watch))
    assert ("No games yet." in page.text, "Tap" in page.text, page.buttons) == (True, False, [])


def test_finish_is_taken_back_by_carry_on_and_the_target_by_undo(family, mum):
    family.won("Ben")
    assert Shown(mum.page()).buttons == [*CARDS, "undo", "finish"]
    finish(mum)
    assert Shown(mum.page()).buttons == ["rematch", "carry-on"]
    family.sit("Alice", "Ben", target=1)
    mum.tap("Ben")
    page = mum.page()
    assert Shown(page).buttons == ["rematch", "undo"]
    assert page.content.count(b'id="tally"') == 1


@pytest.mark.parametrize(
    ("target", "line", "offered"),
    [
        (None, "Ben won 2–1", ["resume"]),
        (2, "Ben won 2–1", []),
        (5, "unfinished Ben led 2–1", ["resume"]),
    ],
)
def test_next_week_starts_at_nothing_with_last_time_in_a_line(family, mum, target, line, offered):
    family.sit("Alice", "Ben", target=target)
    family.won("Alice", "Ben", "Ben")
    let_pass(days=7)
    page = Shown(mum.page())
    assert "0–0 Tap the winner." in page.text
    assert line in page.text
    assert page.buttons == CARDS + offered


def test_going_back_is_still_offered_after_a_stray_tap_is_undone(family, mum):
    family.sit("Alice", "Ben", target=1)
    mum.tap("Alice")
    mum.post("rematch/", key="again", session=family.session.pk)
    mum.tap("Ben")
    assert "go-back" not in Shown(mum.page()).buttons
    mum.undo()
    assert Shown(mum.page()).buttons == [*CARDS, "go-back"]


def test_the_tally_has_a_number_for_each_card_and_calls_on_nobody_who_is_out(family, mum):
    family.sit("Alice", "Ben", "Cara", "Dev", target=3)
    family.won("Ben", "Ben", "Dev")
    family.session.seats.filter(player__name="Ben").update(sitting_out=True)
    text = Shown(mum.page()).text
    assert "0–0–1 Ben leads, and is sitting out." in text
    assert "Sitting out: Ben (2 wins)" in text


def test_house_rules_show_only_where_they_differ(family, mum):
    assert b'id="aside"' not in mum.page().content
    family.sit("Alice", "Ben", rules=HouseRules(pack=36))
    assert "Finish 36 cards" in Shown(mum.page()).text


@pytest.mark.parametrize(
    ("kind", "row"),
    [("Slapjack", "Undo Count cards Finish"), ("Chess", "Undo Draw Finish")],
)
def test_draw_takes_the_place_of_count_cards_in_other_games(family, mum, kind, row):
    family.sit("Alice", "Ben", kind=kind)
    assert Shown(mum.page()).text.endswith(row)


def test_one_player_can_neither_win_nor_draw(family, mum):
    family.sit("Alice", "Ben", kind="Chess").seats.filter(player__name="Ben").delete()
    page = Shown(mum.page())
    assert (page.buttons, "A game needs two players." in page.text) == ([], True)


def test_a_draw_is_a_row_that_leaves_the_tally_alone(client, family, mum):
    family.won("Alice")
    mum.tap("Alice", winner="draw")
    assert "2 draw 1–0 1 1–0" in Shown(client.get(family.watch)).text


def test_a_session_with_hundreds_of_seats_has_no_column_for_each(family, mum):
    guests = Player.objects.bulk_create(
        Player(table=family.table, name=f"G{n}", name_key=f"g{n}", animal="fox", colour="red")
        for n in range(300)
    )
    Seat.objects.bulk_create(
        Seat(session=family.session, player=guest, position=10 + n, sitting_out=True)
        for n, guest in enumerate(guests)
    )
    family.won(*["Ben"] * 20)
    family.table.sessions.update(finished_at=timezone.now())
    page = mum.page()
    assert "20 Ben 19 Ben" in Shown(page).text
    assert len(page.content) < 80_000


def test_a_page_left_open_since_1_0_0_has_its_tap_saved_and_is_told_to_reload(family, mum):
    fields = {**mum.fields("Ben"), "ahead": "0", "key": "9f2c" * 8, "age": "1200"}
    reply = mum.post("tap/", **fields)
    assert (reply["Snap-Saved"], family.tally) == ("9f2c" * 8, "0–1")
    assert "Snap-Build" in reply
    # Its script would patch these into a page that it could then no longer read.
    assert not re.search(rb'id="(score|prompts|sheet)"', reply.content)


def test_names_stay_text_in_the_board_and_its_state(family, mum):
    name = '</script><b x="'
    family.sit(name, "Ben")
    page = mum.page().content.decode()
    state = json.loads(re.search('<script id="state"[^>]*>(.*?)</script>', page)[1])
    assert state[-1]["sides"][0]["names"] == [name]
    assert "<b x" not in page


def test_the_script_is_sent_each_form_of_a_plural_and_nothing_says_server():
    words = for_script(SAVING | SCORING)
    assert words["leads"] == {1: "{names} leads.", 2: "{names} lead."}
    assert words["unsaved"] == "{count} not saved yet"
    assert "server" not in str(words).lower()


def test_a_refresh_has_every_live_part_and_nothing_that_is_read_once(family, mum):
    whole = mum.page().text
    refresh = mum.client.get(family.scorer, headers={"HX-Request": "true", "HX-Trigger": "refresh"})
    assert refresh.text.count(" data-live") == whole.count(" data-live")
    assert [("words-scoring" in page, "<template" in page) for page in (whole, refresh.text)] == [
        (True, True),
        (False, False),
    ]


def test_a_part_rendered_in_one_language_is_not_sent_in_another():
    def rendered(language):
        with translation.override(language):
            return include_cached(
                "play/ending.html", ending=Ending("Snap", date(2026, 3, 14), (), ())
            )

    assert ("Saturday" in rendered("en-gb"), "Samstag" in rendered("de")) == (True, True)
