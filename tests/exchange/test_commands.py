"""The `import` and `export` commands, in this process and once as a real process."""

import json
import os
import re
import subprocess
import sys

import pytest
from django.core.management import CommandError

from snap.models import Game, Table
from tests.exchange.bringing import SAMPLES, sample
from tests.servers import ROOT

pytestmark = pytest.mark.django_db

RESULT = ["5 games", "Ben: 1 won of 4", "Mia: 3 won of 5", "Zoë: 1 won of 2"]
BG_STATS = SAMPLES / "bg-stats.json"
TOLD = json.loads(sample("expected-when-told.json"))
ASKED = {
    "doubles-by-colour.csv": "1 “blue_1” .* --columns player,player,player,player,score,score ",
    "doubles-winners-losers.csv": "1 “W1” \\(Mia, Ben\\); .* --columns ",
    "portuguese-headings.csv": "--columns date,player,player,winner,score,score ",
    "own-log-against-opponents.csv": "Whose results are these\\? Add --player NAME",
}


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
    with pytest.raises(CommandError, match="--dates month-first for “2 January 2026"):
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


def test_the_real_command_exports_what_it_imported_under_any_locale(tmp_path):
    env = {"PATH": os.environ["PATH"], "SQUARESCORES_DATA_DIR": str(tmp_path), "LC_ALL": "C"}

    def command(*words):
        python = [sys.executable, "-X", "utf8=0", "-m", "squarescores"]
        return subprocess.run([*python, *words], env=env, cwd=ROOT, capture_output=True, check=True)

    link = re.search(rb"http\S+", command("import", BG_STATS, "--game", "Snap").stdout)[0]
    (file := tmp_path / "out").write_bytes(command("export", link, "--format", "csv").stdout)
    assert command("import", file, "--dry-run").stdout.decode().splitlines() == RESULT


@pytest.mark.parametrize("name", [name for name in TOLD if TOLD[name]["games"]])
def test_each_awkward_sample_gives_its_result_or_asks(run, name):
    expected = TOLD[name]
    result = [f"{expected['games']} games"]
    result += [f"{it}: {won} won of {of}" for it, (won, of) in sorted(expected["won_of"].items())]
    flags = ["--columns", expected["columns"]] if "columns" in expected else []
    flags += ["--player", "Mia"] * name.startswith("own-log")
    assert run("import", SAMPLES / name, "--dry-run", *flags)[0] == result
    if name in ASKED:
        with pytest.raises(CommandError, match=ASKED[name]):
            run("import", SAMPLES / name)
    else:
        assert run("import", SAMPLES / name, "--dry-run")[0] == result


def test_columns_and_no_headings_settle_any_sheet(run, tmp_path):
    (file := tmp_path / "log.csv").write_text("Al,Jo\nMia,Ben")
    told = "import", file, "--dry-run", "--columns"
    assert run(*told, "loser,winner")[0] == ["1 games", "Ben: 1 won of 1", "Mia: 0 won of 1"]
    assert run(*told, "loser,winner", "--no-headings")[0][0] == "2 games"
    with pytest.raises(CommandError, match="2 columns, but 3 roles"):
        run(*told, "date,loser,winner")
    with pytest.raises(CommandError, match="'champ' is not one of date"):
        run(*told, "loser,champ")


def test_lesser_doubts_keep_the_result_and_warn(run, tmp_path):
    (file := tmp_path / "log.csv").write_text("Date,Mia,Ben\n14/3/2026,3,2\n28/3/2099,13,9")
    result, said = run("import", file, "--dry-run")
    assert result == ["2 games", "Ben: 0 won of 2", "Mia: 2 won of 2"]
    assert "--numbers wins" in said
    assert "Warning: 1 game is dated in the future" in said
