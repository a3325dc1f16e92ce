// Taps, Undos and rematches wait here, and in storage, until a reply names their key as saved.
// Each tab sends all that it knows of, in order; the server counts a key once.
// Later versions must read what this one stored: see docs/formats.md.
import { draw, receive, tell } from "./page.js";
import { ask, link } from "./server.js";

const { table } = document.body.dataset;
const prefix = `squarescores:${table}:`;
const known = new Set();
let sending = false;
let retry;
let failures = 0;

export const outbox = { taps: [], delay: null };
export const waiting = () => outbox.taps.filter((tap) => !tap.refused);

export function add(action, fields, details) {
  load();
  const random = crypto.getRandomValues(new Uint8Array(16));
  const key = Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const order = (outbox.taps.at(-1)?.order ?? 0) + 1;
  const tap = { format: 1, key, order, at: Date.now(), action, fields, ...details };
  try {
    localStorage.setItem(prefix + key, JSON.stringify(tap));
  } catch {
    tap.unstored = true;
  }
  known.add(key);
  outbox.taps.push(tap);
  changed();
  return tap;
}

export function remove(tap) {
  outbox.taps = outbox.taps.filter((other) => other !== tap);
  try {
    localStorage.removeItem(prefix + tap.key);
  } catch {}
}

export function changed() {
  draw();
  send();
}

export async function send() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  for (let tap; (tap = waiting()[0]);) {
    const values = { ...tap.fields, key: tap.key, age: Date.now() - tap.at };
    const reply = await ask("POST", `${link}${tap.action}/`, values);
    if (reply.saved === tap.key) {
      remove(tap);
      // Any other page hears of the change from its stream.
      if (document.getElementById("score")) receive(reply);
    } else if (reply.refused) {
      tap.refused = reply.refused;
      draw();
    } else {
      // Opening the page again renews a lost CSRF cookie.
      if (reply.status === 403) await ask("GET", link);
      outbox.delay = reply.delayed;
      retry = setTimeout(send, Math.min(250 * 2 ** failures++, 3000));
      break;
    }
    outbox.delay = null;
    failures = 0;
    tell("status");
  }
  sending = false;
  tell("status");
}

function load() {
  let names = [];
  try {
    names = Object.keys(localStorage);
  } catch {}
  for (const name of names.filter((name) => name.startsWith(prefix))) {
    try {
      const tap = JSON.parse(localStorage.getItem(name));
      if (!known.has(tap.key)) outbox.taps.push(tap);
      known.add(tap.key);
    } catch {}
  }
  outbox.taps.sort((a, b) => a.order - b.order);
}

export function resume() {
  load();
  changed();
}

addEventListener("storage", ({ key, newValue }) => key?.startsWith(prefix) && newValue && resume());
addEventListener("beforeunload", (event) => {
  if (outbox.taps.some((tap) => tap.unstored)) event.preventDefault();
});
load();
