// Taps in quick succession all count, and `Keep only the first` takes back the rest.
import { board } from "./board.js";
import { on } from "./events.js";
import { say } from "./words.js";

const GAP_MS = 10_000;
const SHOWN_MS = 60_000;
const note = document.getElementById("burst");
let keys = note?.dataset.keys.split(",");
let tappedAt = 0;
let timer;

function endLater() {
  clearTimeout(timer);
  timer = setTimeout(() => ((keys = []), show()), SHOWN_MS);
}

export function addToBurst({ key, at }) {
  if (Math.abs(at - tappedAt) >= GAP_MS) keys = [];
  tappedAt = at;
  keys.push(key);
  endLater();
  show();
}

// A long burst reaches back past the games that the page lists.
function standing({ games, played }) {
  const listed = games.map(({ key }) => key);
  const unlisted = played > listed.length ? keys.indexOf(listed[0]) : 0;
  return keys.filter((key, index) => index < unlisted || listed.includes(key));
}

function show() {
  // A timer stops while a phone sleeps.
  if (tappedAt && Date.now() - tappedAt > SHOWN_MS) keys = [];
  const burst = board.shown && !board.shown.finished ? standing(board.shown) : [];
  const button = note.querySelector("button");
  if (burst.length < 2 && document.activeElement === button) {
    document.getElementById("board").focus({ preventScroll: true });
  }
  note.hidden = burst.length < 2;
  note.querySelector("span").textContent = say("burst", { count: burst.length });
  button.value = burst.slice(1).join(",");
}

if (note) {
  on("redraw", show);
  endLater();
}
