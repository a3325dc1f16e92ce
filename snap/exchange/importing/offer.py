"""A file beside a table: what it would add and replace, and what a person has yet to decide."""

import dataclasses
from typing import Any
from zoneinfo import ZoneInfo

from snap.exchange.importing.earlier import EarlierLog, earlier_logs, notes
from snap.exchange.importing.preview import preview
from snap.exchange.importing.question import Answers, what_is_new, what_replacing_does
from snap.exchange.log import Log
from snap.exchange.read import read
from snap.models import Table
from snap.rules.house import SNAP
from snap.text.names import name_key, tidy


@dataclasses.dataclass
class Offer:
    """It can be stored once the log has no open question, and no earlier log is `undecided`."""

    log: Log
    table: Table | None
    filename: str = ""
    answers: Answers = dataclasses.field(default_factory=Answers)
    # Add the rows that the table already has a second time.
    again: bool = False

    def __post_init__(self) -> None:
        self.filename = tidy(self.filename)[-255:] or "A file"
        self._compare()
        if options := self._inherited_options():
            reading = dataclasses.replace(self.log.reading, **options)
            self.log = read(self.log.content, Log(reading, self.log.limits, self.log.remembered))
            self._compare()
        if going := [batch for log in self.replacing for batch in log.imports]:
            self.added = preview(self.log, self.table, again=self.again, replacing=going)

    def _compare(self) -> None:
        self.added = preview(self.log, self.table, again=self.again)
        self.new_games = self.added.games
        self.earlier: list[EarlierLog] = []
        if self.table and not self.log.unanswered:
            self.earlier = earlier_logs(self.added, self.table, self.filename)
        self.replacing: list[EarlierLog] = [*filter(self.answers.replaces, self.earlier)]
        self.keeping = [*filter(self.answers.keeps, self.earlier)]
        decided = {log.id for log in self.replacing + self.keeping}
        self.undecided = [log for log in self.earlier if log.in_doubt and log.id not in decided]

    def _inherited_options(self) -> dict[str, Any]:
        """Which games to take, as a person said of this log before and has not said again."""
        logs = [log for log in self.earlier if log.shares_a_row] or self.replacing
        wanted = [notes(batch).get("wanted", {}) for log in logs for batch in log.imports]
        kinds = []
        if not self.log.kinds:  # The file names no game, so it is of the one that they were.
            kinds = [game.kind for log in logs[:1] for game in log.games[:1] if game.kind != SNAP]
        elif all("kinds" in options for options in wanted):
            chosen = {name_key(kind) for options in wanted for kind in options["kinds"]}
            kinds = [kind for kind in self.log.kinds if name_key(kind) in chosen]
        return {"kinds": tuple(kinds)} if kinds and not self.log.reading.kinds else {}

    @property
    def zone(self) -> ZoneInfo:
        return self.table.tzinfo if self.table else ZoneInfo(self.log.own_zone)

    @property
    def news(self) -> str:
        return what_is_new(self.new_games, self.zone)

    def losses(self, logs: list[EarlierLog]) -> list[tuple[EarlierLog, str]]:
        """Each of these logs, with what replacing it would do."""
        return [(log, " ".join(what_replacing_does(log, self.zone))) for log in logs]

    @property
    def possible(self) -> bool:
        return not self.log.unanswered and bool(self.added.adds_something or self.replacing)
