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

export function judge(cards, pool, pack) {
  const [most, next] = [...cards, 0, 0].sort((a, b) => b - a);
  const total = sum(cards) + pool;
  const winners = [...cards.keys()].filter((seat) => most > 0 && cards[seat] === most);
  const problem = total > pack ? "over_the_pack" : winners.length ? "" : "nothing_typed";
  return { winners, most, margin: most - next, total, missing: pack - total, problem };
}

function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}
