// Two parents may both reach for Undo to mend one wrong game. So when another phone takes a game
// back, this one names the game, and its own Undo rests for a moment.
import { redraw } from "./page.js";
import { describeGame, enable } from "./paint.js";
import { lastOf } from "./score.js";
import { say } from "./words.js";

const REST_MS = 4000;
const MOST_NAMED = 3;
// A sentence for each game that was just taken back, such as "Alice won game 3."
let takenBack = [];
let timer;

// An Undo pressed here takes its game off the screen before it reaches the server. So a game that
// was still on screen, and that the server now lists as removed, was taken back somewhere else.
export function paintTakenBack(draft, previous, shown) {
  const note = draft.querySelector("#taken-back");
  if (!note) return;
  // A tap that is held for a question is listed as removed too.
  const isHeld = (game) => game.waiting && draft.querySelector("#question");
  const gone = previous.games.filter((game) => shown.removed.includes(game.key) && !isHeld(game));
  if (gone.length) {
    takenBack = gone.slice(-MOST_NAMED).map((game) => describeGame(previous, game));
    clearTimeout(timer);
    timer = setTimeout(() => ((takenBack = []), redraw()), REST_MS);
  }
  // After a new tap here, there is no doubt about what Undo is for.
  if (lastOf(shown.games)?.waiting) takenBack = [];
  if (!takenBack.length) return;
  enable(draft.querySelector("#undo"), false);
  // Another record of the same result may stand in its place, and the note must not deny that one.
  const standing = shown.games.map((game) => describeGame(shown, game));
  const games = takenBack.filter((sentence) => !standing.includes(sentence)).join(" ");
  if (games) Object.assign(note, { textContent: say("already_undone", { games }), hidden: false });
}
