"""The sentences that the scripts show too. They go to the phone with the page.

A sentence with a plural is chosen by its `count`, whether or not it shows it.
"""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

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
    "new_code": _("Type a new code"),
    "lost_for_good": _("What you throw away is lost for good."),
    "discard": _("Throw away"),
    "behind": _("Catching up…"),
    "needs_connection": _("That needs a connection, and there is none just now."),
    "failed": _("That didn’t go through. Please try again."),
    "no_connection": _("No connection."),
    "keep_tapping": _("Keep tapping."),
    "keep_open": _("Keep this page open and play on."),
    "no_storage": _("This phone can’t store taps, so closing the page would lose them."),
    "will_catch_up": _("This page may be out of date. It will catch up by itself."),
}

LISTING: dict[str, Any] = {
    # Translators: a list of names, as in "Alice, Ben and Cara".
    "and": _("%(others)s and %(last)s"),
    "and_i": pgettext_lazy("before the sound of i, as in Inés or Hilda", "%(others)s and %(last)s"),
}

# On the play page.
SCORING: dict[str, Any] = {
    **LISTING,
    "game": _("game %(game)s"),
    "begin": _("Tap the winner."),
    "level": _("All square."),
    "leads": ngettext_lazy("%(names)s leads.", "%(names)s lead.", "number"),
    "leads_out": ngettext_lazy(
        "%(names)s leads, and is sitting out.", "%(names)s lead, and are sitting out.", "number"
    ),
    "one_more": ngettext_lazy("%(names)s needs one more.", "%(names)s need one more.", "number"),
    "wins": ngettext_lazy("%(names)s wins!", "%(names)s win!", "number"),
    "share": _("%(names)s share the win!"),
    "drawn": _("It’s a draw!"),
    "unfinished": _("Unfinished"),
    # Translators: said to those who lost. The plural is for several people.
    "so_close": ngettext_lazy("So close, %(names)s!", "So close, %(names)s!", "number"),
    "praise": ngettext_lazy("Well played, %(names)s!", "Well played, %(names)s!", "number"),
    "praise_all": _("Well played, everyone!"),
    "last_won": ngettext_lazy("%(names)s won %(tally)s", "%(names)s won %(tally)s", "number"),
    "last_led": ngettext_lazy("%(names)s led %(tally)s", "%(names)s led %(tally)s", "number"),
    "reached_first": ngettext_lazy(
        "%(names)s reached %(target)s first", "%(names)s reached %(target)s first", "number"
    ),
    # Translators: as in "Theo won 1–2, with a head start ⭐⭐".
    "with_stars": _("%(result)s, with a head start %(stars)s"),
    "last_tied": _("%(names)s tied %(tally)s"),
    "last_level": _("Level at %(tally)s"),
    # Translators: "games" is the next sentence, as in "Ella won, with 2 of 3 games".
    "crowd_won": ngettext_lazy(
        "%(names)s won, with %(games)s", "%(names)s won, with %(games)s", "number"
    ),
    "of_games": ngettext_lazy(
        "%(wins)s of %(count)s game", "%(wins)s of %(count)s games", "number"
    ),
    "crowd_led": ngettext_lazy(
        "%(names)s led, with %(games)s", "%(names)s led, with %(games)s", "number"
    ),
    "crowd_tied": _("%(names)s tied"),
    "crowd_level": _("%(names)s were level"),
    "nobody_won": _("Nobody won"),
    "draws": ngettext_lazy("%(draws)s draw", "%(draws)s draws", "number"),
    "burst": ngettext_lazy("%(count)s game just added", "%(count)s games just added", "number"),
    "bounced": _("Counted once"),
    # Translators: how a card count is named in a list of what could not be saved.
    "a_count": _("Card count"),
    "won_game": ngettext_lazy(
        "%(names)s won game %(game)s.", "%(names)s won game %(game)s.", "number"
    ),
    "drawn_game": _("Game %(game)s was a draw."),
    "new_session": _("New session. %(scores)s"),
    "taken_back": _("Taken back: %(scores)s"),
    # Translators: "games" is one or more whole sentences, such as "Alice won game 3."
    "already_undone": _("Already taken back: %(games)s"),
    "score_now": _("The score is now: %(scores)s"),
}


_SENTENCES = SAVING | SCORING


class _Blanks(dict[str, int]):
    """Fills each placeholder with the script's own kind: `{names}`."""

    def __missing__(self, name: str) -> str:
        return f"{{{name}}}"


def say(sentence: str, /, **values: object) -> str:
    return str(_SENTENCES[sentence] % {"number": values.get("count"), **values})


def for_script(sentences: Mapping[str, Any]) -> dict[str, str | dict[int, str]]:
    """Each sentence in the active language: its one form, or a form for each sample count."""
    sent: dict[str, str | dict[int, str]] = {}
    for name, sentence in sentences.items():
        forms = {count: str(sentence % _Blanks(number=count)) for count in SAMPLE_COUNTS}
        # The script falls back on the last form.
        while len(forms) > 1 and len(set([*forms.values()][-2:])) == 1:
            forms.popitem()
        sent[name] = forms if len(forms) > 1 else forms[1]
    return sent
