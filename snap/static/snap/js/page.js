// The parts of a table's page marked `data-live`, as the server last sent them.
import { morph } from "./morph.js";

const liveParts = (root) =>
  [...root.querySelectorAll("[data-live]")].map((part) => [part.id, part]);
const fromServer = new Map(liveParts(document.body.cloneNode(true)));

export let revision = Number(document.body.dataset.revision);
// By this phone's clock. The service worker dates the copy that it keeps.
export let receivedAt = Number(document.body.dataset.keptAt ?? Date.now());
export const on = (name, listener) => document.addEventListener(`snap:${name}`, listener);
export const tell = (name, detail) =>
  document.dispatchEvent(new CustomEvent(`snap:${name}`, { detail }));
export const latestHtml = () => [...fromServer.values()].map((part) => part.outerHTML).join("");

// A reply that was overtaken is older than the page, and only causes a redraw.
export function receive(reply) {
  if (reply.revision >= revision) {
    revision = reply.revision;
    receivedAt = reply.at ?? Date.now();
    const sent = new DOMParser().parseFromString(reply.html, "text/html");
    for (const [id, part] of liveParts(sent)) fromServer.set(id, part);
    tell("received");
  }
  draw();
}

// Listeners to `draw` alter a copy first, so the screen never shows a half-way state.
export function draw() {
  const copy = document.createElement("div");
  for (const part of fromServer.values()) copy.append(part.cloneNode(true));
  tell("draw", copy);
  for (const part of [...copy.children]) patch(part);
  tell("status");
}

export function patch(fresh) {
  const part = document.getElementById(fresh.id);
  if (!part) return;
  const focused = document.activeElement;
  const hadFocus = part.contains(focused);
  morph(part, fresh);
  if (hadFocus) {
    const gone = !focused.isConnected || focused.closest("[hidden]");
    (gone ? part : focused).focus({ preventScroll: true });
  }
}
