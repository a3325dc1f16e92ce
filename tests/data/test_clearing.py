import os
import time

from django.utils import timezone

from snap.models import Table, Upload
from snap.tables.start import example
from snap.web.access import Link
from squarescores.data import backup, clearing, kept
from tests.family import Family
from tests.scorer import Scorer


def test_an_untouched_example_goes_after_a_week_and_no_other_table_ever_does(data_folder, let_pass):
    untouched, played_at = example.make(zone="UTC"), example.make(zone="UTC")
    visitors = Family("Mia", "Sam")
    empty = visitors.table
    visitors.table, visitors.scorer = played_at, Link(played_at, can_score=True).url
    assert Scorer(visitors).tap("Ben")["Snap-Saved"]
    let_pass(days=6)
    clearing.clear()
    assert Table.objects.filter(pk=untouched.pk).exists()
    let_pass(days=400)
    clearing.clear()
    assert set(Table.objects.all()) == {played_at, empty}


def test_an_abandoned_upload_is_cleared_and_no_backup_holds_one(data_folder, let_pass):
    Upload.objects.create(filename="log.csv", content=b"private" * 9999, created_at=timezone.now())
    backup.back_up(file := data_folder / "scores.backup")
    assert b"private" not in file.read_bytes()
    clearing.clear()
    assert Upload.objects.count() == 1
    let_pass(days=1)
    clearing.clear()
    assert Upload.objects.count() == 0


def test_a_killed_backups_folder_goes_but_not_one_in_use_or_a_persons(
    data_folder, tmp_path_factory
):
    def left(folder, name="abcd1234", file="copy.sqlite3", hours=2):
        (scratch := folder / f".squarescores-{name}").mkdir(parents=True)
        (scratch / file).touch()
        os.utime(scratch, (0, 0))
        os.utime(scratch / file, (time.time() - hours * 3600,) * 2)
        return scratch

    elsewhere = tmp_path_factory.mktemp("elsewhere")
    kept.remember(elsewhere / "scores.backup")
    killed = [left(data_folder), left(kept.folder()), left(elsewhere)]
    spared = [left(elsewhere, "underway", hours=0), left(elsewhere, "my-notes", "notes.txt")]
    clearing.clear()
    assert [folder for folder in killed + spared if folder.exists()] == spared
