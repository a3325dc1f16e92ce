// Keeps the latest board in storage, whichever page was sent it. A play page that is opened from
// an older copy, or woken, with no network then still shows every tap that this phone has made.
import { on } from "./events.js";
import { latestHtml, page, receive } from "./page.js";
import { edition } from "./server.js";

const { link, table, keptAt } = document.body.dataset;
const name = `squarescores-latest-${table ? "play" : "watch"}`;
const hasBoard = document.getElementById("board") !== null;
let owed = 0;

export const isBehind = () => owed > page.revision;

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

function keep(reply) {
  if (reply.revision > (stored()?.revision ?? 0)) store(reply);
}

function recall() {
  const latest = stored();
  owed = latest?.revision ?? 0;
  if (isBehind() && latest.edition === edition) receive(latest);
}

const onPage = () => ({ edition, revision: page.revision, html: latestHtml() });

if (hasBoard) {
  on("received", () => keep(onPage()));
  on("woken", recall);
  addEventListener("storage", ({ key }) => key === name && recall());
  // A page fresh from the server is right even if it is older, as after a backup is restored.
  document.addEventListener("DOMContentLoaded", () => (keptAt ? recall() : store(onPage())));
} else {
  on("saved", keep);
}
