import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.playing import wait_until_delivered
from tests.homes import Home, query
from tests.releases import each_release, read


@each_release
@pytest.mark.parametrize("kind", ["taps", "rematch"])
def test_what_an_earlier_version_left_waiting_arrives(release, kind, new_phone, tmp_path):
    home, facts = Home(tmp_path), read(release / "facts.json")
    shutil.copy(release / "database.sqlite3", home.database)
    scorer, tally = facts["links"][0], facts[f"tally_with_waiting_{kind}"]
    waiting = read(release / f"waiting-{kind}.json")
    with home.server() as server:
        page = new_phone("/", base_url=server.url)
        page.evaluate("taps => Object.assign(localStorage, taps)", waiting)
        page.goto(scorer)
        wait_until_delivered(page)
        expect(page.locator("#sync")).to_have_text("Saved")
        # The play page has long since gone back to 0–0.
        [(session,)] = query(home.database, "SELECT MAX(session_id) FROM snap_game")
        page.goto(f"{scorer}sessions/{session}/")
        expect(page.locator("#match td:last-child").first).to_have_text(tally)
    standing = query(home.database, "SELECT key FROM snap_game WHERE removed_at IS NULL")
    for key, kept in earlier_games(waiting).items():
        assert ((key,) in standing) == kept


def earlier_games(waiting):
    """The key of each game added from History, and whether it was kept rather than undone."""
    presses = [json.loads(press) for press in waiting.values()]
    undone = [press["fields"]["game"] for press in presses if press["action"] == "undo-added"]
    return {
        f"{press['fields']['batch']}.{press['key']}": press["key"] not in undone
        for press in presses
        if press["action"] == "add-game"
    }
