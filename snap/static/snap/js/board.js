// Draws the play page: the board that the server last sent, plus the taps that wait on this phone.
// `render` starts from those two every time, so it draws the same with or without a network.
import { announceChanges } from "./announce.js";
import { showBurst } from "./burst.js";
import { emit, on } from "./events.js";
import { waitingTaps } from "./outbox.js";
import { copyParts, page, patchParts, redraw, serverState, setRenderer } from "./page.js";
import { enable, paint } from "./paint.js";
import { isOver, lastOf, withWaitingTaps } from "./score.js";
import { paintTakenBack } from "./taken-back.js";
import { say } from "./words.js";

// A page left open overnight must start from 0–0 even with no network. The clock is read only
// when time may have passed unseen, so that correcting it in mid-game changes nothing.
let now = Date.now();
let idleTimer;
const watching = !document.getElementById("play");

// `shown` is the session on screen, and `last` is last time's. `bounced` is set for a moment after
// a double tap has been counted once.
export const board = { shown: null, last: null, bounced: false };

export function readClock() {
  now = Date.now();
}

// `state` is the server's list of sessions, or null if nobody is seated. `waiting` is the unsaved
// taps, in order. All is drawn on a draft first, so the screen never shows a half-way state.
function render(state, waiting) {
  const draft = copyParts();
  const previous = board.shown;
  const clock = { receivedAt: page.receivedAt, now };
  const { shown, last, altered } = state ? withWaitingTaps(state, waiting, clock) : {};
  Object.assign(board, { shown, last });

  // A watcher has no taps, and keeps the score until the server says what follows it.
  if (altered && !watching) paint(draft, shown, last);
  if (altered || (shown && waiting.length)) aimUndo(draft, shown);
  if (shown && board.bounced) draft.querySelector("#lead").textContent = say("bounced");
  if (shown && previous) paintTakenBack(draft, previous, shown);
  // Both act on the last game, which a copy of the page may not know.
  if (page.catchingUp) draft.querySelectorAll("#undo, #finish").forEach((one) => enable(one, false));
  // One question covers all of a phone's late taps, so it is not asked until they have arrived.
  if (waiting.length) draft.querySelector("#question")?.setAttribute("hidden", "");
  patchParts(draft);

  // The served title has no names in it, because link previews show that one.
  if (watching) document.title = document.querySelector("#table-name span").textContent;
  fitHeadline();
  showBurst(shown);
  announceChanges(previous, shown);
  if (shown) redrawWhenIdle(shown);
  // The ending and the cards take each other's place, perhaps under a finger or out of sight.
  if (shown && previous && isOver(previous) !== isOver(shown)) {
    emit("shield", { whole: true });
    scrollTo(0, 0);
  }
  // Without this mark, old-television.js takes over.
  document.documentElement.dataset.scripted = "";
}

// Undo takes back the last game on screen, which the server may not have yet.
function aimUndo(draft, shown) {
  draft.querySelector("input[name=games]")?.setAttribute("value", lastOf(shown.games)?.key ?? "");
}

// A headline that needs two lines shrinks, so that the cards stay where they are.
function fitHeadline() {
  const lead = document.getElementById("lead");
  const room = lead && parseFloat(getComputedStyle(lead).minHeight);
  if (lead?.offsetHeight > room + 1) lead.classList.add("long");
}

// Six hours after a session's last game, the board turns to 0–0 by itself.
function redrawWhenIdle({ unopened, idleAt }) {
  const left = idleAt - Date.now();
  // Either the clock has been put right, or the timer is about to fire. Both leave it standing.
  if (!unopened && left <= 0) return;
  clearTimeout(idleTimer);
  if (unopened) return;
  const onIdle = () => (readClock(), redraw(), emit("stale"));
  idleTimer = setTimeout(onIdle, Math.min(left + 1000, 2 ** 31 - 1));
}

setRenderer(() => render(serverState(), waitingTaps()));
addEventListener("htmx:beforeSwap", readClock);
on("woken", readClock);
