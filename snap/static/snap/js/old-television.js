// Where the watch page's other scripts cannot run, this reloads it after each change.
// It is for Chromium 76, which has no `?.` and no `??`.
{
  const EVERY_MS = 3000;
  // A session goes idle, and the day ends, without any change being made.
  const reloadAt = Date.now() + Math.min(30 * 60, document.body.dataset.midnight) * 1000;
  const words = JSON.parse(document.getElementById("words-saving").textContent);

  let shown = "";
  const show = (text, gone) => {
    if (shown === text) return;
    shown = text;
    const alerts = document.getElementById("alerts");
    alerts.innerHTML = text ? '<p class="prompt row"><span class="grow"></span></p>' : "";
    if (text) alerts.querySelector("span").textContent = text;
    if (!gone) return;
    const offer = { className: "button small", href: document.body.dataset.tv, textContent: words.new_code };
    alerts.firstChild.appendChild(Object.assign(document.createElement("a"), offer)).focus();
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
      show(revision ? "" : refused || `${words.no_connection} ${words.will_catch_up}`, refused);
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
