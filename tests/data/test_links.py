"""A link that was reset stays dead, whichever backup is restored."""

from io import StringIO

import pytest
from django.core.management import call_command

from snap.models import Table, TvCode, new_key
from snap.tables.settings import writes as tables
from snap.tables.share import link_history
from snap.tables.share import writes as sharing
from tests.family import Family
from tests.server.clients import Client, Controls


@pytest.fixture
def family(data_folder):
    return Family("Alice", "Ben")


@pytest.fixture
def back_up(tmp_path_factory):
    def back_up():
        file = tmp_path_factory.mktemp("elsewhere") / "scores.backup"
        call_command("backup", file, stdout=StringIO())
        return file

    return back_up


@pytest.fixture
def move_to_another_machine(settings, tmp_path_factory):
    def move(folder=None):
        Table.objects.all().delete()
        settings.DATA_DIR = folder or tmp_path_factory.mktemp("machine")

    return move


def restore(file):
    call_command("restore", file, stdout=(said := StringIO()))
    return said.getvalue()


def keys():
    return Table.objects.values_list("scorer_key", "watch_key").get()


def reset(**options):
    sharing.reset_scorer_link(Table.objects.get(), key=new_key(), **options)
    return keys()


def test_a_reset_outlasts_a_wrecked_database(home, tmp_path):
    old, watch, *_ = links = home.links()
    home.run("backup", file := tmp_path / "scores.backup")
    with home.server() as server:
        phone, page = Client(server.port), f"{old}share/reset-scorer/"
        new = phone.post(page, Controls(phone.get(page)).hidden).headers["Location"][: len(old)]
    for daily in home.folder.glob("backups/*"):
        daily.unlink()
    home.database.write_bytes(b"wreck" * 999)
    assert home.run("restore", file).splitlines()[2:] == [
        "Kept the newer scorer link of Alice & Ben."
        " The one in the backup was reset, and stays dead.",
        "`squarescores tables` lists the links.",
    ]
    assert set(home.links()) == {new, watch, *links[2:]}


def test_every_earlier_backup_gets_the_latest_links_and_loses_its_code(family, back_up):
    sharing.issue_tv_code(family.table)
    first = back_up()
    reset(watch_too=True)
    second = back_up()
    sharing.reset_watch_link(Table.objects.get())
    latest = keys()
    for file, kept in [(second, ["watch"]), (first, ["scorer", "watch"]), (second, ["watch"])]:
        said = restore(file)
        assert (keys(), TvCode.objects.exists()) == (latest, False)
        assert [role for role in ("scorer", "watch") if f"Kept the newer {role}" in said] == kept


def test_a_deleted_table_comes_back_with_its_latest_links(family, back_up):
    file = back_up()
    latest = reset()
    tables.delete(Table.objects.get())
    restore(file)
    assert keys() == latest


def test_a_reset_that_was_never_noted_is_kept_too(family, back_up, data_folder):
    """As when an older version made it, or another server on the same PostgreSQL."""
    file = back_up()
    latest = reset()
    (data_folder / "link-history").unlink()
    restore(file)
    assert keys() == latest


def test_a_copy_that_was_played_on_elsewhere_revives_nothing(
    family, back_up, data_folder, move_to_another_machine
):
    file = back_up()
    latest = reset()
    move_to_another_machine()
    restore(file)
    tables.configure(Table.objects.get(), name="Away")
    later = back_up()
    move_to_another_machine(data_folder)
    restore(later)
    assert (Table.objects.get().name, keys()) == ("Away", latest)


def test_a_reset_that_only_the_backup_knows_of_wins(family, back_up, move_to_another_machine):
    before = back_up()
    latest = reset()
    after = back_up()
    move_to_another_machine()
    assert "scorer link" not in restore(before)
    before.unlink()
    assert "Changed the scorer link of Alice & Ben to the one in the backup" in restore(after)
    assert keys() == latest


def test_a_line_that_a_full_disk_cut_short_spoils_no_other(data_folder):
    whole = link_history.Keys("a" * 32, 7, "s" * 22, "w" * 22)
    (data_folder / "link-history").write_text(f"{'b' * 32} 5 sss")
    link_history.note([whole])
    assert link_history.noted() == [whole]
