import re
import shutil
from pathlib import Path

from tests.releases import read
from tests.server.clients import Client

FIRST_RELEASE = Path(__file__).parent / "1.0.0"


def test_sessions_stored_before_there_were_crowns_have_theirs(new_home):
    shutil.copy(FIRST_RELEASE / "database.sqlite3", new_home.database)
    link = read(FIRST_RELEASE / "facts.json")["links"][1]
    with new_home.server() as server:
        march = Client(server.port).get(f"{link}records/?year=2026&month=3").text
    cards = re.findall(r'<span class="grow"><bdi>(.*?)</bdi>(.*?)</a>', march)
    assert {name: "👑 1" in card for name, card in cards} == {
        "Mia": True,
        "Zoë": True,
        "Ben": False,
    }
