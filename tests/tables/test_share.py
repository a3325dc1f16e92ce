from datetime import timedelta
from types import SimpleNamespace

import ifaddr
import pytest
from django.test import Client
from django.utils import timezone

from snap.models import Table, TvCode
from snap.web import network
from tests.filling import Filled
from tests.records.reading import text
from tests.walk.page import Page


@pytest.fixture
def home_network(monkeypatch):
    """A laptop with Docker and a VPN as well as its Wi-Fi."""
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "utun3": "10.8.0.2", "en0": "192.168.1.23"}
    adapters = [
        SimpleNamespace(
            nice_name=name, ips=[SimpleNamespace(ip=("::1", 0, 0)), SimpleNamespace(ip=ip)]
        )
        for name, ip in found.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_wifi_address_comes_before_virtual_ones(home_network):
    assert network.lan_addresses() == ["192.168.1.23", "172.17.0.1", "10.8.0.2"]


def test_links_made_at_localhost_work_on_a_phone(client, family, home_network):
    page = client.get(family.scorer + "share/", headers={"host": "localhost:8000"}).text
    watch, scorer = (
        f'value="http://192.168.1.23:8000{url}"' for url in (family.watch, family.scorer)
    )
    assert page.index(watch) < page.index(scorer)
    assert "This link works only on this Wi-Fi" in page


def test_links_use_the_public_address_when_there_is_one(client, family, settings):
    settings.PUBLIC_URL = "https://scores.example.org"
    page = client.get(family.scorer + "share/").text
    assert f"https://scores.example.org{family.watch}" in page
    assert "far away" not in page


def shared(client, address):
    return Page(address, client.get(address, headers={"host": "localhost"}).text)


@pytest.mark.parametrize(
    ("way", "links"),
    [("", ["Watch link"]), ("score", ["Scorer link"]), ("tv", []), ("other", ["Watch link"])],
)
def test_one_link_shows_at_a_time_and_a_program_can_read_both(
    client, family, home_network, way, links
):
    page = shared(client, f"{family.scorer}share/?way={way}")
    assert [field.get("aria-label") for field in page.all("input[readonly]")] == links
    assert len(page.all(".qr")) == len(page.all("[data-send]")) == len(links)
    assert page.value("[aria-label='Watch link']").endswith(family.watch)
    assert page.value("[aria-label='Scorer link']").endswith(family.scorer)


@pytest.mark.parametrize("way", ["score", "tv"])
def test_a_watcher_can_ask_for_no_other_way(client, family, way):
    page = client.get(f"{family.watch}share/?way={way}").text
    assert (family.table.scorer_key in page, "Get a code" in page) == (False, False)
    assert "They can look" in page


def test_at_home_the_picture_has_the_latest_score_and_a_crown_only_once_won(
    client, family, home_network
):
    def picture():
        [ending] = shared(client, family.watch + "share/").root.cssselect("#result")
        return ending.findtext("h2"), len(ending.cssselect("[data-crown]:not([hidden])"))

    assert not shared(client, family.watch + "share/").all(".send-picture")
    family.won("Alice", "Ben", "Alice")
    assert picture() == ("Alice leads", 0)
    family.sit("Alice", "Ben")
    assert picture() == ("Alice wins!", 1)


def test_a_dead_watch_link_offers_to_take_a_code(db, client):
    assert ['href="/tv"' in client.get(f"/{role}/{'x' * 22}/").text for role in "wt"] == [
        True,
        False,
    ]


def test_a_watch_link_never_replaces_a_remembered_scorer_link(client, family):
    client.get(family.watch)
    assert family.watch in client.get("/").text
    client.get(family.scorer)
    client.get(family.watch)
    page = client.get("/").text
    assert (family.scorer in page, family.watch in page) == (True, False)


def test_a_reset_watch_link_stops_and_the_scorer_link_stays(client, family):
    client.post(family.scorer + "share/reset-watch/")
    assert client.get(family.watch).status_code == 404
    assert client.get(f"/w/{Table.objects.get().watch_key}/").status_code == 200
    assert client.get(family.scorer).status_code == 200


def test_a_reset_scorer_link_stays_with_its_browser_even_if_the_reply_is_lost(client, family):
    url = family.scorer + "share/reset-scorer/"
    signed = client.get(url).context["form"]["signed"].value()
    assert Client().post(url, {"signed": "A" * 22 + ":made-up"}).status_code == 409
    Client().post(url, {"signed": signed})
    assert client.get(family.scorer).status_code == 404
    assert f"/t/{Table.objects.get().scorer_key}/" in client.get("/").text


def test_resetting_the_scorer_link_resets_the_watch_link_too_at_first(client, family):
    page = Filled(client, family.scorer + "share/reset-scorer/", "signed").send_twice()
    assert "Both links are new" in page.text
    for old in (family.scorer, family.watch, family.watch + "export.csv"):
        assert client.get(old).status_code == 404
    watch = f"/w/{Table.objects.get().watch_key}/"
    assert (watch in page.text, client.get(watch).status_code) == (True, 200)


def test_a_second_press_spares_the_new_watch_link(client, family):
    form = Filled(client, family.scorer + "share/reset-scorer/", "signed")
    form.send()
    key = Table.objects.get().watch_key
    form.send()
    assert Table.objects.get().watch_key == key


def test_with_the_box_unticked_or_from_a_page_without_it_the_watch_link_stays(client, family):
    form = Filled(client, family.scorer + "share/reset-scorer/", "signed")
    page = client.post(form.url, {"signed": form.fields["signed"]}, follow=True)
    assert "There is a new scorer link" in page.text
    assert [client.get(link).status_code for link in (family.scorer, family.watch)] == [404, 200]


def test_share_says_all_that_a_watcher_sees(client, family):
    page = client.get(family.scorer + "share/").text
    assert "Score, history, records and exports" in page
    for path in ("", "history/", "records/", "export.csv"):
        assert client.get(family.watch + path).status_code == 200


def new_code(client, family):
    page = client.post(family.scorer + "share/tv/", follow=True).text
    code = TvCode.objects.get().code
    assert code in page
    return code


def test_a_television_code_opens_the_watch_page_once(client, family):
    code = new_code(client, family)
    assert code not in client.get(family.watch + "share/?way=tv").text
    assert client.post("/tv", {"code": f" {code[:3].lower()}-{code[3:]}"}).url == family.watch
    assert "wrong, used or over five minutes old" in client.post("/tv", {"code": code}).text


def test_a_television_code_lasts_five_minutes(client, family, monkeypatch):
    code = new_code(client, family)
    later = timezone.now() + timedelta(minutes=5)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert client.post("/tv", {"code": code}).status_code == 422


def test_resetting_the_watch_link_cancels_the_code(client, family):
    code = new_code(client, family)
    client.post(family.scorer + "share/reset-watch/")
    assert client.post("/tv", {"code": code}).status_code == 422


@pytest.mark.parametrize("role", ["scorer", "watch"])
def test_the_manifest_opens_the_link_it_was_found_at(client, family, role):
    link = getattr(family, role)
    assert client.get(link + "manifest.webmanifest").json()["start_url"] == link


def test_right_to_left_names_cannot_reverse_the_score(family):
    family.sit("محمد", "שרה")
    family.won("محمد")
    assert family.sheet.scores == "\u2068محمد\u2069 1, \u2068שרה\u2069 0"


def test_resetting_the_scorer_link_cancels_the_code(client, family):
    code = new_code(client, family)
    Filled(client, family.scorer + "share/reset-scorer/", "signed").send()
    assert client.post("/tv", {"code": code}).status_code == 422


def test_a_used_code_leaves_the_share_page_and_open_pages_hear_of_it(client, family):
    code = new_code(client, family)
    before = Table.objects.get().revision
    Client().post("/tv", {"code": code})
    assert code not in client.get(family.scorer + "share/?way=tv").text
    assert Table.objects.get().revision > before


@pytest.mark.parametrize("path", ["/TV", "/Tv", "/TV/", "/tv/"])
def test_a_television_may_type_its_address_in_capitals(db, client, path):
    assert client.get(path).url == "/tv"


def test_no_wifi_link_is_offered_when_phones_cannot_connect(client, family, home_network, settings):
    settings.THIS_COMPUTER_ONLY = True
    page = client.get(family.scorer + "share/", headers={"host": "127.0.0.1:8000"})
    assert f'value="http://127.0.0.1:8000{family.watch}"' in page.text
    assert "work only on this computer" in text(page)
    assert "QR code" not in page.text
