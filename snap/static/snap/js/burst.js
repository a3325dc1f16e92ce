// Taps made in quick succession on this phone all count. For a minute, `Keep only the first` offers
// to take back the rest.
import { on } from "./events.js";
import { redraw } from "./page.js";
import { server } from "./server.js";
import { say } from "./words.js";

const GAP_MS = 10_000;
const SHOWN_MS = 60_000;
const note = document.getElementById("burst");
let keys = note?.dataset.keys.split(",");
// A copy of the page may hold a burst from long ago.
let tappedAt = Number(document.body.dataset.keptAt ?? 0);
let timer;

function expireLater() {
  clearTimeout(timer);
  timer = setTimeout(() => ((keys = []), redraw()), SHOWN_MS);
}

export function addToBurst({ key, at }) {
  if (Math.abs(at - tappedAt) >= GAP_MS) keys = [];
  tappedAt = at;
  keys.push(key);
  expireLater();
}

// The burst's games that have not been undone. Those older than the listed ones are taken to count.
function stillCounted({ games, played }) {
  const listed = games.map(({ key }) => key);
  const unlisted = played > listed.length ? keys.indexOf(listed[0]) : 0;
  return keys.filter((key, index) => index < unlisted || listed.includes(key));
}

export function showBurst(session) {
  if (!note) return;
  // A timer stops while a phone sleeps.
  if (tappedAt && Date.now() - tappedAt > SHOWN_MS) keys = [];
  // The server's offer, for taps that repeat another phone's game, covers these taps too.
  const offered = document.querySelector("#repeat:not([hidden])");
  const burst = session && !session.finished && !offered ? stillCounted(session) : [];
  const button = note.querySelector("button");
  if (burst.length < 2 && document.activeElement === button) {
    document.getElementById("board").focus({ preventScroll: true });
  }
  note.hidden = burst.length < 2;
  note.querySelector("span").textContent = say("burst", { count: burst.length });
  button.value = burst.slice(1).join(",");
}

if (note) {
  expireLater();
  on("status", () => server.gone && (note.hidden = true));
}
