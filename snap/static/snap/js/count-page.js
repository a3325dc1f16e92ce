// The card count as a page: at a table, in a correction, or on its own at /count/.
import { enhance, handFor } from "./count.js";
import { judge } from "./count-rules.js";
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

// As in `CountAloneForm`, the spare field is asked for only if it is the last blank, and could
// change who wins. A last player who has none is also the answer that there is nobody else.
function judgeWithSpare(count) {
  const filled = count.typed.map((number, seat) => number !== null || seat === count.rest);
  const players = Math.max(2, filled.lastIndexOf(true) + 1);
  const typed = count.typed.slice(0, players);
  const without = judge({ ...count, typed });
  const inDoubt = typed[players - 1] && !typed.includes(null) && without.couldBeCaught;
  return inDoubt ? judge({ ...count, typed: count.typed.slice(0, players + 1) }) : without;
}

if (looks) box.addEventListener("input", makeRoom);
enhance(box, looks ? { judgeRows: judgeWithSpare } : {});
