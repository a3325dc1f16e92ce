// The score on screen is the server's, plus the waiting taps that the server has not listed.
import { waiting } from "./outbox.js";
import { draw, on, receivedAt, tell } from "./page.js";

const MOST_PIPS = 10;
const IDLE_MS = 6 * 3600_000;
const list = new Intl.ListFormat("en-GB");
let idleTimer;
let asked;
let lapsed = null;

export let shown = null;

// A new session has no id yet, so it is known by how far ahead it is of one that has.
function startAfresh(score, { session, ahead = 0 }) {
  Object.assign(score, {
    session: Number(session),
    ahead: Number(ahead) + 1,
    seats: score.seats.filter((seat) => seat.playing).map((seat) => ({ ...seat, wins: 0 })),
    games: [],
    champions: [],
    played: 0,
    idle: false,
    altered: true,
  });
}

function withWaitingTaps(state) {
  const score = {
    ...state,
    seats: state.seats.map(([id, name, wins, playing]) => ({ id, name, wins, playing })),
    games: state.games.map(([key, winners]) => ({ key, winners })),
    idle: state.idleIn < 0 || lapsed,
    ahead: 0,
    altered: lapsed,
  };
  const listed = new Set([...state.removed, ...score.games.map((game) => game.key)]);
  const count = (game, step) => {
    for (const seat of score.seats) if (game.winners.includes(seat.id)) seat.wins += step;
    score.played += step;
    score.altered = true;
    // Whoever got there first keeps the title.
    const there = score.seats.filter((seat) => seat.wins >= (score.target ?? Infinity));
    const holders = there.filter((seat) => score.champions.includes(seat.id));
    score.champions = (holders.length ? holders : there).map((seat) => seat.id);
  };
  for (const { action, key, fields, opens } of waiting()) {
    if (action === "undo") {
      const undone = (game) => fields.games.split(",").includes(game.key);
      for (const game of score.games.filter(undone)) count(game, -1);
      score.games = score.games.filter((game) => !undone(game));
    } else if (action === "rematch") {
      startAfresh(score, fields);
      score.rematched = true;
      listed.clear();
    } else if (!listed.has(key) && (opens || Number(fields.session) === state.session)) {
      if (opens && score.idle) startAfresh(score, score);
      const game = { key, winners: [Number(fields.winner)], waiting: true };
      count(game, 1);
      score.games.push({ ...game, tally: tally(score), number: score.played });
    }
  }
  return score;
}

const tally = (score) => score.seats.map((seat) => seat.wins).join("–");
const names = (seats) => list.format(seats.map((seat) => seat.name));

// The same words as `Board.lead`, so that the server's answer changes nothing.
function lead({ seats, target, played, champions }) {
  const winners = seats.filter((seat) => champions.includes(seat.id));
  const most = Math.max(...seats.map((seat) => seat.wins));
  const leaders = seats.filter((seat) => seat.wins === most);
  if (winners.length) return `${names(winners)} ${winners.length > 1 ? "share the win" : "wins"}!`;
  if (!played) return "Tap the winner.";
  if (leaders.length === seats.length) return "All square.";
  if (leaders.length > 1) return `${names(leaders)} lead.`;
  return `${names(leaders)} ${most + 1 === target ? "needs one more" : "leads"}.`;
}

function paintCards(root, score) {
  const find = (selector) => root.querySelector(selector);
  find("#tally").textContent = tally(score);
  find("#lead").textContent = lead(score);
  const finished = !score.idle && score.champions.length > 0;
  find("#stage").textContent = finished ? "final score" : `game ${score.played + 1}`;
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
    const row = Object.assign(body.insertRow(0), { className: "unsaved" });
    row.innerHTML = `<th scope="row">${game.number} <small>waiting</small></th>`;
    const dot = '<i class="dot" role="img" aria-label="won"></i>';
    for (const [id] of state.seats)
      row.insertCell().innerHTML = game.winners.includes(id) ? dot : "";
    row.insertCell().textContent = game.tally;
  }
  find("#match").hidden = !body.rows.length;
}

// Once for each change, from this phone or another, and not again when the server confirms it.
function news(before, now) {
  const scores = (score) => score.seats.map((seat) => `${seat.name} ${seat.wins}`).join(", ");
  const last = now.games.at(-1);
  if (last?.key === before.games.at(-1)?.key && scores(now) === scores(before)) return "";
  const ending = now.champions.length ? `. ${lead(now)}` : "";
  if (
    last &&
    !before.games.some((game) => game.key === last.key) &&
    (now.played >= before.played || now.played === 1)
  ) {
    const winners = names(now.seats.filter((seat) => last.winners.includes(seat.id)));
    return `${winners || "Nobody"} won game ${now.played}. ${scores(now)}${ending}`;
  }
  if (now.session !== before.session || now.ahead > before.ahead)
    return `New session. ${scores(now)}`;
  return `${now.played < before.played ? "Taken back" : "The score is now"}: ${scores(now)}${ending}`;
}

export function say(text) {
  if (text) document.getElementById("say").textContent = text;
}

on("draw", ({ detail: root }) => {
  const state = JSON.parse(root.querySelector("#score").dataset.state ?? null);
  const before = shown;
  lapsed ??= state && hasLapsed(state);
  shown = state && withWaitingTaps(state);
  if (!shown) return;
  if (shown.altered) {
    paintCards(root, shown);
    paintRows(root, state, shown);
  }
  if (waiting().length) {
    const undo = root.querySelector("#undo");
    undo.value = shown.games.at(-1)?.key ?? "";
    enable(undo, undo.value !== "");
  }
  // One question covers a backlog, so it waits until all of it has arrived.
  const question = root.querySelector("#question");
  if (question) question.hidden = waiting().length > 0;
  const asking = question?.hidden === false ? question.querySelector("p").textContent : "";
  const change = before && news(before, shown);
  // What the last form left to say holds a score that is now out of date.
  if (change) document.querySelector(".below > .note[role=status]")?.remove();
  say([change, asking !== asked && asking].filter(Boolean).join(". "));
  asked = asking;

  clearTimeout(idleTimer);
  const left = receivedAt + state.idleIn * 1000 - Date.now();
  if (!shown.idle && left > 0)
    idleTimer = setTimeout(() => (readClock(), tell("stale")), left + 1000);
});

// A page left open overnight must start from 0–0 even while the server is off. The clock is
// read only when time may have passed unseen, so that correcting it in mid-game changes nothing.
function hasLapsed(state) {
  const lastTap = waiting().findLast((tap) => !tap.opens)?.at ?? 0;
  const over = Math.max(receivedAt + state.idleIn * 1000, lastTap + IDLE_MS);
  return state.idleIn >= 0 && Date.now() > over;
}

function readClock() {
  lapsed ||= null;
  draw();
}

on("received", () => (lapsed = null));
document.addEventListener("visibilitychange", readClock);
