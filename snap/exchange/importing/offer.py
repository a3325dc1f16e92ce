"""An import as it is put to a person. Whatever the file holds, what they are shown is bounded."""

import dataclasses
from collections import defaultdict
from collections.abc import Collection
from datetime import date
from functools import cached_property
from typing import NamedTuple
from zoneinfo import ZoneInfo

from snap.exchange.checks import quoted
from snap.exchange.dates import spelt
from snap.exchange.importing import versions
from snap.exchange.importing.names import FileName, file_names
from snap.exchange.importing.overlaps import overlap
from snap.exchange.importing.preview import Preview, preview
from snap.exchange.importing.versions import Versions
from snap.exchange.keys import digest
from snap.exchange.log import Log, LoggedGame
from snap.exchange.read import read
from snap.exchange.reading import Word
from snap.models import Table
from snap.text.names import listed, name_key

MOST_SHOWN = 60


class Example(NamedTuple):
    day: str
    winners: str
    others: str
    won: int


class Offer:
    def __init__(
        self,
        log: Log,
        table: Table | None,
        *,
        again: bool = False,
        replace: Collection[str] | None = (),
    ) -> None:
        """`replace` has the id of the overlapping import to replace, or is None for any."""
        added, earlier = _compared(log, table, again)
        if options := earlier.options_for(log):
            reading = dataclasses.replace(log.reading, **options)
            log = read(log.content, Log(reading, log.limits, log.remembered))
            added, earlier = _compared(log, table, again)
        found = overlap(added, earlier, table) if table else None
        ticked = replace is None or any(str(it.pk) in replace for it in earlier.imports)
        self.log, self.table, self.again = log, table, again
        self.versions, self.overlaps = earlier.imports, [found] if found else []
        self.replacing = self.versions if found and ticked else []
        if self.replacing:
            added = preview(log, table, again=again, replacing=self.replacing)
        self.added = added

    @property
    def settled(self) -> bool:
        """Whether its games are worth showing. They help a person to check the columns."""
        return all(it.option == "columns" and self.log.games for it in self.log.unanswered)

    @property
    def possible(self) -> bool:
        return not self.log.unanswered and bool(self.added.adds_something or self.replacing)

    @property
    def fingerprint(self) -> str | None:
        """Changes with anything that would change the import."""
        reading = self.log.reading
        taken = [it.taken for it in self.log.choices.values() if it.answers]
        losses = [(it.batch.pk, it.losses) for it in self.overlaps if it.batch in self.replacing]
        facts = self.log.roles, self.log.has_headings, taken, losses, self.again
        # A name typed for the file's one game is in plain view, and needs no preview.
        kinds = reading.kinds if self.log.kinds else ()
        told = reading.players, sorted(reading.names.items()), sorted(reading.meanings.items())
        return None if self.log.unanswered else digest(*facts, *told, kinds)

    @property
    def asking(self) -> list[str]:
        """The options that a person must or should look at."""
        options = [it.option for it in self.log.choices.values() if it.unsure or not it.taken]
        strangers = self.added.finder.here and self.added.finder.new
        odd = self.doubtful_names or self.log.reading.names or strangers
        return options + ["names"] * bool(odd)

    @cached_property
    def names(self) -> list[FileName]:
        return file_names(self.log)[:MOST_SHOWN]

    @property
    def doubtful_names(self) -> list[str]:
        return [it.name for it in self.names if it.doubtful]

    @cached_property
    def players(self) -> list[str]:
        """The table's."""
        return [player.name for player in self.added.finder.here][:MOST_SHOWN]

    @cached_property
    def matches(self) -> list[str]:
        """Whom a name may stand for."""
        told = filter(None, self.log.reading.names.values())
        names = (*told, *(it.name for it in self.names if not it.doubtful), *self.players)
        return sorted({name_key(name): name for name in reversed(names)}.values(), key=name_key)

    @property
    def never_won(self) -> list[str]:
        """Who might also have played, in a file that names only winners."""
        named = {self.added.finder[it.name].name for it in self.names}
        others = (name for name in self.players if name not in named)
        return list(dict.fromkeys([*self.log.reading.players, *others]))

    @property
    def words(self) -> list[tuple[Word, bool]]:
        """Each word, and whether a person gave its meaning."""
        return [(word, key in self.log.reading.meanings) for key, word in self.log.words.items()]

    @property
    def other_meanings(self) -> list[tuple[str, str]]:
        """Those given for words that this reading of the file lacks. They are still remembered."""
        return [it for it in self.log.reading.meanings.items() if it[0] not in self.log.words]

    @property
    def word_columns(self) -> str:
        roles = "result", "own", "winner", "draw"
        return listed(
            quoted(it.heading) for it in self.log.columns if it.role in roles and it.heading
        )

    @property
    def examples(self) -> list[Example]:
        found = []
        for game in (self.added.games or self.added.known)[: 3 * self.settled]:
            won, rest = ([it.name for it in game.results if it.won == way] for way in (True, False))
            found.append(Example(spelt(self._day(game)), listed(won), listed(rest), len(won)))
        return found

    @property
    def days(self) -> list[str]:
        """The first day and the last, or the only one, or none."""
        games = self.added.games
        ends = {self._day(end(games, key=lambda it: it.at)) for end in (min, max) if games}
        return list(map(spelt, sorted(ends)))

    @property
    def kinds(self) -> list[tuple[str, int]]:
        return list(self.log.kinds.items())[: MOST_SHOWN * 5]

    @property
    def reasons(self) -> list[tuple[str, list[str]]]:
        """The places left out, under each reason."""
        places = defaultdict(list)
        for where, reason in self.added.left_out:
            places[reason].append(where)
        return list(places.items())[:MOST_SHOWN]

    def _day(self, game: LoggedGame) -> date:
        zone = self.table.tzinfo if self.table else ZoneInfo(self.log.own_zone)
        return game.at.astimezone(zone).date()


def _compared(log: Log, table: Table | None, again: bool) -> tuple[Preview, Versions]:
    """What the log would add if it replaced nothing, and the table's earlier imports of it."""
    added = preview(log, table, again=again)
    return added, versions.find(added, table) if table and not log.unanswered else Versions([], [])
