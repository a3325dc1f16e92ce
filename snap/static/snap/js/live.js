// Follows the table. A stream says "revision N", and `#refresh` then fetches the page again.
// Where there is no stream, `#poll` asks every three seconds.
import { emit, on } from "./events.js";
import { reloadFromServer } from "./offline.js";
import { outbox, resume, send, waitingTaps } from "./outbox.js";
import { page } from "./page.js";
import { poll, server, updateServer } from "./server.js";

const SILENCE_MS = 35_000; // The server pings every 15 seconds, and iOS drops a stream silently.
let stream;
let lastMessageAt = -Infinity;
let newestRevision = 0;
// Words such as "Today" are out of date after midnight at the table. The server says how many
// seconds away that is, because a phone's own clock and zone may be wrong.
let dayEndsAt = page.receivedAt + document.body.dataset.midnight * 1000;
let polling = false;
let formSent = false;

function catchUp() {
  const copyMustAsk = page.isCopy && !document.querySelector("#refresh.htmx-request");
  if (newestRevision > page.revision || Date.now() >= dayEndsAt || copyMustAsk) emit("stale");
}

function onRevision(latest) {
  newestRevision = Math.max(newestRevision, latest);
  // The reply to a tap of our own usually brings this revision a moment later.
  if (waitingTaps().length) setTimeout(catchUp, 300);
  else catchUp();
}

function close() {
  stream?.close();
  stream = null;
  lastMessageAt = -Infinity;
}

function open() {
  close();
  stream = new EventSource(document.body.dataset.events);
  const onMessage = () => {
    lastMessageAt = performance.now();
    if (server.away) send();
    updateServer({ away: false });
  };
  stream.onmessage = ({ data }) => {
    onMessage();
    onRevision(Number(data));
  };
  stream.addEventListener("ping", onMessage);
  stream.addEventListener("gone", () => (close(), check()));
  stream.onerror = close;
}

async function check() {
  if (document.hidden || server.gone || polling) return;
  if (!server.away && performance.now() - lastMessageAt < SILENCE_MS) return catchUp();
  polling = true;
  const reply = await poll();
  polling = false;
  if (!reply.ok || document.hidden) return;
  onRevision(reply.revision);
  open();
  send();
}

// A browser allows six connections to a server, so a hidden page gives its stream up.
function wake() {
  close();
  if (document.hidden) return;
  open();
  emit("woken");
  resume();
  emit("stale");
}

on("reply", ({ source, status, ok, midnight }) => {
  if (source.id !== "refresh") {
    // Fetching the page again renews a lost CSRF cookie, and the forms' token with it.
    if (status === 403) emit("stale");
  } else if (ok) {
    dayEndsAt = Date.now() + midnight * 1000;
  } else if (status >= 400 && status < 500 && status !== 429) {
    // A page that has gone, such as a removed game's, stops asking for itself.
    newestRevision = 0;
    dayEndsAt = Infinity;
  }
});
on("outdated", () => outbox.taps.some((tap) => tap.unstored) || reloadFromServer());
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => (close(), updateServer({ away: true })));
addEventListener("pagehide", close);
// A form's key counts once. So after a form is sent, Back reloads the page to get a new key.
addEventListener("submit", (event) => (formSent ||= !event.defaultPrevented));
addEventListener("pageshow", (event) => event.persisted && (formSent ? location.reload() : wake()));
// By then every other module is listening, and htmx has read the page.
document.addEventListener("DOMContentLoaded", () => {
  setInterval(check, 3000);
  if (!document.hidden) open();
  resume();
});
