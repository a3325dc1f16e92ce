// The score on screen is the server's, plus the waiting taps that the server has not listed.
import { waiting } from "./outbox.js";
import { draw, on, tell } from "./page.js";

const MOST_PIPS = 10;
const IDLE_MS = 6 * 3600_000;
const list = new Intl.ListFormat("en-GB");
let idleTimer;
let asked;
let receivedAt = Date.now();
let lapsed = false;

export let shown = null;

function withWaitingTaps(state) {
  const score = {
    ...state,
    seats: state.seats.map(([id, name, wins, playing]) => ({ id, name, wins, playing })),
    games: state.games.map(([key, winners]) => ({ key, winners })),
    idle: state.idleIn < 0 || lapsed,
    altered: lapsed,
  };
  const listed = new Set([...state.removed, ...score.games.map((game) => game.key)]);
  const count = (game, step) => {
    for (const seat of score.seats) if (game.winners.includes(seat.id)) seat.wins += step;
    score.played += step;
    score.altered = true;
  };
  for (const { action, key, fields, opens } of waiting()) {
    if (action === "undo") {
      const undone = (game) => fields.games.split(",").includes(game.key);
      for (const game of score.games.filter(undone)) count(game, -1);
      score.games = score.games.filter((game) => !undone(game));
    } else if (!listed.has(key) && (opens || Number(fields.session) === state.session)) {
      if (opens && score.idle) {
        const seats = score.seats
          .filter((seat) => seat.playing)
          .map((seat) => ({ ...seat, wins: 0 }));
        Object.assign(score, { seats, games: [], played: 0, idle: false, opened: true });
      }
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
function lead({ seats, target, played }) {
  const most = Math.max(...seats.map((seat) => seat.wins));
  const leaders = seats.filter((seat) => seat.wins === most);
  if (!played) return "Tap the winner.";
  if (leaders.length === seats.length) return "All square.";
  if (leaders.length > 1) return `${names(leaders)} lead.`;
  if (target && most >= target) return `${names(leaders)} wins!`;
  return `${names(leaders)} ${most + 1 === target ? "needs one more" : "leads"}.`;
}

function paintCards(root, score) {
  const find = (selector) => root.querySelector(selector);
  find("#tally").textContent = tally(score);
  find("#lead").textContent = lead(score);
  find("#stage").textContent = `game ${score.played + 1}`;
  for (const { id, wins } of score.seats.filter((seat) => seat.playing)) {
    const places = Math.max(wins, score.target);
    find(`#card-${id} .wins`).textContent = wins;
    find(`#card-${id} .pips`).innerHTML =
      places > MOST_PIPS
        ? ""
        : '<i class="won"></i>'.repeat(wins) + "<i></i>".repeat(places - wins);
  }
  enable(find("#undo"), score.games.length > 0);
  const over = !lapsed && score.seats.some((seat) => seat.wins >= score.target);
  if (find("#finish") && !over) resumePlay(root);
}

// The winning game has been undone, or it is another day.
function resumePlay(root) {
  for (const part of root.querySelectorAll("#finish, #confetti")) part.remove();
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
  const ending = now.target && lead(now).endsWith("!") ? `. ${lead(now)}` : "";
  if (
    last &&
    !before.games.some((game) => game.key === last.key) &&
    (now.played >= before.played || now.played === 1)
  ) {
    const winners = names(now.seats.filter((seat) => last.winners.includes(seat.id)));
    return `${winners || "Nobody"} won game ${now.played}. ${scores(now)}${ending}`;
  }
  if (now.session !== before.session) return `New session. ${scores(now)}`;
  return `${now.played < before.played ? "Taken back" : "The score is now"}: ${scores(now)}${ending}`;
}

export function say(text) {
  if (text) document.getElementById("say").textContent = text;
}

on("draw", ({ detail: root }) => {
  const state = JSON.parse(root.querySelector("#score").dataset.state ?? null);
  const before = shown;
  shown = state && withWaitingTaps(state);
  if (!shown) return;
  if (shown.altered) {
    paintCards(root, shown);
    paintRows(root, state, shown);
  }
  // One question covers a backlog, so it waits until all of it has arrived.
  const question = root.querySelector("#question");
  if (question) question.hidden = waiting().length > 0;
  const asking = question?.hidden === false ? question.querySelector("p").textContent : "";
  say([before && news(before, shown), asking !== asked && asking].filter(Boolean).join(". "));
  asked = asking;

  clearTimeout(idleTimer);
  const left = receivedAt + state.idleIn * 1000 - Date.now();
  if (!shown.idle && left > 0)
    idleTimer = setTimeout(() => (noticeLapse(), tell("stale")), left + 1000);
});

// A page left open overnight must start from 0–0 even while the server is off.
function noticeLapse() {
  if (!shown || shown.idle) return;
  const lastTap = waiting().at(-1)?.at ?? 0;
  lapsed ||= Date.now() > Math.max(receivedAt + shown.idleIn * 1000, lastTap + IDLE_MS);
  draw();
}

on("received", () => ([receivedAt, lapsed] = [Date.now(), false]));
document.addEventListener("visibilitychange", noticeLapse);
