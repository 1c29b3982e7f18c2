// The notepad keeps nothing of its own: its entries are taps in the outbox.
import { total } from "./entry.js";

const pairsOf = (text = "") => Object.fromEntries(new URLSearchParams(text.replace(/;/g, "&")));
const gameOf = (seen = "") => seen.slice(seen.indexOf("."));
const actionOf = ({ fields }) => ({ ...fields, ...pairsOf(fields.turn), ...pairsOf(fields.do) });

// The entry that a tap makes, whether it came from the notepad or from the board.
function entryOf(tap, rules) {
  const action = actionOf(tap);
  const where = { move: action.type, round: +action[rules.roundField ?? "round"] };
  if (action.type === rules.restMove) return where;
  const ask = rules.asks.find(({ move }) => move === action.type);
  const value =
    { pick: "1", order: action.place }[ask?.how] ?? total({ points: `${action.points}` });
  if (!ask || !value) return null;
  return { ...where, player: +action.player, value: +value, was: +action.was };
}

// What the waiting taps add to `start`, and whether any of them can't be shown.
export function entriesIn(outbox, rules, start, seen) {
  const entries = [];
  let lacksSome = outbox.taps.some(({ undoes, fields }) => undoes && !fields.of_tap);
  for (const tap of outbox.standing) {
    const entry = gameOf(tap.fields.seen) === gameOf(seen) && entryOf(tap, rules);
    const { type, was } = actionOf(tap);
    const isPlainCorrection =
      entry && was && !rules.worth && !rules.pickScoresNothing && "points" in tap.fields;
    if (entry?.round >= start.round || isPlainCorrection) entries.push(entry);
    // With no `was`, an entry for an earlier round is one that has just been saved.
    else lacksSome ||= entry ? !!was : !rules.steps?.includes(type);
  }
  return { entries, lacksSome };
}

// The number is part of `do`, as in an offer, so that the server doesn't doubt a wild one again.
function tapFor({ move, round, player, value }, was, { rules, start, seen, key, ...rest }) {
  const ask = rules.asks.find((each) => each.move === move);
  const points = ask && !ask.how ? `${value}` : "";
  const place = ask?.how === "order" && value;
  const action = { type: move, [rules.roundField ?? "round"]: round, player, place, was, points };
  const written = Object.entries(action).flatMap((pair) => (pair[1] ? [pair.join("=")] : []));
  const cell = { type: move, round: `${round}`, player: `${player}`, was, points, cards: [] };
  return {
    key,
    fields: { seen, do: written.join(";"), tap: key, notepad: 1 },
    place: `${round} ${player} ${move}`,
    cell: { ...cell, game: gameOf(seen), isAhead: round > start.round },
    neverSent: true,
    ...rest,
  };
}

// The taps with this entry. `about` is { rules, start, seen, key, label, at }.
// A number's correction takes the place of what it corrects, so that the server never meets a round
// that doesn't add up. It remembers that as `formerly`, for Undo. Any other correction comes last,
// since what was entered in between was built on what it corrects.
export function withEntry(taps, entry, about) {
  const { rules, start, seen } = about;
  const ask = rules.asks.find(({ move }) => move === entry.move);
  if (!ask || ask.how) return [...taps, tapFor(entry, `${entry.was ?? ""}`, about)];
  const tapsOf = (move, player) =>
    taps.filter((tap) => {
      const other = gameOf(tap.fields.seen) === gameOf(seen) && entryOf(tap, rules);
      if (!other || taps.some(({ undoes }) => undoes === tap.key)) return false;
      return other.move === move && other.round === entry.round && other.player === player;
    });
  const insertedAt = (index, was) => [
    ...taps.slice(0, index),
    tapFor(entry, was, about),
    ...taps.slice(index),
  ];
  const earlier = tapsOf(entry.move, entry.player);
  if (earlier.length) return corrected(taps, earlier, entry, about);
  const firstFree = taps.findLastIndex(({ neverSent, undoes }) => !neverSent || undoes) + 1;
  const held = start.entered?.find(([move, id]) => move === entry.move && id === entry.player);
  if (held && entry.round === start.round) return insertedAt(firstFree, `${held[2]}`);
  const [rest] = tapsOf(rules.restMove);
  if (!rest) return insertedAt(taps.length, "");
  return rest.neverSent ? insertedAt(taps.indexOf(rest), "") : insertedAt(firstFree, "0");
}

function corrected(taps, earlier, entry, about) {
  const [first, last] = [earlier[0], earlier.at(-1)];
  const { label, at, formerly } = last;
  const shared = { formerly: { ...entryOf(last, about.rules), label, at, formerly }, ...about };
  const was = actionOf(first).was ?? "";
  const instead = [tapFor(entry, was, shared)];
  if (!first.neverSent) {
    // The server may have the first already, and would then pass over its key.
    const sent = first.sentValue ?? entryOf(first, about.rules).value;
    instead[0] = tapFor(entry, was, {
      ...shared,
      key: first.key,
      neverSent: false,
      sentValue: sent,
    });
    if (sent !== entry.value) instead.push(tapFor(entry, `${sent}`, shared));
  }
  return taps.flatMap((tap) => (tap === first ? instead : earlier.includes(tap) ? [] : [tap]));
}

// What Undo takes back: a correction is the latest, wherever it stands.
export const latestOf = (taps) => taps.findLast((tap) => taps.every(({ at }) => at <= tap.at));
