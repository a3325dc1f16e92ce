// The second half of a double tap must not press whatever has just taken the first one's place,
// such as a winner's card on the next page. So that spot is covered for a moment.

const SHIELD_MS = 400;
const NAME = "squarescores-pressed";
let spot = null;

function shield() {
  if (!spot) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(document.documentElement.appendChild(cover).style, spot);
  let timer;
  const lift = (ms) => (timer = setTimeout(() => cover.remove(), ms));
  // The moment begins when the page is first drawn, and outlasts a finger that is still down.
  requestAnimationFrame(() => lift(SHIELD_MS));
  cover.onpointerdown = () => clearTimeout(timer);
  cover.onpointerup = cover.onpointerleave = () => lift(100);
}

function remember(pressed) {
  spot = pressed;
  try {
    sessionStorage.setItem(NAME, JSON.stringify(spot));
  } catch {}
}

// A card and Undo stay where they are, and judge their own bounces.
addEventListener("click", ({ target, detail, clientX, clientY }) => {
  const leads = detail > 0 && target.closest("a, button:not(.card, #undo)");
  remember(leads ? { left: `${clientX}px`, top: `${clientY}px` } : null);
});

document.addEventListener("snap:shield", shield);

try {
  spot = JSON.parse(sessionStorage.getItem(NAME));
} catch {}
shield();
remember(null);
