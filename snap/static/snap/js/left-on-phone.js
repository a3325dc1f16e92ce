// The start page shows every tap that waits on this phone: beside its table, or, if that is not
// listed, in a note of its own. outbox.js stores them, and a table's own pages send them.

const SHOWN = 5;

function waitingByTable() {
  const tables = new Map();
  for (const name of Object.keys(localStorage)) {
    const [app, table] = name.split(":");
    if (app === "squarescores") tables.set(table, [...(tables.get(table) ?? []), name]);
  }
  return tables;
}

function count(note, names) {
  note.textContent = note.dataset.says.replace("{count}", names.length);
  note.hidden = false;
}

function read(name) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

function showStranded(names) {
  const template = document.getElementById("stranded");
  const note = template.content.firstElementChild.cloneNode(true);
  const says = names.map(read).sort((a, b) => a.order - b.order).map((tap) => tap.says);
  if (says.length > SHOWN) says.splice(SHOWN, Infinity, "…");
  count(note.querySelector("strong"), names);
  note.querySelector(".taps").textContent = says.filter(Boolean).join(" · ");
  note.querySelector("button").addEventListener("click", () => {
    names.forEach((name) => localStorage.removeItem(name));
    note.remove();
  });
  template.before(note);
}

// A table that is forgotten or deleted leaves no score behind. See latest.js.
function forgetUnlistedBoards() {
  const listed = [...document.links].map((anchor) => anchor.pathname);
  for (const name of ["squarescores-latest-play", "squarescores-latest-watch"]) {
    if (!listed.includes(read(name).link)) localStorage.removeItem(name);
  }
}

function showWaiting() {
  for (const [table, names] of waitingByTable()) {
    const note = document.querySelector(`[data-table="${CSS.escape(table)}"]`);
    if (note) count(note, names);
    else showStranded(names);
  }
}

try {
  // The service worker's copy lists no tables, whichever this phone has.
  if (!document.body.dataset.keptAt) {
    forgetUnlistedBoards();
    showWaiting();
  }
} catch {} // Storage is turned off.
