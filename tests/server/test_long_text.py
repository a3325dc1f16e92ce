"""Whatever is typed into any field of any form, the work grows no faster than the text."""

import re
import sys
import unicodedata
from collections import defaultdict, deque
from contextlib import contextmanager, nullcontext
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from squarescores.server import logs
from squarescores.server.routes import route_of
from tests.server.backtracking import is_linear
from tests.servers import ROOT

SIZE = 3_000
ACCENTS = "e" + "\u0301\u0316" * (SIZE // 2)
WORDS = "1, a+" * (SIZE // 5)
# A request takes some thousands of calls, and quadratic work on such a text would take millions.
MOST_CALLS = 100_000 + 100 * SIZE
LONGEST_NORMALISED = 1_000
OUR_CODE = (str(ROOT / "snap"), str(ROOT / "squarescores"))


class Page(HTMLParser):
    """Its links, and each method and action with the fields that it is sent."""

    def __init__(self, path, html):
        super().__init__()
        self.path, self.links, self.forms = path, [], []
        self.fields, self.open_form = defaultdict(dict), None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "a":
            self.links.append(urlsplit(urljoin(self.path, given.get("href"))).path)
        if tag == "form":
            self.open_form = given.get("id", len(self.forms))
        fields = self.fields[given.get("form", self.open_form)]
        if tag == "form":
            action = urljoin(self.path, given.get("action"))
            self.forms.append((given.get("method", "get"), action, fields))
        elif "formaction" in given:
            self.forms.append(("post", given["formaction"], fields))
        if tag in ("input", "select", "textarea", "button") and "name" in given:
            fields.setdefault(given["name"], given.get("value") or "")


def every_field(client, *first_paths):
    """Each field once, with its form, from one page of each route that links lead to."""
    waiting, opened, fields = deque(first_paths), set(), {}
    while waiting:
        path = waiting.popleft()
        if (name := route_of(path).name) in opened or (page := client.get(path)).streaming:
            continue
        opened.add(name)
        page = Page(path, page.text)
        waiting += page.links
        for method, action, values in page.forms:
            for field in values.keys() - {"csrfmiddlewaretoken"}:
                kind = route_of(urlsplit(action).path).name, re.sub(r"\d+", "", field)
                fields.setdefault(kind, (method, action, values, field))
    return fields


@contextmanager
def counting(patterns):
    """Stops at too many calls, and notes the expressions that our code applies to a long text."""
    calls = 0

    def count(frame, event, function):
        nonlocal calls
        calls += event in ("call", "c_call")
        assert calls < MOST_CALLS
        if event == "c_call" and isinstance(pattern := function.__self__, re.Pattern):
            caller = frame.f_back if frame.f_globals["__name__"] == "re" else frame
            texts = (each for each in frame.f_locals.values() if isinstance(each, str | bytes))
            if caller.f_code.co_filename.startswith(OUR_CODE) and any(
                len(text) >= SIZE for text in texts
            ):
                patterns.add((pattern, function.__name__))

    sys.setprofile(count)
    try:
        yield
    finally:
        sys.setprofile(None)


def test_no_field_costs_more_than_its_length(client, family, monkeypatch):
    def normalize(form, text, real=unicodedata.normalize):
        assert len(text) <= LONGEST_NORMALISED
        return real(form, text)

    family.won("Alice", "Ben")
    fields, patterns = every_field(client, family.scorer, "/", "/tv", "/count/"), set()
    assert {("start", "player"), ("tap", "winner"), ("import", "file")} <= set(fields)
    client.get("/rules/snap/?q=index")  # The first search builds one.
    monkeypatch.setattr(unicodedata, "normalize", normalize)
    failed = {}
    for kind, (method, action, values, field) in fields.items():
        # Counting calls is slow, and only a text with many parts can multiply them.
        for text, watching in ((ACCENTS, nullcontext()), (WORDS, counting(patterns))):
            log = SimpleUploadedFile("log.csv", f"Date,Winner\n{text},{text}".encode())
            sent = values | {field: log if field == "file" else text}
            try:
                with transaction.atomic(), watching:
                    getattr(client, method)(action, sent)
                    transaction.set_rollback(True)
            except Exception as error:
                failed[kind] = repr(error)[:80]
    assert not failed, str(failed)
    assert patterns
    assert [pattern for pattern in patterns if not is_linear(*pattern)] == []


def test_hiding_links_in_a_log_is_linear():
    assert is_linear(logs.LINK, "sub")


@pytest.mark.parametrize(
    ("pattern", "method", "linear"),
    [
        (r"\s+x", "fullmatch", True),
        (r"\s+x", "search", False),
        (r"\s{1,9}x", "search", True),
        (r"//\s*\s*x", "match", False),
        (r"//\s*+\s*x", "match", True),
        (r"(a+)+b", "match", False),
        (r"<.*?>", "sub", False),
        (r"\w+", "findall", True),
    ],
)
def test_the_count_tells_slow_expressions_from_quick_ones(pattern, method, linear):
    assert is_linear(re.compile(pattern), method) == linear
