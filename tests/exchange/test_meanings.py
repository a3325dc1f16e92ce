"""What the words in a sheet mean, which sheet is read, and when a person is asked."""

import json
import re
import shlex

import pytest
from django.core.management import CommandError

from snap.exchange.log import Unreadable
from snap.models import Game, Table
from tests.exchange.bringing import SAMPLES, bring, days, games, read, sample, winners, workbook
from tests.exchange.test_pages import Fields, choose, send
from tests.records.reading import text

pytestmark = pytest.mark.django_db

EXPECTED = json.loads(sample("expected-with-options.json"))
NEED_NO_OPTIONS = {
    *("doubles-winning-team.csv", "teams-with-places.csv"),
    *("dates-with-weekdays.csv", "underscore-timestamps.csv"),
}
ONE_EACH = "Mia* Ben, Mia Ben*"


def meanings(log):
    return {word.text: word.meaning for word in log.words.values()}


def asked(content, **options):
    return [choice.option for choice in read(content, asking=True, **options).unanswered]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_result_with_its_options_and_otherwise_asks(run, name):
    expected, command = EXPECTED[name], ("import", SAMPLES / name, "--dry-run")
    result = {f"{it}: {won} won of {of}" for it, (won, of) in expected["won_of"].items()}
    result.add(f"{expected['games']} games")
    assert set(run(*command, *expected.get("options", ()))[0]) == result
    if name in NEED_NO_OPTIONS:
        assert set(run(*command)[0]) == result
    elif not expected.get("guessed"):
        with pytest.raises(CommandError, match=r"--(means|columns|sheet) "):
            run(*command)


def test_the_line_that_the_command_prints_only_needs_completing(run, tmp_path):
    rows = "Mia,Ben\nwon it,-\n$0,won it\nwon it,$0\nW,L\nW,L\nW,L\nW,L"
    (file := tmp_path / "log.csv").write_text(rows)
    with pytest.raises(CommandError) as question:
        run("import", file, "--columns", "own,own")
    line = re.search("add (.*) with these", str(question.value))[1]
    line = line.replace("won it=?", "won it=win").replace("=?", "=loss")
    result, said = run("import", file, "--columns", "own,own", *shlex.split(line))
    assert result[:3] == ["7 games", "Ben: 1 won of 6", "Mia: 6 won of 7"]
    assert '--means="-=absent"' in said
    with pytest.raises(CommandError, match="one of win, loss"):
        run("import", file, "--means", "V=?")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Mia,Ben / ✓,x / x,✓", {"✓": "win", "x": "loss"}),
        ("Mia,Ben / x, / ,x", {"x": "win", "": "loss"}),
        ("Mia,Ben,Al / W,L, / L,W,-", {"W": "win", "L": "loss", "": "absent", "-": "absent"}),
        ("Mia,Ben / 30,22 / 2,50", {}),
        ("Winner,Loser / Mia,Ben / ,Ben / Tie,Ben", {"": "draw", "Tie": "draw"}),
        ("Home,Away,Result / Mia,Ben,Home / Mia,Ben,Away", {"Home": "first", "Away": "second"}),
        ("Player,Opponent,Won / Mia,Ben,Y / Mia,Ben,N", {"Y": "win", "N": "loss"}),
        ("A,B,Result / Mia,Ben,1 / Mia,Ben,N / Mia,Ben,2", {"1": "first", "N": "", "2": "second"}),
        ("Winner,Players / Mia,Mia; Ben" + " / void,Mia; Ben" * 2, {"void": "skip"}),
    ],
)
def test_meanings_are_proposed(content, expected):
    assert meanings(read(content)) == expected


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("Mia,Ben / L,W / W,L", {"l": "win", "w": "loss"}),
        ("Mia,Ben / 1,2 / 2,1", {"1": "win", "2": "loss"}),
        ("Mia,Ben / voitto,tappio / tappio,Voitto", {"voitto": "win", "tappio": "loss"}),
        ("Mia,Ben,H / Mia,Ben,A", {"h": "first", "a": "second"}),
        ("Winner / Mia / rained off / Ben", {"rained off": "skip"}),
        ("Game,Winner / 1,Mia / 2, / 3,Ben", {"": "skip"}),
        ("Mia,Ben,Al / 30,22,DNF / 2,50,DNF", {"dnf": "absent"}),
        ("Game,Player,Result / 1,Mia,G / 1,Ben,P / 2,Mia,P / 2,Ben,G", {"g": "win", "p": "loss"}),
        ("Opponent,Result / Ben,Victoria / Ben,Derrota", {"victoria": "win"}),
    ],
)
def test_any_meaning_can_be_given(content, told):
    keeper = ("Mia",) * content.startswith("Opponent")
    assert games(read(content, meanings=told, players=keeper)) == ONE_EACH


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Mia,Ben / W,L / ??,L", []),
        ("Mia,Ben / W,L / ??,L / L,??", ["meanings"]),
        ("Mia,Ben" + " / W,L" * 40 + " / ??,L / L,??", []),
        ("Winner,Loser,Draw / Mia,Ben,agreed / Mia,Ben,agreed / Ben,Mia,", ["meanings"]),
        ("P1,P2,P3,P4,Winner / Mia,Al,Ben,Jo,1 / Mia,Al,Ben,Jo,2", ["meanings"]),
        ("P1,P2,P3,P4,Winner / Mia,Al,Ben,Jo,1 / Mia,Al,Ben,Jo,3", []),
        ("Mia,Ben / D,D / D,D", ["columns"]),
        ("Mia,Ben / draw,draw / tie,tie", []),
        ("Week,Winner / 2026-03-14,Mia / 2026-03-21,Ben", ["columns"]),
        ("Fecha,Ganador / zo 14-03-2026,Mia / zo 21-03-2026,Ben", ["columns"]),
        ("Date,Week,Winner / 2026-03-14,2026-03-09,Mia", []),
    ],
)
def test_when_it_asks(content, options):
    assert asked(content) == options


