// Where the watch page's other scripts cannot run, this reloads it after each change.
// It is for Chromium 76, which has no `?.` and no `??`.
{
  const EVERY_MS = 3000;
  // A session goes idle, and the day ends, without any change being made.
  const reloadAt = Date.now() + Math.min(30 * 60, document.body.dataset.midnight) * 1000;
  const words = JSON.parse(document.getElementById("words-saving").textContent);

  const show = (text) => {
    const alerts = document.getElementById("alerts");
    if (alerts.textContent === text) return;
    alerts.innerHTML = text ? '<p class="prompt"></p>' : "";
    if (text) alerts.firstChild.textContent = text;
  };

  // What htmx would have fetched after the page, such as the month's podium.
  const fill = (part) => {
    const request = new XMLHttpRequest();
    request.open("GET", part.getAttribute("hx-get"));
    request.onload = () => {
      if (request.getResponseHeader("Snap-Revision")) part.innerHTML = request.responseText;
    };
    request.send();
  };

  // Only a page that can be had is reloaded: a browser's error page would never come back.
  const check = () => {
    if ("scripted" in document.documentElement.dataset) return;
    const request = new XMLHttpRequest();
    request.open("GET", document.getElementById("poll").getAttribute("hx-get"));
    request.timeout = 8000;
    request.onloadend = () => {
      const revision = request.getResponseHeader("Snap-Revision");
      const refused = decodeURIComponent(request.getResponseHeader("Snap-Refused") || "");
      show(revision ? "" : refused || `${words.no_connection} ${words.will_catch_up}`);
      const stale = revision !== document.body.dataset.revision || Date.now() > reloadAt;
      if (revision && stale) location.reload();
      else setTimeout(check, EVERY_MS);
    };
    request.send();
  };
  setTimeout(check, EVERY_MS);
  addEventListener("load", () => {
    if (!("scripted" in document.documentElement.dataset)) {
      document.querySelectorAll("[data-filled]").forEach(fill);
    }
  });
}
