// The page's sentences, from `snap/words.py`. Scripts fill in the blanks and write none of their own.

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
  return say("and", { others: names.slice(0, -1).join(", "), last: names[names.length - 1] });
}
