// The start form: a tap changes an animal, and there is always a field for one more player.

const players = document.getElementById("players");

function enhance(row) {
  const select = row.querySelector("select");
  const button = row.querySelector("button");
  const show = () => {
    button.textContent = select.selectedOptions[0].text;
    button.setAttribute("aria-label", `Change animal: ${select.value}`);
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

players.querySelectorAll(".player").forEach(enhance);
players.addEventListener("input", makeRoom);
makeRoom();
document.getElementById("more")?.remove();
