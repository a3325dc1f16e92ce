"""A visitor who reads the pages, and holds each against the notebook."""

from tests.walk import boards, exports, history, records
from tests.walk.page import numbers, route_of
from tests.walk.recount import Recount


def learn_ids(page, session):
    """Note the numbers in a session's addresses, to know what its buttons are about."""
    rows = page.all("#match tbody tr[id^=game-]")
    for game, row in zip(reversed(session.counted), rows, strict=False):
        game.id, game.key = numbers(row.get("id"))[0], row.get("data-key")
    gone = {numbers(item.get("id"))[0] for item in page.all("#removed li")}
    unknown = [
        game
        for game in session.games
        if game.id is None and game.removed_at and (page.route == "session" or not game.duplicate)
    ]
    new = sorted(gone - {game.id for game in session.games})
    for game, number in zip(sorted(unknown, key=lambda game: game.serial), new, strict=False):
        game.id = number


class Checks:
    """They have a phone of their own, and change nothing at the table."""

    def __init__(self, walk):
        self.walk, self.book = walk, walk.book
        self.phone = walk.plain_phone("visitor")

    def open(self, address=""):
        page = self.phone.open(address if address.startswith("/") else self.walk.link + address)
        assert page.status == 200, page.url
        return page

    def download(self, address):
        return self.phone.download(self.walk.link + address)

    def play(self, page=None):
        page = page or self.open()
        boards.play_page(page, self.book)
        if session := self.book.latest:
            session.id = int(page.value("#board input[name=session]"))
            if not self.book.is_idle:
                learn_ids(page, session)

    def stored(self):
        exports.as_json(self.download("export.json"), self.book)

    def standings(self):
        records.standings(self.open("records/?year=all"), Recount(self.book))

    def glance(self):
        """What others see of the evening: on the watch page, a dashboard and the start page."""
        watch_link = self.watch_link()
        self.watch(self.open(watch_link))
        exports.score_for_dashboards(self.phone.download(f"{watch_link}score.json"), self.book)
        self.fetched_parts(self.open())
        boards.start_page(self.open("/"), self.book)

    def everything(self):
        self.glance()
        self.stored()
        exports.as_csv(self.download("export.csv"), self.book)
        self.history()
        self.records()

    def watch_link(self):
        return "/w/" + self.open("share/").value("#watch-link").partition("/w/")[2]

    def watch(self, page):
        boards.watch_page(page, self.book)
        self.fetched_parts(page)

    def fetched_parts(self, page):
        """An ending fetches its moments, and a page between sessions the latest month played."""
        book = self.book
        assert bool(page.all("#month")) == bool(book.last_time)
        for part in page.all("#month"):
            records.month(self.open(part.get("hx-get")), Recount(book, *max(book.months)))
        for part in page.all("#recent-moment"):
            text = self.phone.download(part.get("hx-get")).decode().strip()
            records.recent_moment(text, Recount(book, *max(book.months)))
        for part in page.all("#moments") if book.latest and book.latest.counted else []:
            history.moments(self.open(part.get("hx-get")), book, book.latest)

    def list_sessions(self):
        """History's rows, from which the notebook learns each session's id."""
        for removed, address in enumerate(("history/", "history/removed/")):
            rows = list(self._rows(self.open(address)))
            for (page, row), session in zip(rows, self.book.listed(removed=removed), strict=True):
                [address] = row.xpath("./a/@href | ./form/@action")
                session.id = route_of(address)[1]["session_id"]
                history.row(page, row, self.book, session)

    def _rows(self, page):
        yield from ((page, row) for row in page.all(".sessions > li"))
        for older in page.all("a[rel=next]"):
            yield from self._rows(self.open(page.url.partition("?")[0] + older.get("href")))

    def history(self):
        self.list_sessions()
        for session in self.book.sessions:
            if session.games:
                self.session(self.open(f"sessions/{session.id}/"), session)

    def session(self, page, session):
        history.session_page(page, self.book, session)
        learn_ids(page, session)

    def records(self):
        """All time and each player's page, each month, a year, and each kind of game."""
        book = self.book
        page = self.open("records/?year=all")
        records.table_page(page, recount := Recount(book))
        for link, player in zip(page.all(".players a"), recount.players, strict=True):
            records.player_page(self.open(link.get("href")), recount, player)
        for year, month in sorted(book.months):
            page = self.open(f"records/?year={year}&month={month}")
            records.table_page(page, in_month := Recount(book, year, month))
            last = page.all(".players a")[-1].get("href")
            records.player_page(self.open(last), in_month, in_month.players[-1])
        for year in sorted({year for year, _month in book.months}):
            records.table_page(self.open(f"records/?year={year}"), Recount(book, year))
        for kind in sorted({session.kind for session in recount.sessions if session.counted}):
            records.table_page(
                self.open(f"records/?year=all&game={kind}"), Recount(book, kind=kind)
            )

    def every_page(self, link):
        """Follow links from the play page until each route under the link has been tried."""
        waiting, tried = [link], {"play"}
        while waiting:
            links = [one for one in self.open(waiting.pop()).controls if one.form is None]
            for one in self.walk.rng.sample(links, len(links)):
                if one.url.startswith(link) and one.route not in tried:
                    tried.add(one.route)
                    waiting.append(one.url.partition("#")[0])

    def round_trip(self, export):
        if not self.book.counted:
            return
        phone = self.walk.plain_phone("importer")
        if phone.open("/import/").offers("passphrase"):
            phone.give_the_passphrase()
        [preview] = phone.page.offers("import-new")
        preview.form.files["file"] = export.rpartition("/")[2], phone.download(export)
        [button] = [one for one in phone.press(preview).controls if one.name == "import"]
        copy = phone.press(button).url
        records.standings(phone.open(f"{copy}?year=all"), Recount(self.book))

    def television(self, share):
        """A screen that types the code on this Share page shows the score."""
        screen = self.walk.plain_phone("television")
        [button] = screen.open("/tv").offers("tv")
        button.form.fill("code", share.text(".code"))
        self.watch(screen.press(button))
