// Reads every reply to htmx, notes whether the server can be reached, and emits it as "reply".
import { emit, on } from "./events.js";

// `away` is set while the server cannot be reached. `gone` says why this link no longer works.
export const server = { away: false, gone: "" };
// The page's version and language. A reply in another edition cannot be shown in this page.
export const edition = `${document.body.dataset.build} ${document.documentElement.lang}`;

export function updateServer(changes) {
  Object.assign(server, changes);
  emit("status");
}

// The `Snap-` headers of a reply. A request that got no reply at all has status 0.
export function readReply(xhr) {
  const header = (name) => decodeURIComponent(xhr.getResponseHeader(`Snap-${name}`) ?? "");
  return {
    status: xhr.status,
    // A proxy's or a hotel's page has no revision, whatever its status.
    ok: xhr.status < 300 && header("Revision") !== "",
    html: xhr.responseText,
    revision: Number(header("Revision")),
    edition: `${header("Build")} ${xhr.getResponseHeader("Content-Language")}`,
    midnight: Number(header("Midnight")),
    saved: header("Saved"),
    refused: header("Refused"),
    delayed: header("Delayed"),
  };
}

// Asks for the table's revision. Resolves with the next reply to any request: each carries it.
export function poll() {
  return new Promise((resolve) => {
    on("reply", resolve, { once: true });
    emit("poll");
  });
}

function onReply({ detail }) {
  const reply = readReply(detail.xhr);
  const ours =
    reply.ok || reply.revision || reply.refused || reply.delayed || /40[345]/.test(reply.status);
  updateServer({ away: !ours, gone: (reply.status === 404 && reply.refused) || server.gone });
  emit("reply", { ...reply, source: detail.requestConfig.elt });
  if (reply.ok && reply.edition !== edition) emit("outdated");
}

// `onLoadError` takes the place of `afterOnLoad` if this page cannot draw a newer version's reply.
for (const name of ["afterOnLoad", "onLoadError", "sendError", "timeout"]) {
  addEventListener(`htmx:${name}`, onReply);
}
