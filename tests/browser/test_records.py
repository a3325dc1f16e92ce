from itertools import combinations

import pytest
from playwright.sync_api import expect

from snap.models import Table
from snap.play.sessions import sessions
from snap.text.looks import COLOURS
from tests.browser.checks import assert_accessible
from tests.family import Family
from tests.records.reading import carry, records

NAMES = [
    "Wolfeschlegelsteinhausenbergerdorffsenio",
    "李明",
    "محمد",
    "Zoë 🎉",
    "Al",
    "Bo",
    "Cy",
    "Di",
]

# For each line, its contrast with the panel behind it, as WCAG defines contrast.
CONTRASTS = """lines => lines.map(line => {
  const light = colour => {
    const [r, g, b] = colour.match(/\\d+/g).map(v => ((v / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const panel = getComputedStyle(line.closest(".panel")).backgroundColor;
  const ratio = light(getComputedStyle(line).stroke) / light(panel);
  return Math.max(ratio, 1 / ratio);
})"""

# The names that are on more than one line, or wider than the room they are given.
BROKEN = """names => names.filter(name => {
  const text = new Range();
  text.selectNodeContents(name);
  const lines = text.getClientRects();
  return lines.length > 1 || lines[0].width > name.getBoundingClientRect().width + 1;
}).map(name => name.textContent)"""


@pytest.fixture
def club(server):
    """Eight awkward names, all level."""
    club = Family(*NAMES)
    club.won(*NAMES)
    return club


def test_every_page_is_accessible_on_the_narrowest_phone(club, new_phone):
    carry(club, **{NAMES[0]: 100_000, NAMES[1]: 187})
    sessions.remove_session(club.table, session=club.sit("Ed", "Flo", kind="W" * 60))
    first, spare = club[NAMES[0]].pk, club["Ed"].pk
    phone = new_phone(viewport={"width": 320, "height": 568})
    for path in (
        *("history/", "history/removed/", "records/?year=all", f"records/{first}/", "settings/"),
        *("carry/", "delete/", "players/", f"players/{first}/", f"players/{spare}/remove/"),
        f"players/{first}/merge/?into={spare}",
    ):
        assert phone.goto(club.scorer + path).ok
        for summary in phone.locator("main summary").all():
            summary.press("Enter")
        assert_accessible(phone)


def test_names_stay_whole_and_the_podium_keeps_to_one_row(server, new_phone):
    names = ["Mohammed", "Grandpa", "Grandma", "Kit", "Jo"]
    family = Family(*names)
    family.won(*names, *names[:2] * 2, *names[:1] * 5)
    phone = new_phone(viewport={"width": 320, "height": 568})
    for size in ("100%", "200%"):
        for path in ("history/", f"records/{family['Mohammed'].pk}/", "records/"):
            phone.goto(family.watch + path)
            phone.evaluate("size => document.documentElement.style.fontSize = size", size)
            for summary in phone.locator("main summary").all():
                summary.click()
            assert phone.locator("main bdi").evaluate_all(BROKEN) == [], (size, path)
            assert phone.evaluate("document.documentElement.scrollWidth") == 320, (size, path)
        first, second, third = steps = [
            step.bounding_box() for step in phone.locator(".step b").all()
        ]
        assert second["x"] < first["x"] < third["x"]
        assert first["y"] < second["y"] < third["y"]
        assert len({round(step["y"] + step["height"]) for step in steps}) == 1


def test_the_charts_labels_stay_apart_and_every_colour_reads_in_both_themes(club, new_phone):
    phone = new_phone(f"{club.watch}records/")
    boxes = [label.bounding_box() for label in phone.locator(".chart g:not(.axes) text").all()]
    assert len(boxes) == len(NAMES)
    assert all(abs(a["y"] - b["y"]) >= a["height"] for a, b in combinations(boxes, 2))

    for colours in (COLOURS[:8], COLOURS[-8:]):
        for name, colour in zip(NAMES, colours, strict=True):
            club.table.players.filter(name=name).update(colour=colour)
        phone.reload()
        for scheme in ("light", "dark"):
            phone.emulate_media(color_scheme=scheme)
            assert min(phone.locator("polyline").evaluate_all(CONTRASTS)) >= 3


def test_two_names_become_one_player_without_javascript(server, new_phone):
    family = Family("Mum", "Ben")
    family.won("Mum")
    family.sit("Mummy", "Ben")
    family.won("Mummy", "Ben")
    phone = new_phone(f"{family.scorer}players/", java_script_enabled=False)
    phone.get_by_role("link", name="Mummy", exact=True).click()
    phone.get_by_label("Name").fill("mum")
    phone.get_by_role("button", name="Save").click()
    phone.get_by_role("link", name="merge Mummy into Mum").click()
    phone.get_by_role("button", name="Merge").click()
    phone.get_by_role("link", name="Mum", exact=True).click()
    phone.get_by_role("radio", name="Unicorn").check()
    phone.get_by_role("button", name="Save").click()
    expect(phone.get_by_text("Saved Mum")).to_be_visible()
    assert (records(family), family["Mum"].animal) == ({"Mum": 2, "Ben": 1}, "unicorn")


def test_open_records_and_history_follow_a_tap_on_another_phone(server, family, new_phone):
    watching = new_phone(f"{family.watch}records/")
    looking_back = new_phone(f"{family.watch}history/")
    new_phone(family.scorer).get_by_role("button", name="Ben won").click()
    expect(watching.get_by_role("img", name="ending at Ben 1, Alice 0")).to_be_visible()
    expect(looking_back.get_by_role("link", name="Ben leads 1–0")).to_be_visible()


def test_the_example_opens_from_the_start_page_and_is_two_taps_from_gone(new_phone):
    phone = new_phone("/", timezone_id="Asia/Tokyo")
    phone.get_by_role("button", name="See an example").click()
    expect(phone.get_by_role("heading", name="Wins over time")).to_be_visible()
    assert Table.objects.get().zone == "Asia/Tokyo"
    assert_accessible(phone)
    phone.get_by_role("link", name="Delete it").click()
    phone.get_by_role("button", name="Delete for good").click()
    expect(phone.get_by_text("Deleted Kitchen table")).to_be_visible()
    assert not Table.objects.exists()
