// Keeps the parts of a table's page that are marked `data-live`, exactly as the server last sent
// them, and patches the screen from them. `hx-swap="live"` makes htmx hand a reply's parts to this.
import { emit } from "./events.js";
import { morph } from "./morph.js";
import { edition, readReply } from "./server.js";

const { revision, keptAt } = document.body.dataset;
const serverParts = new Map();

export const page = {
  revision: Number(revision),
  edition,
  // When the parts came, by this phone's clock. The service worker writes that into its copies.
  receivedAt: Number(keptAt ?? Date.now()),
  // Set while all that is shown came from this phone's own storage. See catching-up.js.
  isCopy: Boolean(keptAt),
  catchingUp: Boolean(keptAt),
};

export function latestHtml() {
  return [...serverParts.values()].map((part) => part.outerHTML).join("");
}

// Shows a reply that was put in storage at the time `at`, as if it had come then.
export function showStoredReply({ revision, at, html }) {
  Object.assign(page, { revision, receivedAt: at });
  storeParts(Object.assign(document.createElement("template"), { innerHTML: html }).content);
  redraw();
}

// The sessions as the server last described them, in `templates/play/state.html`.
export function serverState() {
  return JSON.parse(serverParts.get("for-script").querySelector("#state")?.textContent ?? null);
}

// A copy of the server's parts, which may be changed freely before `patchParts` shows it.
export function copyParts() {
  const draft = document.createElement("div");
  for (const part of serverParts.values()) draft.append(part.cloneNode(true));
  return draft;
}

export function patchParts(draft) {
  for (const part of [...draft.children]) patch(part);
}

// Most pages show the server's parts as they are. The play page sets the `render` of board.js.
let renderer = () => patchParts(copyParts());

export function setRenderer(render) {
  renderer = render;
}

// Called whenever the server's parts or the waiting taps have changed.
export function redraw() {
  renderer();
  emit("status");
}

// Makes the element on screen with the same id match `fresh`, keeping the focus inside it.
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

function storeParts(root) {
  for (const part of root.querySelectorAll("[data-live]")) serverParts.set(part.id, part);
}

// Replies can arrive out of order. One that is older than the page must not replace it, unless the
// page is a copy: the server may have gone back to an older database since.
addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt.getAttribute("hx-swap") !== "live") return;
  const { ok, revision, edition } = readReply(detail.xhr);
  detail.shouldSwap = ok && (page.isCopy || revision >= page.revision);
  if (!detail.shouldSwap) return;
  Object.assign(page, { revision, edition, receivedAt: Date.now() });
  page.isCopy = page.catchingUp = false;
});

htmx.defineExtension("live", {
  handleSwap(style, target, fragment) {
    if (style !== "live") return false;
    storeParts(fragment);
    emit("received");
    redraw();
    return true;
  },
});

storeParts(document.body.cloneNode(true));
