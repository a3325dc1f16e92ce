"""What the pages must say, given the notebook."""

import json
import re
from collections import Counter

from tests.walk.page import route_of, words


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def day_in_words(book, moment):
    day, today = book.day(moment), book.day(book.clock.now)
    recent = ["Today", "Yesterday", *[f"{day:%A}"] * 5]
    ago = (today - day).days
    return recent[ago] if 0 <= ago < len(recent) else f"{day.day} {day:%b %Y}"


def play_page(page, book):
    board(page, book)
    last_time(page, book)
    if book.last_time:
        assert day_in_words(book, book.last_time.counted[-1].at) in page.text("#last-time")
    if session := book.in_play:
        assert book.named_in(page.text("#aside")) == session.out & set(session.seats)
    if page.all("#result"):
        day_of_ending(page, book, book.latest)


def watch_page(page, book):
    """The score or, between sessions, last time's ending."""
    last = book.last_time
    if not last:
        board(page, book)
        assert not page.all("#month")
        return
    assert not page.all("#board .card")
    assert set(numbers(page.text("#tally"))) == ({0} if book.latest else set())
    ending(page, book, last)
    day_of_ending(page, book, last)
    assert day_in_words(book, last.counted[-1].at) in page.text("#result .recalled")


def board(page, book):
    """The tally, and the cards or the ending."""
    session = book.latest
    if session is None:
        assert "Nobody is seated" in page.text("#board")
        return
    over = session.ended and not book.is_idle
    sides = [side for side in session.sides if over or side - session.out]
    wins = [0 if book.is_idle else session.wins(side) for side in sides]
    assert numbers(page.text("#tally")) == wins
    assert bool(page.all("#result")) == over
    if over:
        ending(page, book, session)
    else:
        cards = [book.named_in(page.text(".name", card)) for card in page.all("#board .card")]
        assert Counter(map(frozenset, cards)) == Counter(side - session.out for side in sides)


def last_time(page, book):
    """What is said of last time, and the offer of Carry on."""
    last, lines = book.last_time, page.all("#last-time > p")
    recalled = words(lines[0]) if lines else ""
    assert bool(recalled) == bool(last)
    if last:
        result, alone = page.text("strong", lines[0]), len(last.leaders) == 1
        if len(last.sides) == 2:
            assert book.named_in(result) == (last.leading_players if alone else last.crowned)
            assert sorted(numbers(result)) == sorted(map(last.wins, last.sides))
        else:
            assert book.named_in(result) == last.leading_players
            assert numbers(result) == (
                [last.wins(*last.leaders), len(last.counted)] if alone else []
            )
        assert len(page.all("#last-time button")) <= 1
    if page.all("#sync"):
        assert bool(page.offers("carry-on")) == (session_to_carry_on(book) is not None)


def session_to_carry_on(book):
    finished = book.latest if not book.is_idle and book.latest.finished else None
    session = book.left_off or finished
    return session if session and not session.champions else None


def ending(page, book, session):
    assert book.named_in(page.text("#verdict-of-session")) == session.crowned
    assert len(page.all("#result .crowned .tile")) == len(session.crowned)
    draws = sum(not game.winners for game in session.counted)
    assert numbers(page.text("#result .draws")) == ([draws] if draws else [])
    ranked = sorted(
        session.sides, key=lambda side: (side not in session.leaders, -session.wins(side))
    )
    assert numbers(page.text("#result .wins")) == list(map(session.wins, ranked))
    praised = book.named_in(page.text("#result .praise"))
    assert praised in (set(), session.took_part - session.crowned)


def day_of_ending(page, book, session):
    if session.counted:
        [time] = page.all("#result time")
        assert time.get("datetime") == str(book.day(session.counted[-1].at))


def learn_ids(page, session):
    """Note the numbers in a session's addresses, to know what its buttons are about."""
    rows = [numbers(row.get("id"))[0] for row in page.all("#match tbody tr[id^=game-]")]
    for game, number in zip(reversed(session.counted), rows, strict=False):
        game.id = number
    gone = {numbers(item.get("id"))[0] for item in page.all("#removed li")}
    unknown = [
        game
        for game in session.games
        if game.id is None and game.removed_at and (page.route == "session" or not game.duplicate)
    ]
    new = sorted(gone - {game.id for game in session.games})
    for game, number in zip(unknown, new, strict=False):
        game.id = number


def figures(page):
    """Each player's wins, games, run now, best run and crowns, from the records page."""
    crowns = {
        page.text("bdi", card): sum(numbers(page.text("b[role=img]", card)))
        for card in page.all(".players li")
    }
    table = {}
    for row in page.all("#all-figures tbody tr"):
        won, played, _rate, run, best = (cell.text_content() for cell in row.iter("td"))
        name = page.text("th", row)
        table[name] = (*numbers(f"{won} {played} {run} {best}"), crowns[name])
    return table


