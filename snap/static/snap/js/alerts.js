// Says what is not saved and why, and stops a page from being left for one that cannot load.
import { changed, outbox, remove, send, waiting } from "./outbox.js";
import { on, patch } from "./page.js";
import { ask, link, server } from "./server.js";

const NEEDS_SERVER = "That needs the server, which can’t be reached just now.";
const sync = document.getElementById("sync");
let passing = "";
let timer;

export function warn(text) {
  passing = text || NEEDS_SERVER;
  clearTimeout(timer);
  timer = setTimeout(() => ((passing = ""), show()), 6000);
  show();
}

function show() {
  const box = document.getElementById("alerts").cloneNode();
  const add = (text, button) => {
    const line = box.appendChild(
      Object.assign(document.createElement("p"), { className: "prompt row" }),
    );
    line.append(
      Object.assign(document.createElement("span"), { className: "grow", textContent: text }),
    );
    if (button)
      line.append(
        Object.assign(document.createElement("button"), {
          className: "button small",
          name: button,
          textContent: button,
        }),
      );
  };

  const refused = outbox.taps.filter((tap) => tap.refused);
  if (refused.length) {
    const reasons = [...new Set(refused.map((tap) => tap.refused))].join(" ");
    const later = server.gone ? " Open the new link on this phone to save them there." : "";
    const some = refused
      .slice(0, 5)
      .map((tap) => tap.says)
      .join(", ");
    add(
      `Not saved: ${some}${refused.length > 5 ? ` and ${refused.length - 5} more` : ""}. ${reasons}${later}`,
      "Dismiss",
    );
  } else if (server.gone) {
    add(server.gone);
  }
  if (passing) add(passing);
  if (!server.gone && (server.away || (outbox.delay !== null && waiting().length))) {
    const why = (!server.away && outbox.delay) || "The server can’t be reached.";
    const risk = waiting().some((tap) => tap.unstored)
      ? " This phone can’t store taps, so closing the page would lose them."
      : "";
    const advice = sync
      ? `Keep this page open and keep tapping.${risk}`
      : "This page will catch up when it is back.";
    add(`${why} ${advice}`, waiting().length && "Try again");
  }
  patch(box);

  if (sync) {
    const unsaved =
      outbox.taps.length + Number(document.getElementById("question")?.dataset.held ?? 0);
    sync.textContent = unsaved ? `${unsaved} not saved yet` : "Saved";
    sync.className = unsaved ? "waiting" : "";
  }
}

document.getElementById("alerts").addEventListener("click", ({ target }) => {
  if (target.name === "Try again") send();
  if (target.name === "Dismiss") {
    outbox.taps.filter((tap) => tap.refused).forEach(remove);
    changed();
  }
});

// On plain http, a page that fails to load takes the one that could keep score with it.
async function onceReachable(event, proceed) {
  if (!server.away || event.defaultPrevented) return;
  event.preventDefault();
  warn();
  await ask("GET", `${link}revision/`);
  if (!server.away) proceed();
}

addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href]");
  if (!anchor || anchor.pathname === location.pathname) return;
  const kept =
    navigator.serviceWorker?.controller &&
    (anchor.pathname === link || /\/rules\//.test(anchor.pathname));
  if (!kept) onceReachable(event, () => anchor.click());
});
addEventListener("submit", (event) =>
  onceReachable(event, () => event.target.requestSubmit(event.submitter)),
);
addEventListener("htmx:sendError", (event) => event.target.tagName !== "TEMPLATE" && warn());
on("status", show);
