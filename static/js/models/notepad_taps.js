// The notepad keeps nothing of its own: its entries are taps in the outbox.
import { total } from "./entry.js";

const pairsOf = (text = "") => Object.fromEntries(new URLSearchParams(text.replace(/;/g, "&")));
const gameOf = (seen = "") => seen.slice(seen.indexOf("."));
const actionOf = ({ fields }) => ({ ...fields, ...pairsOf(fields.turn), ...pairsOf(fields.do) });

// The entry that a tap makes, whether it came from the notepad or from the board.
export function entryOf(tap, rules) {
  const action = actionOf(tap);
  const where = { move: action.type, round: +action[rules.roundField ?? "round"] };
  if (action.type === rules.restMove) return where;
  const ask = rules.asks.find(({ move }) => move === action.type);
  const value =
    { pick: "1", order: action.place }[ask?.how] ?? total({ points: `${action.points}` });
  if (!ask || !value) return null;
  return { ...where, player: +action.player, value: +value, was: +action.was };
}

const isPlace = (entry, rules) =>
  rules.asks.some(({ move, how }) => move === entry?.move && how === "order");

const entryInGame = (tap, { rules, seen }) =>
  gameOf(tap.fields?.seen) === gameOf(seen) ? entryOf(tap, rules) : null;

// What the waiting taps add to `start`, and whether any of them can't be shown. A place that was
// refused counts until that is settled, since the places after it were built on it.
export function entriesIn(outbox, rules, start, seen, refused = []) {
  const disputed = refused.filter(
    (tap) => tap.fields?.notepad && isPlace(entryOf(tap, rules), rules),
  );
  const [held, free] = [true, false].map((is) => outbox.standing.filter((t) => !!t.isHeld === is));
  const inOrder = rules.asks.some(({ how }) => how === "order")
    ? [...free, ...disputed, ...held]
    : outbox.standing;
  const entries = [];
  let lacksSome = outbox.taps.some(({ undoes, fields }) => undoes && !fields.of_tap);
  for (const tap of inOrder) {
    const entry = entryInGame(tap, { rules, seen });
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
function tapFor({ move, round, player, value }, was, about) {
  const { rules, start, seen, key, refused, ...rest } = about;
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

// Whether the entry says anew what a refused tap was about, which then needs no answer.
// The correction of a place doesn't, since it is built on what was refused.
export function replaces(entry, tap, about) {
  const other = entryInGame(tap, about);
  if (other?.move !== entry.move || other.round !== entry.round) return false;
  const how = about.rules.asks.find(({ move }) => move === entry.move)?.how;
  if (how === "order") return !entry.was && other.value === entry.value;
  return how === "pick" || other.player === entry.player;
}

// A pick or a place waits behind all that it was built on. A place that was free goes before those
// that follow it.
function withNamed(taps, entry, about) {
  const follows = (tap) => {
    const other = !entry.was && entryInGame(tap, about);
    return (
      isPlace(other, about.rules) && (other.round - entry.round || other.value - entry.value) > 0
    );
  };
  const next = taps.findIndex((tap) => tap.neverSent && follows(tap));
  const index = next < 0 ? taps.length : next;
  const isHeld =
    taps.slice(0, index).some((tap) => tap.isHeld) ||
    about.refused?.some((tap) => tap.fields?.notepad && !follows(tap));
  const tap = tapFor(entry, `${entry.was ?? ""}`, { ...about, isHeld });
  return [...taps.slice(0, index), tap, ...taps.slice(index)];
}

// The taps once a refused player has been `given` a later place: whoever followed them in `order`,
// and has no place at the table, follows them still. `detailsOf(entry)` gives { key, label }.
export function withPlaceGiven(taps, given, order, detailsOf, about) {
  const isReplaced = (tap) => tap.isHeld && entryInGame(tap, about)?.round === given.round;
  const index = taps.findIndex(isReplaced);
  if (index < 0) return taps;
  const placed = [given.player, ...(about.start.entered ?? []).map(([, player]) => player)];
  const moved = order
    .filter((player) => !placed.includes(player))
    .map((player, behind) => ({ ...given, player, value: given.value + 1 + behind }))
    .map((entry) =>
      tapFor(entry, "", { ...about, ...detailsOf(entry), at: taps[index].at, isHeld: true }),
    );
  return taps.flatMap((tap, at) => (at === index ? moved : isReplaced(tap) ? [] : [tap]));
}

// The taps with this entry. `about` is { rules, start, seen, key, label, at, refused }.
// A number's correction takes the place of what it corrects, so that the server never meets a round
// that doesn't add up. It remembers that as `formerly`, for Undo. Any other correction comes last,
// since what was entered in between was built on what it corrects.
export function withEntry(taps, entry, about) {
  const { rules, start } = about;
  const ask = rules.asks.find(({ move }) => move === entry.move);
  if (!ask) return [...taps, tapFor(entry, "", about)];
  if (ask.how) return withNamed(taps, entry, about);
  const tapsOf = (move, player) =>
    taps.filter((tap) => {
      const other = entryInGame(tap, about);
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