def test_a_role_that_was_given_is_not_questioned():
    assert asked("Week,Winner / 2026-03-14,Mia", columns=("skip", "winner")) == []
    assert asked("Mia,Ben / D,D / D,D", columns=("own", "own")) == []


@pytest.mark.parametrize("won", ["2", "L", "Jo", "Opponent 1", "3-6"])
def test_players_are_one_side_and_opponents_the_other(won):
    log = read(f"Player 1,Player 2,Opponent 1,Opponent 2,Winner / Mia,Al,Ben,Jo,{won}")
    assert games(log) == "Mia Al Ben* Jo*"
    assert [result.side for result in log.games[0].results] == [1, 1, 2, 2]


@pytest.mark.parametrize("name", ["dates-with-weekdays.csv", "underscore-timestamps.csv"])
def test_samples_with_awkward_dates_have_their_days(name):
    last = "2026-03-22" if "weekdays" in name else "2026-03-21"
    assert days(read(sample(name))) == ["2026-03-14", "2026-03-14", last]


def test_singles_among_doubles_are_left_out_and_not_read_as_partners():
    roles = "winner", "winner", "loser", "loser"
    log = read(sample("singles-and-doubles-ragged.txt"), columns=roles, headings=False)
    assert games(log) == "Zoë* Otis* Mia Ben, Otis* Ben* Mia Zoë"
    assert log.left_out == [(f"Row {n}", "it has several winners and no loser") for n in (1, 3)]


def test_a_failed_formula_is_no_player_and_spanish_e_joins_names():
    log = read("Winner,Loser / Mia,#REF! / Ana e Inés,Rui Silva e Costa")
    assert games(log) == "Ana* Inés* Rui Silva e Costa"
    assert log.left_out == [("Row 2", "“#REF!” is not a name")]


