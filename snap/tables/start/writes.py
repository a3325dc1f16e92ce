"""What `Start` does: carry on at the table that these players already have, or open one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from snap.changes import Refused, change, writing
from snap.models import Table
from snap.play.sessions import sessions
from snap.play.sessions.seats import is_under_way, line_up
from snap.play.sessions.sessions import Plan, enrol
from snap.rules.house import HouseRules
from snap.sheets import score_sheet
from snap.tables.settings.writes import table_with_key
from snap.text.names import listed, name_key


class Entrant(NamedTuple):
    """A row of the start page. A known player's animal changes only if `picked` is set."""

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
    """Return the entrants' table, having started a session there unless theirs is in play.

    The table is the best fit among those `known` to this browser, or a new one with the scorer key
    `key` and the time zone `zone`. The plan uses the keys of `entrants`. `agreed` has the
    house rules that were chosen, and the rest stay as in the table's last session.
    """
    with writing():
        names = [entrant.name for entrant in entrants.values()]
        table = find_table(names, known) or table_with_key(key, zone=zone)[0]
        with change(table):
            players, plan = line_up(_enrol(table, entrants), plan)
            sheet = score_sheet.current(table)
            rules = sheet.session.house_rules if sheet else HouseRules()
            plan = replace(plan, rules=replace(rules, **agreed))
            if not (sheet and is_under_way(sheet, players, plan)):
                sessions.start_session(table, players=players, plan=plan)
    return table


def find_table(names: Iterable[str], known: Iterable[Table]) -> Table | None:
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
    """Find or create each entrant's player, and return their ids under the entrants' keys."""
    ids: dict[int, int] = {}
    for number, (name, animal, picked) in entrants.items():
        ids[number] = enrol(table, name=name, animal=animal).pk
        if len(same := [entrants[n].name for n in ids if ids[n] == ids[number]]) > 1:
            message = _("%(names)s are one player at your table. Add someone else.")
            raise Refused(message % {"names": listed(same)})
        if picked:
            table.players.filter(pk=ids[number]).update(animal=animal)
    return ids
