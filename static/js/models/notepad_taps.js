// The notepad keeps nothing of its own: its entries are taps in the outbox.
import { total } from "./entry.js";

const pairsOf = (text = "") => Object.fromEntries(new URLSearchParams(text.replace(/;/g, "&")));
const gameOf = (seen = "") => seen.slice(seen.indexOf("."));
const actionOf = ({ fields }) => ({ ...fields, ...pairsOf(fields.turn), ...pairsOf(fields.do) });

// The entry that a tap makes, whether it came from the notepad or from the board.
function entryOf(tap, rules) {
  const action = actionOf(tap);
  const ask = rules.asks.find(({ move }) => move === action.type);
  const value =
    { pick: "1", order: action.place }[ask?.how] ?? total({ points: `${action.points}` });
  if (!ask || !value) return null;
  const round = +action[rules.roundField ?? "round"];
  return { move: ask.move, round, player: +action.player, value: +value };
}

// What the waiting taps add to `start`, and whether any of them can't be shown.
export function entriesIn(outbox, rules, start, seen) {
  const entries = [];
  let lacksSome = outbox.taps.some(({ undoes, fields }) => undoes && !fields.of_tap);
  for (const tap of outbox.standing) {
    const entry = gameOf(tap.fields.seen) === gameOf(seen) && entryOf(tap, rules);
    if (entry?.round >= start.round) entries.push(entry);
    else lacksSome ||= !rules.steps?.includes(actionOf(tap).type);
  }
  return { entries, lacksSome };
}

// The taps with this entry. A correction takes the place of what it corrects, so that the server
// never meets a round that doesn't add up.
export function withEntry(taps, entry, { rules, start, seen, key, label }) {
  const { move, round, player, value } = entry;
  const { how } = rules.asks.find((ask) => ask.move === move);
  const isUndone = (tap) => taps.some(({ undoes }) => undoes === tap.key);
  const isSameCell = (tap) => {
    const other = gameOf(tap.fields.seen) === gameOf(seen) && entryOf(tap, rules);
    return !how && other?.move === move && other.round === round && other.player === player;
  };
  const earlier = taps.filter((tap) => isSameCell(tap) && !isUndone(tap));
  // The server may have these already.
  const sent = earlier.findLast(({ neverSent }) => !neverSent);
  const held = start.entered?.find((each) => each[0] === move && each[1] === player);
  const saved = round === start.round && !how ? held?.[2] : undefined;
  const was = `${(sent ? entryOf(sent, rules).value : saved) ?? ""}`;
  const detail = { pick: "", order: `;place=${value}` }[how] ?? `;was=${was}`;
  const where = `type=${move};${rules.roundField ?? "round"}=${round};player=${player}`;
  const points = how ? "" : `${value}`;
  const tap = {
    key,
    fields: { seen, do: where + detail, tap: key, notepad: 1, ...(how ? {} : { points }) },
    label,
    place: `${round} ${player} ${move}`,
    cell: { type: move, round: `${round}`, player: `${player}`, was, points, cards: [] },
    at: Date.now(),
    neverSent: true,
  };
  Object.assign(tap.cell, { game: gameOf(seen), isAhead: round > start.round });
  const unsent = earlier.filter(({ neverSent }) => neverSent);
  const kept = taps.filter((each) => !unsent.includes(each));
  const firstFree = taps.findLastIndex(({ neverSent }) => !neverSent) + 1;
  const at = unsent.length ? taps.indexOf(unsent[0]) : was ? firstFree : taps.length;
  return [...kept.slice(0, at), tap, ...kept.slice(at)];
}
