// Makes `Add earlier games` instant. Its presses wait in the outbox like the play page's, and are
// drawn over the server's page until that page has them.
import "./table.js";
import { emit, on } from "./events.js";
import { add, outbox, waitingTaps } from "./outbox.js";
import { copyParts, page, patchParts, redraw, setRenderer } from "./page.js";
import { say } from "./words.js";

const BOUNCE_MS = 250;
const pressedAt = new Map();
// Presses that have left the outbox, each with the revision that saved it.
const saved = [];

function batchFields() {
  const inputs = [...document.querySelectorAll("#play [data-batch]")];
  return Object.fromEntries(inputs.map(({ name, value }) => [name, value]));
}

function addToCard(draft, winner, step) {
  const wins = draft.querySelector(`[data-side="${winner}"] .wins`);
  if (wins) wins.textContent = Number(wins.textContent) + step;
}

function paintGame(draft, press, winner) {
  // A press whose reply was lost is both in the server's page and waiting.
  if (draft.querySelector(`[data-press="${press}"]`)) return;
  const card = draft.querySelector(`[data-side="${winner}"]`);
  const tile = draft.querySelector("#in-order").appendChild(document.createElement("span"));
  tile.className = `tile ${card?.dataset.colour ?? ""}`;
  tile.textContent = card?.querySelector(".animal").textContent ?? "=";
  Object.assign(tile.dataset, { press, winner });
  addToCard(draft, winner, 1);
}

function paintUndo(draft, press) {
  const tile = draft.querySelector(`[data-press="${press}"]`);
  if (tile) addToCard(draft, tile.dataset.winner, -1);
  tile?.remove();
}

function render() {
  const draft = copyParts();
  const undo = draft.querySelector("#undo");
  const { batch } = batchFields();
  const unseen = [...saved.filter(({ revision }) => revision > page.revision), ...waitingTaps()];
  const presses = undo ? unseen.filter(({ fields }) => fields.batch === batch) : [];
  for (const { key, fields } of presses) {
    if (fields.game) paintUndo(draft, fields.game);
    else paintGame(draft, key, fields.winner);
  }
  if (presses.length) {
    undo.value = draft.querySelector("#in-order > :last-child")?.dataset.press ?? "";
    undo.type = undo.value ? "submit" : "button";
    undo.setAttribute("aria-disabled", !undo.value);
    const count = presses.filter(({ revision }) => !revision).length;
    draft.querySelector("#progress").textContent = say(count ? "unsaved" : "saved", { count });
  }
  patchParts(draft);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[form=play]");
  if (button?.type !== "submit") return;
  event.preventDefault();
  if (event.timeStamp - pressedAt.get(button.id) < BOUNCE_MS) return;
  pressedAt.set(button.id, event.timeStamp);
  const action = button.id === "undo" ? "undo-added" : "add-game";
  const says = button.getAttribute("aria-label") ?? button.lastChild.textContent;
  add(action, { ...batchFields(), [button.name]: button.value }, { says });
  navigator.vibrate?.(15);
});

on("saved", ({ saved: key, revision }) => {
  saved.push(...outbox.taps.filter((tap) => tap.key === key).map((tap) => ({ ...tap, revision })));
  emit("stale");
});

// A reload, and each fetch that follows the table, must ask for this same batch.
const address = document.getElementById("adding")?.dataset.address;
if (address) history.replaceState(null, "", address);
setRenderer(render);
redraw();
