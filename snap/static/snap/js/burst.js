// Taps in quick succession all count, and `Keep only the first` takes back the rest.
import { board } from "./board.js";
import { on } from "./events.js";
import { draw } from "./page.js";
import { say } from "./words.js";

const GAP_MS = 10_000;
const SHOWN_MS = 60_000;
let keys;
let tappedAt = 0;
let timer;

function endLater() {
  clearTimeout(timer);
  timer = setTimeout(() => ((keys = []), draw()), SHOWN_MS);
}

export function addToBurst({ key, at }) {
  if (Math.abs(at - tappedAt) >= GAP_MS) keys = [];
  tappedAt = at;
  keys.push(key);
  endLater();
  draw();
}

// A long burst reaches back past the games that the page lists.
function standing({ games, played }) {
  const listed = games.map(({ key }) => key);
  const unlisted = played > listed.length ? keys.indexOf(listed[0]) : 0;
  return keys.filter((key, index) => index < unlisted || listed.includes(key));
}

on("draw", (root) => {
  const note = root.querySelector("#burst");
  if (!note || !board.shown) return;
  if (!keys) endLater();
  keys ??= board.burst;
  // A timer stops while a phone sleeps.
  if (tappedAt && Date.now() - tappedAt > SHOWN_MS) keys = [];
  const burst = standing(board.shown);
  note.hidden = burst.length < 2 || board.shown.finished;
  note.querySelector("span").textContent = say("burst", { count: burst.length });
  note.querySelector("button").value = burst.slice(1).join(",");
});
