// Lays this phone's waiting taps over each board that the server sends.
import { on, tell } from "./events.js";
import { waiting } from "./outbox.js";
import { redraw, page } from "./page.js";
import { paint } from "./paint.js";
import { isOver, lastOf, withWaitingTaps } from "./score.js";

// A page left open overnight must start from 0–0 even with no network. The clock is read only
// when time may have passed unseen, so that correcting it in mid-game changes nothing.
let now = Date.now();
let idleTimer;

// `shown` is the session on screen, and `last` is last time's.
export const board = { shown: null, last: null };

export function readClock() {
  now = Date.now();
}

// Last time's board comes with the page, in case a waiting tap goes back to it.
function turnTo(root, session) {
  const kept = root.querySelector(`#last-board[data-session="${session.id}"]`);
  for (const part of [...(kept?.content.children ?? [])]) {
    root.querySelector(`#${part.id}`).replaceWith(part);
  }
}

function wakeWhenIdle({ unopened, idleAt }) {
  clearTimeout(idleTimer);
  const left = idleAt - Date.now();
  if (unopened || left <= 0) return;
  const lapse = () => (readClock(), redraw(), tell("stale"));
  idleTimer = setTimeout(lapse, Math.min(left + 1000, 2 ** 31 - 1));
}

on("redraw", (root) => {
  const before = board.shown;
  const state = JSON.parse(root.querySelector("#state")?.textContent ?? null);
  board.shown = null;
  if (state) {
    const clock = { receivedAt: page.receivedAt, now };
    const { shown, last, altered } = withWaitingTaps(state, waiting(), clock);
    if (altered) {
      turnTo(root, shown);
      paint(root, shown, last);
    }
    // Undo must name a waiting tap even if the server has it, and is asking about it.
    const undone = root.querySelector("input[name=games]");
    if (undone && (altered || waiting().length)) undone.value = lastOf(shown.games)?.key ?? "";
    Object.assign(board, { shown, last });
    // The ending and the cards take each other's place, perhaps under a finger or out of sight.
    if (before && isOver(before) !== isOver(shown)) {
      tell("shield", { whole: true });
      scrollTo(0, 0);
    }
    wakeWhenIdle(shown);
  }
  // One question covers a backlog, so it waits until all of it has arrived.
  const question = root.querySelector("#question");
  if (question) question.hidden = waiting().length > 0;
  // Without this mark, old-television.js takes over.
  document.documentElement.dataset.scripted = "";
});

// A headline that needs two lines shrinks, so that the cards stay where they are.
on("status", () => {
  const lead = document.getElementById("lead");
  const room = lead && parseFloat(getComputedStyle(lead).minHeight);
  if (lead?.offsetHeight > room + 1) lead.classList.add("long");
});

addEventListener("htmx:beforeSwap", readClock);
on("woken", readClock);