def test_messages_quote_a_score_as_typed_and_name_an_empty_column():
    assert "“6-3”" in read("Home,Away,Score / Mia,Ben,6-3").choices["numbers"].question
    with pytest.raises(Unreadable, match="no name in column “Player”"):
        read("Player,Opponent,Result / ,Ben,1 / ,Ben,0")


def test_a_name_that_comes_twice_is_pointed_out_and_can_be_matched(client):
    shown = choose(client, "/import/", sample("name-twice-for-singles.csv"))
    shown = send(client, shown, columns=["number", *["player"] * 4, "score", "score"])
    assert "“Mia” is named twice in one game, so the second is read as “Mia 2”." in text(shown)
    names = [name.removesuffix(" 2") for name in Fields(shown.text).values["name"]]
    send(client, send(client, shown, stands_for=names), "import")
    assert winners(Table.objects.get()) == ["Ben+Mia", "Mia", "Mia+Otis"]
    assert Table.objects.get().players.count() == 4


def test_the_page_asks_what_words_mean_and_the_table_remembers(client, family):
    path, french = f"{family.scorer}import/", sample("marks-in-french.csv")
    shown = choose(client, path, french)
    assert "What do these mean? They are under “Léa” and “Hugo”. V 5 times" in text(shown)
    assert 'name="import"' not in shown.text
    shown = send(client, shown, means=["win", "", ""])
    assert Fields(shown.text).values["word"] == ["V", "D", "N"]
    shown = send(client, shown, means=["win", "loss", "draw"])
    assert "14 March 2026: a draw between Léa and Hugo" in text(shown)
    send(client, shown, "import")
    # The next file lacks `N`, which must still be known in the one after.
    send(client, choose(client, path, "Date;Léa;Hugo\n23/03/2026;D;V".encode()), "import")
    bring(
        family.table,
        "Date;Léa;Hugo / 24/03/2026;N;N / 24/03/2026;G;D",
        meanings={"g": "win"},
        add=True,
    )
    assert winners(family.table) == ["Léa", "", "Hugo", "Léa", "Hugo", "Léa", "Hugo", "", "Léa"]


def test_blank_winners_are_said_to_be_draws_and_a_change_is_previewed_first(client):
    shown = choose(client, "/import/", b"Winner,Loser\nMia,Ben\n,Ben\n,Ben")
    assert "A row with a blank winner counts as a draw." in text(shown)
    shown = send(client, shown, "import", means=["skip"])
    assert not Game.objects.exists()
    send(client, shown, "import")
    assert winners(Table.objects.get()) == ["Mia"]


def test_the_games_name_needs_no_second_preview(client):
    send(client, choose(client, "/import/", b"Winner\nMia"), "import", game="Uno")
    assert Game.objects.get().session.kind == "Uno"


def test_a_sheet_is_chosen_on_the_page_and_remembered(client, family):
    path, book = f"{family.scorer}import/", sample("log-beside-longer-sheet.xlsx")
    shown = send(client, choose(client, path, book), sheet="Spiele")
    assert len(Fields(shown.text).values["columns"]) == 6
    shown = send(client, shown, columns=[*["player"] * 4, "score", "score"])
    assert "Sheet “Wertung”: another sheet was chosen." in text(shown)
    send(client, shown, "import")
    assert Game.objects.count() == 3
    assert "3 are already here" in text(choose(client, path, book))


def test_a_sheet_is_named_in_any_case_and_a_wrong_name_lists_them():
    book = workbook(Snap=[["Winner"], ["Al"]], Chess=[["Winner"], ["Mia"], ["Ben"]])
    log = read(book, sheet="chess")
    assert (games(log), log.kinds) == (ONE_EACH, {"Chess": 2})
    with pytest.raises(Unreadable, match=r"named “Uno”\. Its sheets are “Snap” and “Chess”"):
        read(book, sheet="Uno")


def test_a_title_over_numbered_games_with_no_headings_is_no_draw():
    rows = "Our games, / 1, / 2,Mia / 3,Ben"
    log = read(rows, columns=("number", "winner"), headings=False)
    assert games(log) == f"Mia Ben, {ONE_EACH}"
