// The second half of a double tap must not press whatever has just taken the first one's place,
// such as a winner's card on the next page. So that spot is covered for a moment. So is the whole
// page, when the ending takes the place of the cards.

const SHIELD_MS = 600;
const NAME = "squarescores-pressed";
let spot = null;

function shield(whole) {
  if (!whole && !spot) return;
  const cover = document.documentElement.appendChild(document.createElement("div"));
  cover.className = whole ? "shield whole" : "shield";
  if (!whole) Object.assign(cover.style, spot);
  let [early, held] = [true, false];
  const lift = () => early || held || cover.remove();
  // The moment begins when the page is first drawn, and outlasts a finger that is still down.
  requestAnimationFrame(() => setTimeout(() => ((early = false), lift()), SHIELD_MS));
  cover.onpointerdown = () => (held = true);
  cover.onpointerup = cover.onpointerleave = () => ((held = false), setTimeout(lift, 100));
}

function remember(pressed) {
  spot = pressed;
  try {
    sessionStorage.setItem(NAME, JSON.stringify(spot));
  } catch {
    // Storage is turned off.
  }
}

// A card, Draw and Undo stay where they are, and judge their own bounces.
function notePress({ target, detail, clientX, clientY }) {
  const leads = detail > 0 && target.closest("a, button:not(.card):not(#undo):not(#draw)");
  remember(leads ? { left: `${clientX}px`, top: `${clientY}px` } : null);
}

addEventListener("click", notePress, true);
document.addEventListener("snap:shield", ({ detail }) => shield(detail?.whole));

try {
  spot = JSON.parse(sessionStorage.getItem(NAME));
} catch {
  // Storage is turned off.
}
shield();
remember(null);
