"""A page of 1.0.0 that was open during the upgrade still posts its old fields."""

import shutil
from pathlib import Path

from tests.homes import Home
from tests.releases import read
from tests.server.clients import Client, Controls

RELEASE = Path(__file__).parent / "1.0.0"
# In its database, session 5 stands at 1–0, and this phone is asked about this tap.
DEVICE, HELD = "4jUvXNtjFG-Q87_1OJp_bQ", "228b7541a0e8c301c2202a11c38ae010"


def test_every_button_of_an_old_page_is_still_saved(tmp_path):
    home, link = Home(tmp_path), read(RELEASE / "facts.json")["links"][0]
    shutil.copy(RELEASE / "database.sqlite3", home.database)
    with home.server() as server:
        phone = Client(server.port)
        phone.cookies["device"] = DEVICE
        token = Controls(phone.get(link)).hidden["csrfmiddlewaretoken"]

        def post(route, **fields):
            reply = phone.post(link + route, fields | {"csrfmiddlewaretoken": token})
            assert reply.status == 302, reply.text
            return reply.headers.get("Snap-Saved")

        def games():
            return phone.get(link + "export.json").text.count('"played_at"')

        before = games()
        assert "Same game" in phone.get(link).text
        post("answer/", asked=HELD, reply="another")
        assert games() == before + 1

        # Session 5 has gone idle, so the count begins session 6 and the tap session 7.
        game = {"session": 5, "players": "1,2", "seen": 1798168040516}
        assert (
            post("count/", key="count", cards1=30, cards2=22, pool="", pack=52, **game) == "count"
        )
        assert post("tap/", key="tap", age=0, ahead=2, winner=2, device=DEVICE, **game) == "tap"
        assert (games(), phone.tally(link)) == (before + 3, "0–1")
        assert post("undo/", key="undo", age=0, games="tap") == "undo"

        post("sessions/7/back/", button="")
        assert (games(), phone.tally(link)) == (before + 2, "1–0")
