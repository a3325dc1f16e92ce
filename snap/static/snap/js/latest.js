// Keeps the latest board in storage, whichever page was sent it. A play page that is opened from
// an older copy, or woken, with no network then still shows every tap that this phone has made.
import { on } from "./events.js";
import { latestHtml, page, showStoredReply } from "./page.js";
import { edition } from "./server.js";

const { link, table, keptAt } = document.body.dataset;
const name = `squarescores-latest-${table ? "play" : "watch"}`;
const hasBoard = document.getElementById("board") !== null;
let storedRevision = 0;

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

const onPage = () => ({ edition, revision: page.revision, html: latestHtml() });

if (hasBoard) {
  on("received", () => storeIfNewer(onPage()));
  on("woken", restoreIfNewer);
  addEventListener("storage", ({ key }) => key === name && restoreIfNewer());
  // A page fresh from the server is right even if it is older, as after a backup is restored.
  document.addEventListener("DOMContentLoaded", () => (keptAt ? restoreIfNewer() : store(onPage())));
} else {
  on("saved", storeIfNewer);
}
