"""A page as a person sees it: its words, its links, and its buttons with their forms."""

import re
from functools import cache, cached_property
from itertools import filterfalse
from urllib.parse import urljoin, urlsplit

from django.urls import Resolver404, resolve
from lxml import etree, html
from lxml.cssselect import CSSSelector

selector = cache(CSSSelector)
is_hidden = etree.XPath("boolean(ancestor-or-self::*[@hidden])")


def words(element):
    return " ".join(element.text_content().split())


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@cache
def route_of(path):
    """The route's name, and the ids in its address."""
    try:
        match = resolve(path)
    except Resolver404:
        return None, {}
    return match.url_name, match.kwargs


class Page:
    def __init__(self, url, source, status=200):
        self.url, self.status = url, status
        self.route, self.ids = route_of(urlsplit(url).path)
        self.root = html.document_fromstring(source)
        for template in list(self.root.iter("template")):
            template.drop_tree()

    def all(self, css, within=None):
        """What is on show."""
        return [*filterfalse(is_hidden, selector(css)(self.root if within is None else within))]

    def text(self, css, within=None):
        return " ".join(map(words, self.all(css, within)))

    def value(self, css):
        return selector(css)(self.root)[0].get("value")

    @cached_property
    def controls(self):
        """Every link and button that leads somewhere on this site."""
        links = self.all("a[href]:not([href^='#']):not([download])")
        buttons = self.all("button:not([type=button]):not([disabled])")
        buttons = [button for button in buttons if owner(button) is not None]
        controls = (Control(self, element) for element in links + buttons)
        return [control for control in controls if control.route]

    def offers(self, route, method="post"):
        return [one for one in self.controls if (one.route, one.method) == (route, method)]


class Control:
    """A link, or a button with its form."""

    def __init__(self, page, element):
        self.page, self.element = page, element
        self.label = element.get("aria-label") or words(element)
        self.name, self.value = element.get("name"), element.get("value", "")
        if element.tag == "a":
            self.form, self.method, address = None, "get", element.get("href")
        else:
            self.form = Form(page, owner(element))
            self.method = self.form.element.get("method", "get")
            address = element.get("formaction") or self.form.element.get("action", "")
        self.url = urljoin(page.url, address)
        target = urlsplit(self.url)
        here = target.netloc == urlsplit(page.url).netloc
        self.route, self.ids = route_of(target.path) if here else (None, {})

    @property
    def data(self):
        """What a browser would send."""
        data = {}
        for name, value in [*self.form.values(), (self.name, self.value)]:
            if name:
                data.setdefault(name, []).append(value)
        return data


def owner(element):
    if name := element.get("form"):
        return element.getroottree().getroot().get_element_by_id(name)
    return next(element.iterancestors("form"), None)


class Form:
    """`edits` lists the fields that were filled in, and `files` those that were given a file."""

    def __init__(self, page, element):
        self.page, self.element, self.edits, self.files = page, element, [], {}

    @cached_property
    def fields(self):
        named = selector("input[name], select[name]")(self.page.root)
        return [field for field in named if owner(field) is self.element]

    def named(self, name):
        return [field for field in self.fields if field.name == name]

    def starting(self, prefix):
        return [field for field in self.fields if field.name.startswith(prefix)]

    def ticked(self, name):
        return [field for field in self.named(name) if field.checked]

    def label(self, field):
        labels = field.xpath("ancestor::label | //label[@for=$id]", id=field.get("id", ""))
        return words(labels[0])

    def fill(self, field, value):
        field = self.named(field)[0] if isinstance(field, str) else field
        field.value = str(value)
        self.edits.append(field)

    def tick(self, field, ticked=True):
        if field.type == "radio":
            for other in self.named(field.name):
                other.checked = False
        field.checked = ticked
        self.edits.append(field)

    def values(self):
        for field in self.fields:
            if field.tag == "select":
                chosen = field.xpath(".//option[@selected]") or field.xpath(".//option")
                yield field.name, chosen[0].get("value")
            elif field.name in self.files:
                yield field.name, self.files[field.name]
            elif not field.checkable:
                yield field.name, field.get("value", "")
            elif field.checked:
                yield field.name, field.get("value", "on")

    def summary(self):
        """What was filled in, for the list of steps."""
        return ", ".join(map(self._summary, self.edits))

    def _summary(self, field):
        if field.tag == "select" or not field.checkable:
            return f"{field.name}={field.value}"
        return f"{field.name} {'☑' if field.checked else '☐'} {self.label(field)}"
