// What the play page gains over https or on localhost: it opens with no network, and the screen
// stays awake. On plain http the browser offers neither.
import { on } from "./events.js";
import { outbox } from "./outbox.js";
import { latestHtml, page, receive } from "./page.js";
import { link } from "./server.js";

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

// The worker's copy of the page is from when it opened, so the latest score is kept beside it.
async function keepCopies() {
  const cache = await caches.open("table");
  const latest = await (await cache.match(`${link}latest`))?.json();
  if (latest?.revision > page.revision) receive(latest);
  on("received", () => {
    const { revision, receivedAt } = page;
    const copy = new Response(JSON.stringify({ revision, at: receivedAt, html: latestHtml() }));
    cache.put(`${link}latest`, copy).catch(() => {});
  });
  await navigator.serviceWorker.register(document.body.dataset.worker);
  (await navigator.serviceWorker.ready).active.postMessage(link);
}

stayAwake();
document.addEventListener("visibilitychange", stayAwake);
if ("serviceWorker" in navigator) keepCopies().catch(() => {});
on("upgraded", () => outbox.taps.some((tap) => tap.unstored) || location.reload());
