// The card count's form gives its verdict as people type, with no request.
import { judge, LARGEST_PACK, readCount } from "./count-rules.js";
import { emit } from "./events.js";
import { listed, say } from "./words.js";

const MOST_NAMED = 3;
const LONG_HEADLINE = 44;
const MISTYPED = { sentences: ["", "mistyped"], winners: [], wanted: [], lastSide: null };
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

// The hidden field that says who has the rest, as `<id>:<cards>`. See `CountForm`.
const restField = (form) => form.querySelector("[name=rest]");

// Reads a row, and shows its sum's total or its mistake beside it.
function check(hand) {
  const input = hand.querySelector("input");
  const blank = !input.value.trim();
  const read =
    input.name === "pack" ? readPack(input) : blank ? { cards: null } : readCount(input.value);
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
    hand,
    id: Number(side),
    names: JSON.parse(names ?? "[]"),
    tile: hand.querySelector(".tile"),
  };
}

// `judgeRows` is `judge`, unless the page has rows that may be nobody's.
function read(form, judgeRows) {
  const rows = [...form.querySelectorAll(".hand")].map(check);
  const sides = rows.filter((row) => row.names.length);
  const [pool, pack] = ["pool", "pack"].map((name) => rows.find((row) => row.input.name === name));
  const hasTheRest = sides.find(({ id, input }) => restField(form).value === `${id}:${input.value}`);
  const mistake = rows.find((row) => row.problem);
  if (mistake) return { sides, hasTheRest, mistake, ...MISTYPED };
  const count = judgeRows({
    typed: sides.map((side) => (side === hasTheRest ? null : side.cards)),
    pool: pool ? (pool.cards ?? 0) : null,
    pack: pack.cards,
    rest: hasTheRest ? sides.indexOf(hasTheRest) : null,
  });
  return { sides, hasTheRest, ...count };
}

function giveTheRest(form, side, cards) {
  side.input.value = cards;
  side.hand.querySelector(".sum").textContent = say("the_rest");
  restField(form).value = `${side.id}:${cards}`;
}

function paint(form, count) {
  const { sides, winners, wanted, left, hasTheRest, lastSide } = count;
  const [headline, remark] = count.sentences;
  const find = (selector) => form.querySelector(selector);
  const show = (selector, text) => {
    // A screen reader repeats whatever is written again.
    if (find(selector).textContent !== text) find(selector).textContent = text;
  };
  const facts = { ...count, cards: count.most, missing: left };
  const about = (sentence, seats) => {
    const names = seats.flatMap((seat) => sides[seat].names);
    const many = sentence === "level_on" && names.length > MOST_NAMED;
    return say(many ? "many_level" : sentence, { ...facts, names: listed(names), count: names.length });
  };

  if (!hasTheRest) restField(form).value = "";
  else giveTheRest(form, hasTheRest, count.mistake ? hasTheRest.input.value : (count.cards[count.rest] ?? ""));
  show("#winning-animals", winners.slice(0, 3).map((seat) => sides[seat].tile.textContent).join(""));
  show("#winning", headline && about(headline, winners.length ? winners : wanted.slice(0, 1)));
  find("#headline").classList.toggle("long", find("#winning").textContent.length > LONG_HEADLINE);
  show("#remark", say(remark, { ...facts, count: left }));
  find("#remark").classList.toggle("errorlist", remark === "over_the_pack");

  find("#offer").hidden = lastSide === null;
  if (lastSide !== null) {
    show("#has-the-rest", about("has_the_rest", [lastSide]));
    show("#has-none", about("has_none", [lastSide]));
    // A long name takes more room. Were that given back, a page scrolled to its end would jump.
    const room = find(".room-for-offer");
    if (room.offsetHeight) room.style.minHeight = `${room.offsetHeight}px`;
  }
  for (const part of form.querySelectorAll("[data-level]")) {
    part.hidden = part.dataset.level !== String(winners.length > 1);
  }
  find("#record")?.classList.toggle("primary", winners.length > 0);
  find("#record")?.setAttribute("aria-disabled", !winners.length);
}

const isShown = (element) => !element.closest("[hidden]");
const focusOnSettling = (form) => [...form.querySelectorAll("#settle .button")].find(isShown)?.focus();

// A phone's Go key would record the count after its first number.
function moveOn(event) {
  if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
  event.preventDefault();
  const stops = [...event.target.form.querySelectorAll(".hand input, #offer button, #settle .button")];
  const later = stops.slice(stops.indexOf(event.target) + 1);
  const next = later.find((stop) => stop.name !== "pack" && isShown(stop));
  if (next) next.focus();
  else event.target.blur();
}

// `onSettled` is called with the winners' ids and the pack, when a button is pressed on a certain count.
export function enhance(box, { onSettled = () => {}, judgeRows = judge } = {}) {
  const form = box.closest("form");
  const update = () => {
    const count = read(form, judgeRows);
    paint(form, count);
    return count;
  };

  function takeOffer({ target }) {
    const { sides, lastSide, left } = update();
    if (target.id === "has-none") sides[lastSide].input.value = 0;
    else giveTheRest(form, sides[lastSide], left);
    box.dispatchEvent(new Event("input"));
    emit("shield");
    focusOnSettling(form);
  }

  function settle(event) {
    if (event.target.tagName !== "BUTTON") return;
    const { sides, winners, wanted, pack, mistake } = update();
    if (winners.length) {
      onSettled({ winners: winners.map((seat) => sides[seat].id), pack }, event);
    } else if (event.target.id === "record") {
      // A correction's Save goes through, as it needs no count.
      event.preventDefault();
      (mistake ?? sides[wanted[0] ?? 0]).input.focus();
    }
  }

  box.querySelector("#check").remove();
  box.addEventListener("input", ({ target }) => {
    // A number typed over the rest has been counted, even if it is the same.
    if (target.name === `cards${parseInt(restField(form).value)}`) restField(form).value = "";
    update();
  });
  box.addEventListener("keydown", moveOn);
  for (const button of box.querySelectorAll("#offer button")) {
    button.type = "button";
    button.addEventListener("click", takeOffer);
  }
  form.querySelector("#settle")?.addEventListener("click", settle);
  update();
}
