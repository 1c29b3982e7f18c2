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
    const { type, was } = actionOf(tap);
    const isPlainCorrection =
      entry && was && !rules.worth && !rules.pickScoresNothing && "points" in tap.fields;
    if (entry?.round >= start.round) entries.push(entry);
    else if (isPlainCorrection) entries.push({ ...entry, was: +was });
    // With no `was`, an entry for an earlier round is one that has just been saved.
    else lacksSome ||= entry ? !!was : !rules.steps?.includes(type);
  }
  return { entries, lacksSome };
}

function tapFor({ move, round, player, value }, was, { rules, start, seen, key, ...rest }) {
  const { how } = rules.asks.find((ask) => ask.move === move);
  const detail = { pick: "", order: `;place=${value}` }[how] ?? `;was=${was}`;
  const where = `type=${move};${rules.roundField ?? "round"}=${round};player=${player}`;
  const points = how ? "" : `${value}`;
  const cell = { type: move, round: `${round}`, player: `${player}`, was, points, cards: [] };
  return {
    key,
    fields: { seen, do: where + detail, tap: key, notepad: 1, ...(how ? {} : { points }) },
    place: `${round} ${player} ${move}`,
    cell: { ...cell, game: gameOf(seen), isAhead: round > start.round },
    neverSent: true,
    ...rest,
  };
}

// The taps with this entry. `about` is { rules, start, seen, key, label, at }.
// A correction takes the place of what it corrects, so that the server never meets a round that
// doesn't add up. It remembers that as `formerly`, for Undo.
export function withEntry(taps, entry, about) {
  const { rules, start, seen } = about;
  if (rules.asks.find((ask) => ask.move === entry.move).how) {
    return [...taps, tapFor(entry, "", about)];
  }
  const isSameCell = (tap) => {
    const other = gameOf(tap.fields.seen) === gameOf(seen) && entryOf(tap, rules);
    const isUndone = taps.some(({ undoes }) => undoes === tap.key);
    return !isUndone && ["move", "round", "player"].every((each) => other?.[each] === entry[each]);
  };
  const earlier = taps.filter(isSameCell);
  if (earlier.length) return corrected(taps, earlier, entry, about);
  const held = start.entered?.find(([move, id]) => move === entry.move && id === entry.player);
  if (entry.round !== start.round || !held) return [...taps, tapFor(entry, "", about)];
  const firstFree = taps.findLastIndex(({ neverSent, undoes }) => !neverSent || undoes) + 1;
  const correction = tapFor(entry, `${held[2]}`, about);
  return [...taps.slice(0, firstFree), correction, ...taps.slice(firstFree)];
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
