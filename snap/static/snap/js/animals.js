// The start page's animals. A tap on one opens the picker under its row, in place of its <select>.

// So that the second half of a double tap does not press what lies under the picker.
const LINGER_MS = 400;

const players = document.getElementById("players");
const picker = document.getElementById("picker").content.firstElementChild;
const selectOf = (row) => row.querySelector("select");
const buttonOf = (row) => row.querySelector("button");
// The animal that a row was dealt, or nothing once a person has picked one. A known player keeps
// their own animal unless one was picked.
const givenOf = (row) => row.querySelector("[name^=given]");
const radioFor = (animal) => picker.querySelector(`[value=${animal}]`);
const holderOf = (animal, except) =>
  [...players.querySelectorAll(".player")].find((row) => row !== except && selectOf(row).value === animal);

function show(row) {
  const [picture, name] = radioFor(selectOf(row).value).parentElement.querySelectorAll("span");
  buttonOf(row).textContent = picture.textContent;
  buttonOf(row).setAttribute("aria-label", players.dataset.change.replace("{animal}", name.textContent));
}

function dealAnother(row) {
  const free = [...selectOf(row).options].find(({ value }) => !holderOf(value, row));
  selectOf(row).value = givenOf(row).value = free.value;
  show(row);
}

function close() {
  picker.closest(".player")?.querySelector("button").setAttribute("aria-expanded", false);
  picker.remove();
}

function toggle(row) {
  const wasOpen = row.contains(picker);
  close();
  if (wasOpen) return;
  for (const radio of picker.querySelectorAll("input")) {
    const holder = holderOf(radio.value, row);
    radio.disabled = Boolean(holder) && givenOf(holder).value !== radio.value;
    radio.checked = radio.value === selectOf(row).value;
  }
  row.append(picker);
  buttonOf(row).setAttribute("aria-expanded", true);
  picker.querySelector(":checked").focus({ preventScroll: true });
  picker.scrollIntoView({ block: "nearest" });
}

// The animal is taken from any row that was only dealt it.
function pick(row, animal) {
  selectOf(row).value = animal;
  givenOf(row).value = "";
  show(row);
  const holder = holderOf(animal, row);
  if (holder) dealAnother(holder);
}

function finish() {
  if (picker.contains(document.activeElement)) buttonOf(picker.closest(".player")).focus();
  close();
}

// Arrow keys click each radio button as they pass it. Their clicks have no `detail`.
picker.addEventListener("click", ({ target, detail }) => {
  if (target.type !== "radio") return;
  const row = picker.closest(".player");
  pick(row, target.value);
  if (detail) setTimeout(() => row.contains(picker) && finish(), LINGER_MS);
});
picker.addEventListener("keydown", (press) => {
  if (!["Enter", "Escape"].includes(press.key)) return;
  press.preventDefault();
  finish();
});

export function enhance(row) {
  if (holderOf(selectOf(row).value, row)) dealAnother(row);
  [selectOf(row).hidden, buttonOf(row).hidden] = [true, false];
  buttonOf(row).addEventListener("click", () => toggle(row));
  show(row);
}
