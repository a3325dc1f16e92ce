"""A phone without script, which sends each form to Django as a browser would."""

from urllib.parse import urlencode, urljoin

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.walk.page import Page

FORM = "application/x-www-form-urlencoded"


class Phone:
    online = True
    gave_passphrase = False
    kept_link = None

    def __init__(self, name, pressed):
        """Every route that it posts to is counted in `pressed`."""
        self.name, self.pressed = name, pressed
        self.client = Client(enforce_csrf_checks=True)
        self.page = None

    def open(self, url):
        return self._show(url, self.client.get(url))

    def download(self, url):
        response = self.client.get(url)
        assert response.status_code == 200, url
        return response.getvalue()

    def press(self, control):
        if control.form is None:
            return self.open(control.url)
        data = control.data
        if control.method == "get":
            return self.open(f"{control.url.partition('?')[0]}?{urlencode(data, doseq=True)}")
        self.pressed[control.route] += 1
        if control.form.files:
            data |= {name: SimpleUploadedFile(*file) for name, file in control.form.files.items()}
            response = self.client.post(control.url, data)
        else:
            response = self.client.post(control.url, urlencode(data, doseq=True), FORM)
        if response.status_code == 307:
            response = self.client.post(response.url, urlencode(data, doseq=True), FORM)
        return self._show(control.url, response)

    def give_the_passphrase(self):
        """After a wrong try. What it interrupted must then happen as it would have."""
        assert not self.gave_passphrase, "This phone has been asked before."
        self.gave_passphrase = True
        for typed in ("a wrong one", settings.PASSPHRASE):
            [button] = self.page.offers("passphrase")
            button.form.fill("passphrase", typed)
            self.press(button)
        return self.page

    def _show(self, url, response):
        if "Location" in response:
            return self.open(urljoin(url, response["Location"]))
        self.page = Page(url, response.text, response.status_code)
        return self.page
