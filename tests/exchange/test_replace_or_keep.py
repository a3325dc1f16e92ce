"""The question about earlier imports, on the page and by the command."""

import pytest
from django.core.management import CommandError
from lxml import html

from snap.play.sessions.sessions import enrol
from snap.tables.players import merging
from tests.exchange.bringing import bring, winners
from tests.exchange.test_pages import choose, send
from tests.records.reading import text

pytestmark = pytest.mark.django_db

FIRST = "Date,Winner,Loser\n2026-03-14,Ann,Bob\n2026-03-14,Ann,Bob\n2026-03-15,Ann,Bob"
CORRECTED = FIRST.replace("15,Ann,Bob", "15,Bob,Ann")
COUSINS = "Date,Winner,Loser\n2026-03-14,Cy,Dee"


@pytest.fixture
def upload(client, family):
    bring(family.table, FIRST)

    def upload(content, name="scores.csv"):
        return choose(client, f"{family.scorer}import/", content.encode(), name)

    return upload


def answers(response):
    """The value of each answer, by its words. None may be ticked."""
    radios = html.fromstring(response.text).xpath("//input[@name='earlier'][@type='radio']")
    assert not any(radio.checked for radio in radios)
    return {" ".join(it.getparent().text_content().split()): it.get("value") for it in radios}


def answer(client, response, start):
    [value] = [value for words, value in answers(response).items() if words.startswith(start)]
    given = html.fromstring(response.text).xpath("//input[@name='earlier'][@type='hidden']/@value")
    return send(client, response, earlier=[*given, value])


@pytest.mark.parametrize(
    ("chosen", "result"),
    [("Replace", ["Ann", "Ann", "Bob"]), ("Keep both", ["Ann", "Ann", "Ann", "Bob"])],
)
def test_a_corrected_row_imports_nothing_until_a_person_chooses(
    client, family, upload, chosen, result
):
    question = send(client, upload(CORRECTED), "import")
    assert len(answers(question)) == 2
    shown = answer(client, question, chosen)
    assert winners(family.table) == ["Ann", "Ann", "Ann"]
    send(client, shown, "import")
    assert winners(family.table) == result


def test_each_answer_says_what_it_would_remove(upload):
    question = upload(COUSINS, "cousins.csv")
    assert "This file has 1 new game (14 March 2026). Wins: Cy 1 and Dee 0." in text(question)
    assert list(answers(question)) == [
        "Replace scores.csv Removes 3 games (14 March 2026 to 15 March 2026)."
        " Wins: Ann 3 and Bob 0.",
        "Keep both Removes nothing. Choose this if they are different games.",
    ]


def test_a_person_picks_which_import_to_replace_and_is_then_asked_about_the_rest(
    client, family, upload
):
    bring(family.table, COUSINS, name="cousins.csv", add=True)
    question = upload(COUSINS.replace("Cy", "Cyril"), "new.csv")
    question = answer(client, question, "Replace cousins.csv")
    send(client, answer(client, question, "Keep both"), "import")
    assert winners(family.table) == ["Ann", "Ann", "Cyril", "Ann"]


def test_an_answer_can_be_changed(client, upload):
    shown = answer(client, upload(CORRECTED), "Replace")
    assert "Replace scores.csv Removes 1 game" in text(shown)
    [value] = html.fromstring(shown.text).xpath("//input[@name='earlier']/@value")
    assert len(answers(send(client, shown, earlier=[value, "forget"]))) == 2


def test_an_answer_lapses_when_its_log_has_grown(client, family, upload):
    shown = answer(client, upload(CORRECTED), "Replace")
    bring(family.table, f"{FIRST}\n2026-03-16,Bob,Ann")
    assert "Removes 2 games" in text(send(client, shown, "import"))
    assert len(winners(family.table)) == 4


def test_what_the_table_remembers_of_a_file_outlasts_the_question(client, family):
    bring(family.table, "Date,Winner,Loser\n1/2/2026,Ann,Bob", dates="month-first", kinds=("Uno",))
    question = choose(client, f"{family.scorer}import/", b"Date,Winner,Loser\n1/2/2026,Bob,Ann")
    send(client, answer(client, question, "Replace"), "import")
    session = family.table.sessions.exclude(imported=None).get()
    assert (winners(family.table), session.kind, session.started_at.month) == (["Bob"], "Uno", 1)


@pytest.fixture
def command(run, family, tmp_path):
    bring(family.table, FIRST)

    def command(content, *options, name="scores.csv"):
        (tmp_path / name).write_text(content)
        return run("import", tmp_path / name, "--table", family.scorer, *options)

    return command


@pytest.mark.parametrize(("option", "games"), [("--replace", 3), ("--add", 4)])
def test_the_command_stops_and_names_both_options(command, family, option, games):
    with pytest.raises(CommandError, match=r"(?s)add --replace\..*Removes 1 game .*add --add\."):
        command(CORRECTED)
    command(CORRECTED, option, "--dry-run")
    assert winners(family.table) == ["Ann", "Ann", "Ann"]
    command(CORRECTED, option)
    assert (len(winners(family.table)), winners(family.table)[-1]) == (games, "Bob")


@pytest.mark.parametrize("options", [[], ["--replace"]])
def test_the_command_never_replaces_a_log_that_only_has_the_same_days(command, family, options):
    with pytest.raises(CommandError, match="add --add") as question:
        command(COUSINS, *options, name="cousins.csv")
    assert "--replace" not in str(question.value)
    command(COUSINS, *options, "--add", name="cousins.csv")
    assert winners(family.table) == ["Ann", "Ann", "Cy", "Ann"]


def test_the_command_says_what_it_replaced(command):
    assert "Replacing “scores.csv”: Removes 3 games" in command(COUSINS, "--replace")[1]


def test_the_command_asks_before_it_leaves_out_a_game_between_merged_names(command, family):
    merging.merge(family.table, player=enrol(family.table, name="Annie"), into=family["Ann"])
    grown = f"{FIRST}\n2026-03-16,Annie,Ann\n2026-03-16,Bob,Ann"
    with pytest.raises(CommandError, match=r"(?s)Row 5: two of its players .* add --leave-out"):
        command(grown)
    assert command(grown, "--leave-out")[0][0] == "1 games"
