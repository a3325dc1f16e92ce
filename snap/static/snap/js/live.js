// Follows the table. A stream says "revision N", and `#refresh` then fetches the page again.
// Where there is no stream, `#poll` asks every three seconds.
import { on, tell } from "./events.js";
import { outbox, resume, send, waiting } from "./outbox.js";
import { page } from "./page.js";
import { learn, poll, server } from "./server.js";

const SILENCE_MS = 35_000; // The server pings every 15 seconds, and iOS drops a stream silently.
let stream;
let heardAt = -Infinity;
let newest = 0;
let polling = false;
let spent = false;

function catchUp() {
  if (newest > page.revision) tell("stale");
}

function hear(latest) {
  newest = Math.max(newest, latest);
  // The reply to a tap of our own usually brings this revision a moment later.
  if (waiting().length) setTimeout(catchUp, 300);
  else catchUp();
}

function close() {
  stream?.close();
  stream = null;
  heardAt = -Infinity;
}

function open() {
  close();
  stream = new EventSource(document.body.dataset.events);
  const alive = () => {
    heardAt = performance.now();
    if (server.away) send();
    learn({ away: false });
  };
  stream.onmessage = ({ data }) => {
    alive();
    hear(Number(data));
  };
  stream.addEventListener("ping", alive);
  stream.addEventListener("gone", () => (close(), check()));
  stream.onerror = close;
}

async function check() {
  if (document.hidden || server.gone || polling) return;
  if (!server.away && performance.now() - heardAt < SILENCE_MS) return catchUp();
  polling = true;
  const reply = await poll();
  polling = false;
  if (!reply.ok || document.hidden) return;
  hear(reply.revision);
  open();
  send();
}

// A browser allows six connections to a server, so a hidden page gives its stream up.
function wake() {
  close();
  if (document.hidden) return;
  open();
  tell("woken");
  resume();
  tell("stale");
}

on("reply", ({ source, status }) => {
  if (source.id !== "refresh") {
    // Fetching the page again renews a lost CSRF cookie, and the forms' token with it.
    if (status === 403) tell("stale");
  } else if (status >= 400 && status < 500 && status !== 429) {
    // A page that has gone, such as a removed game's, stops asking for itself.
    newest = 0;
  }
});
on("outdated", () => outbox.taps.some((tap) => tap.unstored) || location.reload());
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => (close(), learn({ away: true })));
addEventListener("pagehide", close);
// Back must not bring back a form whose key has been spent.
addEventListener("submit", (event) => (spent ||= !event.defaultPrevented));
addEventListener("pageshow", (event) => event.persisted && (spent ? location.reload() : wake()));
// By then every other module is listening, and htmx has read the page.
document.addEventListener("DOMContentLoaded", () => {
  setInterval(check, 3000);
  if (!document.hidden) open();
  resume();
});
