"""The format of the Markdown files, as `docs/editing-the-rules.md` describes it."""

from dataclasses import replace

import pytest

from snap.rules import files, pages
from snap.rules.house import LEVEL_SHOUTS, WRONG_CALL, HouseRules


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Reads a page from the given text."""

    def read(text, agreed=None):
        (tmp_path / "en").mkdir(exist_ok=True)
        (tmp_path / "en/snap.md").write_bytes(text.encode())
        monkeypatch.setattr(files, "FOLDER", tmp_path)
        return pages.read.__wrapped__("snap", agreed).body

    return read


def test_a_file_saved_on_windows_reads_the_same(edited):
    text = "# Snap\n\n## The deal {#deal} \n\nSearch words: start, set up\n\nDeal them.\n"
    [section] = edited("\ufeff" + text.replace("\n", "\r\n")).sections
    assert (section.title, section.anchor, section.text) == ("The deal", "deal", "Deal them.")
    assert section.search_words == ["start", "set up"]


def test_a_heading_without_a_link_name_is_given_one(edited):
    assert edited("## Are jokers wild?").sections[0].anchor == "are-jokers-wild"


def test_a_quotation_is_shown_as_our_suggestion(edited):
    assert edited("> Play on.").text == "Our suggestion: Play on."


def test_only_drops_a_line_and_mark_labels_one(edited):
    text = "Pool. {only wrong_call=pool}\n\nFree. {only wrong_call=free}\n\nFast. {mark speed=yes}"
    assert edited(text).html.split() == ["<p>Pool.</p>", "<p>Fast.</p>"]
    marked = edited(text, HouseRules(wrong_call="free"))
    assert marked.html == "<p>Free. <mark>Your table</mark></p>\n<p>Fast.</p>\n"
    assert edited(text, HouseRules(speed=True)).html == (
        "<p>Pool.</p>\n<p>Fast. <mark>Your table</mark></p>\n"
    )


@pytest.mark.parametrize(
    "tag", ["{only wrong_call=pol}", "{mark sped=yes}", "{mark speed}", "{mark pack=small}"]
)
def test_a_mistyped_house_rule_is_named_with_its_line(edited, tag):
    with pytest.raises(ValueError, match=rf"snap\.md, line 2: {tag} names no house rule"):
        edited(f"# Snap\nWords. {tag}")


@pytest.mark.parametrize(
    "choice",
    [{"wrong_call": key} for key in WRONG_CALL] + [{"level_shouts": key} for key in LEVEL_SHOUTS],
)
def test_settle_it_has_one_sentence_for_each_argument_under_any_house_rules(choice):
    settle_it = pages.read("snap", replace(HouseRules(), **choice)).body.sections[0]
    assert [section.text.count(".") for section in settle_it.sections] == [1, 1, 1, 1]
