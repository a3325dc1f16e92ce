// Shows the score with this phone's waiting taps, and tells a screen reader what has changed.
import { on, tell } from "./events.js";
import { waiting } from "./outbox.js";
import { draw, page } from "./page.js";
import { lead, tally, withWaitingTaps } from "./score.js";
import { listed, say } from "./words.js";

const MOST_PIPS = 10;
const IDLE_MS = 6 * 3600_000;
let idleTimer;
let asked;
let lapsed = null;
let shown = null;

export const onScreen = () => shown;

const last = (items) => items[items.length - 1];
const naming = (seats) => ({ names: listed(seats.map((seat) => seat.name)), count: seats.length });

function leadInWords(score) {
  const [sentence, seats] = lead(score);
  return say(sentence, naming(seats));
}

function paintCards(root, score) {
  const find = (selector) => root.querySelector(selector);
  find("#tally").textContent = tally(score);
  find("#lead").textContent = leadInWords(score);
  const finished = !score.idle && score.champions.length > 0;
  find("#stage").textContent = say(finished ? "final" : "game", { game: score.played + 1 });
  for (const { id, wins } of score.seats.filter((seat) => seat.playing)) {
    const places = Math.max(wins, score.target);
    find(`#card-${id} .wins`).textContent = wins;
    find(`#card-${id} .pips`).innerHTML =
      places > MOST_PIPS
        ? ""
        : '<i class="won"></i>'.repeat(wins) + "<i></i>".repeat(places - wins);
  }
  if (!find("#finish")) return;
  find("#finish").hidden = !finished;
  if (!finished || score.ahead) resumePlay(root);
}

// The winning game has been undone, or a new session has begun.
function resumePlay(root) {
  root.querySelector("#confetti")?.remove();
  root.querySelector(".cards").classList.remove("finished");
  for (const card of root.querySelectorAll(".card")) {
    card.classList.remove("champion");
    enable(card, true);
  }
}

// Unlike `disabled`, this leaves the focus where it is.
function enable(button, enabled) {
  button.type = enabled ? "submit" : "button";
  button.setAttribute("aria-disabled", !enabled);
}

function paintRows(root, state, score) {
  const find = (selector) => root.querySelector(selector);
  const body = find("#match tbody");
  const standing = score.games.map((game) => game.key);
  const saved = [...state.games].reverse();
  [...body.rows].forEach((row, index) => standing.includes(saved[index][0]) || row.remove());
  for (const game of score.games.filter((game) => game.waiting)) {
    const row = document.getElementById("waiting-row").content.firstElementChild.cloneNode(true);
    const cell = row.lastElementChild;
    row.firstElementChild.prepend(`${game.number} `);
    for (const [id] of state.seats) row.append(cell.cloneNode(game.winners.includes(id)));
    cell.remove();
    row.insertCell().textContent = game.tally;
    body.prepend(row);
  }
  find("#match").hidden = !body.rows.length;
}

// Once for each change, from this phone or another, and not again when the server confirms it.
function news(before, now) {
  const scoresOf = (score) => score.seats.map((seat) => `${seat.name} ${seat.wins}`).join(", ");
  const [game, scores] = [last(now.games), scoresOf(now)];
  if (game?.key === last(before.games)?.key && scores === scoresOf(before)) return "";
  const ending = now.champions.length ? `. ${leadInWords(now)}` : "";
  const isNew = game && !before.games.some(({ key }) => key === game.key);
  if (isNew && (now.played >= before.played || now.played === 1)) {
    const winners = now.seats.filter((seat) => game.winners.includes(seat.id));
    const sentence = winners.length ? "won_game" : "drawn_game";
    return `${say(sentence, { ...naming(winners), game: now.played })} ${scores}${ending}`;
  }
  if (now.session !== before.session || now.ahead > before.ahead) {
    return say("new_session", { scores });
  }
  return say(now.played < before.played ? "taken_back" : "score_now", { scores }) + ending;
}

export function announce(text) {
  if (text) document.getElementById("say").textContent = text;
}

on("draw", (root) => {
  const state = JSON.parse(root.querySelector("#score").dataset.state ?? null);
  const before = shown;
  lapsed ??= state && hasLapsed(state);
  shown = state && withWaitingTaps(state, waiting(), lapsed);
  if (!shown) return;
  if (shown.altered) {
    paintCards(root, shown);
    paintRows(root, state, shown);
  }
  if (waiting().length) {
    const undo = root.querySelector("#undo");
    undo.value = last(shown.games)?.key ?? "";
    enable(undo, undo.value !== "");
  }
  // One question covers a backlog, so it waits until all of it has arrived.
  const question = root.querySelector("#question");
  if (question) question.hidden = waiting().length > 0;
  const asking = question?.hidden === false ? question.querySelector("p").textContent : "";
  const change = before && news(before, shown);
  // What the last form left to say holds a score that is now out of date.
  if (change) document.querySelector(".below > .note[role=status]")?.remove();
  announce([change, asking !== asked && asking].filter(Boolean).join(". "));
  asked = asking;

  clearTimeout(idleTimer);
  const left = page.receivedAt + state.idleIn * 1000 - Date.now();
  if (!shown.idle && left > 0)
    idleTimer = setTimeout(() => (readClock(), tell("stale")), left + 1000);
});

// A page left open overnight must start from 0–0 even while the server is off. The clock is
// read only when time may have passed unseen, so that correcting it in mid-game changes nothing.
function hasLapsed(state) {
  const lastTap = last(waiting().filter((tap) => !tap.opens))?.at ?? 0;
  const over = Math.max(page.receivedAt + state.idleIn * 1000, lastTap + IDLE_MS);
  return state.idleIn >= 0 && Date.now() > over;
}

function readClock() {
  lapsed ||= null;
  draw();
}

on("received", () => (lapsed = null));
document.addEventListener("visibilitychange", readClock);
