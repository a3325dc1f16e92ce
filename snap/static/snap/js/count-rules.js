// The card count, as `snap.rules.count` has it. tests/rules/count_cases.json holds both to it.

export const LARGEST_PACK = 999;
const LONGEST_SUM = 100;

// Arabic and other keypads have digits of their own, each in a run of ten that begins at its zero.
function plainDigit(digit) {
  let value = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - value - 1))) value += 1;
  return value % 10;
}

// A number, or a sum such as `22+4`. Gives its `cards`, or the name of its `problem`.
export function readCount(typed) {
  const text = typed
    .slice(0, LONGEST_SUM)
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, plainDigit)
    .trim();
  if (/^[-−–]\s*\d/.test(text)) return { problem: "negative" };
  // A plus at the end is a sum still being typed.
  const terms = text.replace(/\+$/, "").split("+");
  if (!terms.every((term) => /^\d+$/.test(term.trim()))) return { problem: "not_a_number" };
  const cards = sum(terms.map(Number));
  if (cards > LARGEST_PACK || typed.length > LONGEST_SUM) return { problem: "too_large" };
  return { cards, isSum: terms.length > 1 };
}

// `Count`, as one object. Null stands for a side with no number, for no pool, and for nobody having
// the `rest`. There are no `winners` until they are certain.
export function judge({ typed, pool, pack, rest }) {
  const left = pack - sum([...typed, pool]);
  const seats = [...typed.keys()];
  const blank = seats.filter((seat) => typed[seat] === null && seat !== rest);
  const cards = typed.map((number, seat) => (seat === rest && !blank.length ? Math.max(left, 0) : number));
  const [most, next] = [...cards.map(Number), 0, 0].sort((a, b) => b - a);
  const wanted = left > 0 ? blank : [];
  const couldBeCaught = left >= most;
  const certain = left >= 0 && most > 0 && !(wanted.length && couldBeCaught);
  const count = {
    ...{ typed, pool, pack, rest, left, cards, most, wanted, couldBeCaught },
    winners: seats.filter((seat) => certain && cards[seat] === most),
    margin: most - next,
    total: pack - left,
    lastSide: wanted.length === 1 && rest === null ? wanted[0] : null,
  };
  return { ...count, sentences: sentencesFor(count) };
}

function sentencesFor({ typed, pool, rest, left, winners, wanted }) {
  if (left < 0) return ["", "over_the_pack"];
  if (rest === null && typed.every((number) => number === null)) return ["fewest_first", "how_to_count"];
  if (!winners.length) return wanted.length ? ["count_next", "still_to_count"] : ["", "nothing_typed"];
  const level = winners.length > 1;
  if (wanted.length) return [level ? "level_on" : "wins_anyway", "out_of_reach"];
  return [level ? "level_on" : "wins_by", howItAddsUp(rest, pool, left)];
}

function howItAddsUp(rest, pool, left) {
  if (rest === null) return left ? "missing" : "all_there";
  if (pool === null) return "full_pack";
  return pool ? "full_pack_and_pool" : "full_pack_empty_pool";
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + (number ?? 0), 0);
}
