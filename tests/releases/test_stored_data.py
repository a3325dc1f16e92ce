import json
import re
import shutil
from collections import Counter

import pytest

from tests.releases import each_release, read
from tests.server.clients import Client


def as_known_to(old, new):
    """The new export without the fields that were added since the old one."""
    if isinstance(old, dict):
        return {name: as_known_to(old[name], new[name]) for name in old if name != "version"}
    if isinstance(old, list):
        return [as_known_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def last_tally(server, link):
    """After six idle hours the play page starts from nothing, with that tally as last time's."""
    client = Client(server.port)
    page = client.get(link).text
    if link.startswith("/w/"):  # It shows the last ending instead, once there is one.
        return "–".join(re.findall(r'<b class="wins">(\d+)', page)) or client.tally(link)
    last_time = re.search(r'id="last-time".*?</p>', page, re.DOTALL)[0]
    shown = re.search(r"\d+(–\d+)+", last_time)
    return shown[0] if shown else client.tally(link)


def assert_exports_as_before(home, link, release):
    old = read(release / "export.json")
    assert as_known_to(old, json.loads(home.run("export", link))) == as_known_to(old, old)


@each_release
@pytest.mark.parametrize("stored", ["database", "backup"])
def test_a_database_and_a_backup_open_whole(release, stored, new_home):
    facts = read(release / "facts.json")
    if stored == "database":
        shutil.copy(release / "database.sqlite3", new_home.database)
    else:
        new_home.run("restore", release / "scores.backup")
    with new_home.server() as server:
        assert {last_tally(server, link) for link in facts["links"]} == {facts["tally"]}
    rows, _ = new_home.contents()
    assert Counter(row["model"] for row in rows).items() >= facts["rows"].items()
    assert_exports_as_before(new_home, facts["links"][0], release)


@each_release
def test_a_json_export_imports_whole(release, new_home):
    link = new_home.run("import", release / "export.json").split()[-1]
    assert_exports_as_before(new_home, link, release)


@each_release
def test_a_csv_export_imports_to_the_same_wins(release, new_home):
    wins = [
        new_home.run("import", release / file, "--dry-run")
        for file in ("export.csv", "export.json")
    ]
    assert wins[0] == wins[1]
    assert wins[0].startswith(f"{len(read(release / 'export.json')['games'])} games")
