"""What `Start` does: carry on at the table that these players already have, or open one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.utils.translation import gettext as _

from snap.changes import Refused, change, writing
from snap.models import Table
from snap.names import listed, name_key
from snap.reads import score_sheet
from snap.writes import sessions
from snap.writes.players import enrol
from snap.writes.sessions import Plan
from snap.writes.tables import open_table


def sit_down(*, animals: Mapping[str, str], plan: Plan, zone: str, known: Iterable[Table]) -> Table:
    """Seat the named players, who come with their animals, and return their table."""
    with writing():
        table = _their_table(animals, known) or open_table(zone=zone)
        with change(table):
            players = [
                enrol(table, name=name, animal=animal).pk for name, animal in animals.items()
            ]
            if len(set(players)) < 2:
                message = _("%(names)s are one player at your table. Add someone else.")
                raise Refused(message % {"names": listed(animals)})
            sheet = score_sheet.current(table)
            # The start page cannot show a table's house rules, so its defaults override nothing.
            if sheet and plan.rules == Plan().rules:
                plan = replace(plan, rules=sheet.session.house_rules)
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


def _carries_on(sheet: score_sheet.ScoreSheet, players: list[int], plan: Plan) -> bool:
    session = sheet.session
    return (
        not (sheet.idle or sheet.champions)
        and {seat.id for seat in sheet.playing} == set(players)
        and name_key(plan.kind) == name_key(session.kind)
        and plan.target in (None, session.target)
        and plan.rules == session.house_rules
    )
