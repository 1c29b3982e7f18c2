import assert from "node:assert/strict";
import { test } from "node:test";
import { mustGiveWay } from "../../static/js/models/crossings.js";

const row = (place) => ({ left: 0, top: place * 50, width: 400, height: 45 });

// The rows that give way when each goes from its index to this new place.
function givingWay(places) {
  const moves = places.map((place, was) => ({ from: row(was), to: row(place) }));
  return mustGiveWay(moves).map((move) => moves.indexOf(move));
}

test("rows that keep their order all slide", () => {
  assert.deepEqual(givingWay([1, 2, 3]), []);
});

test("one row that passes many gives way to them", () => {
  assert.deepEqual(givingWay([1, 2, 3, 0]), [3]);
  assert.deepEqual(givingWay([3, 0, 1, 2]), [0]);
});

test("a row that stays is left alone", () => {
  assert.deepEqual(givingWay([2, 1, 0]), [2, 0]);
});
