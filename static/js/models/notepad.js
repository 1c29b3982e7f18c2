// Keeps a score by the server's description of the game: companion/games/notepad.py says what
// `rules` and `start` hold. An entry is { move, round, player, value }, and a later one counts.

const exact = (number) => +number.toFixed(2);
const addUp = (numbers) => exact(numbers.reduce((sum, each) => sum + each, 0));

export const sumIn = (round, { sums = [] }) => sums[Math.min(round, sums.length) - 1];

// One ask in one round: each player's value, and what is missing or wrong.
function answers(ask, round, asked, entries, rules) {
  const given = entries.filter((each) => each.move === ask.move && each.round === round);
  const counted = ask.how === "pick" ? given.slice(-1) : given;
  const values = new Map(counted.map(({ player, value }) => [player, value]));
  const missing = asked.filter((player) => !values.has(player));
  if (ask.how === "pick") return { ask, values, missing: values.size ? [] : missing };
  if (ask.how === "order") {
    // The last needs no tap.
    if (missing.length === 1) values.set(missing.pop(), values.size + 1);
    return { ask, values, missing };
  }
  const [made, sum] = [addUp([...values.values()]), sumIn(round, rules)];
  const isWrong = !missing.length && ask.sum && (made === sum) !== (ask.sum === "equal");
  return { ask, values, missing, wrong: isWrong && { made, sum } };
}

const isDone = (part) => !part.missing.length && !part.wrong;
const partThatIs = (how, { parts }) => parts.find(({ ask }) => ask.how === how);
const pickIn = (round) => [...(partThatIs("pick", round)?.values.keys() ?? [])][0];

function orderIn(round) {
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
  if (rules.worth) return round.isFilled && numbers.reduce((at, each) => at?.[each], rules.worth);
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

// Who is asked in the round after this one, and who waits.
function nextSeats(round, later, queue, rules) {
  const order = orderIn(round);
  const stays = (player) => later.includes(player);
  const seated = (order.length ? order : round.asked).filter(stays);
  const coming = later.filter((player) => !round.asked.includes(player));
  if (!order.length) {
    const seats = [...seated, ...coming].filter((p) => !(rules.pickIsOut && p === pickIn(round)));
    return [rules.asks[0].rotates ? [...seats.slice(1), ...seats.slice(0, 1)] : seats, queue];
  }
  const [last, upper] = [seated.at(-1), [...seated.slice(0, -1), ...coming]];
  if (!queue.length) return [[...upper, last], queue];
  return [
    [...upper, queue[0]],
    [...queue.slice(1), last],
  ];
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
  for (const row of rows) {
    row.total = row.before === null ? null : addUp([row.before, ...row.gains.values()]);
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
  let { asked, later, queue = [], run = [] } = start;
  for (let number = start.round; number <= (rules.lastRound ?? Infinity); number++) {
    const parts = rules.asks.map((ask) => answers(ask, number, asked, all, rules));
    const isFilled = parts.every(({ missing }) => !missing.length);
    const round = { number, asked, parts, isFilled, isDone: parts.every(isDone) };
    rounds.push(round);
    score(round, rows, rules);
    const [first] = orderIn(round);
    if (first) {
      run = [first, run[0] === first ? run[1] + 1 : 1];
      rowOf(first).longestRun = Math.max(rowOf(first).longestRun, run[1]);
    }
    // A correction may have left a wrong sum behind, which must not hide the rounds after it.
    if (!(round.isDone || (isFilled && all.some((each) => each.round > number)))) break;
    [asked, queue] = nextSeats(round, later ?? asked, queue, rules);
    later = null;
    if (asked.length < (rules.fewest ?? 1)) {
      for (const { gains } of asked.map(rowOf)) {
        gains.set(number, gains.get(number) + (rules.lastBonus ?? 0));
      }
      break;
    }
  }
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
