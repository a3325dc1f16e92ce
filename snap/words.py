"""The sentences that the scripts show too. They go to the phone with the page.

A sentence with a plural is chosen by its `count`, whether or not it shows it.
"""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

# Between them, these call for each plural form of the European languages.
SAMPLE_COUNTS = (1, 2, 5)

# On every page of a table.
SAVING: dict[str, Any] = {
    "saved": _("Saved"),
    "unsaved": ngettext_lazy("%(count)s not saved yet", "%(count)s not saved yet", "number"),
    "refused": _("Not saved: %(taps)s."),
    "refused_many": ngettext_lazy(
        "Not saved: %(taps)s and %(count)s more.",
        "Not saved: %(taps)s and %(count)s more.",
        "number",
    ),
    "open_new_link": _("Open the new link on this phone to save them there."),
    "discard": _("Dismiss"),
    "needs_connection": _("That needs the server, which can’t be reached just now."),
    "no_connection": _("The server can’t be reached."),
    "keep_tapping": _("Keep this page open and keep tapping."),
    "no_storage": _("This phone can’t store taps, so closing the page would lose them."),
    "will_catch_up": _("This page will catch up when it is back."),
    "try_again": _("Try again"),
}

# On the play page.
SCORING: dict[str, Any] = {
    "and": _("%(others)s and %(last)s"),
    "game": _("game %(game)s"),
    "final": _("final score"),
    "begin": _("Tap the winner."),
    "level": _("All square."),
    "leads": ngettext_lazy("%(names)s leads.", "%(names)s lead.", "number"),
    "one_more": _("%(names)s needs one more."),
    "wins": _("%(names)s wins!"),
    "share": _("%(names)s share the win!"),
    "burst": ngettext_lazy("%(count)s game just added", "%(count)s games just added", "number"),
    "bounced": _("Counted once"),
    "won_game": ngettext_lazy(
        "%(names)s won game %(game)s.", "%(names)s won game %(game)s.", "number"
    ),
    "drawn_game": _("Nobody won game %(game)s."),
    "new_session": _("New session. %(scores)s"),
    "taken_back": _("Taken back: %(scores)s"),
    "score_now": _("The score is now: %(scores)s"),
}


class _Blanks(dict[str, int]):
    """Fills each placeholder with the script's own kind: `{names}`."""

    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"


def say(sentence: str, /, **values: object) -> str:
    return str((SAVING | SCORING)[sentence] % {"number": values.get("count"), **values})


def for_script(sentences: Mapping[str, Any]) -> dict[str, str | dict[int, str]]:
    """Each sentence in the active language: its one form, or a form for each sample count."""
    sent: dict[str, str | dict[int, str]] = {}
    for name, sentence in sentences.items():
        forms = {count: str(sentence % _Blanks(number=count)) for count in SAMPLE_COUNTS}
        sent[name] = forms if len(set(forms.values())) > 1 else forms[1]
    return sent
