"""What the card count says as it is typed. count.js says the same on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from snap.rules.count import SENTENCES, CountSoFar
from snap.sheets.sides import Side, members_of, names_of


class Offer(NamedTuple):
    """The labels of the two buttons for the last side with no number, and that side's id."""

    side: int
    the_rest: str
    none: str


class Verdict(NamedTuple):
    """`named` are the winners if it is `certain`, and until then whose cards to count.

    `blank` is the warning for a count that could be recorded with a number still wanted.
    """

    headline: str
    remark: str
    named: Sequence[Side] = ()
    certain: bool = False
    blank: str = ""
    offer: Offer | None = None


def verdict_on(so_far: CountSoFar | None, sides: Sequence[Side]) -> Verdict:
    """`so_far` is None while a number is mistyped."""
    if so_far is None:
        return Verdict("", str(SENTENCES["mistyped"]))
    count = so_far.count
    facts = {
        "pack": count.pack,
        "pool": count.pool,
        "total": count.total,
        "margin": count.margin,
        "cards": max(count.cards),
        "left": so_far.left,
        "missing": so_far.left,
    }

    def about(sentence: str, who: Sequence[Side]) -> str:
        people = {"names": names_of(who), "number": len(members_of(who))}
        return str(SENTENCES[sentence] % (facts | people))

    headline, remark = so_far.sentences
    seats = count.winners if so_far.is_certain else so_far.wanted
    named = [] if headline == "fewest_first" else [sides[seat] for seat in seats]
    offer = None
    if so_far.last_side is not None:
        last = sides[so_far.last_side]
        offer = Offer(last.id, about("has_the_rest", [last]), about("has_none", [last]))
    return Verdict(
        headline=about(headline, named) if headline else "",
        remark=str(SENTENCES[remark] % (facts | {"number": so_far.left})),
        named=named,
        certain=so_far.is_certain,
        blank=str(SENTENCES["blank"]) if so_far.wanted and count.winners else "",
        offer=offer,
    )
