// A number that is half typed goes from the board's keypad to the notepad, and back.
// A draft is { move, round, player, points, cards, game }.
import { $, recall } from "./page.js";
import { linkTo, opened, thisGame } from "./score_cells.js";
import { fieldsOf } from "./seats.js";

// The board's keys close, as their aim would soon be out of date. A correction of a round that the
// notepad doesn't show stays with them.
export function takeDraft({ rounds }) {
  const keypad = $("score-keypad");
  const typed = keypad && recall(keypad.draftKey);
  if (typed && !rounds.some(({ number }) => number === +typed.round)) return null;
  keypad?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  if (!typed) return null;
  const { type = "score", round, player, points, cards, game } = typed;
  return { move: type, round: +round, player: +player, points, cards, game };
}

// False if the board has no place for it.
export function giveBackDraft(draft) {
  const keypad = $("score-keypad");
  if (!keypad || draft?.game !== thisGame() || recall(keypad.draftKey)) return false;
  const { move, round, player, points, cards } = draft;
  const cell = opened({ type: move, round: `${round}`, player: `${player}` });
  const link = linkTo(cell);
  if (!link) return false;
  keypad.enterAgain({ ...opened(fieldsOf(link.search)), points, cards });
  if (cards.length) return true;
  $("#points").value = points;
  $("#points").dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}
