"""The `import` and `export` commands, in this process and once as a real process."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from django.core.management import CommandError

from snap.models import Game, Table
from tests.exchange.bringing import SAMPLES
from tests.servers import ROOT

pytestmark = pytest.mark.django_db

RESULT = ["5 games", "Ben: 1 won of 4", "Mia: 3 won of 5", "Zoë: 1 won of 2"]
BG_STATS = SAMPLES / "bg-stats.json"


def test_import_prints_the_result_and_the_new_link_and_says_the_rest_aside(run):
    (*result, link), said = run("import", BG_STATS, "--game", "Snap")
    assert result == RESULT
    assert link.endswith(f"/t/{Table.objects.get().scorer_key}/")
    assert "Play 6 is left out: it is marked as ignored in BG Stats." in said


def test_a_dry_run_changes_nothing(run):
    assert run("import", BG_STATS, "--game", "Snap", "--dry-run")[0] == RESULT
    assert not Table.objects.exists()


def test_import_into_a_table_counts_only_what_it_adds(run, family):
    command = "import", BG_STATS, "--game", "Snap", "--table", f"http://snap.test{family.scorer}"
    assert run(*command)[0] == RESULT
    result, said = run(*command)
    assert result == ["0 games"]
    assert "Already here, so not added again: 5." in said


def test_game_names_the_game_of_a_sheet_that_names_none(run):
    run("import", SAMPLES / "no-header.csv", "--game", "slapjack")
    assert set(Game.objects.values_list("session__kind", flat=True)) == {"Slapjack"}


def test_a_question_names_the_flag_that_answers_it(run, tmp_path):
    (file := tmp_path / "log.csv").write_text("Date,Winner\n1/2/2026,Mia")
    with pytest.raises(CommandError, match=r"--dates month-first +2 January 2026"):
        run("import", file)
    run("import", file, "--dates", "month-first")
    assert Game.objects.get().played_at.month == 1


def test_a_long_import_shows_progress(run, tmp_path):
    (file := tmp_path / "log.csv").write_text("Winner\n" + "Mia\n" * 5001)
    assert "Storing: 5,000 of 5,001" in run("import", file)[1]


def test_a_wrong_link_or_file_gets_one_line(run, family):
    with pytest.raises(CommandError, match="watch link"):
        run("import", BG_STATS, "--table", family.watch)
    with pytest.raises(CommandError, match="does not open a table"):
        run("export", "nonsense")
    with pytest.raises(CommandError, match=r"Cannot read missing\.csv: No such file"):
        run("import", "missing.csv")


@pytest.mark.slow
def test_the_real_command_exports_what_it_imported_under_any_locale(tmp_path):
    env = {"PATH": os.environ["PATH"], "SQUARESCORES_DATA_DIR": str(tmp_path), "LC_ALL": "C"}

    def command(*words):
        python = [sys.executable, "-X", "utf8=0", "-m", "squarescores"]
        return subprocess.run([*python, *words], env=env, cwd=ROOT, capture_output=True, check=True)

    link = re.search(rb"http\S+", command("import", BG_STATS, "--game", "Snap").stdout)[0]
    (file := tmp_path / "out").write_bytes(command("export", link, "--format", "csv").stdout)
    assert command("import", file, "--dry-run").stdout.decode().splitlines() == RESULT


def test_columns_and_no_headings_settle_any_sheet(run, tmp_path):
    (file := tmp_path / "log.csv").write_text("Al,Jo\nMia,Ben")
    told = "import", file, "--dry-run", "--columns"
    assert run(*told, "loser,winner")[0] == ["1 games", "Ben: 1 won of 1", "Mia: 0 won of 1"]
    assert run(*told, "loser,winner", "--no-headings")[0][0] == "2 games"
    with pytest.raises(CommandError, match="2 columns, but 3 roles"):
        run(*told, "date,loser,winner")
    with pytest.raises(CommandError, match="'champ' is not one of date"):
        run(*told, "loser,champ")


def test_a_proposal_is_read_back_with_the_options_that_confirm_it(run, tmp_path):
    (file := tmp_path / "log.csv").write_text("Tag,Eins,Zwei\n14.3.2026,Mia,Ben\nbald,Ben,Mia")
    with pytest.raises(CommandError) as question:
        run("import", file)
    assert question.value.returncode == 1
    for line in (
        "Row 3: “bald” is not a date  (bald | Ben | Mia)",
        "With --columns date,winner,loser --leave-out, it reads:",
        "Mia beat Ben, 14 March 2026  (14.3.2026 | Mia | Ben)",
    ):
        assert line in str(question.value)
    assert not Table.objects.exists()
    result, said = run("import", file, "--columns", "date,winner,loser", "--leave-out")
    assert (result[0], "Row 3 is left out" in said) == ("1 games", True)


@pytest.mark.parametrize("mark", ["-", "$0", "not so", "é", ""])
def test_a_printed_answer_can_be_pasted_into_a_shell(run, tmp_path, mark):
    (file := tmp_path / "log.csv").write_text(
        f"Player,Opponent,Result\nMia,Ben,{mark}\nAl,Jo,W", "utf-8"
    )
    with pytest.raises(CommandError) as question:
        run("import", file)
    option = re.search(r"(--means.*=draw\S*) ", str(question.value))[1]
    assert run("import", file, *shlex.split(option))[0][2] == "Ben: 0 won of 1"
