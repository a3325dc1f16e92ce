// Small children hold a tap for seconds. Phones send no click for that, and keys repeat.

const LONG_PRESS_MS = 400;
const pressedAt = new Map();
let releasedAt = -Infinity;

const cardOf = (event) => event.target.closest?.("button.card, [data-holdable]");
const prevent = (name, unwanted) =>
  addEventListener(name, (event) => unwanted(event) && event.preventDefault(), true);

addEventListener("pointerdown", (event) => pressedAt.set(cardOf(event), event.timeStamp));
addEventListener("pointerup", (event) => {
  const card = cardOf(event);
  if (
    card &&
    event.pointerType !== "mouse" &&
    event.timeStamp - pressedAt.get(card) > LONG_PRESS_MS
  ) {
    releasedAt = event.timeStamp;
    card.click();
  }
});
// Some phones do send one, just after.
prevent("click", (event) => event.isTrusted && cardOf(event) && event.timeStamp - releasedAt < 250);
prevent("contextmenu", cardOf);
prevent("keydown", (event) => event.repeat && event.key === "Enter" && event.target.form);
