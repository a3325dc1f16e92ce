"""As much text as a request can hold is cut or refused before anything costly is done with it."""

import logging
import unicodedata

import pytest

from snap.models import Game, Player, Table
from snap.text.names import LONGEST_NORMALISED
from squarescores.server import logs
from squarescores.server.limits import LARGEST_REQUEST
from tests.scorer import Scorer

SIZE = LARGEST_REQUEST - 10_000
# Normalising a run of accents takes quadratic time, as a careless pattern does on the others.
TEXTS = ("e" + "\u0301\u0316" * (SIZE // 4), "1, a+" * (SIZE // 5), "1" * SIZE, "1," * (SIZE // 2))


@pytest.fixture(autouse=True)
def no_long_text_is_normalised(monkeypatch):
    def normalize(form, text, real=unicodedata.normalize):
        assert len(text) <= 2 * LONGEST_NORMALISED
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", normalize)


@pytest.mark.parametrize(
    ("path", "field", "message"),
    [
        ("/", "player1", "Shorten it to 40"),
        ("/", "other", "Shorten it to 60"),
        ("/", "other_target", "whole number from 1 to 999"),
        ("/tv", "code", "That code is wrong"),
        ("{scorer}players/", "name", "Shorten it to 40"),
        ("{scorer}session/", "newcomer", "Shorten it to 40"),
        ("{scorer}settings/", "name", "Shorten it to 60"),
        ("{scorer}carry/", "kind", "Shorten it to 60"),
    ],
)
def test_a_long_text_in_a_form_is_refused_with_the_reason(client, family, path, field, message):
    for text in TEXTS:
        page = client.post(path.format(scorer=family.scorer), {field: text})
        assert (page.status_code, message in page.text) == (422, True)
    assert (Table.objects.count(), Player.objects.count()) == (1, 2)


@pytest.mark.parametrize("field", ["key", "session", "players", "winner", "device", "seen", "age"])
def test_a_tap_with_a_long_field_is_refused(family, field):
    for text in TEXTS:
        assert "Snap-Refused" in Scorer(family).tap("Alice", **{field: text})
    assert not Game.objects.exists()


def test_a_long_card_count_is_refused(family):
    phone = Scorer(family)
    for text in TEXTS:
        cards = {f"cards{family['Alice'].pk}": text, f"cards{family['Ben'].pk}": 1}
        assert "Snap-Refused" in phone.post("count/", key="k", **phone.fields("Ben"), **cards)
    assert not Game.objects.exists()


def test_a_long_search_is_cut(client):
    for text in TEXTS:
        page = client.get("/rules/snap/", {"q": text})
        assert (page.status_code, text[:101] in page.text) == (200, False)


def test_links_are_hidden_in_a_long_line_of_the_log():
    almost = "t/short " * (SIZE // 8)
    record = logging.makeLogRecord({"msg": f"{almost}t/{'a' * SIZE}"})
    assert logs.WithoutLinks().format(record).endswith(f"{almost}t/[hidden]")
