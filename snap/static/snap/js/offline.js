// Over https or on localhost, a service worker keeps copies of this table's pages, to open with
// no network. On plain http the browser offers none.
import { on } from "./events.js";

const { link, worker } = document.body.dataset;

async function report(opened) {
  (await navigator.serviceWorker.ready).active.postMessage({ link, opened });
}

// Copying must not hold up the page that is being waited for.
addEventListener("load", () => {
  if (!("serviceWorker" in navigator)) return;
  navigator.serviceWorker.register(worker).catch(() => {});
  navigator.serviceWorker.addEventListener("controllerchange", () => report(false));
  on("received", () => report(false));
  report(location.pathname === link);
});
