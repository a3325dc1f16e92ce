// Tells a screen reader of each change once, and not again when the server confirms it.
import { outbox } from "./outbox.js";
import { describeGame, inWords } from "./paint.js";
import { isOver, lastOf, verdict, namesOf } from "./score.js";
import { listed, say } from "./words.js";

let lastPrompt;

export function announce(text) {
  if (text) document.getElementById("say").textContent = text;
}

// `previous` and `shown` are the session on screen before and after a redraw.
export function announceChanges(previous, shown) {
  const change = previous && shown && describeChange(previous, shown);
  const ending = change && isOver(shown) && inWords(verdict(shown));
  const prompt = document.querySelector("#notices > :not([hidden]) > [data-announced]")?.textContent;
  // The message left by the last form, such as "Corrected", holds a score that is now out of date.
  if (change) document.querySelector(".below > .note[role=status]")?.remove();
  announce([change, ending, prompt !== lastPrompt && prompt].filter(Boolean).join(". "));
  lastPrompt = prompt;
}

const scoresOf = ({ sides }) =>
  sides.map((side) => `${listed(namesOf([side]))} ${side.wins}`).join(", ");

function describeChange(previous, shown) {
  const [game, scores] = [lastOf(shown.games), scoresOf(shown)];
  const sameScore = game?.key === lastOf(previous.games)?.key && scores === scoresOf(previous);
  if (sameScore && isOver(shown) === isOver(previous)) return "";
  if (!shown.played && (shown.id !== previous.id || shown.ahead > previous.ahead)) {
    return say("new_session", { scores });
  }
  const isNew = game && !previous.games.some(({ key }) => key === game.key);
  if (isNew && (shown.played === previous.played + 1 || shown.played === 1)) {
    return `${describeGame(shown, game)} ${scores}`;
  }
  // A tap that is held for a question or refused leaves the score too, but nobody has taken it back.
  const setAside = document.getElementById("question") || outbox.taps.some((tap) => tap.refused);
  const undone = shown.played < previous.played && !setAside;
  return say(undone ? "taken_back" : "score_now", { scores });
}
