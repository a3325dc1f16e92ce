// The service worker opens the last table, the rules and the card count when there is no network.
// The network always comes first, so a copy never hides an upgrade.

const { paths } = self; // From `snap.views.install.service_worker`.
const TABLE_PAGE = new RegExp(`^${paths.link}$`);
const NAMED_BY_A_PAGE = new RegExp(`"(${paths.static}[^"]+\\.(?:css|js|svg))"`, "g");
const NAMED_BY_A_FILE = /(?:"\.\/|@import ")([\w.-]+\.(?:css|js))"/g;
const PATIENCE_MS = 4000;

const pathOf = (request) => new URL(request.url).pathname;
const copyOf = (request) => caches.match(request, { ignoreVary: true });

// One at a time, or two sets of copies could end up mixed.
let latest = Promise.resolve();
const inTurn = (task) => (latest = latest.then(task).catch(() => {}));

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A table's page reports when it opens, and whenever the table changes. See offline.js.
addEventListener("message", (event) => {
  event.waitUntil(inTurn(() => keepBest(event.data).then(() => event.source.postMessage("kept"))));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") {
    const forgets = paths.forgetting.some((path) => pathOf(request).endsWith(path));
    if (forgets) event.waitUntil(inTurn(() => caches.delete("table")));
  } else if (request.mode === "navigate") {
    event.respondWith(openPage(request));
  } else if (pathOf(request).startsWith(paths.static)) {
    event.respondWith(openFile(request));
  }
});

// A name with a hash in it always means the same bytes.
async function openFile(request) {
  const copy = await copyOf(request);
  if (copy && /\.[0-9a-f]{12}\./.test(request.url)) return copy;
  return fetch(request).catch(() => copy ?? Response.error());
}

async function openPage(request) {
  const path = pathOf(request);
  const copy = await (path === paths.start ? toLastTable() : copyOf(path));
  const tooSlow = new Promise((_, reject) => copy && setTimeout(reject, PATIENCE_MS));
  try {
    const response = await Promise.race([fetch(request), tooSlow]);
    if (response.status === 404 && copy) await caches.delete("table");
    return (response.status >= 502 && copy) || response;
  } catch {
    return copy ?? (await copyOf(paths.offline)) ?? Response.error();
  }
}

async function lastTable() {
  const kept = await (await caches.open("table")).keys();
  return kept.map(pathOf).find((path) => TABLE_PAGE.test(path));
}

async function toLastTable() {
  const link = await lastTable();
  return link && Response.redirect(link);
}

// A watch link never replaces a scorer link that still works.
async function keepBest({ link, opened }) {
  const last = await lastTable();
  const scores = (path) => path?.startsWith(paths.scorer);
  if (scores(link) || !scores(last)) return keep(link, opened);
  return keep(last, opened).catch((error) => error.gone && keep(link, opened));
}

// The list of pages changes with their language, their code and the house rules. Short of that,
// only the play page is fetched again, when a page opens: its score is kept by the page itself.
async function keep(link, opened) {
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
    const dated = texts[index].replace("<body", `<body data-kept-at="${Date.now()}"`);
    await (page.startsWith(link) ? table : shared).put(page, new Response(dated, copies[index]));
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

// On the play page, the header keeps this visit from using up a message meant for a person.
async function download(url) {
  const headers = TABLE_PAGE.test(url) ? { "HX-Request": "true" } : {};
  const response = await fetch(url, {
    headers,
    cache: url.includes(paths.static) ? "default" : "no-cache",
  });
  if (response.ok) return response;
  throw Object.assign(new Error(`${url} answered ${response.status}`), {
    gone: response.status === 404,
  });
}
