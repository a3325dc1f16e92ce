// Keeps a session's choices in step with each other, on the start page, on New session and for
// earlier games, which have no finish and no house rules.
// The form means the same without it: see snap/play/sessions/plan_form.py.

const form = document.getElementById("plan");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const chosen = (name) => form.querySelector(`[name=${name}]:checked`)?.value;
const choose = (name, value) =>
  all(`[name=${name}]`).forEach((radio) => (radio.checked = radio.value === value));
const touched = new Set();

// What is typed takes the place of what is ticked, and the other way round.
function eitherOr(group, typed) {
  let before = chosen(group);
  const showTyped = () => {
    before = chosen(group) ?? before;
    choose(group, typed.value.trim() ? null : before);
  };
  typed.addEventListener("input", showTyped);
  for (const radio of all(`[name=${group}]`)) radio.addEventListener("input", () => (typed.value = ""));
  showTyped();
}

// A game brings back its last finish and teams, unless some have been chosen on this page.
function recall({ dataset: last, value: kind }) {
  if (!last.sides) return;
  form.elements.filled_for.value = kind;
  if (!touched.has("target")) choose("target", last.target);
  if (touched.has("team")) return;
  const sides = JSON.parse(last.sides);
  const teams = sides.filter((side) => side.length > 1);
  for (const row of all(".team")) {
    const team = teams.findIndex((members) => members.includes(Number(row.dataset.teamOf)));
    all("input", row)[team + 1].checked = true;
    if (team >= 0) row.closest("details").open = true;
  }
  if (!teams.length || touched.has("players")) return;
  for (const tick of all("[name=players]")) tick.checked = sides.flat().includes(Number(tick.value));
}

// Only those who play can join a team, and there is always one letter to spare.
function showTeams() {
  for (const row of all(".team")) {
    const player = row.dataset.teamOf;
    const tick = form.querySelector(`[name=players][value="${player}"]`);
    const field = form.elements[player === "0" ? "newcomer" : `player${player}`];
    const name = field?.value.trim() || (player > 0 && player <= 2 && field?.placeholder);
    row.hidden = tick ? !tick.checked : !name;
    if (name) row.querySelector("bdi").textContent = name;
    if (row.hidden) row.querySelector("input").checked = true;
  }
  const rows = all(".team:not([hidden])");
  const used = rows.map((row) => all("input", row).findIndex((radio) => radio.checked));
  const letters = Math.max(2, ...used, Math.min(Math.max(...used) + 1, rows.length / 2));
  for (const row of rows) all("label", row).forEach((label, n) => (label.hidden = n > letters));
}

function showGame() {
  const kind = form.elements.other.value.trim() || chosen("kind");
  const heading = document.querySelector("#invitation bdi");
  if (heading && kind) heading.textContent = kind;
  for (const part of all("[data-only-for]")) part.hidden = part.dataset.onlyFor !== kind;
}

// Little ones is ticked exactly when its rules are.
function showLittleOnes(changed) {
  const box = form.elements.little_ones;
  const gentle = box.dataset.sets.split(" ").map((rule) => rule.split("="));
  if (changed === box) {
    for (const [rule, answer] of gentle) choose(rule, box.checked ? answer : form.elements[rule][0].value);
  }
  box.checked = gentle.every(([rule, answer]) => chosen(rule) === answer);
}

// Everyone flips in Speed Snap, so barring whoever flips would leave nobody to shout.
function keepSomeoneToShout(changed) {
  if (chosen("turns") !== "speed" || chosen("turner") !== "barred") return;
  if (changed?.name === "turner") choose("turns", "turns");
  else choose("turner", "may");
}

function update({ target }) {
  if (target?.name === "kind") recall(target);
  else if (target) touched.add(target.name.replace(/^other_|\d+$/, ""));
  showTeams();
  showGame();
  if (form.elements.little_ones) showLittleOnes(target);
  keepSomeoneToShout(target);
}

form.addEventListener("input", update);
// A fold opens at the foot of the screen, where Start would cover it.
for (const summary of all("summary")) {
  summary.addEventListener("click", () => {
    if (!summary.parentElement.open) requestAnimationFrame(() => summary.scrollIntoView());
  });
}
eitherOr("kind", form.elements.other);
if (form.elements.other_target) eitherOr("target", form.elements.other_target);
update({ target: form.elements.little_ones?.checked ? form.elements.little_ones : null });
// Safari does not bring an `autofocus` error into view by itself.
form.querySelector("[autofocus]")?.scrollIntoView({ block: "center" });
