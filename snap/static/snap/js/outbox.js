// Taps, card counts and the like wait here, and in storage, until a reply names their key as saved.
// Each tab sends all that it knows of, in order; the server counts a key once.
// Later versions must read what this one stored: see docs/formats.md.
import { emit } from "./events.js";
import { redraw } from "./page.js";
import { readReply } from "./server.js";

// This form holds the CSRF token, and the address of each action. A watch link has none.
const form = document.getElementById("outbox");
const prefix = `squarescores:${document.body.dataset.table}:`;
const knownKeys = new Set();
let sending = false;
let retry;
let failures = 0;

// `delay` is null while taps get through. Otherwise it is the server's reason, or "" if it gave none.
export const outbox = { taps: [], delay: null };
export const waitingTaps = () => outbox.taps.filter((tap) => !tap.refused);

// `fields` are posted. `details` stay on the phone, to draw the tap and to name it if it is refused.
export function add(action, fields, details) {
  load();
  const random = crypto.getRandomValues(new Uint8Array(16));
  const key = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const order = Math.max(0, ...outbox.taps.map((tap) => tap.order)) + 1;
  const tap = { format: 1, key, order, at: Date.now(), action, fields, ...details };
  try {
    localStorage.setItem(prefix + key, JSON.stringify(tap));
  } catch {
    tap.unstored = true;
  }
  knownKeys.add(key);
  outbox.taps.push(tap);
  changed();
  return tap;
}

export function remove(tap) {
  outbox.taps = outbox.taps.filter((other) => other !== tap);
  try {
    localStorage.removeItem(prefix + tap.key);
  } catch {
    // It was never stored.
  }
}

export function changed() {
  redraw();
  send();
}

// Picks up the taps that another tab, or an earlier visit, left in storage.
export function resume() {
  load();
  changed();
}

// Posts the waiting taps one at a time. After a failure it tries again, ever more slowly.
export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  for (let tap; (tap = waitingTaps()[0]); ) {
    const reply = await deliver(tap);
    if (reply.refused) {
      tap.refused = reply.refused;
    } else if (reply.saved !== tap.key) {
      outbox.delay = reply.delayed ?? "";
      retry = setTimeout(send, Math.min(250 * 2 ** failures++, 3000));
      break;
    }
    outbox.delay = null;
    failures = 0;
    redraw();
  }
  sending = false;
  emit("status");
}

// The tap leaves the outbox just before htmx swaps in the board that holds it.
async function deliver(tap) {
  let reply = {};
  const onReply = ({ detail }) => {
    reply = readReply(detail.xhr);
    if (reply.saved !== tap.key) return;
    emit("saved", reply);
    remove(tap);
  };
  const values = { ...tap.fields, key: tap.key, age: Date.now() - tap.at };
  form.addEventListener("htmx:beforeOnLoad", onReply);
  await htmx
    .ajax("POST", form.getAttribute(`data-${tap.action}`), { source: form, values })
    .catch(() => {});
  form.removeEventListener("htmx:beforeOnLoad", onReply);
  return reply;
}

function addStored(stored) {
  const tap = JSON.parse(stored);
  if (!knownKeys.has(tap.key)) outbox.taps.push(tap);
  knownKeys.add(tap.key);
}

function load() {
  let names = [];
  try {
    names = Object.keys(localStorage);
  } catch {
    // Storage is turned off.
  }
  for (const name of names.filter((name) => name.startsWith(prefix))) {
    try {
      addStored(localStorage.getItem(name));
    } catch {
      // Another tab has just delivered it.
    }
  }
  outbox.taps.sort((a, b) => a.order - b.order);
}

addEventListener("storage", ({ key, newValue }) => key?.startsWith(prefix) && newValue && resume());
addEventListener("beforeunload", (event) => {
  if (outbox.taps.some((tap) => tap.unstored)) event.preventDefault();
});
load();
