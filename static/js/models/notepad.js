// Keeps a score by the server's description of the game: companion/games/notepad.py says what
// `rules` and `start` hold. An entry is { move, round, player, value, was }, and a later one
// counts. A pick's value is 1, and its `was` the player whom it replaces.
import { nextPlayer } from "./turns.js";

const exact = (number) => +number.toFixed(2);
const addUp = (numbers) => exact(numbers.reduce((sum, each) => sum + each, 0));

export const sumIn = (round, { sums = [] }) => sums[Math.min(round, sums.length) - 1];

// Whoever is given a place that is taken changes places with its holder. The last needs no tap.
// A place stays free if its entry was given up for another phone's.
function placesFrom(given, asked) {
  let order = asked.map(() => null);
  for (const { player, value } of given) {
    const holder = order[value - 1];
    if (holder) order = order.map((p) => (p === holder ? player : p === player ? holder : p));
    else if (!order.includes(player)) order[value - 1] = player;
    const rest = asked.filter((each) => !order.includes(each));
    if (rest.length === 1) order[order.indexOf(null)] = rest[0];
  }
  return order.flatMap((player, index) => (player ? [[player, index + 1]] : []));
}

export function firstFreePlace(values) {
  const taken = [...values.values()];
  return taken.filter((place, index) => place === index + 1).length + 1;
}

// Nothing is erased: a pick that a correction has set aside returns when that is changed back.
function pickFrom(given, out) {
  let named = [];
  for (const { player, was } of given) {
    named = [...named.map((each) => (each === was ? player : each)), player];
  }
  const picked = named.find((player) => !out.includes(player));
  return picked ? [[picked, 1]] : [];
}

function valuesOf(ask, { number, asked, out }, entries, rules) {
  const made = (move) => entries.filter((each) => each.move === move && each.round === number);
  const given = made(ask.move);
  if (ask.how) return ask.how === "pick" ? pickFrom(given, out) : placesFrom(given, asked);
  const zeros = made(rules.restMove).length ? asked.map((player) => [player, 0]) : [];
  const counted = given.filter(({ player }) => !out.includes(player));
  return [...zeros, ...counted.map(({ player, value }) => [player, value])];
}

// One ask in one round: each player's value, and what is missing or wrong.
function answers(ask, round, entries, rules) {
  const values = new Map(valuesOf(ask, round, entries, rules));
  const isPicked = ask.how === "pick" && values.size;
  const missing = isPicked ? [] : round.asked.filter((player) => !values.has(player));
  const [made, sum] = [addUp([...values.values()]), sumIn(round.number, rules)];
  const isWrong = !missing.length && ask.sum && (made === sum) !== (ask.sum === "equal");
  return { ask, values, missing, wrong: isWrong && { made, sum } };
}

const isDone = (part) => !part.missing.length && !part.wrong;
const partThatIs = (how, { parts }) => parts.find(({ ask }) => ask.how === how);
const pickIn = (round) => [...(partThatIs("pick", round)?.values.keys() ?? [])][0];

export function orderIn(round) {
  const places = [...(partThatIs("order", round)?.values ?? [])];
  return places.sort((one, other) => one[1] - other[1]).map(([player]) => player);
}

// [own, others, carried] for one side, or nothing while that isn't known.
function worthOf(side, round, rules) {
  const order = partThatIs("order", round);
  if (order) {
    const place = order.values.get(side[0]);
    return place && [rules.placeWorth[round.asked.length][place - 1] ?? 0];
  }
  const numbers = round.parts
    .filter(({ ask }) => !ask.how)
    .flatMap(({ values }) => side.filter((each) => values.has(each)).map((p) => values.get(p)));
  if (!numbers.length) return;
  if (rules.worth) return round.isDone && numbers.reduce((at, each) => at?.[each], rules.worth);
  if (rules.pickScoresNothing && side.includes(pickIn(round))) return [0];
  return [(rules.sign ?? 1) * addUp(numbers)];
}

