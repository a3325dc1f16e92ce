from playwright.sync_api import expect

from tests.browser.checks import assert_accessible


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
