// `Send link` opens the share sheet. Plain http has none, so there it unfolds a message or a copy.
import "./copy.js";

// Shows what the button controls, or hides it again. Only one of a row's buttons is open.
export function unfold(button) {
  const opening = button.getAttribute("aria-expanded") === "false";
  for (const one of button.parentElement.querySelectorAll("[aria-controls]")) {
    const open = opening && one === button;
    one.setAttribute("aria-expanded", open);
    document.getElementById(one.getAttribute("aria-controls")).classList.toggle("open", open);
  }
  const part = document.getElementById(button.getAttribute("aria-controls"));
  if (opening) part.scrollIntoView({ block: "nearest" });
}

async function send(button) {
  if (!("share" in navigator)) return unfold(button);
  const url = document.getElementById(button.dataset.send).value;
  try {
    await navigator.share({ text: button.dataset.text, url });
  } catch (refusal) {
    // The sheet was closed, or is still open from the first half of a double tap.
    if (!["AbortError", "InvalidStateError"].includes(refusal.name)) unfold(button);
  }
}

addEventListener("click", ({ target }) => target.dataset.send && send(target));
