// Changes a copy of the server's board to show a session with this phone's waiting taps in it.
// It builds no board of its own, but follows these marks in `templates/play/`:
//   data-shows="name"   The element's text is that entry of `textsFor`.
//   data-when="name"    It is hidden unless that entry of `flagsFor` is true.
//   data-needs="name"   The button is disabled unless that entry of `flagsFor` is true.
//   data-side, data-column   It belongs to the side with that id.
//   data-crown          It is hidden unless the player with that id is crowned.
//   data-key            It is the row of the game with that key.
import {
  isOver,
  isOvertaken,
  isUnfinished,
  lastOf,
  lastTime,
  lead,
  namesOf,
  playing,
  praise,
  ranked,
  tally,
  verdict,
  winners,
  winningStars,
} from "./score.js";
import { listed, say } from "./words.js";

const MOST_PIPS = 10;
const MOST_TALLIED = 4;

export function inWords([sentence, sides, values]) {
  const names = namesOf(sides);
  return say(sentence, { names: listed(names), count: names.length, ...values });
}

// "Alice won game 3.", for one of a session's listed games.
export function describeGame({ sides, games, played }, game) {
  const won = sides
    .filter(({ id }) => game.winners.includes(id))
    .map((side) => ({ ...side, credited: side.members.filter((id) => game.players.includes(id)) }));
  const number = played - games.length + games.indexOf(game) + 1;
  return inWords([won.length ? "won_game" : "drawn_game", won, { game: number }]);
}

export function paint(root, shown, last) {
  useLastBoard(root, shown);
  const each = (selector, change) => root.querySelectorAll(selector).forEach(change);
  const [texts, flags] = [textsFor(shown, last), flagsFor(shown, last)];
  each("[data-shows]", (part) => (part.textContent = texts[part.dataset.shows] ?? ""));
  each("[data-when]", (part) => (part.hidden = !flags[part.dataset.when]));
  each("[data-needs]", (button) => enable(button, flags[button.dataset.needs]));
  each("[data-side]", (part) => paintSide(part, shown));
  rankFinishers(root.querySelector(".finishers"), shown);
  const crowned = winners(shown).flatMap(({ credited }) => credited.map(String));
  each("[data-crown]", (tile) => (tile.hidden = !crowned.includes(tile.dataset.crown)));
  root.querySelector("#result").classList.toggle("crown-shared", crowned.length > 1);
  root.querySelector("#result").classList.toggle("many-crowned", crowned.length > 3);
  each("input[name=last]", (input) => (input.value = lastOf(shown.games)?.key ?? ""));
  root.querySelector("#tally").removeAttribute("id");
  root.querySelector(`[data-shows=${flags.over ? "final" : "tally"}]`).id = "tally";
  const newest = lastOf(shown.games);
  if (newest?.waiting) setDay(root.querySelector("#result time"), new Date(newest.at));
  paintColumns(root.querySelector("#match"), shown, flags.tallied);
  paintRows(root, shown, flags.tallied);
}

// Last time's board comes with the page, in a template, in case a waiting tap goes back to it.
function useLastBoard(root, session) {
  const template = root.querySelector(`#last-board[data-session="${session.id}"]`);
  for (const part of [...(template?.content.children ?? [])]) {
    root.querySelector(`#${part.id}`).replaceWith(part);
  }
}

// The server's word for the day no longer holds once this phone has added a game.
const dayOf = (session) => (session?.games.some(({ waiting }) => waiting) ? "" : session?.day);

function describeLastTime(session) {
  const [sentence, sides, values] = lastTime(session);
  const games = say("of_games", { wins: sides[0]?.wins, count: session.played });
  const [result, stars] = [inWords([sentence, sides, { games, ...values }]), winningStars(session)];
  return stars ? say("with_stars", { result, stars }) : result;
}

function textsFor(shown, last) {
  return {
    stage: say("game", { game: shown.played + 1 }),
    tally: tally(playing(shown)),
    lead: inWords(lead(shown)),
    final: tally(shown.sides),
    verdict: inWords(verdict(shown)),
    praise: inWords(praise(shown)),
    draws: shown.draws ? say("draws", { draws: shown.draws, count: shown.draws }) : "",
    overtaken: isOvertaken(shown) ? inWords(lastTime(shown)) : "",
    lastDay: dayOf(last),
    lastResult: last && describeLastTime(last),
  };
}

