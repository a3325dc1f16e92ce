"""A page's form, as a browser without script would send it."""

from html.parser import HTMLParser


class Filled(HTMLParser):
    """The first form under `<main>` that has the field `having`, as the page filled it in."""

    def __init__(self, client, url, having):
        super().__init__()
        self.client, self.forms, self.in_template, self.select = client, [], False, None
        self.feed(client.get(url).text.partition("<main")[2])
        action, self.fields = next(form for form in self.forms if having in form[1])
        self.url = action or url

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.in_template |= tag == "template"
        if tag == "form":
            self.forms.append((attrs.get("action"), {}))
        elif self.in_template or not self.forms:
            return
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.forms[-1][1][self.select] = [attrs["value"]]
        elif tag == "input" and "name" in attrs:
            values = self.forms[-1][1].setdefault(attrs["name"], [])
            if attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs:
                values.append(attrs.get("value", "on" if "checked" in attrs else "") or "")

    def handle_endtag(self, tag):
        self.in_template &= tag != "template"

    def send(self, **changes):
        return self.client.post(self.url, self.fields | changes)

    def send_twice(self, **changes):
        """A second press abandons the first reply, cookies and all. Returns where it leads."""
        before = self.client.cookies.output(header="", sep=";", attrs=[""])
        first = self.send(**changes)
        self.client.cookies.clear()
        self.client.cookies.load(before)
        second = self.send(**changes)
        assert (second.status_code, second["Location"]) == (302, first["Location"])
        return self.client.get(second["Location"])
