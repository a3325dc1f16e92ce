// The play page's buttons that wait in the outbox. Each names its action in `data-queue`.
// If anything here cannot run, a press posts the plain form.
import { announce } from "./announce.js";
import { board, readClock } from "./board.js";
import { addToBurst } from "./burst.js";
import { on, tell } from "./events.js";
import { add } from "./outbox.js";
import { redraw } from "./page.js";
import { isOver, playing } from "./score.js";
import { listed, say } from "./words.js";

const BOUNCE_MS = 250;
const BOUNCE_SHOWN_MS = 2000;
const pressedAt = new Map();
let bounced = false;

const field = (name) => document.querySelector(`#board input[name=${name}]`).value;
const place = ({ id, ahead }) => ({ session: String(id), ahead: String(ahead) });

// Where a game belongs, as the board stands now.
function gameHere() {
  const { shown } = board;
  // Whether a session has gone idle is for the server to say: another phone may have played on.
  const where = place({ id: shown.id, ahead: shown.rematched ? shown.ahead : 0 });
  const fields = { ...where, players: field("players"), seen: field("seen"), device: field("device") };
  return { fields, opens: shown.ahead > 0 };
}

const QUEUE = {
  tap(button, says) {
    if (isOver(board.shown)) return;
    const { fields, opens } = gameHere();
    addToBurst(add("tap", { ...fields, winner: button.value }, { says, opens }));
    navigator.vibrate?.(15);
    hop(button.querySelector(".animal"));
  },
  undo: (button, says) =>
    add("undo", { games: button.value || field("games"), seen: field("seen") }, { says }),
  finish: (button, says) => add("finish", { ...place(board.shown), last: field("last") }, { says }),
  rematch: (button, says) => add("rematch", place(board.shown), { says }),
  "go-back": (button, says) => add("go-back", place(board.shown), { says }),
  "carry-on": (button, says) => add("carry-on", place(board.last ?? board.shown), { says }),
};

function hop(animal) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const frames = { transform: ["none", "translateY(-12%) scale(1.22) rotate(-6deg)", "none"] };
  animal?.animate(frames, { duration: 380, easing: "ease-out" });
}

function press(button, event) {
  event.preventDefault();
  readClock();
  bounced = event.timeStamp - pressedAt.get(button.id) < BOUNCE_MS;
  if (bounced) {
    announce(say("bounced"));
    setTimeout(() => ((bounced = false), redraw()), BOUNCE_SHOWN_MS);
    return redraw();
  }
  pressedAt.set(button.id, event.timeStamp);
  const says = button.getAttribute("aria-label") ?? button.lastChild.textContent;
  QUEUE[button.dataset.queue](button, says);
  tell("shield");
}

// count-panel.js takes it from here. Until that has loaded, the link leads to the count's page.
function count(event) {
  const { shown } = board;
  const { fields, opens } = gameHere();
  const sides = playing(shown).map(({ id, names }) => {
    const card = document.getElementById(`card-${id}`);
    const emoji = card.querySelector(".animal").textContent;
    return { id, names, name: listed(names), emoji, colour: card.dataset.colour };
  });
  const record = (counted, winners) => {
    readClock();
    add("count", { ...counted, ...fields }, { says: say("a_count"), opens, winners });
    tell("shield");
  };
  const { pack, hasPool } = shown;
  if (sides.length > 1 && !tell("count", { sides, pack, hasPool, record })) event.preventDefault();
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-queue], #count-cards");
  if (!control || !board.shown || event.defaultPrevented) return;
  if (control.id === "count-cards") count(event);
  else if (control.type === "submit") press(control, event);
});

on("redraw", (root) => {
  if (bounced && board.shown) root.querySelector("#lead").textContent = say("bounced");
});

// A tap may come before the rest of the page has loaded.
redraw();
