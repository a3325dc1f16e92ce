"""The walk in Chromium with the real script, on a lone phone whose network comes and goes."""

import re
from datetime import timedelta
from operator import eq
from urllib.parse import urlsplit

from tests.walk import boards, scoring
from tests.walk.page import Page
from tests.walk.walker import BETWEEN_STEPS, PAUSES, Walk

# The page as it stands, with what is typed and what the styles hide written into it.
SNAPSHOT = """() => {
    const copy = document.documentElement.cloneNode(true);
    const parts = (root) => [...root.querySelectorAll("a, button, input, select")];
    window.walked = parts(document);
    parts(copy).forEach((part, index) => {
        const live = walked[index];
        part.dataset.walk = index;
        if (live.matches("input")) {
            part.toggleAttribute("checked", live.checked);
            part.setAttribute("value", live.value);
        } else if (!live.checkVisibility() && !live.closest("details:not([open])")) {
            part.hidden = true;
        }
    });
    const count = copy.querySelector("#count-panel form");
    if (count) Object.assign(count, { method: "post", action: "count/" });
    for (const offer of copy.querySelectorAll("#offer button")) offer.removeAttribute("type");
    return copy.outerHTML;
}"""
# Returns whether the button is still there to press.
FILL = """([edits, button]) => {
    for (const [index, value] of edits) {
        const field = walked[index];
        if (typeof value === "string") field.value = value;
        else if (field.checked !== value) field.click();
        field.dispatchEvent(new Event("input", { bubbles: true }));
    }
    return !walked[button]?.closest("[hidden]");
}"""
# The count opens inside the play page only once its styles have loaded.
WATCH_FOR_THE_COUNT = """document.addEventListener("load", ({ target }) => {
    window.countIsReady ||= target.href?.includes("/count.");
}, true)"""
READY = '() => !document.getElementById("count-template") || window.countIsReady'
SAVED = """() => !Object.keys(localStorage).some((name) => name.startsWith("squarescores:"))
    && !document.querySelector(".htmx-request")
    && (document.getElementById("sync")?.textContent ?? "Saved") === "Saved\""""
# A request that fails for want of a network, or a form that comes back, is logged as an error.
EXPECTED_IN_CONSOLE = ("net::ERR_", "htmx:sendError", "htmx:afterRequest", "status of 422")

WITH_NO_NETWORK = {"tap", "count", "undo", "finish", "carry-on", "rematch", "go-back", "keep"}
# These would leave the table, or its language, or need a file from outside the browser.
LEFT_TO_PLAIN_PHONES = {"start", "import", "language", "forget", "reset-scorer-link"}
SAME_AFTERWARDS = (
    "#tally, #lead, .card .wins, #verdict-of-session, .praise, .finishers li, #board button"
)


class Browser:
    """The same as `phones.Phone`, in a tab."""

    name = "Chromium"
    kept_link = None

    def __init__(self, tab, pressed):
        self.tab, self.pressed = tab, pressed
        self.page, self.online, self.errors = None, True, []
        tab.on("console", self._log)
        tab.add_init_script(WATCH_FOR_THE_COUNT)

    def _log(self, message):
        if message.type == "error" and not any(x in message.text for x in EXPECTED_IN_CONSOLE):
            self.errors.append(message.text)

    def open(self, url):
        return self.look(self.tab.goto(url).status)

    def type(self, form):
        self.tab.evaluate(FILL, [edits_of(form), None])
        return self.look()

    def press(self, control):
        edits = edits_of(control.form) if control.form else []
        index = int(control.element.get("data-walk"))
        self.pressed[control.route] += control.method == "post"
        on_the_board = control.page.route == "play" or control.page.all("#count-panel")
        stays = on_the_board and (
            control.route in WITH_NO_NETWORK or control.element.get("hx-post")
        )
        stays = stays or (control.method == "post" and control.route in ("add-games", "undo-added"))
        if not self.tab.evaluate(FILL, [edits, index]):
            return self.look(422)
        if stays:
            self.tab.evaluate("index => walked[index].click()", index)
            page = self.look()
            return self.look(422) if control.form and page.route == "count" else page
        with self.tab.expect_navigation() as navigation:
            self.tab.evaluate("index => walked[index].click()", index)
        return self.look(navigation.value.status if navigation.value else 200)

    def look(self, status=200):
        self.tab.wait_for_function(READY)
        if self.online:
            self.tab.wait_for_function(SAVED)
        self.page = Page(urlsplit(self.tab.url).path, self.tab.evaluate(SNAPSHOT), status)
        if self.page.all("#count-panel"):
            self.page.route = "count"
        assert self.errors == []
        return self.page


def edits_of(form):
    return [(int(field.get("data-walk")), value_of(field)) for field in form.edits]


