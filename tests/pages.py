"""Every page that the URL map offers, at a table with something to show on each."""

import re
from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from snap import urls
from snap.history.carried_scores import writes as carried_scores
from snap.models import Import, new_key


def fill_table(family, names):
    """Gives a table a past and a session in play. Returns the ids that its routes can name."""
    family.sit(*names[:2], at=timezone.now() - timedelta(minutes=50), target=3)
    family.won(names[1], names[1], names[0], names[0], names[0])
    past = family.session
    family.sit(*names, at=timezone.now() - timedelta(minutes=30), target=5)
    game, *_, undone = family.won(names[0], names[:2], (), names[-1], names[0])
    family.session.games.filter(pk=undone.pk).update(removed_at=timezone.now())
    wins = {family[name].pk: 120 + len(name) for name in names[:2]}
    carried_scores.carry_over(family.table, key=new_key(), kind="Snap", wins=wins)
    batch = Import.objects.create(table=family.table, filename="2026")
    return {"game": game.pk, "session": past.pk, "player": family[names[0]].pk, "batch": batch.pk}


def every_page(family, names):
    ids = fill_table(family, names)
    carried = {"session": family.table.sessions.get(carried=True).pk}
    paths = [family.watch]
    for route in urls.at_a_table:
        own = ids | carried if route.name == "carried" else ids
        filled = re.sub(r"<int:([a-z]+)\w*>", lambda m, own=own: str(own[m[1]]), str(route.pattern))
        paths.append(family.scorer + filled)
    paths += [reverse(route.name) for route in urls.public + urls.in_each_language if route.name]
    pages = [path for path in paths if _is_a_page(Client().get(path))]
    return [*pages, "/nowhere/", f"/t/{'x' * 22}/", family.watch + "settings/"]


def _is_a_page(response):
    return response.status_code == 200 and not response.streaming and "</html>" in response.text
