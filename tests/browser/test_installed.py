"""What a secure context adds, and that plain http does without it quietly."""

import os
import shutil
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.playing import button, reads, set_hidden, tap
from tests.browser.test_count import open_count, wait_for_the_count
from tests.servers import ROOT, Server, wait_until

KEPT_LANGUAGES = """async () => {
    const all = await Promise.all(["table", "shared"].map(async (name) =>
        (await caches.open(name)).matchAll()));
    const pages = all.flat().filter((copy) => copy.headers.get("Content-Type").includes("html"));
    return [...new Set(pages.map((copy) => copy.headers.get("Content-Language")))];
}"""


def kept(page, path):
    return page.evaluate("async path => (await caches.match(path))?.text()", path)


def open_and_keep(page, url):
    page.add_init_script("navigator.serviceWorker?.addEventListener('message', () => kept = true)")
    page.goto(url)
    page.wait_for_function("() => window.kept")


@pytest.fixture
def secure_phone(new_phone, server):
    return new_phone(base_url=server.local_url)


def test_the_last_table_and_the_rules_open_with_the_server_gone(secure_phone, family, server):
    page = secure_phone
    open_and_keep(page, family.scorer)
    tap(page, "Alice")
    reads(page, "1–0")
    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.goto("/")
    reads(page, "1–0")
    tap(page, "Ben")
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_role("heading", name="Settle it")).to_be_visible()
    page.goto("/rules/snap/faq/")
    page.goto("/count/")
    page.get_by_label("Player 2").fill("30")
    expect(page.get_by_text("Player 2 wins")).to_be_visible()
    page.goto(family.scorer + "history/")
    expect(page.get_by_text("This page needs a connection")).to_be_visible()
    page.goto(family.scorer)
    reads(page, "1–1", "1 not saved yet")
    wait_for_the_count(page)
    open_count(page)
    page.keyboard.type("30\n22\n\n\n")
    reads(page, "2–1", "2 not saved yet")
    server.start()
    reads(page, "2–1")


def test_the_kept_rules_follow_the_house_rules(secure_phone, family, server):
    open_and_keep(secure_phone, family.scorer + "history/")
    before = kept(secure_phone, family.scorer + "rules/")
    family.sit("Alice", "Ben", kind="Slapjack")
    wait_until(lambda: kept(secure_phone, family.scorer + "rules/") != before)
    server.stop()
    secure_phone.get_by_role("link", name="Rules").click()
    expect(secure_phone.get_by_role("heading", level=1)).to_contain_text("Slapjack")


def test_after_a_reset_the_new_link_is_the_one_that_is_kept(secure_phone, family, server):
    open_and_keep(secure_phone, family.scorer)
    secure_phone.goto(family.scorer + "share/reset-scorer/")
    button(secure_phone, "Reset it").click()
    secure_phone.wait_for_url(lambda url: family.scorer not in url)
    secure_phone.wait_for_function("() => window.kept")
    server.stop()
    secure_phone.get_by_role("link", name="Done").click()
    reads(secure_phone, "0–0")
    family.table.refresh_from_db()
    assert family.table.scorer_key in secure_phone.url


def test_the_copies_are_all_in_the_language_last_used(secure_phone, family, server):
    open_and_keep(secure_phone, family.scorer)
    assert secure_phone.evaluate(KEPT_LANGUAGES) == ["en-gb"]
    spanish = {"name": "django_language", "value": "es", "url": server.local_url}
    secure_phone.context.add_cookies([spanish])
    open_and_keep(secure_phone, family.scorer + "settings/")
    assert secure_phone.evaluate(KEPT_LANGUAGES) == ["es"]
    server.stop()
    for path in (family.scorer, family.scorer + "rules/", "/es/rules/snap/", "/tv"):
        secure_phone.goto(path)
        expect(secure_phone.locator("html")).to_have_attribute("lang", "es")


def test_next_week_the_kept_table_starts_a_new_session(secure_phone, family, server):
    family.sit("Alice", "Ben", target=1)
    family.won("Alice")
    open_and_keep(secure_phone, family.scorer)
    open_and_keep(secure_phone, family.watch)
    server.stop()
    secure_phone.clock.set_system_time(timezone.now() + timedelta(days=7))
    secure_phone.goto("/")
    tap(secure_phone, "Ben")
    reads(secure_phone, "0–1", "1 not saved yet")
    secure_phone.reload()
    reads(secure_phone, "0–1", "1 not saved yet")


def test_a_forgotten_table_is_not_kept_for_offline_use(secure_phone, family, server):
    open_and_keep(secure_phone, family.watch)
    secure_phone.goto("/")
    secure_phone.get_by_role("button", name="Forget this table").click()
    expect(secure_phone.get_by_role("link", name="Continue")).to_have_count(0)
    server.stop()
    secure_phone.goto(family.watch)
    expect(secure_phone.get_by_text("This page needs a connection")).to_be_visible()


def test_an_open_page_runs_the_new_code_after_an_upgrade(new_phone, family, tmp_path):
    upgrade = tmp_path / "upgrade"
    shutil.copytree(ROOT / "snap", upgrade / "snap")
    with (upgrade / "snap/static/snap/js/morph.js").open("a") as script:
        script.write("window.upgraded = true;\n")

    with Server.on_test_database(tmp_path) as server:
        page = new_phone(base_url=server.local_url)
        open_and_keep(page, family.scorer)
        server.stop()
        tap(page, "Alice")
        server.env |= {"PYTHONSAFEPATH": "1", "PYTHONPATH": f"{upgrade}{os.pathsep}{ROOT}"}
        server.start()
        page.wait_for_function("() => window.upgraded && window.kept")
        reads(page, "1–0")
    page.reload()
    assert page.evaluate("window.upgraded")


def test_the_screen_is_kept_awake_from_the_first_tap_and_on_coming_back(secure_phone, family):
    # As WebKit does, this refuses a lock until there has been a tap.
    secure_phone.add_init_script(
        """window.locks = [];
        addEventListener("pointerdown", () => { window.tapped = true });
        WakeLock.prototype.request = async () => {
            if (!window.tapped) throw new DOMException("", "NotAllowedError");
            return locks[locks.push({ released: false }) - 1];
        };"""
    )
    secure_phone.goto(family.scorer)
    assert secure_phone.evaluate("locks.length") == 0
    tap(secure_phone, "Alice", "Ben")
    assert secure_phone.evaluate("locks.length") == 1
    secure_phone.evaluate("locks[0].released = true")
    set_hidden(secure_phone, True)
    assert secure_phone.evaluate("locks.length") == 1
    set_hidden(secure_phone, False)
    assert secure_phone.evaluate("locks.length") == 2


def test_chromium_reads_the_manifest_and_its_icons(secure_phone, family):
    secure_phone.goto(family.scorer)
    found = secure_phone.context.new_cdp_session(secure_phone).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"].endswith(family.scorer)
    widths = [
        secure_phone.evaluate(
            "async url => (await createImageBitmap(await (await fetch(url)).blob())).width",
            icon["url"],
        )
        for icon in found["manifest"]["icons"]
    ]
    assert widths == [192, 512]


def test_plain_http_logs_no_error(phone, family):
    errors = []
    phone.on("console", lambda message: message.type == "error" and errors.append(message.text))
    phone.goto(family.scorer)
    tap(phone, "Alice")
    reads(phone, "1–0")
    assert errors == []