function score(round, rows, rules) {
  const worths = rows.map((row) => [row, worthOf(row.side, round, rules)]).filter(([, is]) => is);
  for (const [row, [own, , carried = 0]] of worths) {
    const gifts = worths.map(([giver, [, others = 0]]) => (giver === row ? 0 : others));
    const [limit, cost] = rules.penalty ?? [Infinity, 0];
    const penalties = Math.floor((row.carried + carried) / limit);
    row.carried = (row.carried + carried) % limit;
    row.gains.set(round.number, addUp([own, ...gifts, -cost * penalties]));
  }
}

const beginningAt = (index, players) => [...players.slice(index), ...players.slice(0, index)];

// Who is asked in the round after this one, who waits, and who is out.
function nextSeats(round, start, entries, rules) {
  const { number, asked, queue, out } = round;
  const changed = number === start.round && start.later;
  const later = changed || asked;
  const [ask] = rules.asks;
  if (ask.rotates) {
    const ring = changed ? start.sides.flat() : asked;
    const fromNextLast = beginningAt(ring.indexOf(asked.at(-1)) + 1, ring);
    const staying = fromNextLast.filter((player) => later.includes(player));
    return { asked: beginningAt(1, staying), queue, out };
  }
  if (ask.how !== "order") {
    const fallen = rules.pickIsOut && pickIn(round);
    return {
      asked: later.filter((p) => p !== fallen),
      queue,
      out: fallen ? [...out, fallen] : out,
    };
  }
  // Once the next round has begun, a correction moves nobody.
  const begun = entries.findIndex((each) => each.round > number);
  const order = valuesOf(ask, round, begun < 0 ? entries : entries.slice(0, begun), rules);
  const finishers = new Set([...order.map(([player]) => player), ...asked]);
  const seated = [...finishers].filter((player) => later.includes(player));
  const coming = later.filter((player) => !asked.includes(player));
  const [last, ...waiting] = [...queue, ...seated.slice(-1)];
  return { asked: [...seated.slice(0, -1), ...coming, last].filter(Boolean), queue: waiting, out };
}

function place(rows, rounds, start, rules) {
  const direction = rules.lowestWins ? -1 : 1;
  const counted = rounds.findLast((round) => round.isDone || orderIn(round).length);
  const hasMissedIt = ({ side, gains }) =>
    counted && start.gone?.includes(side[0]) && !gains.has(counted.number);
  const hasPlace = (row) =>
    row.total !== null &&
    !hasMissedIt(row) &&
    (row.gains.size || !start.unplaced?.includes(row.side[0]));
  const lead = (one, other) =>
    (rules.runLabel && one.longestRun - other.longestRun) || direction * (one.total - other.total);
  // What is looked up can't be told for a round with a wrong sum, or with a gap left behind.
  const isFaulty = ({ isDone, parts }, index) =>
    !isDone && (index < rounds.length - 1 || parts.some(({ wrong }) => wrong));
  const isUnknown = rules.worth && rounds.some(isFaulty);
  for (const row of rows) {
    row.total =
      isUnknown || row.before === null ? null : addUp([row.before, ...row.gains.values()]);
  }
  const placed = rows.filter(hasPlace);
  for (const row of placed) row.place = 1 + placed.filter((other) => lead(other, row) > 0).length;
}

