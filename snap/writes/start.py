"""What `Start` does: carry on at the table that these players already have, or open one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from snap.changes import Refused, change, writing
from snap.models import Table
from snap.names import listed, name_key
from snap.reads import score_sheet
from snap.rules.house import HouseRules
from snap.writes import sessions
from snap.writes.players import enrol
from snap.writes.seats import is_under_way, line_up, teams_playing
from snap.writes.sessions import Plan
from snap.writes.tables import table_with_key


class Entrant(NamedTuple):
    """A row of the start page. A known player keeps their own animal unless this was `picked`."""

    name: str
    animal: str
    picked: bool = False


def sit_down(
    *,
    entrants: Mapping[int, Entrant],
    plan: Plan,
    agreed: Mapping[str, Any],
    known: Iterable[Table],
    key: str | None,
    zone: str,
) -> Table:
    """Seat the entrants and return their table, which if it is new gets `key` and `zone`.

    The plan's teams hold the entrants' numbers. House rules stay as they were, but for `agreed`.
    """
    with writing():
        names = [entrant.name for entrant in entrants.values()]
        table = _their_table(names, known) or table_with_key(key, zone=zone)[0]
        with change(table):
            players, plan = line_up(_enrol(table, entrants), plan)
            sheet = score_sheet.current(table)
            rules = sheet.session.house_rules if sheet else HouseRules()
            plan = replace(plan, rules=replace(rules, **agreed))
            if not (sheet and _carries_on(sheet, players, plan)):
                sessions.start_session(table, players=players, plan=plan)
    return table


def _their_table(names: Iterable[str], known: Iterable[Table]) -> Table | None:
    """The best fit among tables that have all these players, or all of whose players came."""
    typed = {name_key(name) for name in names}
    fits = []
    for table in known:
        everyone = set(table.players.values_list("name_key", flat=True))
        regulars = set(table.players.active().values_list("name_key", flat=True))
        if not table.example and (typed <= everyone or (len(regulars) > 1 and regulars <= typed)):
            fits.append(((len(typed - everyone), len(regulars - typed)), table))
    return min(fits, key=lambda fit: fit[0])[1] if fits else None


def _enrol(table: Table, entrants: Mapping[int, Entrant]) -> dict[int, int]:
    """Each entrant's player id."""
    ids: dict[int, int] = {}
    for number, (name, animal, picked) in entrants.items():
        ids[number] = enrol(table, name=name, animal=animal).pk
        if len(same := [entrants[n].name for n in ids if ids[n] == ids[number]]) > 1:
            message = _("%(names)s are one player at your table. Add someone else.")
            raise Refused(message % {"names": listed(same)})
        if picked:
            table.players.filter(pk=ids[number]).update(animal=animal)
    return ids


def _carries_on(sheet: score_sheet.ScoreSheet, players: list[int], plan: Plan) -> bool:
    """Choosing no finish and no teams does not end a session that has them."""
    target, teams = plan.target or sheet.session.target, plan.teams or teams_playing(sheet)
    return is_under_way(sheet, players, replace(plan, target=target, teams=teams))
