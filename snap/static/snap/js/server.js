// Every request that a script makes to its table, and what they reveal about the server.
import { tell } from "./page.js";

export const { link } = document.body.dataset;
export const server = { away: false, gone: "" };

export function learn(news) {
  Object.assign(server, news);
  tell("status");
}

// Resolves to a reply whatever happens. No reply at all has status 0.
export async function ask(method, url, values) {
  // htmx drops or queues requests that share a source, so each has its own.
  const source = document.body.appendChild(document.createElement("template"));
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  let xhr;
  const handler = (_, details) => (xhr = details.xhr);
  await htmx
    .ajax(method, url, { source, values, handler, headers: { "X-CSRFToken": token } })
    .catch(() => {});
  source.remove();

  const header = (name) => decodeURIComponent(xhr?.getResponseHeader(`Snap-${name}`) ?? "");
  const reply = {
    status: xhr?.status ?? 0,
    // A proxy's or a hotel's page has no revision, whatever its status.
    ok: xhr?.status < 300 && header("Revision") !== "",
    html: xhr?.responseText,
    revision: Number(header("Revision")),
    saved: header("Saved"),
    refused: header("Refused"),
    delayed: header("Delayed"),
  };
  const ours =
    header("Revision") || reply.refused || reply.delayed || [403, 404, 405].includes(reply.status);
  learn({ away: !ours, gone: reply.status === 404 && reply.refused ? reply.refused : server.gone });
  if (reply.ok && header("Build") !== document.body.dataset.build) tell("upgraded");
  return reply;
}
