// Keeps a session's choices in step with each other, on the start page, on This session and for
// earlier games, which have only players, teams and a game. The form means the same without it.

const form = document.getElementById("plan");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const chosen = (name) => form.querySelector(`[name=${name}]:checked`)?.value;
const choose = (name, value) =>
  all(`[name=${name}]`).forEach((radio) => (radio.checked = radio.value === value));
const touched = new Set();
const and = new Intl.ListFormat(document.documentElement.lang);

const game = () => form.elements.other.value.trim() || chosen("kind");
const target = () => Number(form.elements.other_target.value.trim() || chosen("target"));
const starsOf = (player) => form.elements[`stars${player}`];

function summarise(row, value) {
  const summary = form.querySelector(`#${row} .value`);
  if (summary) summary.textContent = value;
}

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

const groupOf = ({ name }) => name.replace(/^other_|\d+$/, "");

function putBack(field) {
  if (touched.has(groupOf(field))) return;
  field.checked = field.defaultChecked;
  field.value = field.defaultValue;
}

// A game brings back its last finish and teams, unless some have been chosen on this page.
// The game that the page opened on brings back what the page opened with.
function recall({ dataset: last, defaultChecked: openedOn }) {
  if (openedOn) return all("[name=target], [name=other_target], [name^=team], [name=players]").forEach(putBack);
  if (!last.sides) return;
  if (!touched.has("target") && form.elements.other_target) {
    choose("target", last.target);
    form.elements.other_target.value = chosen("target") === undefined ? last.target : "";
  }
  if (touched.has("team")) return;
  const sides = JSON.parse(last.sides);
  const teams = sides.filter((side) => side.length > 1);
  for (const row of all(".team")) {
    const team = teams.findIndex((members) => members.includes(Number(row.dataset.teamOf)));
    all("input", row)[team + 1].checked = true;
  }
  if (!teams.length || touched.has("players")) return;
  for (const tick of all("[name=players]")) tick.checked = sides.flat().includes(Number(tick.value));
}

// Everyone who could play, with their name, whether they do, and the letter of their team.
function everyone() {
  return all(".team").map((row) => {
    const id = row.dataset.teamOf;
    const tick = form.querySelector(`[name=players][value="${id}"]`);
    const field = form.elements[id === "0" ? "newcomer" : `player${id}`];
    const typed = field?.value.trim() || (id > 0 && id <= 2 && field?.placeholder);
    const name = tick ? tick.parentElement.querySelector("bdi").textContent : typed;
    return { id, row, name, plays: tick ? tick.checked : Boolean(typed), letter: chosen(`team${id}`) };
  });
}

// Those with one letter together, and each of the others alone.
function sidesOf(players, teamOf = ({ letter }) => letter) {
  const sides = new Map();
  for (const player of players) {
    const side = teamOf(player) || `alone ${player.id}`;
    sides.set(side, [...(sides.get(side) ?? []), player]);
  }
  return [...sides.values()];
}

const namesOf = (side) => and.format(side.map(({ name }) => name));

// Only those who play can join a team, and there is always one letter to spare.
function showTeams(players) {
  const playing = players.filter(({ plays }) => plays);
  const used = players.map(({ row }) => all("input", row).findIndex((radio) => radio.checked));
  const letters = Math.max(2, ...used, Math.min(Math.max(...used) + 1, playing.length / 2));
  for (const { row, name, plays } of players) {
    row.hidden = !plays;
    if (name) row.querySelector("bdi").textContent = name;
    all("label", row).forEach((label, n) => (label.hidden = n > letters));
  }
  summarise("teams", sidesOf(playing).filter((side) => side.length > 1).map(namesOf).join(" / "));
}

// A side has one row of stars, that of the member who has them or else its first who plays.
function showStars(players) {
  const given = [];
  for (const side of sidesOf(players)) {
    const playing = side.filter(({ plays }) => plays);
    const [first] = [...side.filter(({ id }) => starsOf(id).value), ...playing, ...side];
    const stars = starsOf(first.id).value;
    const name = namesOf(playing.length ? playing : side.filter((member) => member.name));
    for (const { id } of side) {
      const row = starsOf(id).closest("fieldset");
      row.hidden = id !== first.id || !(first.plays || stars);
      row.querySelector("bdi").textContent = name;
      if (id !== first.id) starsOf(id).value = "";
    }
    if (stars && Number(stars) !== 0) given.push(`${name}, ${stars}`);
  }
  summarise("head-start", given.join(" · "));
}

