"""The rules in other languages: what falls back to English, and what must match it."""

import itertools
import re
import shutil
import warnings

import pytest
from django.utils import translation

from snap.rules import files, pages, worked_game
from snap.rules.house import LEVEL_SHOUTS, WRONG_CALL, HouseRules
from snap.rules.pages import Picture
from snap.rules.search import search

LANGUAGES = sorted(folder.name for folder in files.FOLDER.iterdir() if folder.name != "en")
HOUSE_RULES = [
    HouseRules(*choices)
    for choices in zip(
        WRONG_CALL,
        LEVEL_SHOUTS,
        (True, False, True),
        (False, True, True),
        (52, 36, 40),
        strict=True,
    )
]


def skeleton(section):
    """All but the words: paragraphs, lists, rows, marks, links and pictures."""
    pictures = [part.name for part in section.parts if isinstance(part, Picture)]
    return re.findall(r'<(?:p|li|tr|mark|div)\b|href="[^"]*"', section.html), pictures


@pytest.fixture
def half_italian(tmp_path, monkeypatch):
    shutil.copytree(files.FOLDER / "en", tmp_path / "en")
    (tmp_path / "it").mkdir()
    (tmp_path / "it/faq.md").write_text("# Domande\n\n## Conta il seme? {#suits}\n\nNo.\n")
    monkeypatch.setattr(files, "FOLDER", tmp_path)
    with translation.override("it"):
        yield


def test_a_missing_section_is_read_in_english_in_its_place(half_italian):
    faq = pages.read("faq")
    assert faq.body.title == "Domande"
    assert faq.description.startswith("Quick answers")
    assert [(s.language, s.title) for s in faq.body.sections[5:7]] == [
        ("en", "What if I run out of cards?"),
        ("it", "Conta il seme?"),
    ]
    assert pages.read("snap").body.title == "How to play Snap"
    assert "Alice gets 18 cards" in worked_game.steps()[0].html


def test_what_is_missing_is_listed(half_italian):
    missing = pages.missing("it")
    assert {"it/snap.md", "it/synonyms.md", "it/faq.md#age"} <= set(missing)
    assert not {"it/faq.md", "it/faq.md#suits"} & set(missing)


def test_a_language_with_no_folder_reads_and_searches_in_english():
    with translation.override("pl"):
        assert search("ran out")[0].section.title == "What if I run out of cards?"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_has_the_anchors_links_and_house_rules_of_the_english(language):
    # A gap is only reported, so that an English question can be added before its translations.
    for gap in pages.missing(language):
        warnings.warn(f"Shown in English: {gap}", stacklevel=1)
    for name, rules in itertools.product(pages.PAGES, HOUSE_RULES):
        english = {s.anchor: skeleton(s) for s in pages.as_written("en", name, rules).body.walk()}
        for section in pages.as_written(language, name, rules).body.walk():
            assert skeleton(section) == english.get(section.anchor), f"{name}#{section.anchor}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_worked_game_tells_the_same_numbers(language):
    def numbers():
        return [re.findall(r"\d+", step.html) for step in worked_game.steps()]

    english = numbers()
    with translation.override(language):
        assert numbers() == english


def test_each_address_and_each_phone_gets_its_own_language(client, family):
    for language, title in [("es", "Cómo se juega al Snap"), ("de", "So geht Snap")]:
        public = client.get(f"/{language}/rules/snap/")
        at_a_table = client.get(f"{family.watch}rules/", headers={"Accept-Language": language})
        assert f"<h1>{title}</h1>" in public.text
        assert f"<h1>{title}</h1>" in at_a_table.text
        assert f'href="/{language}/rules/snap/faq/#same-time"' in public.text
        assert f'href="/{language}/count/"' in public.text
        assert f'href="{family.watch}rules/snap/faq/#same-time"' in at_a_table.text
    assert "<h1>How to play Snap</h1>" in client.get("/rules/snap/").text
