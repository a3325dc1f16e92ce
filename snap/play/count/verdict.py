"""What the card count says as it is typed. count.js says the same on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from snap.rules.count import SENTENCES, Count
from snap.sheets.sides import Side, members_of, names_of

MOST_NAMED = 3


class Offer(NamedTuple):
    """The labels of the two buttons for the last side with no number, and that side's id."""

    side: int
    the_rest: str
    none: str


class Verdict(NamedTuple):
    headline: str
    remark: str
    offer: Offer | None = None


def verdict_on(count: Count | None, sides: Sequence[Side]) -> Verdict:
    """`count` is None while a number is mistyped."""
    if count is None:
        return Verdict("", str(SENTENCES["mistyped"]))
    facts = {
        "pack": count.pack,
        "pool": count.pool,
        "total": count.pack - count.left,
        "margin": count.margin,
        "cards": count.most,
        "left": count.left,
        "missing": count.left,
    }

    def about(sentence: str, seats: Sequence[int]) -> str:
        who = [sides[seat] for seat in seats]
        people = len(members_of(who))
        if sentence == "level_on" and people > MOST_NAMED:
            sentence = "many_level"
        named = {"names": names_of(who), "number": people, "count": people}
        return str(SENTENCES[sentence] % (facts | named))

    headline, remark = count.sentences
    offer = None
    if (last := count.last_side) is not None:
        offer = Offer(sides[last].id, about("has_the_rest", [last]), about("has_none", [last]))
    return Verdict(
        headline=headline and about(headline, count.winners or count.wanted[:1]),
        remark=str(SENTENCES[remark] % (facts | {"number": count.left})),
        offer=offer,
    )