function flagsFor(shown, last) {
  const over = isOver(shown);
  const finished = over && !shown.champions.length;
  const mayCarryOn = last && !last.champions.length && !last.future;
  const mayGoBack = last && isOver(last) && !shown.unopened && !mayCarryOn;
  return {
    over,
    playing: !over,
    finished,
    mayUndo: !finished,
    won: winners(shown).length > 0,
    played: shown.played > 0,
    undoable: shown.games.length > 0,
    tallied: shown.sides.length <= MOST_TALLIED,
    // The server has this session, so its links, its removed games and who sits out apply.
    begun: !shown.ahead,
    // What only the server can work out, such as moments, is hidden until it has every tap.
    confirmed: false,
    last,
    lastDated: dayOf(last),
    lastUnfinished: last && isUnfinished(last),
    // Beside games added from History, it is named only for its button, or if it is newer still.
    lastMatters: mayCarryOn || mayGoBack || !dayOf(last),
    mayCarryOn,
    mayGoBack,
  };
}

// Unlike `disabled`, this leaves the focus where it is.
export function enable(button, enabled) {
  button.type = enabled ? "submit" : "button";
  button.setAttribute("aria-disabled", !enabled);
}

function paintSide(part, { sides, target }) {
  const side = sides.find(({ id }) => id === Number(part.getAttribute("data-side")));
  if (!side) return part.remove();
  const places = Math.max(side.headStart + side.wins, target);
  const pips = part.querySelector(".pips");
  part.querySelector(".wins").textContent = side.wins;
  if (!pips) return nameFinisher(part, side);
  if (places > MOST_PIPS) return void (pips.textContent = side.stars);
  const filled = '<i class="star"></i>'.repeat(side.headStart) + '<i class="won"></i>'.repeat(side.wins);
  pips.innerHTML = filled + "<i></i>".repeat(places - side.headStart - side.wins);
}

function nameFinisher(part, side) {
  part.querySelector(".name").textContent = listed(namesOf([side]));
  const animalOf = (id) => part.closest("#result").querySelector(`[data-crown="${id}"]`).textContent;
  part.querySelector(".tile").textContent = side.credited.map(animalOf).join("");
}

function rankFinishers(list, session) {
  for (const { id } of ranked(session)) list.append(...list.querySelectorAll(`[data-side="${id}"]`));
}

function setDay(time, day) {
  const style = { weekday: "long", day: "numeric", month: "long", year: "numeric" };
  const { lang } = document.documentElement;
  // Browsers write "1 mars", where French has "1er mars".
  time.textContent = day.toLocaleDateString(lang, style).replace(/\b1 /, lang === "fr" ? "1er " : "1 ");
  // Swedish writes dates as ISO 8601 does.
  time.dateTime = day.toLocaleDateString("sv");
}

// A session begun on this phone has no column for those who sat out the one before.
function paintColumns(match, { sides }, tallied) {
  for (const heading of match.querySelectorAll("[data-column]")) {
    if (!sides.some(({ id }) => id === Number(heading.dataset.column))) heading.remove();
  }
  match.classList.toggle("tallied", tallied);
}

// Drops the rows of games that have been undone, and adds one for each game that is waiting.
function paintRows(root, { games }, tallied) {
  const body = root.querySelector("#match tbody");
  for (const row of [...body.rows]) {
    if (!games.some(({ key }) => key === row.dataset.key)) row.remove();
  }
  const columns = [...root.querySelectorAll("[data-column]")].map((th) => Number(th.dataset.column));
  for (const game of games.filter(({ waiting }) => waiting)) {
    const row = document.getElementById("waiting-row").content.firstElementChild.cloneNode(true);
    const cell = row.removeChild(row.lastElementChild);
    row.id = `game-${game.key}`;
    row.firstElementChild.prepend(`${game.number} `);
    // Only a winner's cell keeps the dot that is inside it.
    row.append(...columns.map((side) => cell.cloneNode(game.winners.includes(side))));
    if (tallied) row.insertCell().textContent = game.tally;
    body.prepend(row);
  }
}
