// Over https or on localhost, a service worker keeps copies of pages, to open on a bad network or
// none. On plain http the browser offers no worker. This is a page's side of worker.js.
import { on } from "./events.js";

const NO_COPY = "next-page-from-server";
const { link, worker } = document.body.dataset;
let reloading = false;

// An ordinary reload might bring back the copy that has just proved to be out of date.
export async function reloadFromServer() {
  if (reloading) return;
  reloading = true;
  if (navigator.serviceWorker?.controller) await caches.open(NO_COPY).catch(() => {});
  location.reload();
  // A reload can be stopped, and the page then lives on.
  setTimeout(() => (reloading = false), 10_000);
}

// Registering again costs nothing, and makes up for an attempt that found no network.
async function report(opened) {
  navigator.serviceWorker.register(worker).catch(() => {});
  (await navigator.serviceWorker.ready).active.postMessage({ link, opened, at: Date.now() });
}

// Copying must not hold up the page that is being waited for.
addEventListener("load", () => {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => report(false));
  on("received", () => report(false));
  report(true);
});
