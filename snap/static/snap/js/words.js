// The page's sentences, from `snap/text/words.py`. Scripts fill in the blanks and write none of their own.

const plurals = new Intl.PluralRules(document.documentElement.lang);
const sentences = {};
for (const { textContent } of document.querySelectorAll("script[id^=words-]")) {
  Object.assign(sentences, JSON.parse(textContent));
}

// A sentence with a plural comes in a form for each of a few sample counts.
function formFor(forms, count) {
  if (typeof forms === "string") return forms;
  const alike = (sample) => plurals.select(sample) === plurals.select(count);
  return forms[Object.keys(forms).find(alike)] ?? Object.values(forms).pop();
}

export function say(sentence, values = {}) {
  return formFor(sentences[sentence], values.count).replace(/{(\w+)}/g, (_, name) => values[name]);
}

export function listed(names) {
  if (names.length < 2) return names.join("");
  const last = names[names.length - 1];
  const sentence = /^h?[ií](?![aeou])/i.test(last) ? "and_i" : "and";
  return say(sentence, { others: names.slice(0, -1).join(", "), last });
}
