"""An import as the page shows it. Whatever the file holds, what is shown is bounded."""

from collections import defaultdict
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from snap.exchange.checks import quoted
from snap.exchange.importing.offer import Offer
from snap.exchange.importing.question import days_of
from snap.exchange.keys import digest
from snap.exchange.reading import Word
from snap.text.names import listed, name_key

MOST_SHOWN = 60
# Each takes two of the 1,000 fields that Django accepts in a form.
MOST_NAMES = 300


class Example(NamedTuple):
    day: str
    winners: str
    others: str
    won: int


class ShownOffer(Offer):
    @property
    def settled(self) -> bool:
        """Whether its games are worth showing. They help a person to check the columns."""
        return all(it.option == "columns" and self.log.games for it in self.log.unanswered)

    @property
    def fingerprint(self) -> str | None:
        """Changes with anything that would change the import."""
        reading = self.log.reading
        taken = [it.taken for it in self.log.choices.values() if it.answers]
        losses = [(log.id, sentences) for log, sentences in self.losses(self.replacing)]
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
        return options + ["names"] * bool(self.log.reading.names or strangers)

    @cached_property
    def names(self) -> list[tuple[str, str]]:
        """The file's names, new ones first, each with whom it stands for: nobody if left out."""
        log, here = self.log, set(map(name_key, self.players))
        lineups = dict.fromkeys(game.results for game in log.games)
        written = [it.name for session in log.sessions for it in session.seats]
        written += [it.name for results in lineups for it in results]
        names = {name_key(name): name for name in [*written, *(it.name for it in log.players)]}
        keys = sorted(names, key=lambda key: (key in here, key))[:MOST_NAMES]
        return [(names[key], log.reading.names.get(key, names[key])) for key in keys]

    @cached_property
    def players(self) -> list[str]:
        """The table's."""
        return [player.name for player in self.added.finder.here]

    @cached_property
    def matches(self) -> list[str]:
        """Whom a name may stand for."""
        names = filter(None, [*self.players, *chain.from_iterable(self.names)])
        return sorted({name_key(name): name for name in names}.values(), key=name_key)

    @property
    def never_won(self) -> list[str]:
        """Who might also have played, in a file that names only winners."""
        named = {self.added.finder[name].name for name, _other in self.names}
        others = (name for name in self.players if name not in named)
        return list(dict.fromkeys([*self.log.reading.players, *others]))[:MOST_SHOWN]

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
            found.append(Example(days_of([game], self.zone), listed(won), listed(rest), len(won)))
        return found

    @property
    def days(self) -> str:
        return days_of(self.added.games, self.zone) if self.added.games else ""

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
