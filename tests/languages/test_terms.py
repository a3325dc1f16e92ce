"""Wordings that mean something else at a card table: see `docs/languages.md`."""

import re

import polib
import pytest

from snap.rules import files, pages
from tests.languages.catalogues import LOCALE

MISLEADING = {
    "es": r"[Vv]olte|cuesta una carta a cada|\b(al|del) (<bdi>)?%\((kind|other_game)\)s",
    "fr": r"[Cc]ompte[rz] les points|dès la gauche",
    "de": r"\bRunden?\b|Punkte zählen|\bIhr Tisch",
}


@pytest.mark.parametrize("language", MISLEADING)
def test_no_translation_has_a_misleading_wording(language):
    catalogue = polib.pofile(str(LOCALE / language / "LC_MESSAGES/django.po"))
    texts = [text for entry in catalogue for text in (entry.msgstr, *entry.msgstr_plural.values())]
    texts += [line for name in pages.PAGES for line in files.lines_in(language, name)]
    assert [text for text in texts if re.search(MISLEADING[language], text)] == []
