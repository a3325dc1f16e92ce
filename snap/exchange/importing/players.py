"""Who each name in a file is: one of the table's players, perhaps by an old name, or a new one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle

from django.utils.translation import gettext as _

from snap.exchange.limits import MOST_NEW_PLAYERS, TooBig, figure
from snap.exchange.log import Log, LoggedPlayer
from snap.models import Import, Player, Table
from snap.text.looks import ANIMALS, COLOURS
from snap.text.names import name_key


class PlayerFinder:
    """`finder[name]` is a player, who is not yet saved if new. Only `save` writes."""

    def __init__(self, log: Log, table: Table | None) -> None:
        here = list(table.players.select_related("merged_into")) if table else []
        self.here = [it for it in here if not it.merged_into]
        self.new: list[Player] = []
        self._by_key = {it.name_key: it.merged_into or it for it in here}
        self._by_name: dict[str, Player] = {}
        self._aliases: dict[str, Player] = {}
        self._taken = Counter(look for it in self.here for look in (it.animal, it.colour))
        self._animals, self._colours = self._spare(ANIMALS), self._spare(COLOURS)
        for player in log.players:
            self._find(player)
        for player in log.players:
            for alias in player.merged_names:
                if name_key(alias) not in self._by_key:
                    self._check_room()
                    self._aliases[alias] = self._by_key[name_key(alias)] = self[player.name]

    def __getitem__(self, name: str) -> Player:
        if name not in self._by_name:
            self._by_name[name] = self._find(LoggedPlayer(name))
        return self._by_name[name]

    def save(self, batch: Import, wanted: Iterable[str]) -> None:
        """Inside the import's change, store those of the new players whose names are wanted."""
        keys = {self[name].name_key for name in wanted}
        players = [player for player in self.new if player.name_key in keys]
        for player in players:
            player.table, player.imported = batch.table, batch
        Player.objects.bulk_create(players)
        Player.objects.bulk_create(
            Player(
                table=batch.table,
                imported=batch,
                name=alias,
                name_key=name_key(alias),
                animal=player.animal,
                colour=player.colour,
                merged_into=player,
            )
            for alias, player in self._aliases.items()
        )

    def _find(self, player: LoggedPlayer) -> Player:
        key = name_key(player.name)
        if key not in self._by_key:
            self._check_room()
            animal = self._look(player.animal, ANIMALS) or next(self._animals)
            colour = self._look(player.colour, COLOURS) or next(self._colours)
            self._by_key[key] = Player(
                name=player.name, name_key=key, animal=animal, colour=colour, retired=player.retired
            )
            self.new.append(self._by_key[key])
        return self._by_key[key]

    def _check_room(self) -> None:
        if len(self.new) + len(self._aliases) >= MOST_NEW_PLAYERS:
            message = _("The file names more than %(most)s new players.")
            raise TooBig(message % {"most": figure(MOST_NEW_PLAYERS)})

    def _look(self, wanted: str, looks: Iterable[str]) -> str:
        return wanted if wanted in looks and wanted not in self._taken else ""

    def _spare(self, looks: Iterable[str]) -> Iterator[str]:
        return cycle(sorted(looks, key=self._taken.__getitem__))
