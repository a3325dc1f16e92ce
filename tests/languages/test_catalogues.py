import re
import warnings

import polib
import pytest
from django.conf import settings
from django.utils import translation

from snap.text.names import listed
from tests.languages.catalogues import LOCALE, PLACEHOLDER

TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def path_of(language, extension):
    return str(LOCALE / translation.to_locale(language) / f"LC_MESSAGES/django.{extension}")


def placeholders(text):
    """A lone `%` or brace counts too, as it would break the formatting."""
    return set(re.findall(f"{PLACEHOLDER}|[%{{}}]", text))


def is_broken(entry):
    if not entry.msgid_plural:
        return placeholders(entry.msgstr) != placeholders(entry.msgid)
    # "One game" may spell its number out.
    needed = placeholders(entry.msgid) & placeholders(entry.msgid_plural)
    allowed = placeholders(entry.msgid) | placeholders(entry.msgid_plural)
    return not all(needed <= placeholders(form) <= allowed for form in entry.msgstr_plural.values())


def texts(entries):
    return {(each.msgctxt, each.msgid): each.msgstr or each.msgstr_plural for each in entries}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_placeholder_is_broken_and_what_is_missing_is_listed(marked, language):
    translated = polib.pofile(path_of(language, "po")).translated_entries()
    if missing := texts(marked).keys() - texts(translated).keys():
        listing = "\n".join(sorted(text for _, text in missing))
        warnings.warn(f"Shown in English instead of {language}:\n{listing}", stacklevel=1)
    assert [entry.msgid for entry in translated if is_broken(entry)] == []


@pytest.mark.parametrize("text", ["%(nombre)s ganó", "%(name) ganó", "Ganó", "%(name)s ganó 100 %"])
def test_a_broken_placeholder_is_noticed(text):
    assert is_broken(polib.POEntry(msgid="%(name)s won", msgstr=text))


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(language):
    source = polib.pofile(path_of(language, "po")).translated_entries()
    assert texts(polib.mofile(path_of(language, "mo"))) == texts(source), "Run scripts/translations"


def test_a_missing_string_falls_back_to_english():
    with translation.override("de"):
        assert listed(["Mia", "Ben"]) == "Mia und Ben"
        assert translation.gettext("Never translated") == "Never translated"