// Just play takes the stars off, and a target gives them back.
function followTarget(stars) {
  const given = stars.value || stars.dataset.setAside || "";
  [stars.value, stars.dataset.setAside] = target() === 0 ? ["", given] : [given, ""];
}

// Buttons either side of each number of stars. They stop one short of the target.
function addSteps(label) {
  const [fewer, more] = document.getElementById("steps").content.cloneNode(true).children;
  const field = label.querySelector("input");
  label.before(fewer);
  label.after(more);
  for (const button of [fewer, more]) {
    button.addEventListener("click", () => {
      const stars = Math.min((Number(field.value) || 0) + Number(button.value), (target() || Infinity) - 1);
      field.value = stars > 0 ? stars : "";
      update({ target: field });
    });
  }
}

function showGame() {
  const heading = document.querySelector("#invitation bdi");
  if (heading && game()) heading.textContent = game();
  summarise("game", game());
  for (const part of all("[data-only-for]")) part.hidden = !part.dataset.onlyFor.split(" ").includes(game());
}

function showHouseRules(changed) {
  const box = form.elements.little_ones;
  const gentle = Object.fromEntries(box.dataset.sets.split(" ").map((rule) => rule.split("=")));
  const usual = (rule) => form.elements[rule][0].value;
  if (changed === box) for (const rule in gentle) choose(rule, box.checked ? gentle[rule] : usual(rule));
  // Little ones is ticked exactly when its rules are.
  box.checked = Object.keys(gentle).every((rule) => chosen(rule) === gentle[rule]);
  // Everyone flips in Speed Snap, so barring whoever flips would leave nobody to shout.
  if (chosen("turns") === "speed" && chosen("turner") === "barred") {
    choose(...(changed?.name === "turner" ? ["turns", "turns"] : ["turner", "may"]));
  }

  const { pack } = form.elements;
  const answers = all("#house-rules [type=radio]:checked");
  const unusual = answers.filter(({ name, value }) => value !== (box.checked && gentle[name] ? gentle[name] : usual(name)));
  const own = unusual.length || (pack.value && pack.value !== pack.list.options[0].value);
  const names = form.querySelector("#house-rules .value").dataset;
  const plain = answers.length || pack.value ? names.usual : names.open;
  summarise("house-rules", own ? names.own : box.checked ? names.gentle : plain);
}

// Another game or other teams need a new session, so Save gives way to that button.
function showButtons(players) {
  const { kind, seated, teams } = form.dataset;
  const oldHands = players.filter(({ id, plays }) => plays && seated.split(" ").includes(id));
  const teamBefore = ({ id }) => teams.split(",").find((team) => team.split(" ").includes(id));
  const sides = (teamOf) => sidesOf(oldHands, teamOf).map((side) => side.map(({ id }) => id)).join(" ");
  const startsAgain = game()?.toLowerCase() !== kind.toLowerCase() || sides() !== sides(teamBefore);
  const { save, new: newSession } = form.elements;
  save.hidden = save.disabled = startsAgain;
  newSession.classList.toggle("primary", startsAgain);
  const note = document.getElementById("starts-again");
  note.textContent = startsAgain ? note.dataset.says : "";
}

function update({ target: changed }) {
  if (changed?.name === "kind") recall(changed);
  else if (changed) touched.add(groupOf(changed));
  if (["kind", "target", "other_target"].includes(changed?.name)) all(".stepper input").forEach(followTarget);
  const players = everyone();
  showTeams(players);
  showGame();
  if (form.querySelector("#head-start")) showStars(players);
  if (form.elements.little_ones) showHouseRules(changed);
  if (form.elements.save) showButtons(players);
}

// One row is open at a time, and it is brought clear of the buttons at the foot of the screen.
function openOnly(opened) {
  for (const row of all("details")) if (row !== opened) row.open = false;
  requestAnimationFrame(() => opened.open && opened.scrollIntoView({ block: "nearest" }));
}

form.addEventListener("input", update);
for (const summary of all("summary")) summary.addEventListener("click", () => openOnly(summary.parentElement));
all(".stepper label").forEach(addSteps);
eitherOr("kind", form.elements.other);
if (form.elements.other_target) eitherOr("target", form.elements.other_target);
update({ target: form.elements.little_ones?.checked ? form.elements.little_ones : null });
// Safari does not bring an `autofocus` error into view by itself.
form.querySelector("[autofocus]")?.scrollIntoView({ block: "center" });
