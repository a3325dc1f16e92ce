"""The players of an import. Called inside its change."""

from collections.abc import Iterator
from itertools import cycle

from snap.exchange.log import Person
from snap.exchange.preview import Preview
from snap.looks import ANIMALS, COLOURS
from snap.models import Import, Player
from snap.names import name_key


def store_players(batch: Import, added: Preview) -> dict[str, int]:
    """Make the new players, and return players' ids by the names that the file uses."""
    roster, log = added.roster, added.log
    seated = {play.session for play in added.plays} | {sitting.key for sitting in added.sittings}
    names = dict.fromkeys(
        [person.name for person in log.people]
        + [place.name for it in log.sittings if it.key in seated for place in it.places]
        + [part.name for parts in dict.fromkeys(p.parts for p in added.plays) for part in parts]
    )
    described = {person.name: person for person in log.people}
    players = {player.name: player for player in roster.known.values()}
    animals = _spare(list(ANIMALS), [player.animal for player in players.values()])
    colours = _spare(list(COLOURS), [player.colour for player in players.values()])
    taken = {look for player in players.values() for look in (player.animal, player.colour)}
    new = {}
    for name in dict.fromkeys(map(roster.name, names)):
        if name not in players:
            person = described.get(name, Person(name))
            own_animal = person.animal in ANIMALS and person.animal not in taken
            own_colour = person.colour in COLOURS and person.colour not in taken
            animal = person.animal if own_animal else next(animals)
            colour = person.colour if own_colour else next(colours)
            new[name] = _player(batch, name, animal=animal, colour=colour, retired=person.retired)
    Player.objects.bulk_create(new.values())
    players |= new

    aliases = {}
    for person in log.people:
        for alias in person.merged_names:
            player = players[roster.name(alias)]
            if name_key(alias) not in (*roster.known, player.name_key):
                looks = {"animal": player.animal, "colour": player.colour}
                aliases[name_key(alias)] = _player(batch, alias, merged_into=player, **looks)
    Player.objects.bulk_create(aliases.values())
    return {name: players[roster.name(name)].pk for name in names}


def _player(batch: Import, name: str, **values: object) -> Player:
    return Player(table=batch.table, imported=batch, name=name, name_key=name_key(name), **values)


def _spare(looks: list[str], taken: list[str]) -> Iterator[str]:
    return cycle(sorted(looks, key=taken.count))
