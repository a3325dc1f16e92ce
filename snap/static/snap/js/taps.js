// The play page's buttons that wait in the outbox. Each names its action in `data-queue`.
import { announce, onScreen } from "./board.js";
import { on, tell } from "./events.js";
import { add } from "./outbox.js";
import { draw } from "./page.js";
import { say } from "./words.js";

const BOUNCE_MS = 250;
const BURST_GAP_MS = 10_000;
const BURST_SHOWN_MS = 60_000;

const form = document.getElementById("play");
const countedAt = new Map();
let burst;
let tappedAt = 0;
let bounced = false;
let burstTimer;

const place = (ahead) => ({ session: String(onScreen().session), ahead: String(ahead) });

// A long burst reaches back past the games that the page lists.
function standingBurst() {
  const listed = onScreen().games.map((game) => game.key);
  const unlisted = onScreen().played > listed.length ? burst.indexOf(listed[0]) : 0;
  return burst.filter((key, index) => index < unlisted || listed.includes(key));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-queue]");
  if (!button || button.type !== "submit" || event.defaultPrevented) return;
  event.preventDefault();
  const says = button.getAttribute("aria-label") ?? button.textContent;
  if (button.dataset.queue === "rematch") {
    add("rematch", place(onScreen().ahead), { says });
    return tell("shield");
  }

  bounced = event.timeStamp - countedAt.get(button.id) < BOUNCE_MS;
  if (bounced) {
    announce(say("bounced"));
    setTimeout(() => ((bounced = false), draw()), 2000);
    return draw();
  }
  countedAt.set(button.id, event.timeStamp);
  if (button.dataset.queue === "tap") return tap(button, Object.fromEntries(new FormData(form)));
  const games = button.id === "keep" ? standingBurst().slice(1) : [button.value];
  add("undo", { games: games.join(",") }, { says });
});

function tap(card, { players, seen, device }) {
  // The page's own clock stops while a phone sleeps.
  const now = Date.now();
  if (Math.abs(now - tappedAt) >= BURST_GAP_MS) burst = [];
  tappedAt = now;
  // Whether a session has gone idle is for the server to say: another phone may have played on.
  const ahead = onScreen().rematched ? onScreen().ahead : 0;
  const fields = { ...place(ahead), players, winner: card.value, seen, device };
  const opens = Boolean(onScreen().idle || onScreen().ahead);
  burst.push(add("tap", fields, { says: card.getAttribute("aria-label"), opens }).key);
  draw();
  endBurstLater();
  navigator.vibrate?.(15);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const hop = { transform: ["none", "translateY(-12%) scale(1.22) rotate(-6deg)", "none"] };
    card.querySelector(".animal").animate(hop, { duration: 380, easing: "ease-out" });
  }
}

function endBurstLater() {
  clearTimeout(burstTimer);
  burstTimer = setTimeout(() => ((burst = []), draw()), BURST_SHOWN_MS);
}

on("draw", (root) => {
  if (!onScreen() || !form) return;
  if (!burst) endBurstLater();
  burst ??= onScreen().burst;
  if (Date.now() - tappedAt > BURST_SHOWN_MS && tappedAt > 0) burst = [];
  const size = standingBurst().length;
  root.querySelector("#burst").hidden = size < 2;
  root.querySelector("#burst span").textContent = say("burst", { count: size });
  if (bounced) root.querySelector("#lead").textContent = say("bounced");
});

// A tap may come before the rest of the page has loaded.
draw();
