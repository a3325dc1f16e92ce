// Says what is not saved and why, and stops a page from being left for one that cannot load.
import { emit, on } from "./events.js";
import { isBehind } from "./latest.js";
import { changed, outbox, remove, waitingTaps } from "./outbox.js";
import { page, patch } from "./page.js";
import { poll, server } from "./server.js";
import { say } from "./words.js";

const MOST_NAMED = 5;
const { link, rules, tv } = document.body.dataset;
const sync = document.getElementById("sync");
const hasBoard = document.getElementById("board") !== null;
const refusedTaps = () => outbox.taps.filter((tap) => tap.refused);
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
let warning = null;
let timer;

// Shows why a press failed, for a few seconds or until the connection that was missing is back.
function warn(reason) {
  const text = reason || say(server.away ? "needs_connection" : "failed");
  warning = { text, away: server.away };
  clearTimeout(timer);
  timer = setTimeout(() => ((warning = null), show()), 6000);
  show();
  document.getElementById("alerts").scrollIntoView({ block: "nearest" });
}

function buildAlert(sentences, button) {
  const line = make("p", { className: "prompt row" });
  line.append(make("span", { className: "grow", textContent: sentences.filter(Boolean).join(" ") }));
  if (button) {
    line.append(make("button", { className: "button small", name: button, textContent: say(button) }));
  }
  return line;
}

function refusalAlert(refused) {
  const taps = refused.slice(0, MOST_NAMED).map((tap) => tap.says);
  const count = refused.length - taps.length;
  const sentences = [
    say(count ? "refused_many" : "refused", { taps: taps.join(", "), count }),
    ...new Set(refused.map((tap) => tap.refused)),
    server.gone && say("open_new_link"),
    say("lost_for_good"),
  ];
  return buildAlert(sentences, "discard");
}

// A television cannot be sent a new link, and has only a remote control to ask for a code with.
function goneAlert() {
  const line = buildAlert([server.gone]);
  const offer = { className: "button small", href: tv, autofocus: true, textContent: say("new_code") };
  if (tv) line.append(make("a", offer));
  return line;
}

function delayAlert() {
  // Closing the page loses no tap, but only a service worker can open it again with no network.
  const advice = navigator.serviceWorker?.controller ? "keep_tapping" : "keep_open";
  const unstored = waitingTaps().some((tap) => tap.unstored);
  return buildAlert([
    (!server.away && outbox.delay) || say("no_connection"),
    say(sync ? advice : "will_catch_up"),
    unstored && say("no_storage"),
  ]);
}

function show() {
  const count = outbox.taps.length + Number(document.getElementById("question")?.dataset.held ?? 0);
  const box = document.getElementById("alerts").cloneNode();
  if (refusedTaps().length) box.append(refusalAlert(refusedTaps()));
  else if (server.gone) box.append(goneAlert());
  if (warning?.away && !server.away) warning = null;
  const delayed = server.away || (outbox.delay !== null && waitingTaps().length);
  if (warning) {
    box.append(buildAlert([warning.text]));
  } else if (page.catchingUp) {
    // The corner says it, unless that is counting taps, or this is a watcher's page with no corner.
    if (sync ? count : hasBoard) box.append(buildAlert([say("behind")]));
  } else if (delayed && !server.gone) {
    box.append(delayAlert());
  }
  patch(box);

  if (!sync) return;
  const state = count ? "unsaved" : page.catchingUp || isBehind() ? "behind" : "saved";
  sync.textContent = say(state, { count });
  sync.className = state === "saved" ? "" : "waiting";
}

document.getElementById("alerts").addEventListener("click", ({ target }) => {
  if (target.name === "discard") {
    refusedTaps().forEach(remove);
    changed();
  }
});

// Whether pressing this link or button would load a page that only the server has.
function needsServer(control) {
  if (!control.href) return control.form && control.type === "submit";
  const { origin, pathname, search, hash } = control;
  const scrolls = hash && pathname + search === location.pathname + location.search;
  const cached =
    navigator.serviceWorker?.controller && !search && (pathname === link || pathname.startsWith(rules));
  return origin === location.origin && !scrolls && !cached;
}

// On plain http, a page that fails to load takes the one that could keep score with it.
addEventListener("click", async (event) => {
  const control = event.target.closest("a[href], button");
  if (!server.away || event.defaultPrevented || !control || !needsServer(control)) return;
  event.preventDefault();
  warn();
  await poll();
  if (!server.away) control.click();
});

// A button that is not queued needs its reply now.
on("reply", ({ source, ok, refused, delayed }) => {
  if (!source.matches("button[hx-swap=live]")) return;
  if (ok) emit("shield");
  else warn(refused || delayed);
});
on("status", show);
