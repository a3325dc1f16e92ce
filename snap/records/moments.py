"""A moment in words."""

from django.utils.translation import gettext as _

from snap.score.moments import Feat, Moment


def caption(moment: Moment) -> str:
    """For beside the player's name: `First win`."""
    return _words(moment)[0] % {"number": moment.number}


def sentence(moment: Moment, name: str) -> str:
    """`Theo’s first win`."""
    return _words(moment)[1] % {"number": moment.number, "name": name}


def _words(moment: Moment) -> tuple[str, str]:
    match moment.feat:
        case Feat.CROWN if moment.number == 1:
            # Translators: a crown is earned by winning a session.
            return _("First crown"), _("%(name)s’s first crown")
        case Feat.CROWN:
            # Translators: the number is 10, 50 or a whole hundred.
            return _("%(number)sth crown"), _("%(name)s’s %(number)sth crown")
        case Feat.WIN if moment.number == 1:
            return _("First win"), _("%(name)s’s first win")
        case Feat.WIN:
            # Translators: the number is 10, 50 or a whole hundred.
            return _("%(number)sth win"), _("%(name)s’s %(number)sth win")
        case Feat.COMEBACK:
            return _("Came from behind to win"), _("%(name)s came from behind to win")
        case Feat.RUN:
            # Translators: games won one after another, at least two.
            return _("%(number)s wins in a row"), _("%(name)s won %(number)s in a row")
        case Feat.ONE_CARD:
            return _("Won by a single card"), _("%(name)s won by a single card")
