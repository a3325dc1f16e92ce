"""Plain HTTP clients for the real server: a browser without JavaScript, and a live stream."""

import http.client
import socket
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import unquote, urlencode

PATIENCE = 30


@dataclass
class Reply:
    path: str
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def delayed(self):
        return unquote(self.headers.get("Snap-Delayed", ""))


class Client:
    def __init__(self, port, **headers):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.cookies = SimpleCookie()

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, fields=()):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        if "csrftoken" in self.cookies:
            form["X-CSRFToken"] = self.cookies["csrftoken"].value
        return self.send("POST", path, urlencode(fields, doseq=True), form)

    def send(self, method, path, body=None, headers=None):
        jar = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        try:
            self.connection.request(
                method, path, body, {"Cookie": jar} | self.headers | (headers or {})
            )
            response = self.connection.getresponse()
            reply = Reply(path, response.status, response.headers, response.read())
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
