"""A first visit with an empty cache, as Chromium's own network log has it."""

from dataclasses import dataclass, field

TIMES = """() => ({
    paint: performance.getEntriesByName("first-contentful-paint")[0].startTime / 1000,
    ready: performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd / 1000,
})"""


@dataclass
class Visit:
    """Bytes received for each address, headers included, and times in seconds."""

    until_load: dict = field(default_factory=dict)
    after_load: dict = field(default_factory=dict)
    paint: float = 0
    ready: float = 0

    @property
    def bytes_until_load(self):
        return sum(self.until_load.values())

    @property
    def bytes_in_all(self):
        return self.bytes_until_load + sum(self.after_load.values())


def first_visit(page, url, *, latency_ms=0, bytes_a_second=-1):
    """`ready` is when every module has run. The stream never ends, so it is left out."""
    visit, fetching, loaded = Visit(), {}, []
    devtools = page.context.new_cdp_session(page)

    def began(event):
        if event["type"] != "EventSource":
            fetching[event["requestId"]] = event["request"]["url"]

    def ended(event):
        if address := fetching.pop(event["requestId"], None):
            sizes = visit.after_load if loaded else visit.until_load
            sizes[address] = sizes.get(address, 0) + event.get("encodedDataLength", 0)

    devtools.on("Network.requestWillBeSent", began)
    devtools.on("Network.loadingFinished", ended)
    devtools.on("Network.loadingFailed", ended)
    devtools.on("Page.loadEventFired", loaded.append)
    devtools.send("Page.enable")
    devtools.send("Network.enable")
    link = {"latency": latency_ms, "downloadThroughput": bytes_a_second, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"offline": False, **link})
    page.goto(url)
    page.wait_for_function("() => performance.getEntriesByName('first-contentful-paint').length")
    # What arrives may ask for more, so the visit is over once an idle page is fetching nothing.
    while page.evaluate("new Promise(requestIdleCallback).then(() => false)") or fetching:
        pass
    vars(visit).update(page.evaluate(TIMES))
    return visit
