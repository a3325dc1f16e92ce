import json
import re
from urllib.parse import urldefrag, urljoin
from xml.etree import ElementTree

import pytest

from snap.rules import pages
from tests.rules.elements import Elements

RULES = ["/rules/snap/", "/rules/snap/faq/", "/rules/slapjack/"]
LESSON = "/rules/snap/show-me/"
PREFIXES = ["", "/es", "/fr", "/de"]


@pytest.mark.parametrize(
    "path", [*RULES, LESSON, "/rules/snap/faq/?q=tie", "/sitemap.xml", "/robots.txt"]
)
def test_a_public_page_sets_no_cookie_and_any_cache_may_keep_it(client, path):
    client.cookies["tables"] = "t:" + "a" * 22
    response = client.get(path)
    assert response.status_code == 200
    assert not response.cookies
    assert "Cookie" not in response.get("Vary", "")
    assert response["Cache-Control"] == "public, max-age=600"
    assert client.get(path, headers={"If-None-Match": response["ETag"]}).status_code == 304
    assert client.post(path).status_code == 405


def test_htmx_gets_the_same_whole_page_as_a_plain_form(client):
    plain = client.get("/rules/snap/faq/?q=tie")
    assert client.get("/rules/snap/faq/?q=tie", headers={"HX-Request": "true"}).text == plain.text
    assert "First: What if the count is a draw or a tie?" in plain.text


@pytest.mark.parametrize("prefix", PREFIXES)
def test_each_page_has_a_title_and_a_description_of_its_own(client, prefix):
    responses = [client.get(prefix + path) for path in RULES]
    titles = {re.search("<title>(.+)</title>", response.text)[1] for response in responses}
    descriptions = {Elements(r).values("content", name="description")[0] for r in responses}
    assert len(titles) == len(descriptions) == len(RULES)
    assert all(50 < len(description) <= 160 for description in descriptions)


@pytest.mark.parametrize(
    ("path", "start"), [(RULES[0], "/"), (RULES[1], "/"), (RULES[2], "/?game=Slapjack")]
)
def test_each_page_offers_to_keep_score_of_its_game(client, path, start):
    assert f'href="{start}">Keep score</a>' in client.get(path).text


def test_rules_leads_to_snap(client):
    assert client.get("/rules/").url == "/rules/snap/"


def test_the_games_link_to_each_other_in_their_text(client):
    for path, other in ((RULES[0], RULES[2]), (RULES[2], RULES[0])):
        assert f'href="{other}"' in client.get(path).text.partition("<article")[2]


@pytest.mark.parametrize(
    ("public_url", "origin"), [("", "http://localhost"), ("https://snap.test", "https://snap.test")]
)
def test_search_engines_are_given_the_public_address(client, settings, public_url, origin):
    settings.PUBLIC_URL = public_url
    client.defaults["HTTP_HOST"] = "localhost"
    sitemap = ElementTree.fromstring(client.get("/sitemap.xml").content)
    translated = ["/count/", *RULES, LESSON]
    paths = [prefix + path for prefix in PREFIXES for path in translated]
    assert [url[0].text for url in sitemap] == [origin + path for path in ["/", *paths]]
    assert f"Sitemap: {origin}/sitemap.xml" in client.get("/robots.txt").text
    for path in (prefix + path for prefix in PREFIXES for path in (RULES[0], LESSON)):
        searched = Elements(client.get(f"{path}?q=tie"))
        assert searched.values("href", rel="canonical") == [origin + path]


def test_the_questions_are_structured_data_too(client):
    response = client.get("/rules/snap/faq/")
    data = json.loads(re.search(r'ld\+json">(.+?)</script>', response.text)[1])
    answers = {entry["name"]: entry["acceptedAnswer"]["text"] for entry in data["mainEntity"]}
    assert data["@type"] == "FAQPage"
    assert len(answers) == len(Elements(response).values("id", tag="section"))
    assert answers["Do suits count?"].startswith("No, and nor do colours.")


def test_what_was_searched_for_stays_text(client):
    response = client.get("/rules/snap/faq/", {"q": '"><xyzzy>'})
    assert "<xyzzy>" not in response.text
    assert "Nothing found for" in response.text
    assert Elements(response).values("value", name="q") == ['"><xyzzy>']


def test_every_picture_has_a_text_alternative(client):
    described = Elements(client.get("/rules/snap/")).values("aria-label", **{"class": "picture"})
    assert len(described) == 6 + 8
    assert any(
        "Alice: 13 face down, 5 face up showing the 7 of clubs, 18 in all." in d for d in described
    )


@pytest.mark.parametrize("prefix", PREFIXES)
@pytest.mark.parametrize("path", RULES)
def test_other_publishers_are_named_only_at_the_foot(client, prefix, path):
    rules, _tag, foot = client.get(prefix + path).text.partition('<p class="sources">')
    assert not re.search("Bicycle|V&amp;A|Parentdish|Britannica", rules)
    assert foot.count("Bicycle") == 1


@pytest.mark.parametrize("path", RULES)
def test_every_section_has_a_link_of_its_own(client, path):
    response = client.get(path)
    elements = Elements(response)
    assert len(set(ids := elements.values("id"))) == len(ids)
    assert {f"#{id}" for id in elements.values("id", tag="section")} <= {*elements.values("href")}
    assert not re.search(r"\{(#|only|mark)|Search words", response.text)


@pytest.mark.slow
def test_every_internal_link_and_anchor_leads_somewhere(client, db):
    # Each page is also searched from every page, as answers bring their links with them.
    titles = [section.title for name in pages.PAGES for section in pages.read(name).body.walk()]
    waiting = [*RULES, *(f"{path}?q={title}" for path in RULES for title in titles)]
    anchors, wanted = {}, set()
    while waiting:
        if (url := waiting.pop()) in anchors:
            continue
        response = client.get(url)
        assert response.status_code == 200, url
        elements = Elements(response)
        anchors[url] = {"", *elements.values("id")}
        for href in elements.values("href", tag="a") + elements.values("href", tag="use"):
            if href.startswith("#"):
                wanted.add((url, href[1:]))
            elif "//" not in href and not href.startswith(tuple(PREFIXES[1:])):
                target, anchor = urldefrag(urljoin(url, href))
                wanted.add((target, anchor))
                waiting.append(target)
    assert {"/", "/count/", "/?game=Slapjack"} <= anchors.keys()
    assert [(url, anchor) for url, anchor in wanted if anchor not in anchors[url]] == []
