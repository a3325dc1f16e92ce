"""Plain HTTP clients for the real server: a browser without JavaScript, and a live stream."""

import http.client
import re
import socket
from dataclasses import dataclass
from html.parser import HTMLParser
from http.cookies import SimpleCookie
from urllib.parse import unquote, urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, encode_multipart

from tests.servers import PATIENCE


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def delayed(self):
        return unquote(self.headers.get("Snap-Delayed", ""))


class Controls(HTMLParser):
    """A page's hidden fields, and its other controls by their labels."""

    def __init__(self, reply):
        super().__init__()
        self.hidden, self.labelled = {}, {}
        self.feed(reply.text)

    def handle_starttag(self, tag, attributes):
        control = dict(attributes)
        if control.get("type") == "hidden":
            self.hidden[control["name"]] = control.get("value", "")
        elif "aria-label" in control:
            self.labelled[control["aria-label"]] = control


class Client:
    def __init__(self, port, **headers):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.cookies = SimpleCookie()

    def start(self, *names):
        """Fill in the start form, and return the new table's scorer link."""
        fields = Controls(self.get("/")).hidden
        fields |= {f"player{number}": name for number, name in enumerate(names, start=1)}
        reply = self.post("/", fields)
        assert reply.status == 302, reply.text
        return reply.headers["Location"]

    def winner_form(self, link, name):
        """What pressing a winner's button sends."""
        controls = Controls(self.get(link))
        return controls.hidden | {"winner": controls.labelled[f"{name} won"]["value"]}

    def tally(self, link):
        return re.search(r'id="tally"[^>]*>([^<]*)', self.get(link).text)[1]

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, fields=()):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send("POST", path, urlencode(fields, doseq=True), form)

    def upload(self, path, fields, content):
        file = SimpleUploadedFile("log.csv", content)
        form = {"Content-Type": f"multipart/form-data; boundary={BOUNDARY}"}
        return self.send("POST", path, encode_multipart(BOUNDARY, fields | {"file": file}), form)

    def send(self, method, path, body=None, headers=None):
        jar = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        try:
            self.connection.request(
                method, path, body, {"Cookie": jar} | self.headers | (headers or {})
            )
            response = self.connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        finally:
            self.connection.close()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return reply


class Stream:
    def __init__(self, port, link, **headers):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.connection.request("GET", f"{link}events", headers=headers)
        self.response = self.connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def event(self):
        """The next event's lines, or none once the stream has ended."""
        lines = []
        while line := self.response.readline().strip():
            lines.append(line.decode())
        return lines

    def news(self):
        """The next event that is not a ping."""
        for _ in range(PATIENCE):
            if "event: ping" not in (lines := self.event()):
                return lines
        raise AssertionError("There were only pings.")

    def revision(self):
        [line] = self.news()
        return int(line.removeprefix("data: "))


def raw(port, data):
    """A connection that has sent these bytes and no more."""
    connection = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
    connection.sendall(data)
    return connection


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
