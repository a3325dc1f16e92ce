// The start page: a tap changes an animal, and there is always a field for one more player.

const players = document.getElementById("players");

function enhance(row) {
  const select = row.querySelector("select");
  const button = row.querySelector("button");
  const show = () => {
    button.textContent = select.selectedOptions[0].text;
    button.setAttribute("aria-label", players.dataset.change.replace("{animal}", select.value));
  };
  const takenByAnother = () =>
    [...players.querySelectorAll("select")].some(
      (other) => other !== select && other.value === select.value,
    );
  const next = () => (select.selectedIndex = (select.selectedIndex + 1) % select.length);
  const settle = () => {
    while (takenByAnother()) next();
    show();
  };
  button.addEventListener("click", () => (next(), settle()));
  [select.hidden, button.hidden] = [true, false];
  settle();
}

function makeRoom() {
  const spare = players.querySelector("template");
  if (!spare || ![...players.querySelectorAll("input")].at(-1).value) return;
  const row = spare.content.firstElementChild;
  spare.replaceWith(row);
  enhance(row);
}

// A phone's Go key in the first field would start a table for one player and an animal.
function moveOn(event) {
  const [first, second] = players.querySelectorAll("input");
  if (event.key !== "Enter" || event.target !== first || !first.value || second.value) return;
  event.preventDefault();
  second.focus();
}

// The tally beside a table is the server's, so say when this phone has more. See outbox.js.
function noteWaitingTaps(note) {
  const prefix = `squarescores:${note.dataset.table}:`;
  const { length } = Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  note.textContent = note.dataset.says.replace("{count}", length);
  note.hidden = !length;
}

players.addEventListener("keydown", moveOn);
players.querySelectorAll(".player").forEach(enhance);
players.addEventListener("input", makeRoom);
makeRoom();
document.getElementById("more")?.remove();
try {
  document.querySelectorAll("[data-table]").forEach(noteWaitingTaps);
} catch {} // Storage is turned off.
