// The service worker keeps copies of the last table, the start page, the rules and the card count.
// It always asks the server for a page, and shows the copy if the answer is slow or never comes.

const { paths } = self; // From the view `service_worker`.
const AT_A_TABLE = new RegExp(`^${paths.link}`);
const PLAY_PAGE = new RegExp(`^${paths.link}$`);
const NAMED_BY_A_PAGE = new RegExp(`"(${paths.static}[^"]+\\.(?:css|js|svg))"`, "g");
const NAMED_BY_A_FILE = /(?:"\.\/|@import ")([\w.-]+\.(?:css|js))"/g;
// A table's pages catch up by themselves, so their copies are shown after only a moment.
const MOMENT_MS = 100;
const PATIENCE_MS = 4000;
// While an empty cache of this name exists, the next page must be the server's own. Unlike a
// variable, it outlasts this worker, and offline.js can set it too.
const NO_COPY = "next-page-from-server";

const pathOf = (request) => new URL(request.url).pathname;
const copyOf = (request) => caches.match(request, { ignoreVary: true });
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// A proxy may answer 404 too, while the server behind it is down.
const isDeadLink = ({ status, headers }) => status === 404 && headers.has("Snap-Refused");

// One at a time, or two sets of copies could end up mixed.
let latest = Promise.resolve();
const inTurn = (task) => (latest = latest.then(task).catch(() => {}));
const forgetTable = () => caches.delete("table");

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A page reports when it opens, and whenever its table changes. See offline.js.
addEventListener("message", (event) => {
  event.waitUntil(inTurn(() => keepBest(event.data).then(() => event.source.postMessage("kept"))));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = pathOf(request);
  if (request.method === "POST" && paths.forgetting.some((end) => path.endsWith(end))) {
    event.waitUntil(inTurn(forgetTable));
  }
  // Safari can lose the file from an upload that passes through a worker.
  if (request.headers.get("Content-Type")?.startsWith("multipart/")) return;
  // Back to the answer to a form asks only the browser's cache, so a miss says nothing of the network.
  if (request.cache === "only-if-cached") return;
  if (request.mode === "navigate") event.respondWith(openPage(request));
  else if (path.startsWith(paths.static)) event.respondWith(openFile(request));
});

// A name with a hash in it always means the same bytes.
async function openFile(request) {
  const copy = await copyOf(request);
  if (copy && /\.[0-9a-f]{12}\./.test(request.url)) return copy;
  return fetch(request).catch(() => copy ?? Response.error());
}

async function openPage(request) {
  const { pathname, search } = new URL(request.url);
  const silence = pause(AT_A_TABLE.test(pathname) && !search ? MOMENT_MS : PATIENCE_MS);
  const answer = askServer(request);
  const copy = await standInFor(request);
  const response = await (copy ? Promise.race([inFull(answer), silence]) : answer);
  // What follows a form shows what it did, so it cannot be a copy.
  if (response?.type === "opaqueredirect") await caches.open(NO_COPY);
  return response ?? copy ?? (await copyOf(paths.offline)) ?? Response.error();
}

// The server's response, or null if there is no network.
async function askServer(request) {
  const response = await fetch(request).catch(() => null);
  if (response && isDeadLink(response) && (await copyOf(pathOf(request)))) await forgetTable();
  return response;
}

// The response once all of it is here, or null if it broke off or a proxy gave it in our place.
async function inFull(answer) {
  const response = await answer;
  const failed = !response || response.status >= 502 || response.status === 404;
  if (failed) return response && isDeadLink(response) ? response : null;
  const body = response.clone().blob();
  return body.then(() => response).catch(() => null);
}

// What may be shown instead of the server's answer. For the start page, that is the last table.
async function standInFor(request) {
  if ((await caches.delete(NO_COPY)) || request.method !== "GET") return null;
  const link = pathOf(request) === paths.start && (await lastTable());
  return link ? Response.redirect(link) : copyOf(pathOf(request));
}

async function lastTable() {
  const kept = await (await caches.open("table")).keys();
  return kept.map(pathOf).find((path) => PLAY_PAGE.test(path));
}

// A scorer link that still works outranks a watch link, and either outranks a page with no table.
async function keepBest({ link = paths.start, ...report }) {
  const rank = (path) => PLAY_PAGE.test(path) + path.startsWith(paths.scorer);
  const last = await lastTable();
  if (!last || rank(link) >= rank(last)) return keep(link, report);
  return keep(last, report).catch((error) => error.gone && keep(link, report));
}

// `link` is a table's, or the start page's for a phone with no table. Its list of pages changes with
// their language, their code and the house rules. Short of that, only the page at `link` is fetched
// again, when any page opens: between times, latest.js keeps the score. Copies are dated `at` the
// report, by the clock of the pages that will read the date.
async function keep(link, { opened, at = Date.now() }) {
  const listed = link + paths.list;
  const list = await (await download(listed)).text();
  const { pages, language } = JSON.parse(list);
  const unchanged = list === (await (await copyOf(listed))?.text());
  const wanted = unchanged ? pages.filter((page) => opened && page === link) : pages;

  const copies = await Promise.all(wanted.map(download));
  if (copies.some((copy) => copy.headers.get("Content-Language") !== language)) {
    throw new Error("The language was changed meanwhile.");
  }
  const texts = await Promise.all(copies.map((copy) => copy.text()));
  const [table, shared] = await Promise.all([caches.open("table"), caches.open("shared")]);
  const files = await keepFiles(shared, named(texts.join(""), NAMED_BY_A_PAGE, location));
  for (const [index, page] of wanted.entries()) {
    const dated = texts[index].replace("<body", `<body data-kept-at="${at}"`);
    await (AT_A_TABLE.test(page) ? table : shared).put(page, new Response(dated, copies[index]));
  }
  if (unchanged) return;
  for (const cache of [table, shared]) {
    for (const request of await cache.keys()) {
      if (!files.has(request.url) && !pages.includes(pathOf(request))) await cache.delete(request);
    }
  }
  await table.put(listed, new Response(list));
}

// The files, and those that they fetch later in their turn. A loop visits what is added to a set.
async function keepFiles(cache, urls) {
  const files = new Set(urls);
  for (const url of files) {
    const response = await download(url);
    await cache.put(url, response.clone());
    for (const next of named(await response.text(), NAMED_BY_A_FILE, url)) files.add(next);
  }
  return files;
}

function named(text, pattern, base) {
  return Array.from(text.matchAll(pattern), ([, name]) => new URL(name, base).href);
}

// The header keeps this visit from using up a message meant for a person, and a phone's tables out
// of the start page.
async function download(url) {
  const headers = PLAY_PAGE.test(url) || url === paths.start ? { "HX-Request": "true" } : {};
  const response = await fetch(url, {
    headers,
    cache: url.includes(paths.static) ? "default" : "no-cache",
  });
  if (response.ok) return response;
  const error = new Error(`${url} answered ${response.status}`);
  throw Object.assign(error, { gone: isDeadLink(response) });
}
