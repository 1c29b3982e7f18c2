// Which of several things must get out of the way, so that the rest can slide without touching.
// A move is { from, to }, each with the `left`, `top`, `width` and `height` of a box.

// Straight paths that are taken in step can be compared at a few moments on the way.
const MOMENTS = Array.from({ length: 39 }, (_, index) => (index + 1) / 40);

function collide(one, other) {
  const at = ({ from, to }, side, moment) => from[side] + (to[side] - from[side]) * moment;
  const gap = (side, moment) => Math.abs(at(one, side, moment) - at(other, side, moment)) + 1;
  return MOMENTS.some((now) => gap("left", now) < one.to.width && gap("top", now) < one.to.height);
}

const isStaying = ({ from, to }) => from.left === to.left && from.top === to.top;

// As few as may be: whichever is in the way of most goes first.
export function mustGiveWay(moves) {
  const inTheWayOf = (move) =>
    moves.filter((other) => other !== move && collide(move, other)).length;
  const counts = moves.map((move) => (isStaying(move) ? 0 : inTheWayOf(move)));
  const most = Math.max(0, ...counts);
  if (!most) return [];
  const worst = moves[counts.lastIndexOf(most)];
  return [worst, ...mustGiveWay(moves.filter((move) => move !== worst))];
}
