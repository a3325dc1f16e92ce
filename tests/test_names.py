import unicodedata

import pytest
from django.utils import translation

from snap.text import names


def test_a_name_of_endless_accents_is_refused_without_being_normalised(client, db, monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def counted(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", counted)
    response = client.post("/", {"player1": "a" + "\u0301\u0316" * 25_000, "player2": "Ben"})
    assert "That has 50001 characters" in response.text
    assert 0 < max(lengths) <= names.LONGEST_NORMALISED


def test_spellings_of_one_name_share_a_key():
    assert names.name_key(" Zoe\u0308 ") == names.name_key("ZOË") == "zoë"


def test_a_list_names_a_full_table_and_counts_the_rest():
    assert names.listed("ABCDEFGHIJKL").endswith("J, K and L")
    assert names.listed("ABCDEFGHIJKLMN").endswith("K, L and 2 others")


@pytest.mark.parametrize("ending", ["e Inés", "e Íñigo", "e Hilda", "y Hugo", "y Iago", "y Yago"])
def test_a_spanish_list_changes_its_last_word_before_the_sound_of_i(ending):
    with translation.override("es"):
        assert names.listed(["Ana", "Leo", ending[2:]]) == f"Ana, Leo {ending}"