class Checks:
    """A visitor with a phone of their own, who changes nothing at the table."""

    def __init__(self, walk):
        self.walk, self.book = walk, walk.book
        self.phone = walk.plain_phone("visitor")

    def open(self, address=""):
        page = self.phone.open(address if address.startswith("/") else self.walk.link + address)
        assert page.status == 200, page.url
        return page

    def play(self, page=None):
        page = page or self.open()
        play_page(page, self.book)
        if session := self.book.latest:
            session.id = int(page.value("#board input[name=session]"))
            if not self.book.is_idle:
                learn_ids(page, session)

    def everything(self):
        watch_link = "/w/" + self.open("share/").value("#watch-link").partition("/w/")[2]
        self.watch(self.open(watch_link))
        self.month(self.open())
        self.score_for_dashboards(watch_link)
        self.history()
        self.records()
        self.every_page(self.walk.link)
        self.every_page(watch_link)
        for export in ("export.json", "export.csv"):
            self.round_trip(watch_link + export)

    def watch(self, page):
        watch_page(page, self.book)
        self.month(page)

    def month(self, page):
        """Between sessions a page fetches the wins of the latest month played."""
        book = self.book
        assert bool(page.all("#month")) == bool(book.last_time)
        for part in page.all("#month"):
            played = (one for one in book.sessions if one.counted and not one.removed)
            month = max(book.day(session.began).replace(day=1) for session in played)
            wins = {name: won for name, (won, *_) in book.recount(month).items()}
            shown = self.open(part.get("hx-get"))
            rows = shown.all(".month-wins li")
            listed = {shown.text("bdi", row): int(shown.text("b", row)) for row in rows}
            assert listed.items() <= wins.items()
            assert list(listed.values()) == sorted(wins.values(), reverse=True)[:6]
            assert f"{month:%B}" in shown.text(".hint")

    def score_for_dashboards(self, watch_link):
        book, score = self.book, json.loads(self.phone.download(f"{watch_link}score.json"))
        assert score["tally"] == self.open().text("#tally")
        assert score["playing"] == bool(book.in_play and book.in_play.counted)
        assert bool(score["last_time"]) == bool(book.last_time)
        if last := book.last_time:
            wins = [side["wins"] for side in score["last_time"]["sides"]]
            assert sorted(wins) == sorted(map(last.wins, last.sides))

    def history(self):
        book = self.book
        for removed, address in enumerate(("history/", "history/removed/")):
            rows = list(self._rows(self.open(address)))
            sessions = book.listed(removed=removed)
            assert len(rows) == len(sessions)
            for (page, row), session in zip(rows, sessions, strict=True):
                [address] = row.xpath("./a/@href | ./form/@action")
                session.id = route_of(address)[1]["session_id"]
                wins = sorted(numbers(page.text(".score b", row)))
                assert wins == sorted(map(session.wins, session.sides))
                playing = session is book.in_play
                assert ("Playing now" in page.text(".hint", row)) == playing
                crowned = book.named_in(page.text(".score.winner", row))
                assert crowned == (set() if playing else session.crowned)
                if not session.carried:
                    self._session(session)

    def _rows(self, page):
        yield from ((page, row) for row in page.all(".sessions > li"))
        for older in page.all("a[rel=next]"):
            yield from self._rows(self.open(page.url.partition("?")[0] + older.get("href")))

    def _session(self, session):
        book, page = self.book, self.open(f"sessions/{session.id}/")
        assert len(page.all("#match tbody tr")) == min(50, len(session.counted))
        assert len(page.all("#removed li")) == len(session.games) - len(session.counted)
        learn_ids(page, session)
        if session.counted and not session.removed and session is not book.in_play:
            ending(page, book, session)
            day_of_ending(page, book, session)
            assert book.named_in(page.text(".moments")) == session.took_part
            assert bool(page.offers("carry-on")) == (session is session_to_carry_on(book))

    def records(self):
        book = self.book
        assert figures(self.open("records/?year=all")) == book.recount()
        played = [one for one in book.sessions if one.counted and not one.removed]
        for month in {book.day(session.began).replace(day=1) for session in played}:
            page = self.open(f"records/?year={month.year}&month={month.month}")
            assert figures(page) == book.recount(month)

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
        [preview] = phone.open("/import/").offers("import-new")
        preview.form.files["file"] = export.rpartition("/")[2], phone.download(export)
        [button] = [one for one in phone.press(preview).controls if one.name == "import"]
        records = phone.press(button).url
        assert figures(phone.open(f"{records}?year=all")) == self.book.recount(), export

    def television(self, share):
        """A screen that types the code on this Share page shows the score."""
        screen = self.walk.plain_phone("television")
        [button] = screen.open("/tv").offers("tv")
        button.form.fill("code", share.text(".code"))
        self.watch(screen.press(button))
