import shutil

import pytest

from tests.browser.playing import reads, wait_until_delivered
from tests.homes import Home
from tests.releases import each_release, read
from tests.server.clients import Client


@each_release
@pytest.mark.parametrize("kind", ["taps", "rematch"])
def test_what_an_earlier_version_left_waiting_arrives(release, kind, new_phone, tmp_path):
    home, facts = Home(tmp_path), read(release / "facts.json")
    shutil.copy(release / "database.sqlite3", home.database)
    scorer, tally = facts["links"][0], facts[f"tally_with_waiting_{kind}"]
    with home.server() as server:
        page = new_phone("/", base_url=server.url)
        page.evaluate(
            "taps => Object.assign(localStorage, taps)", read(release / f"waiting-{kind}.json")
        )
        page.goto(scorer)
        wait_until_delivered(page)
        reads(page, tally)
        assert Client(server.port).tally(scorer) == tally
