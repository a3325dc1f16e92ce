import shutil

from tests.browser.playing import reads
from tests.releases import each_release, read
from tests.running.clients import Client
from tests.running.homes import Home


@each_release
def test_taps_left_waiting_by_an_earlier_version_arrive(release, new_phone, tmp_path):
    home, facts = Home(tmp_path), read(release / "facts.json")
    shutil.copy(release / "database.sqlite3", home.database)
    scorer, tally = facts["links"][0], facts["tally_with_waiting_taps"]
    with home.server() as server:
        page = new_phone("/", base_url=server.url)
        page.evaluate(
            "taps => Object.assign(localStorage, taps)", read(release / "waiting-taps.json")
        )
        page.goto(scorer)
        page.wait_for_function("() => localStorage.length === 0")
        reads(page, tally)
        assert Client(server.port).tally(scorer) == tally
