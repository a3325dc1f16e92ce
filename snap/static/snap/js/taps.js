// The play page's buttons that wait in the outbox. Each names its action in `data-queue`.
// If anything here cannot run, a press posts the plain form.
import { announce } from "./announce.js";
import { board, readClock } from "./board.js";
import { addToBurst, showBurst } from "./burst.js";
import { emit } from "./events.js";
import { add } from "./outbox.js";
import { redraw } from "./page.js";
import { isOver, namesIn, playing } from "./score.js";
import { listed, say } from "./words.js";

const BOUNCE_MS = 250;
const BOUNCE_SHOWN_MS = 2000;
const pressedAt = new Map();

const field = (name) => document.querySelector(`#board input[name=${name}]`).value;
const place = ({ id, ahead }) => ({ session: String(id), ahead: String(ahead) });

// The fields that place a new game: its session and players, and what this phone was showing.
// `opens` is true if the server has yet to start that session.
function gameHere() {
  const { shown } = board;
  // Whether a session has gone idle is for the server to say: another phone may have played on.
  const where = place({ id: shown.id, ahead: shown.rematched ? shown.ahead : 0 });
  const fields = { ...where, players: field("players"), seen: field("seen"), device: field("device") };
  return { fields, opens: shown.ahead > 0 };
}

// What each button adds to the outbox. Its `label` names the tap if the server refuses it.
const QUEUE = {
  tap(button, label) {
    if (isOver(board.shown)) return;
    const { fields, opens } = gameHere();
    addToBurst(add("tap", { ...fields, winner: button.value }, { says: label, opens }));
    showBurst(board.shown);
    navigator.vibrate?.(15);
    hop(button.querySelector(".animal"));
  },
  undo: (button, label) =>
    add("undo", { games: button.value || field("games"), seen: field("seen") }, { says: label }),
  finish: (button, label) =>
    add("finish", { ...place(board.shown), last: field("last") }, { says: label }),
  rematch: (button, label) => add("rematch", place(board.shown), { says: label }),
  "go-back": (button, label) => add("go-back", place(board.shown), { says: label }),
  "carry-on": (button, label) =>
    add("carry-on", place(board.last ?? board.shown), { says: label }),
};

function hop(animal) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const frames = { transform: ["none", "translateY(-12%) scale(1.22) rotate(-6deg)", "none"] };
  animal?.animate(frames, { duration: 380, easing: "ease-out" });
}

function press(button, event) {
  event.preventDefault();
  readClock();
  board.bounced = event.timeStamp - pressedAt.get(button.id) < BOUNCE_MS;
  if (board.bounced) {
    announce(say("bounced"));
    setTimeout(() => ((board.bounced = false), redraw()), BOUNCE_SHOWN_MS);
    return redraw();
  }
  pressedAt.set(button.id, event.timeStamp);
  const label = button.getAttribute("aria-label") ?? button.lastChild.textContent;
  QUEUE[button.dataset.queue](button, label);
  emit("shield");
}

// Asks count-panel.js to open the count. Until that has loaded, the link leads to the count's page.
function openCount(event) {
  const { shown } = board;
  const { fields, opens } = gameHere();
  const sides = playing(shown).map((side) => {
    const [id, names] = [side.id, namesIn(side, side.present)];
    const card = document.getElementById(`card-${id}`);
    const emoji = card.querySelector(".animal").textContent;
    return { id, names, name: listed(names), emoji, colour: card.dataset.colour };
  });
  const record = (counted, winners) => {
    readClock();
    add("count", { ...counted, ...fields }, { says: say("a_count"), opens, winners });
    emit("shield");
  };
  const { pack, hasPool } = shown;
  if (sides.length > 1 && !emit("count", { sides, pack, hasPool, record })) event.preventDefault();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-queue], #count-cards");
  if (!control || !board.shown || event.defaultPrevented) return;
  if (control.id === "count-cards") openCount(event);
  else if (control.type === "submit") press(control, event);
});

// A tap may come before the rest of the page has loaded.
redraw();
