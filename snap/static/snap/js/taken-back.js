// Two parents may both reach for Undo to mend one wrong game. So when another phone takes a game
// back, this one names the game, and its own Undo rests for a moment.
import { redraw } from "./page.js";
import { describeGame, enable } from "./paint.js";
import { lastOf } from "./score.js";
import { say } from "./words.js";

const REST_MS = 4000;
const MOST_NAMED = 3;
let message = "";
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
    const games = gone.slice(-MOST_NAMED).map((game) => describeGame(previous, game));
    message = say("already_undone", { games: games.join(" ") });
    clearTimeout(timer);
    timer = setTimeout(() => ((message = ""), redraw()), REST_MS);
  }
  // After a new tap here, there is no doubt about what Undo is for.
  if (lastOf(shown.games)?.waiting) message = "";
  if (!message) return;
  Object.assign(note, { textContent: message, hidden: false });
  enable(draft.querySelector("#undo"), false);
}
