// The card count's form gives its verdict as people type, with no request.
import { judge, LARGEST_PACK, readCount } from "./count-rules.js";
import { listed, say } from "./words.js";

const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

// Another row like `model`, for a side that the page did not come with.
export function handFor(side, model) {
  const hand = model.cloneNode(true);
  const [tile, label, input] = [".tile", "label", "input"].map((part) => hand.querySelector(part));
  hand.id = `hand-${side.id}`;
  Object.assign(hand.dataset, { side: side.id, names: JSON.stringify(side.names) });
  Object.assign(tile, { className: `tile ${side.colour}`, textContent: side.emoji });
  Object.assign(input, { id: `id_cards${side.id}`, name: `cards${side.id}`, value: "" });
  Object.assign(label, { htmlFor: input.id, textContent: side.name });
  input.autofocus = false;
  return hand;
}

function readPack(input) {
  const typed = input.value.trim() || input.closest("#count").dataset.pack;
  const { cards } = readCount(typed);
  return cards > 0 && !typed.includes("+") ? { cards } : { problem: "no_pack" };
}

// Reads a row, and shows its sum's total or its mistake beside it.
function check(hand) {
  const input = hand.querySelector("input");
  const blank = !input.value.trim();
  const read =
    input.name === "pack" ? readPack(input) : blank ? { cards: 0 } : readCount(input.value);
  hand.querySelector(".sum").textContent = read.isSum ? `= ${read.cards}` : "";
  hand.querySelector(".errorlist")?.remove();
  input.setAttribute("aria-invalid", Boolean(read.problem));
  input.setAttribute("aria-describedby", `${input.id}_${read.problem ? "error" : "sum"}`);
  hand.querySelector(".sum").id = `${input.id}_sum`;
  if (read.problem) {
    const textContent = say(read.problem, { most: LARGEST_PACK });
    hand.append(create("p", { className: "errorlist", id: `${input.id}_error`, textContent }));
  }
  const { side, names } = hand.dataset;
  return {
    ...read,
    input,
    blank,
    id: Number(side),
    names: JSON.parse(names ?? "[]"),
    tile: hand.querySelector(".tile"),
  };
}

function read(box) {
  const rows = [...box.querySelectorAll(".hand")].map(check);
  const sides = rows.filter((row) => row.names.length);
  const [pool, pack] = ["pool", "pack"].map((name) => rows.find((row) => row.input.name === name));
  const mistake = rows.find((row) => row.problem);
  const count = mistake
    ? { problem: "mistyped" }
    : judge(
        sides.map((side) => side.cards),
        pool?.cards ?? 0,
        pack.cards,
      );
  const winners = count.problem ? [] : count.winners.map((seat) => sides[seat]);
  return { ...count, sides, pool, pack: pack.cards, winners, mistake };
}

function paintBar(bar, { sides, pool, pack, winners }) {
  const held = winners.length ? [...sides, pool].filter((row) => row?.cards) : [];
  bar.replaceChildren(
    ...held.map(({ tile, cards }) => {
      const stretch = create("span", { className: tile.classList[1] ?? "" });
      stretch.style.width = `${(100 * cards) / pack}%`;
      if (cards > pack / 10) stretch.textContent = tile.textContent;
      return stretch;
    }),
  );
}

function paint(box) {
  const count = read(box);
  const { winners, missing, pack, problem } = count;
  const show = (selector, text) => {
    // A screen reader repeats whatever is written again.
    const part = box.querySelector(selector);
    if (part && part.textContent !== text) part.textContent = text;
  };
  const names = winners.flatMap((side) => side.names);
  const blank = count.sides.filter((side) => side.blank).flatMap((side) => side.names);
  const facts = { ...count, names: listed(names), count: names.length, cards: count.most };
  const level = winners.length > 1;
  const remark = problem || (missing ? "missing" : "all_there");

  show("#winning-animals", winners.map((side) => side.tile.textContent).join(""));
  show("#winning", problem ? "" : say(level ? "level_on" : "wins_by", facts));
  show("#remark", say(remark, { ...facts, count: missing, pack }));
  show(
    "#forgotten",
    !problem && missing && blank.length ? say("blank", { names: listed(blank) }) : "",
  );
  box.querySelector("#remark").classList.toggle("errorlist", problem === "over_the_pack");
  for (const part of box.querySelectorAll("[data-level]")) {
    part.hidden = part.dataset.level !== String(level);
  }
  paintBar(box.querySelector("#bar"), count);
  return count;
}

// A phone's Go key would record the count after its first number.
function moveOn(event) {
  if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll("input, #settle .button:not([hidden])")];
  const next = stops.slice(stops.indexOf(event.target) + 1).find((stop) => stop.name !== "pack");
  if (next) next.focus();
  else event.target.blur();
}

// `onSettled` is called with the winners' ids when a button is pressed on a count that has some.
export function enhance(box, onSettled = () => {}) {
  box.querySelector("#check").remove();
  box.addEventListener("input", () => paint(box));
  box.addEventListener("keydown", moveOn);
  box.querySelector("#settle").addEventListener("click", (event) => {
    if (event.target.tagName !== "BUTTON") return;
    const { winners, mistake, sides } = paint(box);
    if (winners.length)
      return onSettled(
        winners.map((side) => side.id),
        event,
      );
    // On a correction, clearing the count is a change like any other.
    if (box.dataset.counted && sides.every((side) => side.blank)) return;
    event.preventDefault();
    (mistake ?? sides[0]).input.focus();
  });
  paint(box);
}