def value_of(field):
    return field.checked if field.tag == "input" and field.checkable else field.value


def rows_of(page):
    """Who won each game, and any tally. A waiting game's row does not show its card count."""
    return [
        (
            [bool(page.all(".dot", cell)) for cell in row],
            re.findall(r"\d+–\S+", page.text("td", row)),
        )
        for row in page.all("#match tbody tr")
    ]


class BrowserWalk(Walk):
    pressed_twice = 0

    def __init__(self, rng, clock, pressed, tab, server):
        super().__init__(rng, clock, pressed)
        self.sit_down()
        self.tab, self.server, self.phone = tab, server, Browser(tab, pressed)
        # What is behind a saved game that is undone with no network, the phone cannot know.
        self.knows_last_time = True
        tab.clock.install(time=clock.now)
        tab.clock.set_fixed_time(clock.now)
        self.open(self.link)

    def advance(self, period):
        self.clock.advance(period)
        # First, so that the timers which fall due read the new time.
        self.tab.clock.set_fixed_time(self.clock.now)
        self.tab.clock.fast_forward(int(period / timedelta(milliseconds=1)))

    def step(self):
        self.taken += 1
        self.advance(timedelta(seconds=self.rng.choice(BETWEEN_STEPS)))
        luck = self.rng.random() if self.phone.page.route == "play" else 1
        if luck < 0.05:
            self.wait(self.rng.choice(PAUSES))
        elif luck < 0.12:
            self.reload()
        elif luck < 0.22:
            self.lose_the_network() if self.phone.online else self.regain_the_network()
        elif luck < 0.32 and self.phone.online and self.has_a_copy():
            self.reopen_on_a_network_that_hangs()
        elif self.phone.page.route == "count" and self.rng.random() < 0.4:
            self.count_all_but_one()
        elif controls := list(filter(self.may_press, self.current_page().controls)):
            self.press(self.choose(controls))
        else:
            self.regain_the_network()

    def count_all_but_one(self):
        """With script, `has the rest` and `has none` appear as people type."""
        form = self.phone.page.offers("count")[0].form
        scoring.type_piles(form, self.rng, leave_one=True)
        self.note(f"typed {form.summary()}")
        self.phone.type(form)

    def current_page(self):
        """As it is this moment, since the script takes some offers away as time passes."""
        if self.phone.online:
            super().current_page()
        return self.phone.look(self.phone.page.status)

    def may_press(self, control):
        if control.route == "count" and control.form is None:
            return control.page.route == "play"  # From elsewhere it is a page of its own.
        if self.phone.online:
            return "link" in control.ids and control.route not in LEFT_TO_PLAIN_PHONES
        return control.route in WITH_NO_NETWORK

    def press(self, control):
        if control.route == "undo" and not self.phone.online:
            self.knows_last_time = False
        super().press(control)

    def wait(self, period):
        self.advance(period)
        self.note(f"{period} has passed")
        self.reload()

    def has_a_copy(self):
        """That takes a service worker, and so a secure context."""
        return self.tab.evaluate("async link => !!(await self.caches?.match(link))", self.link)

    def reload(self):
        if self.phone.online or self.has_a_copy():
            self.note("reload")
            self.open(self.link)
        else:
            self.phone.look()
            self.arrived()

    def lose_the_network(self):
        self.note("no network")
        self.tab.context.set_offline(True)
        self.phone.online = False

    def reopen_on_a_network_that_hangs(self):
        """The copy shows the score and takes a press, which counts once the server answers."""
        self.note("reopened on a network that hangs")
        self.phone.online = False
        with self.server.hanging():
            page = self.open(self.link)
            if page.text("#sync") == "Catching up…":
                assert not page.offers("finish")
                assert not any(undo.element.get("id") == "undo" for undo in page.offers("undo"))
            else:
                assert "No connection" in page.text("#alerts")
            if winners := page.offers("tap"):
                self.press(self.rng.choice(winners))
        self.regain_the_network()

    def regain_the_network(self):
        self.note("the network is back")
        before = self.phone.look()
        self.tab.context.set_offline(False)
        self.phone.online = self.knows_last_time = True
        self.phone.look()
        after = self.open(self.link)
        if before.route == "play":
            assert before.text(SAME_AFTERWARDS) == after.text(SAME_AFTERWARDS)
            # The server lists only the latest games, and the phone cannot know older ones.
            assert all(map(eq, rows_of(before), rows_of(after)))

    def check_the_board(self):
        if self.phone.online:
            super().check_the_board()
            return
        boards.board(self.phone.page, self.book)
        if self.knows_last_time:
            boards.last_time(self.phone.page, self.book)

    def leave(self):
        if not self.phone.online:
            self.regain_the_network()
        self.checks.everything()