// `due` is the first round that is not done, unless the game is played out.
// An entry for a round before the start is a correction, and has what it `was`.
export function workOut(rules, start, entries) {
  const held = (start.entered ?? []).map(([move, player, value]) => ({ move, player, value }));
  const all = [...held.map((each) => ({ ...each, round: start.round })), ...entries];
  const rows = start.sides.map((side) => ({
    side,
    before: start.totals[side[0]],
    gains: new Map(),
    carried: start.carried?.[side[0]] ?? 0,
    longestRun: start.longestRuns?.[side[0]] ?? 0,
  }));
  const rowOf = (player) => rows.find(({ side }) => side.includes(player));
  for (const { player, value, was } of entries.filter((each) => each.round < start.round)) {
    const row = rowOf(player);
    if (row.before !== null) row.before = addUp([row.before, (rules.sign ?? 1) * (value - was)]);
  }
  const rounds = [];
  let seats = { asked: start.asked, queue: start.queue ?? [], out: start.out ?? [] };
  let run = start.run ?? [];
  for (let number = start.round; number <= (rules.lastRound ?? Infinity); number++) {
    const parts = rules.asks.map((ask) => answers(ask, { number, ...seats }, all, rules));
    const round = { number, ...seats, parts, isDone: parts.every(isDone) };
    rounds.push(round);
    score(round, rows, rules);
    const [first] = orderIn(round);
    if (first && partThatIs("order", round).values.get(first) === 1) {
      run = [first, run[0] === first ? run[1] + 1 : 1];
      rowOf(first).longestRun = Math.max(rowOf(first).longestRun, run[1]);
    }
    // A correction may have left a gap or a wrong sum, which must not hide the rounds after it.
    const hasSequel = all.some((each) => each.round > number);
    seats = nextSeats(round, start, all, rules);
    if (!(round.isDone || hasSequel) || seats.asked.length < (rules.fewest ?? 1)) break;
  }
  if (rounds.every((round) => round.isDone) && seats.asked.length < rules.fewest) {
    const { number } = rounds.at(-1);
    for (const { gains } of seats.asked.map(rowOf)) {
      gains.set(number, (gains.get(number) ?? 0) + (rules.lastBonus ?? 0));
    }
  }
  for (const row of rows) row.isOut = seats.out.includes(row.side[0]);
  place(rows, rounds, start, rules);
  const open = rounds.find((round) => !round.isDone);
  const [low, high] = rules.bounds ?? [];
  const isPast = ({ total }) =>
    total !== null && (total <= (low ?? -Infinity) || total >= (high ?? Infinity));
  return {
    rows,
    rounds,
    due: open ? { ...open, ...open.parts.find((part) => !isDone(part)) } : null,
    mayBeOver: rows.some(isPast),
  };
}

export const asSeated = (players, { seating }) => seating.filter((each) => players.includes(each));

// Whose number comes next. As on the board, the phone's own player is first unless there are turns.
export function nextAsked({ ask, missing }, kit, me) {
  const open = ask.rotates ? missing : asSeated(missing, kit);
  return nextPlayer(open, { me, withPhones: [] }, ask.rotates);
}

// The [player, number] pairs that a round's sum leaves no choice about, as they would be asked.
export function decidedIn({ ask, values, missing }, round, kit) {
  const { rules } = kit;
  const open = ask.rotates ? missing : asSeated(missing, kit);
  const left = exact(sumIn(round, rules) - addUp([...values.values()]));
  const isDecided = rules.sumIsMost
    ? left === 0 || (missing.length === 1 && left > 0)
    : missing.length === 1;
  return ask.sum === "equal" && isDecided ? open.map((player) => [player, left]) : [];
}

// The number that would give a round the sum that it must not have.
export function barredIn({ ask, round, player, asked, values }, rules) {
  const others = asked.filter((each) => each !== player).map((each) => values.get(each));
  if (ask.sum !== "differ" || others.includes(undefined)) return null;
  return sumIn(round, rules) - addUp(others);
}

// Text that begins like a formula stays text in a spreadsheet.
const cell = (text) => `"${text.replace(/^(?=[-=+@])/, "'").replaceAll('"', '""')}"`;

// For the importer. What came before the notepad stands as one round.
export function asText({ rows, rounds }, { title, names }, day) {
  const lines = rows.flatMap((row) => {
    const gains = [...(row.before ? [[rounds[0].number - 1, row.before]] : []), ...row.gains];
    if (!gains.length && row.place) gains.push([rounds[0].number - 1, 0]);
    return row.side.flatMap((player) =>
      gains.map(([round, points], index) => {
        const hasWon = row.place === 1 && index === gains.length - 1;
        return [day, cell(title), round, cell(names[player]), points, hasWon ? "yes" : ""];
      }),
    );
  });
  lines.sort((one, other) => one[2] - other[2]);
  const headings = ["Date", "Game", "Round", "Player", "Score", "Winner"];
  return [headings, ...lines].map((line) => `${line.join("\t")}\n`).join("");
}
