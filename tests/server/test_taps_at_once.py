"""Taps that arrive together succeed or fail each on its own."""

from concurrent.futures import ThreadPoolExecutor

from tests.homes import query
from tests.server.clients import Client


def test_a_tap_that_is_refused_or_rolled_back_spoils_none_beside_it(home):
    query(
        home.database,
        "CREATE TRIGGER fault BEFORE INSERT ON snap_game WHEN NEW.key = 'fatal'"
        " BEGIN SELECT RAISE(ROLLBACK, 'as after a disk error'); END",
    )
    gone = {"players": "98,99", "winner": "99"}
    taps = {"first": {}, "refused": gone, "between": {}, "fatal": {}, "last": {}}
    link = home.links()[0]
    with home.server() as server, ThreadPoolExecutor(len(taps)) as pool:
        sends = []
        for key, fields in taps.items():
            phone = Client(server.port, HX_Request="true")
            form = phone.winner_form(link, "Alice") | {"key": key, "device": "one"} | fields
            sends.append((phone.post, f"{link}tap/", form))
        replies = [pool.submit(*send) for send in sends]
        saved = {reply.result().headers["Snap-Saved"] for reply in replies} - {None}
    stored = query(home.database, "SELECT key FROM snap_game WHERE device = 'one'")
    assert saved == {key for (key,) in stored} == {"first", "between", "last"}
