from html.parser import HTMLParser


class Elements(HTMLParser):
    """The attributes of a response's elements."""

    def __init__(self, response):
        super().__init__()
        self.found = []
        self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        self.found.append(dict(attrs, tag=tag))

    def values(self, attribute, **having):
        return [
            element[attribute]
            for element in self.found
            if attribute in element and having.items() <= element.items()
        ]
