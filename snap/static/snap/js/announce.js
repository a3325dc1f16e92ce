// Tells a screen reader of each change once, and not again when the server confirms it.
import { board } from "./board.js";
import { on } from "./events.js";
import { inWords } from "./paint.js";
import { isOver, lastOf, verdict } from "./score.js";
import { listed, say } from "./words.js";

let before;
let asked;

export function announce(text) {
  if (text) document.getElementById("say").textContent = text;
}

const scoresOf = ({ sides }) => sides.map((side) => `${listed(side.names)} ${side.wins}`).join(", ");

function change(now, inQuestion) {
  const [game, scores] = [lastOf(now.games), scoresOf(now)];
  const sameScore = game?.key === lastOf(before.games)?.key && scores === scoresOf(before);
  if (sameScore && isOver(now) === isOver(before)) return "";
  if (!now.played && (now.id !== before.id || now.ahead > before.ahead)) {
    return say("new_session", { scores });
  }
  const isNew = game && !before.games.some(({ key }) => key === game.key);
  if (isNew && (now.played === before.played + 1 || now.played === 1)) {
    const winners = now.sides.filter(({ id }) => game.winners.includes(id));
    const sentence = winners.length ? "won_game" : "drawn_game";
    return `${inWords([sentence, winners, { game: now.played }])} ${scores}`;
  }
  // A tap in question leaves the score too, but nobody has taken it back.
  return say(now.played < before.played && !inQuestion ? "taken_back" : "score_now", { scores });
}

on("redraw", (root) => {
  const { shown } = board;
  const news = before && shown && change(shown, root.querySelector("#question"));
  const ending = news && isOver(shown) && inWords(verdict(shown));
  const question = root.querySelector("#question:not([hidden]) p")?.textContent;
  // What the last form left to say holds a score that is now out of date.
  if (news) document.querySelector(".below > .note[role=status]")?.remove();
  announce([news, ending, question !== asked && question].filter(Boolean).join(". "));
  [before, asked] = [shown, question];
});
