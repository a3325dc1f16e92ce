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

// `CountSoFar`, as one object. Null stands for a side with no number, for no pool, and for nobody
// having the `rest`. The `winners` are those that would be recorded, even if they are not `certain`.
export function judge({ typed, pool, pack, rest }) {
  const left = pack - sum([...typed, pool]);
  const cards = typed.map((number, seat) => (seat === rest ? Math.max(left, 0) : (number ?? 0)));
  const [most, next] = [...cards, 0, 0].sort((a, b) => b - a);
  const seats = [...typed.keys()];
  const winners = seats.filter((seat) => left >= 0 && most > 0 && cards[seat] === most);
  const wanted = seats.filter((seat) => left > 0 && typed[seat] === null && seat !== rest);
  const couldBeCaught = left >= Math.max(...typed);
  const count = {
    ...{ typed, pool, pack, rest, left, cards, most, winners, wanted, couldBeCaught },
    margin: most - next,
    total: sum([...cards, pool]),
    certain: winners.length > 0 && !(wanted.length && couldBeCaught),
    lastSide: wanted.length === 1 && rest === null ? wanted[0] : null,
  };
  return { ...count, sentences: sentencesFor(count) };
}

function sentencesFor({ typed, pool, rest, left, winners, wanted, couldBeCaught }) {
  if (left < 0) return ["", "over_the_pack"];
  if (rest === null && typed.every((number) => number === null)) return ["fewest_first", "how_to_count"];
  if (wanted.length && couldBeCaught) return ["count_next", "still_to_count"];
  if (!winners.length) return ["", "nothing_typed"];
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
