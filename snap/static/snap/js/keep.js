// Shows `Keep this table` at an ending, until it is dismissed. The card is fetched only then.
// The server remembers a dismissal. Storage holds one only until the server can be told.
import { on } from "./events.js";
import { unfold } from "./send-link.js";

const UNSENT = `squarescores-keep-dismissed-${document.body.dataset.table}`;
const slot = document.getElementById("keep-table");
let dismissed = false;
let asking = false;
let ready = false;

function platform() {
  const { userAgent, maxTouchPoints } = navigator;
  if (/Android/.test(userAgent)) return "android";
  // An iPad says that it is a Mac.
  return /iPhone|iPad/.test(userAgent) || (/Mac/.test(userAgent) && maxTouchPoints > 1)
    ? "ios"
    : "computer";
}

// One request at a time. After one that fails, the next change of status asks again.
async function ask(options, useReply) {
  if (asking) return;
  asking = true;
  try {
    const reply = await fetch(slot.dataset.card, options);
    // A proxy's or a hotel's page has no revision.
    if (reply.ok && reply.headers.has("Snap-Revision")) await useReply(reply);
  } catch {
    // There is no network, or storage is turned off.
  }
  asking = false;
}

async function fillSlot(reply) {
  slot.innerHTML = await reply.text();
  if (reply.status === 204) return slot.remove();
  for (const steps of slot.querySelectorAll("[data-on]")) {
    steps.hidden = steps.dataset.on !== platform();
  }
  const styles = slot.querySelector("link");
  await new Promise((onload, onerror) => Object.assign(styles, { onload, onerror }));
  ready = true;
  update();
}

function sendDismissal() {
  const body = new URLSearchParams(new FormData(document.getElementById("outbox")));
  ask({ method: "POST", body, headers: { "HX-Request": "true" } }, () => {
    slot.remove();
    localStorage.removeItem(UNSENT);
  });
}

function update() {
  if (!slot.isConnected) return;
  const atEnding = document.querySelector("#result:not([hidden])") !== null;
  slot.hidden = dismissed || !atEnding || !ready;
  if (dismissed) sendDismissal();
  else if (atEnding && !ready) ask({}, fillSlot);
}

slot.addEventListener("click", ({ target }) => {
  if (target.matches("[aria-controls=home-screen]")) unfold(target);
});

// At the click, because with no network alerts.js stops any that would submit a form.
slot.addEventListener("click", (event) => {
  if (!event.target.closest("form button")) return;
  event.preventDefault();
  dismissed = true;
  update();
  document.getElementById("board").focus({ preventScroll: true });
  try {
    localStorage.setItem(UNSENT, "yes");
  } catch {
    // Storage is turned off.
  }
});

try {
  dismissed = UNSENT in localStorage;
} catch {
  // Storage is turned off.
}
on("status", update);
update();
