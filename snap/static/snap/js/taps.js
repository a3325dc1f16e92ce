// The play page's buttons. A winner, Undo or Rematch goes to the outbox; the rest need the server now.
import { warn } from "./alerts.js";
import { add } from "./outbox.js";
import { draw, on, receive } from "./page.js";
import { say, shown } from "./score.js";
import { ask } from "./server.js";
import { shield } from "./double-tap.js";

const BOUNCE_MS = 250;
const BURST_GAP_MS = 10_000;
const BURST_SHOWN_MS = 60_000;

const form = document.getElementById("play");
const countedAt = new Map();
let burst;
let tappedAt = 0;
let bounced = false;
let burstTimer;

const place = (ahead) => ({ session: String(shown.session), ahead: String(ahead) });

// A long burst reaches back past the games that the page lists.
function standingBurst() {
  const listed = shown.games.map((game) => game.key);
  const unlisted = shown.played > listed.length ? burst.indexOf(listed[0]) : 0;
  return burst.filter((key, index) => index < unlisted || listed.includes(key));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = event.submitter;
  const values = Object.fromEntries(new FormData(form));
  if (button.id === "rematch") {
    add("rematch", place(shown.ahead), { says: "Rematch" });
    return shield();
  }
  if (button.name !== "winner" && button.name !== "games") {
    const pressed = { asked: values.asked ?? "", [button.name || "button"]: button.value };
    const reply = await ask("POST", button.formAction, pressed);
    if (!reply.ok) return warn(reply.refused || reply.delayed);
    receive(reply);
    return shield();
  }

  bounced = event.timeStamp - countedAt.get(button.id) < BOUNCE_MS;
  if (bounced) {
    say("Counted once");
    setTimeout(() => ((bounced = false), draw()), 2000);
    return draw();
  }
  countedAt.set(button.id, event.timeStamp);
  if (button.name === "winner") return tap(button, values);
  const games = button.id === "keep" ? standingBurst().slice(1) : [button.value];
  add("undo", { games: games.join(",") }, { says: "Undo" });
});

function tap(card, { players, seen, device }) {
  // The page's own clock stops while a phone sleeps.
  const now = Date.now();
  if (Math.abs(now - tappedAt) >= BURST_GAP_MS) burst = [];
  tappedAt = now;
  // Whether a session has gone idle is for the server to say: another phone may have played on.
  const ahead = shown.rematched ? shown.ahead : 0;
  const fields = { ...place(ahead), players, winner: card.value, seen, device };
  const opens = Boolean(shown.idle || shown.ahead);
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

on("draw", ({ detail: root }) => {
  if (!shown) return;
  if (!burst) endBurstLater();
  burst ??= shown.burst;
  if (Date.now() - tappedAt > BURST_SHOWN_MS && tappedAt > 0) burst = [];
  const size = standingBurst().length;
  root.querySelector("#burst").hidden = size < 2;
  root.querySelector("#burst span").textContent = `${size} games just added`;
  if (bounced) root.querySelector("#lead").textContent = "Counted once";
});

// A tap may come before the rest of the page has loaded.
draw();
