// The card count inside the play page, where it needs no network. The page asks for it with the
// event `snap:count`, and is handed the result to put in its outbox.
import { enhance, handFor } from "./count.js";
import { emit } from "./events.js";
import { loadStyles } from "./later.js";

const template = document.getElementById("count-template");
let close = null;

function build({ sides, pack, hasPool }) {
  const panel = template.content.firstElementChild.cloneNode(true);
  const model = panel.querySelector("[data-side]");
  model.replaceWith(...sides.map((side) => handFor(side, model)));
  if (!hasPool) panel.querySelector("#hand-pool").remove();
  panel.querySelector("#id_pack").value = panel.querySelector("#count").dataset.pack = pack;
  return panel;
}

function open(event) {
  event.preventDefault();
  if (close) return;
  const panel = build(event.detail);
  const form = panel.querySelector("form");
  const [openedAt, scrolled, opener] = [Date.now(), scrollY, document.activeElement];

  close = () => {
    close = null;
    panel.remove();
    document.body.classList.remove("counting");
    scrollTo(0, scrolled);
    opener.focus({ preventScroll: true });
  };
  const leave = (press) => {
    press.preventDefault();
    close();
    history.back();
    emit("shield");
  };
  for (const link of panel.querySelectorAll("a")) link.addEventListener("click", leave);
  panel.addEventListener("keydown", (press) => press.key === "Escape" && leave(press));
  const onSettled = ({ winners, pack }, press) => {
    const typed = Object.fromEntries(new FormData(form));
    const fields = { ...typed, pack, blank: "uncounted", open_for: Date.now() - openedAt };
    delete fields.rest; // Its side's field has the number.
    if (winners.length > 1) fields.share = "yes";
    leave(press);
    event.detail.record(fields, winners);
  };
  enhance(panel.querySelector("#count"), { onSettled });

  // So that a phone's Back closes the count, and does not leave the page that keeps the score.
  history.pushState(null, "");
  document.body.append(panel);
  document.body.classList.add("counting");
  scrollTo(0, 0);
  panel.querySelector("input").focus();
}

addEventListener("popstate", () => close?.());

loadStyles(template.dataset.styles).then(() => document.addEventListener("snap:count", open));
