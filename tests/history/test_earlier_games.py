"""Earlier games, a forgotten game and a moved session, on a phone with no script."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from snap.exchange.importing.take_back import take_back
from snap.models import Game, Session, Table
from snap.sheets import latest_sessions, score_sheet
from snap.tables.players import merging
from snap.tables.players import writes as players
from snap.tables.settings import writes as tables
from tests.clock import Clock
from tests.family import Family
from tests.records.reading import carry, finish, praised, records
from tests.scorer import Scorer
from tests.walk.phones import Phone

SUNDAY = datetime(2026, 3, 1, 10, tzinfo=UTC)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch, SUNDAY)


@pytest.fixture
def family(db, clock):
    return Family("Alice", "Ben")


class Parent:
    """Presses what the page offers, by its words, a second apart."""

    def __init__(self, link, clock):
        self.link, self.clock, self.phone = link, clock, Phone("A", Counter())

    def open(self, address=""):
        return self.phone.open(self.link + address)

    def control(self, label):
        return next(one for one in self.phone.page.controls if one.label.lstrip("+↶") == label)

    def press(self, *labels, **fields):
        for label in labels:
            self.clock.advance(timedelta(seconds=1))
            control = self.control(label)
            for name, value in fields.items():
                control.form.fill(name, value)
            self.phone.press(control)
        return self.phone.page

    def add(self, *labels, day=""):
        self.open("history/add/" + (day and f"?day={day}"))
        return self.press(*labels)

    def move(self, session, day):
        self.open(f"sessions/{session.pk}/move/")
        return self.press("Move", day=day)

    @property
    def wins(self):
        return self.phone.page.text(".card .wins")


@pytest.fixture
def parent(family, clock):
    return Parent(family.scorer, clock)


def added():
    return Session.objects.get(added_later=True)


def test_yesterdays_games_are_tapped_in_order_and_make_a_finished_session(family, parent):
    parent.open("history/")
    page = parent.press("Add earlier games")
    assert page.text(".pills [aria-current]") == "Yesterday"
    assert not Session.objects.filter(added_later=True).exists()
    page = parent.press("Ben won", "Ben won", "Draw", "Alice won", "Alice won", "Alice won")
    assert parent.wins == "3 2"
    assert "6 games saved for Saturday 28 February." in page.text("#progress")
    assert "Yesterday · Snap Alice won 3–2" in parent.press("Done").text(".sessions")
    assert records(family, "wins", "played", "crowns") == {"Alice": (3, 6, 1), "Ben": (2, 6, 0)}
    assert any("behind" in sentence for sentence in praised(added()))
    february = parent.open("records/?year=2026&month=2")
    assert february.text("#all-figures tbody tr:first-child > *") == "Alice 3 6 50% 3 3"
    assert february.text(".players li:first-child [role=img]") == "👑 1"
    assert not parent.open("records/?year=2026&month=3").all(".players li")


def test_a_double_press_counts_once_and_two_taps_count_twice(parent, clock):
    parent.add()
    card = parent.control("Alice won")
    parent.phone.press(card)
    clock.advance(timedelta(seconds=5))
    assert "Counted once." in parent.phone.press(card).text("main")
    parent.press("Alice won")
    clock.advance(timedelta(seconds=0.2))  # The second half lands on the page that has just come.
    parent.phone.press(parent.control("Alice won"))
    assert parent.wins == "2 0"


def test_undo_takes_back_one_game_and_the_last_takes_the_session(parent):
    parent.add("Alice won", "Ben won")
    undo = parent.control("Undo")
    parent.phone.press(undo), parent.phone.press(undo)
    assert parent.wins == "1 0"
    parent.press("Undo")
    assert (parent.wins, Session.objects.count(), Game.objects.count()) == ("0 0", 1, 0)
    parent.press("Ben won")
    assert score_sheet.read(added()).tally == "0–1"


def test_another_game_with_teams_and_a_newcomer(family, parent):
    cara = players.add(family.table, name="Cara")
    parent.add("Change")
    form = parent.control("Continue").form
    for number, letter in {
        family["Alice"].pk: "A",
        cara.pk: "A",
        family["Ben"].pk: "B",
        0: "B",
    }.items():
        form.tick(next(box for box in form.named(f"team{number}") if box.get("value") == letter))
    parent.press("Continue", newcomer="Dan", other="Uno")
    parent.press("Ben and Dan won")
    assert (added().kind, score_sheet.read(added()).result) == ("Uno", "Ben and Dan won")
    assert family.sheet.scores == "Alice 0, Ben 0"


@pytest.mark.parametrize(
    ("day", "reason"),
    [("2026-03-02", "in the future"), ("0026-03-01", "isn’t a date"), ("soon", "isn’t a date")],
)
def test_an_unusable_day_is_refused(family, parent, day, reason):
    parent.add("Another day")
    page = parent.press("Continue", day=day)
    assert reason in page.text(".errorlist")
    assert not page.all(".card")
    parent.add()
    assert parent.press("Alice won", day=day).status == 409
    family.won("Ben"), finish(family)
    assert reason in parent.move(family.session, day).text(".errorlist")
    assert Game.objects.get().played_at.date() == SUNDAY.date()


def test_the_future_is_by_the_tables_own_day(db, clock):
    clock.advance(timedelta(hours=3))
    parent = Parent(Family("Alice", "Ben", zone="Pacific/Auckland").scorer, clock)
    assert "Monday 2 March" in parent.add("Ben won", day="2026-03-02").text("#progress")


@pytest.mark.parametrize("day", ["2026-02-28", "2026-03-01"])
def test_the_session_in_play_is_not_disturbed(family, parent, clock, day):
    family.sit("Alice", "Ben", at=SUNDAY + timedelta(minutes=1), target=3)
    clock.advance(timedelta(minutes=5))
    mum = Scorer(family)
    mum.tap("Alice")
    parent.add("Ben won", "Ben won", day=day)
    mum.tap("Alice", session=added().pk)
    assert (family.sheet.session, family.tally) == (family.session, "2–0")
    assert score_sheet.read(added()).tally == "0–2"


def test_last_time_goes_by_date_and_carry_on_passes_over_it(family, parent, clock):
    family.sit("Alice", "Ben", target=3)
    family.won("Alice", "Alice", "Ben")
    clock.advance(timedelta(days=4))
    parent.add("Ben won", day="2026-02-20")
    assert "Ben won" not in parent.open().text("#last-time")
    parent.add("Ben won", "Ben won")
    recalled = parent.open().text("#last-time p")
    assert recalled == "Last time · Yesterday Ben won 2–0 Sunday · unfinished Alice led 2–1"
    assert "Ben won" in parent.phone.open(family.watch).text("#result")
    latest = Session.objects.filter(added_later=True).latest("started_at")
    assert not parent.open(f"sessions/{latest.pk}/").offers("carry-on")
    Scorer(family).post("carry-on/", key="k", session=latest.pk)
    assert Session.objects.get(pk=latest.pk).finished_at

    parent.open()
    assert parent.press("Carry on").text("#tally") == "2–1"
    assert parent.press("Alice won").text("#verdict-of-session") == "Alice wins!"
    assert records(family, "crowns") == {"Alice": (1,), "Ben": (2,)}


def test_last_time_is_recalled_when_nobody_is_seated(family, parent, client):
    parent.add("Ben won", "Ben won", "Alice won")
    client.post(f"{family.scorer}sessions/{family.session.pk}/remove/")
    page = parent.open()
    assert page.text("#board h2") == "Nobody is seated"
    assert page.text("#last-time p") == "Last time · Yesterday Ben won 2–1"
    assert not page.offers("carry-on")
    assert parent.phone.open("/").text(".outcome, .last-score strong") == "Ben won 1–2"
    watched = parent.phone.open(family.watch)
    assert watched.text("#result .recalled, #result h2") == "Last time · Yesterday Ben won"
    assert watched.all("#month")
    score = client.get(f"{family.watch}score.json").json()
    assert (score["game"], score["headline"]) == (None, "Last time: Ben won 2–1")
    assert score["last_time"]["date"] == "2026-02-28"


def test_a_rematch_begun_with_no_network_passes_over_it(family, parent, clock):
    family.won("Alice"), finish(family)
    clock.advance(timedelta(days=2))
    parent.add("Ben won")
    Scorer(family).tap("Alice", ahead=1)
    assert family.tallies() == ["1–0", "0–1", "1–0"]


def test_a_forgotten_game_joins_its_session_on_its_day(family, parent, clock):
    family.sit("Alice", "Ben", target=2)
    family.won("Alice", "Ben")
    address = f"sessions/{family.session.pk}/"
    assert "forgotten" not in parent.open(address).text("main")
    assert parent.open(f"history/add/?session={family.session.pk}").status == 409
    clock.advance(timedelta(days=2))
    parent.open(address)
    assert not parent.press("Add a forgotten game").offers("undo-added")
    page = parent.press("Alice won", "Undo", "Ben won", "Done")
    assert (page.text("#verdict-of-session"), page.text("#tally")) == ("Ben wins!", "1–2")
    assert "Sunday 1 March 2026" in page.text("#result")
    assert parent.open().text("#tally") == "0–0"


def test_a_forgotten_game_that_outlasts_its_import_displaces_no_session(family, parent, clock):
    own, batch = family.session, family.table.imports.create(filename="log.csv")
    family.sit("Alice", "Ben", at=SUNDAY + timedelta(days=1))
    family.won("Ben")
    Session.objects.exclude(pk=own.pk).update(imported=batch)
    Game.objects.update(imported=batch)
    clock.advance(timedelta(days=2))
    parent.open(f"history/add/?session={family.session.pk}")
    parent.press("Alice won")
    take_back(family.table, batch=batch)
    assert (family.sheet.session, records(family)["Alice"]) == (own, 1)


def test_a_press_follows_a_merge_and_another_tables_players_are_refused(family, parent, client):
    benjamin = players.add(family.table, name="Benjamin")
    parent.add()
    merging.merge(family.table, player=family["Ben"], into=benjamin)
    parent.press("Ben won")
    assert score_sheet.read(added()).scores == "Alice 0, Benjamin 1"
    strangers = Family("Cy", "Di")
    parent.add()
    assert parent.press("Draw", sides=f"{strangers['Cy'].pk},{strangers['Di'].pk}").status == 409
    assert parent.open(f"history/add/?session={strangers.session.pk}").status == 404


def test_games_tapped_the_morning_after_move_to_their_day(family, parent):
    before = [(game.key, game.played_at) for game in family.won("Alice", "Ben", "Alice")]
    assert "Press Finish first" in parent.open(f"sessions/{family.session.pk}/move/").text("main")
    finish(family)
    parent.open(f"sessions/{family.session.pk}/")
    parent.press("Move to another day")
    button = parent.control("Move")
    parent.phone.press(button)
    assert "Moved to Saturday 28 February 2026." in parent.phone.press(button).text("main")
    after = list(Game.objects.order_by("played_at").values_list("key", "played_at"))
    assert after == [(key, at - timedelta(days=1)) for key, at in before]
    assert (Session.objects.get().key, Session.objects.get().added_later) == (
        family.session.key,
        False,
    )
    assert parent.open().text("#last-time [data-shows]") == "Yesterday Alice won 2–1"


def test_two_sessions_that_a_move_makes_overlap_keep_their_runs(family, parent, clock):
    family.won("Alice", "Alice", "Alice")
    clock.advance(timedelta(days=1))
    family.sit("Alice", "Ben", at=clock.now - timedelta(minutes=59, seconds=30))
    family.won("Ben", "Ben", "Ben"), finish(family)
    parent.move(family.session, "2026-03-01")
    assert records(family, "best_run", "run") == {"Alice": (3, 0), "Ben": (3, 3)}


@pytest.mark.parametrize("hour", [10, 13], ids=["before noon", "after noon"])
def test_added_games_moved_to_today_come_before_the_session_in_play(family, parent, clock, hour):
    parent.add("Ben won")
    family.won("Alice", "Alice")
    clock.now = SUNDAY.replace(hour=hour, minute=5)
    parent.move(added(), "2026-03-01")
    midnight = SUNDAY.replace(hour=0)
    assert (added().started_at, added().finished_at) == (midnight, midnight)
    assert records(family, "run") == {"Alice": (2,), "Ben": (0,)}


@pytest.mark.parametrize(("now", "begins"), [("20:00", "19:00"), ("19:01", "00:00"), ("00:01", "")])
def test_a_session_moved_to_today_keeps_its_hour_only_if_that_is_past(
    family, parent, clock, now, begins
):
    clock.now = SUNDAY.replace(hour=23)
    session = family.sit("Alice", "Ben", at=SUNDAY.replace(hour=19))
    family.won("Alice", "Ben"), finish(family)
    clock.now = datetime.fromisoformat(f"2026-03-02T{now}Z")
    page = parent.move(session, "2026-03-02")
    session.refresh_from_db()
    if begins:
        assert session.started_at == datetime.fromisoformat(f"2026-03-02T{begins}Z")
    else:
        assert "would be in the future" in page.text(".errorlist")
    assert max(session.finished_at, score_sheet.read(session).played_at) <= clock.now


@pytest.mark.parametrize("presses", [["Friday"], ["Another day", "Continue"]])
def test_choosing_another_day_says_that_the_games_so_far_are_saved(parent, presses):
    parent.add("Ben won", "Alice won")
    parent.press(presses[0])
    page = parent.press(*presses[1:], day="2026-02-27")
    said = "✓ 2 games saved for Saturday 28 February. Each tap is saved for Friday 27 February."
    assert (parent.wins, page.text("#progress")) == ("0 0", said)
    address = page.all("#adding")[0].get("data-address")
    assert parent.phone.open(address).text("#progress") == said


def test_a_move_keeps_the_time_of_day_across_a_change_of_the_clocks(db, clock):
    clock.now = datetime(2026, 3, 30, 0, 10, tzinfo=UTC)
    family = Family("Alice", "Ben", zone="Europe/London")
    family.won("Ben"), finish(family)
    Parent(family.scorer, clock).move(family.session, "2026-03-28")
    assert Session.objects.get().started_at == datetime(2026, 3, 28, 0, 10, tzinfo=UTC)


def test_a_session_moved_past_the_one_on_the_play_page_does_not_displace_it(family, parent, clock):
    old = family.session
    family.won("Ben")
    clock.advance(timedelta(days=3, hours=-3))
    family.sit("Alice", "Ben", at=clock.now - timedelta(minutes=10))
    family.won("Alice")
    parent.move(old, "2026-03-04")
    assert (family.sheet.session, family.tally, family.sheet.idle) == (family.session, "1–0", False)


def test_moving_the_last_session_away_revives_no_other(family, parent):
    family.won("Ben")
    family.sit("Alice", "Cara", at=SUNDAY - timedelta(minutes=20))
    family.won("Cara"), finish(family)
    parent.move(family.session, "2026-02-27")
    assert family.sheet.scores == "Alice 0, Cara 0"
    assert records(family, "crowns") == {"Alice": (0,), "Ben": (1,), "Cara": (1,)}


def test_a_carried_score_is_not_moved(family, client):
    score = carry(family, Ben=2)
    sent = client.post(f"{family.scorer}sessions/{score.pk}/move/", {"day": "2026-02-01"})
    assert (sent.status_code, "no day" in sent.text) == (422, True)
    assert not Session.objects.filter(started_at__month=2).exists()


def test_a_chosen_day_outlasts_a_change_of_zone(family, parent):
    parent.add("Ben won")
    tables.configure(family.table, zone="Pacific/Auckland")
    assert "Yesterday" in parent.open("history/").text(".sessions")
    assert added().started_at.astimezone(added().table.tzinfo).day == 28
    assert added().finished_at == added().started_at


@pytest.mark.parametrize("export", ["export.json", "export.csv"])
def test_the_mark_survives_an_export(family, parent, clock, export):
    family.won("Alice")
    clock.advance(timedelta(days=3))
    parent.add("Ben won", "Draw")
    parent.open()
    parent.press("Carry on", "Alice won")
    phone = Phone("importer", Counter())
    [preview] = phone.open("/import/").offers("import-new")
    preview.form.files["file"] = export, phone.download(family.scorer + export)
    phone.press(next(one for one in phone.press(preview).controls if one.name == "import"))
    copy = Table.objects.latest("id")
    assert list(copy.sessions.order_by("started_at").values_list("key", "added_later")) == list(
        family.table.sessions.order_by("started_at").values_list("key", "added_later")
    )
    assert (score_sheet.current(copy).tally, score_sheet.current(copy).idle) == ("2–0", False)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans so small a table.")
def test_the_play_page_finds_its_sessions_by_their_indexes(family, parent, clock):
    family.won("Alice")
    clock.advance(timedelta(days=3))
    parent.add("Ben won")
    with CaptureQueriesContext(connection) as asked:
        latest_sessions.current_session(family.table)
        latest_sessions.last_played_session(family.table)
        latest_sessions.last_added_session(family.table)
    with connection.cursor() as cursor:
        plans = [str(cursor.execute(f"EXPLAIN QUERY PLAN {it['sql']}").fetchall()) for it in asked]
    for plan, index in zip(plans, ["own", "own", "added"], strict=True):
        assert f"{index}_sessions_in_order" in plan
        assert "TEMP B-TREE" not in plan


def test_french_writes_the_first_of_a_month_as_1er(family, client):
    [game] = family.won("Ben")
    finish(family)
    for address in (f"sessions/{family.session.pk}/", f"games/{game.pk}/"):
        page = client.get(family.scorer + address, headers={"Accept-Language": "fr"}).text
        assert "1 mars" not in page
        assert "1er mars 2026" in page
        assert " 1 Mar" in client.get(family.scorer + address).text


def test_removed_sessions_are_offered_only_when_there_are_some(family, parent):
    family.won("Ben")
    assert "Removed sessions" not in parent.open("history/").text("main")
    parent.open(f"sessions/{family.session.pk}/")
    parent.press("Remove this session")
    assert "Removed sessions" in parent.open("history/").text("main")


@pytest.mark.parametrize(
    ("wins", "message", "headline"),
    [
        ((187, 212, ""), "Carried over 212–187.", "Carried over 212–187"),
        ((4, 9, 2), "Carried over Ben 9, Alice 4, Cara 2.", "Carried over"),
    ],
)
def test_a_carried_score_reads_in_one_order(family, parent, wins, message, headline):
    players.add(family.table, name="Cara")
    [button] = parent.open("carry/").offers("carry")
    for box, won in zip(button.form.starting("wins-"), wins, strict=True):
        button.form.fill(box, won)
    assert message in parent.phone.press(button).text("main")
    assert parent.open("history/").text(".listed strong") == headline
