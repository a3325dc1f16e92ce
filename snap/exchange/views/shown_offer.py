"""An import as the page shows it. Whatever the file holds, what is shown is bounded."""

from collections import defaultdict
from functools import cached_property
from itertools import chain

from snap.exchange.importing.offer import Offer
from snap.exchange.importing.question import days_of
from snap.exchange.keys import digest
from snap.exchange.read_back import Example, examples
from snap.exchange.reading import Question
from snap.text.names import listed, name_key

MOST_SHOWN = 60
# Each takes two of the 1,000 fields that Django accepts in a form.
MOST_NAMES = 300


class ShownOffer(Offer):
    @property
    def fingerprint(self) -> str:
        """Changes with anything that would change the import."""
        reading = self.log.reading
        taken = [question.taken for question in self.log.questions.values()]
        losses = [(log.id, sentences) for log, sentences in self.losses(self.replacing)]
        facts = self.log.roles, self.log.has_headings, taken, losses, self.again
        # A name typed for the file's one game is in plain view, and needs no preview.
        kinds = reading.kinds if self.log.kinds else ()
        told = reading.players, sorted(reading.names.items()), sorted(reading.meanings.items())
        return digest(*facts, *told, kinds)

    @cached_property
    def has_strangers(self) -> bool:
        """Whether the file's names and the table's differ, so that a person should look at them."""
        missing = self.log.only_winners and self.never_won
        new = self.added.finder.here and self.added.finder.new
        return bool(missing or new or (self.players and self.log.reading.names))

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
    def answered(self) -> list[tuple[Question, object]]:
        """Each question that the file or a person has settled, with its answer."""
        return [
            (question, {it.value: it.label for it in question.answers}.get(taken, taken))
            for question in self.log.questions.values()
            if (taken := question.taken)
        ]

    @property
    def unused_columns(self) -> str:
        return listed(
            it.heading[:60] for it in self.log.columns if it.role == "skip" and it.heading
        )

    @property
    def examples(self) -> list[Example]:
        return examples(self.added.games or self.added.known, self.zone)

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
        for where, reason, _cells in self.added.left_out:
            places[reason].append(where)
        return list(places.items())[:MOST_SHOWN]
