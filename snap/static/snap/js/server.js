// What the replies to htmx's requests reveal about the server. Each is told as "reply".
import { on, tell } from "./events.js";

export const server = { away: false, gone: "" };
// A reply fits only a page with the same scripts and words.
export const edition = `${document.body.dataset.build} ${document.documentElement.lang}`;

export function learn(news) {
  Object.assign(server, news);
  tell("status");
}

// No reply at all has status 0.
export function read(xhr) {
  const header = (name) => decodeURIComponent(xhr.getResponseHeader(`Snap-${name}`) ?? "");
  return {
    status: xhr.status,
    // A proxy's or a hotel's page has no revision, whatever its status.
    ok: xhr.status < 300 && header("Revision") !== "",
    html: xhr.responseText,
    revision: Number(header("Revision")),
    edition: `${header("Build")} ${xhr.getResponseHeader("Content-Language")}`,
    saved: header("Saved"),
    refused: header("Refused"),
    delayed: header("Delayed"),
  };
}

// Asks only for the table's revision. Any reply that comes first says as much.
export function poll() {
  return new Promise((resolve) => {
    on("reply", resolve, { once: true });
    tell("poll");
  });
}

function hear({ detail }) {
  const reply = read(detail.xhr);
  const ours =
    reply.ok || reply.revision || reply.refused || reply.delayed || /40[345]/.test(reply.status);
  learn({ away: !ours, gone: (reply.status === 404 && reply.refused) || server.gone });
  tell("reply", { ...reply, source: detail.requestConfig.elt });
  if (reply.ok && reply.edition !== edition) tell("outdated");
}

for (const name of ["afterOnLoad", "sendError", "timeout"]) addEventListener(`htmx:${name}`, hear);
