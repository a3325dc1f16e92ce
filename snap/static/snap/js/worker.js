// Opens the last table and the rules when the server cannot be reached.
// The network always comes first, so a copy never hides an upgrade.

const { paths } = self; // From `snap.views.install.service_worker`.
const TABLE_PAGE = new RegExp(`^${paths.link}$`);
const PATIENCE_MS = 4000;

const pathOf = (request) => new URL(request.url).pathname;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// The play page sends its address each time it opens.
addEventListener("message", (event) => {
  event.waitUntil(
    keepBest(event.data).then(
      () => event.source.postMessage("kept"),
      () => {},
    ),
  );
});

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") {
    const forgets = paths.forgetting.some((path) => pathOf(request).endsWith(path));
    if (forgets) event.waitUntil(caches.delete("table"));
  } else if (request.mode === "navigate") {
    event.respondWith(openPage(request));
  } else if (pathOf(request).startsWith(paths.static)) {
    event.respondWith(openFile(request));
  }
});

// A name with a hash in it always means the same bytes.
async function openFile(request) {
  const copy = await caches.match(request, { ignoreVary: true });
  if (copy && /\.[0-9a-f]{12}\./.test(request.url)) return copy;
  return fetch(request).catch(() => copy ?? Response.error());
}

async function openPage(request) {
  const path = pathOf(request);
  const copy = await (path === paths.start ? toLastTable() : caches.match(path, { ignoreVary: true }));
  const tooSlow = new Promise((_, reject) => copy && setTimeout(reject, PATIENCE_MS));
  try {
    const response = await Promise.race([fetch(request), tooSlow]);
    if (response.status === 404 && copy) await caches.delete("table");
    return (response.status >= 502 && copy) || response;
  } catch {
    return copy ?? (await caches.match(paths.offline, { ignoreVary: true })) ?? Response.error();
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
async function keepBest(link) {
  const last = await lastTable();
  const scores = (path) => path?.startsWith(paths.scorer);
  return scores(last) && !scores(link) ? keep(last).catch(() => keep(link)) : keep(link);
}

// Stores the pages with exactly the files that they name, and drops whatever else was there.
async function keep(link) {
  const pages = [...paths.atTable.map((page) => link + page), ...paths.public, paths.offline];
  const copies = await Promise.all(pages.map(fetchPage));
  const texts = await Promise.all(copies.map((copy) => copy.text()));
  const named = new RegExp(`${paths.static}[^"]+\\.(css|js|svg)(?=")`, "g");
  const files = [...new Set(texts.join("").match(named))];

  const [table, shared] = await Promise.all([caches.open("table"), caches.open("shared")]);
  await shared.addAll(files);
  for (const [index, page] of pages.entries()) {
    const dated = texts[index].replace("<body", `<body data-kept-at="${Date.now()}"`);
    await (page.startsWith(link) ? table : shared).put(page, new Response(dated, copies[index]));
  }
  const wanted = [...pages, ...files, `${link}latest`];
  for (const cache of [table, shared]) {
    for (const request of await cache.keys()) {
      if (!wanted.includes(pathOf(request))) await cache.delete(request);
    }
  }
}

// At a table, the header keeps this visit from using up a message meant for a person.
async function fetchPage(path) {
  const headers = TABLE_PAGE.test(path) ? { "HX-Request": "true" } : {};
  const response = await fetch(path, { cache: "no-cache", headers });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response;
}
