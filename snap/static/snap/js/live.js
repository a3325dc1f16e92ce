// Follows the table: a stream says "revision N", and the page then fetches itself again.
// Where there is no stream, it asks every three seconds.
import { resume, send, waiting } from "./outbox.js";
import { on, receive, revision } from "./page.js";
import { ask, learn, link, server } from "./server.js";

const SILENCE_MS = 35_000; // The server pings every 15 seconds, and iOS drops a stream silently.
let stream;
let heardAt = -Infinity;
let newest = 0;
let fetching = false;
let polling = false;
let spent = false;

async function refresh() {
  const reply = await ask("GET", location.pathname + location.search);
  if (reply.ok) receive(reply);
  return reply;
}

async function catchUp() {
  if (fetching || newest <= revision) return;
  fetching = true;
  const wanted = newest;
  const { ok, status } = await refresh();
  fetching = false;
  if (status >= 400 && status < 500 && status !== 429) newest = 0;
  if (ok && newest > wanted) catchUp();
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
  stream = new EventSource(`${link}events`);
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
  const reply = await ask("GET", `${link}revision/`);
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
  resume();
  refresh();
}

setInterval(check, 3000);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => (close(), learn({ away: true })));
addEventListener("pagehide", close);
// Back must not bring back a form whose key has been spent.
addEventListener("submit", (event) => (spent ||= !event.defaultPrevented));
addEventListener("pageshow", (event) => event.persisted && (spent ? location.reload() : wake()));
on("stale", refresh);
// By then every other module is listening.
document.addEventListener("DOMContentLoaded", () => {
  if (!document.hidden) open();
  resume();
});
