// Changes the server's board to show a session as it stands on this phone.
// The marks that it looks for are in `templates/play/`.
import {
  isOver,
  isUnfinished,
  lastOf,
  lastTime,
  lead,
  playing,
  praise,
  tally,
  verdict,
  winners,
} from "./score.js";
import { listed, say } from "./words.js";

const MOST_PIPS = 10;

export function inWords([sentence, sides, values]) {
  const names = sides.flatMap((side) => side.names);
  return say(sentence, { names: listed(names), count: names.length, ...values });
}

export function paint(root, shown, last) {
  const each = (selector, change) => root.querySelectorAll(selector).forEach(change);
  const [texts, flags] = [textsFor(shown, last), flagsFor(shown, last)];
  each("[data-shows]", (part) => (part.textContent = texts[part.dataset.shows] ?? ""));
  each("[data-when]", (part) => (part.hidden = !flags[part.dataset.when]));
  each("[data-needs]", (button) => enable(button, flags[button.dataset.needs]));
  each("[data-side]", (part) => paintSide(part, shown));
  const crowned = winners(shown).map(({ id }) => String(id));
  each("[data-crown]", (tile) => (tile.hidden = !crowned.includes(tile.dataset.crown)));
  each("input[name=last]", (input) => (input.value = lastOf(shown.games)?.key ?? ""));
  root.querySelector("#tally").removeAttribute("id");
  root.querySelector(`[data-shows=${flags.over ? "final" : "tally"}]`).id = "tally";
  if (shown.ahead) dateToday(root.querySelector("#result time"));
  paintRows(root, shown);
}

function textsFor(shown, last) {
  const watching = !document.getElementById("play");
  return {
    stage: say("game", { game: shown.played + 1 }),
    tally: tally(playing(shown)),
    lead: watching && !shown.played ? say("no_games") : inWords(lead(shown)),
    final: tally(shown.sides),
    verdict: inWords(verdict(shown)),
    praise: inWords(praise(shown)),
    lastDay: last?.day,
    lastResult: last && inWords(lastTime(last)),
  };
}

function flagsFor(shown, last) {
  const over = isOver(shown);
  const finished = over && !shown.champions.length;
  return {
    over,
    playing: !over,
    finished,
    mayUndo: !finished,
    won: winners(shown).length > 0,
    played: shown.played > 0,
    undoable: shown.games.length > 0,
    // What the server has listed belongs to its session, and what it has derived may have changed.
    begun: !shown.ahead,
    confirmed: false,
    last,
    lastDated: last?.day,
    lastUnfinished: last && isUnfinished(last),
    mayCarryOn: last && !last.champions.length && !last.future,
    mayGoBack: last && isOver(last) && !shown.unopened,
  };
}

// Unlike `disabled`, this leaves the focus where it is.
function enable(button, enabled) {
  button.type = enabled ? "submit" : "button";
  button.setAttribute("aria-disabled", !enabled);
}

function paintSide(part, { sides, target }) {
  const side = sides.find(({ id }) => id === Number(part.getAttribute("data-side")));
  if (!side) return part.remove();
  const places = Math.max(side.wins, target);
  const pips = part.querySelector(".pips");
  part.querySelector(".wins").textContent = side.wins;
  if (!pips) return;
  pips.innerHTML =
    places > MOST_PIPS
      ? ""
      : '<i class="won"></i>'.repeat(side.wins) + "<i></i>".repeat(places - side.wins);
}

function dateToday(time) {
  const today = new Date();
  const style = { weekday: "long", day: "numeric", month: "long", year: "numeric" };
  time.textContent = today.toLocaleDateString(document.documentElement.lang, style);
  // Swedish writes dates as ISO 8601 does.
  time.dateTime = today.toLocaleDateString("sv");
}

function paintRows(root, { games, listedGames }) {
  const body = root.querySelector("#match tbody");
  const standing = (key) => games.some((game) => game.key === key && !game.waiting);
  [...body.rows].reverse().forEach((row, index) => standing(listedGames[index]) || row.remove());
  const columns = [...root.querySelectorAll("[data-column]")].map((th) => Number(th.dataset.column));
  for (const game of games.filter(({ waiting }) => waiting)) {
    const row = document.getElementById("waiting-row").content.firstElementChild.cloneNode(true);
    const cell = row.removeChild(row.lastElementChild);
    row.firstElementChild.prepend(`${game.number} `);
    row.append(...columns.map((side) => cell.cloneNode(game.winners.includes(side))));
    if (columns.length) row.insertCell().textContent = game.tally;
    body.prepend(row);
  }
}
