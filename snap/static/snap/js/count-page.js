// The card count as a page: at a table, in a correction, or on its own at /count/.
import { enhance, handFor } from "./count.js";
import { say } from "./words.js";

const box = document.getElementById("count");
const looks = JSON.parse(document.getElementById("looks")?.textContent ?? "null");

// Without a table there is always a field for one more player.
function makeRoom() {
  const hands = box.querySelectorAll("[data-side]");
  const last = hands[hands.length - 1];
  const id = hands.length + 1;
  if (!last.querySelector("input").value || id > looks.most) return;
  const name = say("player", { place: id });
  const [emoji, colour] = [looks.emoji, looks.colours].map((all) => all[hands.length % all.length]);
  last.after(handFor({ id, name, names: [name], emoji, colour }, last));
}

if (looks) box.addEventListener("input", makeRoom);
enhance(box);
