// The start page: a tap changes an animal, and there is always a field for one more player.
import "./double-tap.js";
import "./plan.js";
import "./left-on-phone.js";
import "./zone.js";

const players = document.getElementById("players");
const animalNames = JSON.parse(document.getElementById("animal-names").textContent);
const nameFields = () => [...players.querySelectorAll("[name^=player]")];

function enhance(row) {
  const select = row.querySelector("select");
  const button = row.querySelector("button");
  const given = row.querySelector("[name^=given]");
  const takenByAnother = () =>
    [...players.querySelectorAll("select")].some(
      (other) => other !== select && other.value === select.value,
    );
  const next = () => {
    do select.selectedIndex = (select.selectedIndex + 1) % select.length;
    while (takenByAnother());
  };
  const show = () => {
    button.textContent = select.selectedOptions[0].text;
    const label = players.dataset.change.replace("{animal}", animalNames[select.value]);
    button.setAttribute("aria-label", label);
  };
  // A known player keeps their own animal, unless the row shows another than it was given.
  button.addEventListener("click", () => {
    next();
    given.value = "";
    show();
  });
  if (takenByAnother()) {
    next();
    given.value = select.value;
  }
  [select.hidden, button.hidden] = [true, false];
  show();
}

function makeRoom() {
  const spare = players.querySelector("template");
  if (!spare || !nameFields().pop().value) return;
  const row = spare.content.firstElementChild;
  spare.replaceWith(row);
  enhance(row);
}

// A phone's Go key in the first field would start a table for one player and an animal.
function moveOn(event) {
  const [first, second] = nameFields();
  if (event.key !== "Enter" || event.target !== first || !first.value || second.value) return;
  event.preventDefault();
  second.focus();
}

players.addEventListener("keydown", moveOn);
players.querySelectorAll(".player").forEach(enhance);
players.addEventListener("input", makeRoom);
makeRoom();
document.getElementById("more")?.remove();
