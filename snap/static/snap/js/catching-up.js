// A page that opened from the service worker's copy may be behind the table. It asks the server at
// once, and is `catchingUp` until that answers or has been silent for four seconds.
import { emit, on } from "./events.js";
import { reloadFromServer } from "./offline.js";
import { outbox } from "./outbox.js";
import { page, redraw } from "./page.js";
import { server, updateServer } from "./server.js";

const PATIENCE_MS = 4000;

function stopWaiting() {
  page.catchingUp = false;
  redraw();
}

function giveUp() {
  if (!page.catchingUp) return;
  stopWaiting();
  updateServer({ away: true });
}

// A dead link gets the server's own page, unless taps are waiting: this one says how to save them.
function leaveIfGone() {
  if (!server.gone || !page.isCopy) return;
  stopWaiting();
  if (!outbox.taps.length) reloadFromServer();
}

if (page.isCopy) {
  setTimeout(giveUp, PATIENCE_MS);
  on("reply", leaveIfGone);
  document.addEventListener("DOMContentLoaded", () => emit("stale"));
}
