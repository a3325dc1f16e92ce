"""House rules: the points that a table agrees before it deals."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_lazy, ngettext

SNAP = "Snap"
SLAPJACK = "Slapjack"

USUAL_PACKS = (52, 104, 36, 40)
LARGEST_PACK = 999

# The keys are stored in databases and exports: add to them, never rename one.
WRONG_CALL = {
    "pool": gettext_lazy("Their stack goes to the pool"),
    "pay": gettext_lazy("They give everyone a card"),
    "free": gettext_lazy("No penalty"),
}
LEVEL_SHOUTS = {
    "play_on": gettext_lazy("Play on"),
    "split": gettext_lazy("They share the cards"),
    "pool": gettext_lazy("The cards go to the pool"),
}

# Nobody loses cards for a mistake or goes without, and there is no pool to watch.
LITTLE_ONES = {"wrong_call": "free", "level_shouts": "split"}


@dataclass(frozen=True)
class HouseRules:
    wrong_call: str = "pool"
    level_shouts: str = "play_on"
    turner_calls: bool = True
    speed: bool = False
    pack: int = 52

    @property
    def has_pool(self) -> bool:
        return "pool" in (self.wrong_call, self.level_shouts)

    @property
    def anyone_may_call(self) -> bool:
        """In Speed Snap everyone flips, so a ban on calling your own flip does not apply."""
        return self.turner_calls or self.speed

    @property
    def unusual(self) -> list[str]:
        """A phrase for each rule that differs from the usual."""
        pack = ngettext("%(count)s card", "%(count)s cards", self.pack) % {"count": self.pack}
        phrases = [
            (self.wrong_call == "pay", gettext("A wrong shout costs a card each")),
            (self.wrong_call == "free", gettext("No penalty for a wrong shout")),
            (self.level_shouts == "split", gettext("Two who shout at once share the cards")),
            (
                self.level_shouts == "pool",
                gettext("If two shout at once, the cards go to the pool"),
            ),
            (not self.anyone_may_call, gettext("Whoever flips may not shout")),
            (self.speed, gettext("Speed Snap")),
            (self.speed and not self.turner_calls, gettext("Anyone may shout")),
            (self.pack != HouseRules.pack, pack),
        ]
        return [phrase for applies, phrase in phrases if applies]
