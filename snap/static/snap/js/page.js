// The parts of a table's page marked `data-live`, as the server last sent them.
// `hx-swap="live"` is the htmx extension that takes them from a reply and morphs them in.
import { tell } from "./events.js";
import { morph } from "./morph.js";
import { read } from "./server.js";

const fromServer = new Map();

export const page = {
  revision: Number(document.body.dataset.revision),
  // By this phone's clock. The service worker dates the copy that it keeps.
  receivedAt: Number(document.body.dataset.keptAt ?? Date.now()),
};

export function latestHtml() {
  return [...fromServer.values()].map((part) => part.outerHTML).join("");
}

// For a reply that was kept, rather than one that has just come.
export function receive({ revision, at, html }) {
  Object.assign(page, { revision, receivedAt: at });
  htmx.swap(document.body, html, { swapStyle: "live" }, { contextElement: document.body });
}

// Listeners to "redraw" alter a copy first, so the screen never shows a half-way state.
export function redraw() {
  const copy = document.createElement("div");
  for (const part of fromServer.values()) copy.append(part.cloneNode(true));
  tell("redraw", copy);
  for (const part of [...copy.children]) patch(part);
  tell("status");
}

export function patch(fresh) {
  const part = document.getElementById(fresh.id);
  if (!part) return;
  const focused = document.activeElement;
  const hadFocus = part.contains(focused);
  morph(part, fresh);
  htmx.process(part);
  if (hadFocus) {
    const gone = !focused.isConnected || focused.closest("[hidden]");
    (gone ? part : focused).focus({ preventScroll: true });
  }
}

function keepParts(root) {
  for (const part of root.querySelectorAll("[data-live]")) fromServer.set(part.id, part);
}

// A reply that was overtaken is older than the page, and must not replace it.
addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt.getAttribute("hx-swap") !== "live") return;
  const { ok, revision } = read(detail.xhr);
  detail.shouldSwap = ok && revision >= page.revision;
  if (detail.shouldSwap) Object.assign(page, { revision, receivedAt: Date.now() });
});

htmx.defineExtension("live", {
  handleSwap(style, target, fragment) {
    if (style !== "live") return false;
    keepParts(fragment);
    tell("received");
    redraw();
    return true;
  },
});

keepParts(document.body.cloneNode(true));
