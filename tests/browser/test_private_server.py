import pytest
from playwright.sync_api import Error, expect

from tests.browser.checks import assert_accessible
from tests.browser.test_installed import open_and_keep


def test_the_passphrase_needs_no_script_and_start_then_goes_through(new_phone, new_home):
    with new_home.server(SQUARESCORES_PASSPHRASE="otters deal") as private:
        phone = new_phone(private.url, java_script_enabled=False)
        phone.get_by_label("Player 1", exact=True).fill("Mia")
        phone.get_by_label("Player 2", exact=True).fill("Léo")
        phone.get_by_role("button", name="Start", exact=True).click()
        phone.get_by_label("Passphrase").fill("otters deal")
        phone.keyboard.press("Enter")
        expect(phone.get_by_role("button", name="Léo won")).to_be_visible()
        assert_accessible(new_phone(f"{private.url}/import/"))


def test_back_to_the_passphrase_is_not_taken_for_a_lost_network(new_phone, new_home):
    with new_home.server(SQUARESCORES_PASSPHRASE="otters deal") as private:
        phone = new_phone(base_url=private.local_url)
        open_and_keep(phone, "/")
        phone.get_by_role("button", name="Start", exact=True).click()
        phone.get_by_label("Passphrase").fill("otters deal")
        phone.keyboard.press("Enter")
        expect(phone.locator("#tally")).to_be_visible()
        # The browser offers to send the form again, as it would with no service worker.
        with pytest.raises(Error, match="ERR_CACHE_MISS"):
            phone.go_back()


def test_under_a_refused_name_the_page_has_its_styles_and_no_link_that_would_fail(
    new_phone, new_home
):
    with new_home.server() as server:
        phone = new_phone(f"http://other.test:{server.port}/")
        expect(phone.get_by_text("add it to SQUARESCORES_HOSTS")).to_be_visible()
        expect(phone.locator("body")).to_have_css("background-color", "rgb(250, 246, 236)")
        expect(phone.locator("a, img")).to_have_count(0)
