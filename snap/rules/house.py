"""House rules: the points that a table agrees before it deals."""

from dataclasses import dataclass

SNAP = "Snap"
SLAPJACK = "Slapjack"

USUAL_PACKS = (52, 104, 36, 40)
LARGEST_PACK = 999

# The keys are stored in databases and exports: add to them, never rename one.
WRONG_CALL = {"pool": "Stack to the pool", "pay": "A card each", "free": "No penalty"}
LEVEL_SHOUTS = {"play_on": "Play on", "split": "Split the stacks", "pool": "Stacks to the pool"}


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

    def __str__(self) -> str:
        parts = [
            f"Wrong call: {WRONG_CALL[self.wrong_call].lower()}",
            f"Level shouts: {LEVEL_SHOUTS[self.level_shouts].lower()}",
            "" if self.turner_calls else "Turner may not call",
            "Speed Snap" if self.speed else "",
            f"{self.pack} cards",
        ]
        return " · ".join(filter(None, parts))
