// Keeps the latest board in storage, whichever page was sent it. A play page that is opened from
// an older copy, or woken, then shows every tap that this phone has made before the server answers.
import { on } from "./events.js";
import { latestHtml, page, showStoredReply } from "./page.js";
import { edition } from "./server.js";

const { link, table } = document.body.dataset;
const name = `squarescores-latest-${table ? "play" : "watch"}`;
const hasBoard = document.getElementById("board") !== null;
let storedRevision = 0;
let heardFromServer = false;

// Whether storage holds a newer board than this page shows, as one in another language may be.
export const isBehind = () => storedRevision > page.revision;

function stored() {
  try {
    const latest = JSON.parse(localStorage.getItem(name));
    return latest.link === link ? latest : null;
  } catch {
    return null;
  }
}

function store({ edition, revision, html }) {
  storedRevision = revision;
  try {
    localStorage.setItem(name, JSON.stringify({ link, edition, revision, html, at: Date.now() }));
  } catch {
    // Storage is full or turned off, which the outbox says if it matters.
  }
}

function storeIfNewer(reply) {
  if (reply.revision > (stored()?.revision ?? 0)) store(reply);
}

function restoreIfNewer() {
  const latest = stored();
  storedRevision = latest?.revision ?? 0;
  if (isBehind() && latest.edition === edition) showStoredReply(latest);
}

// The server's first word to a page is right even if storage is newer, as after a backup is restored.
function storeBoard() {
  (heardFromServer ? storeIfNewer : store)({ ...page, html: latestHtml() });
  heardFromServer = true;
}

if (hasBoard) {
  on("received", storeBoard);
  on("woken", restoreIfNewer);
  addEventListener("storage", ({ key }) => key === name && restoreIfNewer());
  // Before the board is first drawn, or the copy's older score would seem to have just changed.
  if (page.isCopy) restoreIfNewer();
  else document.addEventListener("DOMContentLoaded", storeBoard);
} else {
  on("saved", storeIfNewer);
}
