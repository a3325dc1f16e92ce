import pytest
from django.test import Client
from django.utils import translation

from snap.tables.start import example

PUBLIC = ["/rules/snap/", "/rules/snap/faq/", "/rules/slapjack/", "/count/"]


def phone(language):
    return Client(headers={"Accept-Language": language})


def language_of(response):
    assert f'<html lang="{response["Content-Language"]}"' in response.text
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [("es-MX,es;q=0.9", "es"), ("pl,de;q=0.5", "de"), ("en-US,fr;q=0.5", "en-gb"), ("ja", "en-gb")],
)
def test_the_start_page_and_a_table_follow_the_phone(family, asked, given):
    for path in ("/", family.scorer, family.watch + "rules/"):
        response = phone(asked).get(path)
        assert language_of(response) == given
        assert "Accept-Language" in response["Vary"]


def test_the_switch_is_remembered_by_one_phone_alone(family):
    mum, dad = phone("es"), phone("es")
    back = mum.post("/language/", {"language": "fr", "next": family.scorer})
    assert back["Location"] == family.scorer
    assert back.cookies["django_language"]["max-age"] > 300 * 24 * 3600
    assert [language_of(each.get(family.scorer)) for each in (mum, dad)] == ["fr", "es"]


def test_choosing_a_language_needs_a_token_or_a_public_pages_header():
    client = Client(enforce_csrf_checks=True)
    assert client.post("/language/", {"language": "fr"}).status_code == 403
    reply = client.post("/language/", {"language": "fr"}, headers={"Snap-Public-Page": "true"})
    assert reply.cookies["django_language"].value == "fr"


def test_the_examples_grandpa_is_called_that_in_its_language(db):
    with translation.override("de"):
        table = example.make(zone="UTC")
    assert table.players.filter(name="Opa", name_key="opa").exists()


@pytest.mark.parametrize("path", PUBLIC)
def test_a_public_page_has_an_address_for_each_language_whatever_the_phone_says(path):
    addresses = {"en-gb": path} | {code: f"/{code}{path}" for code in ("es", "fr", "de")}
    german = phone("de")
    german.cookies["django_language"] = "fr"
    for language, address in addresses.items():
        response = german.get(address)
        assert language_of(response) == language
        assert "public" in response["Cache-Control"]
        assert not response.cookies
        assert response["Vary"] == "Accept-Encoding"
        for code, other in addresses.items():
            assert f'hreflang="{code[:2]}" href="http://testserver{other}"' in response.text
            assert f'href="{other}" hreflang="{code}"' in response.text


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("/rules/snap", "/rules/snap/"),
        ("/rules/", "/rules/snap/"),
        ("/es/rules/", "/es/rules/snap/"),
    ],
)
def test_a_shortened_address_keeps_its_language(typed, found):
    assert phone("de").get(typed)["Location"] == found


def test_the_switch_gives_each_language_its_own_name(client, db):
    page = client.get("/", headers={"Accept-Language": "de"}).text
    for name in ("English", "Español", "Français", "Deutsch"):
        assert f">{name}</button>" in page
