import assert from "node:assert/strict";
import { test } from "node:test";
import {
  countOf,
  filled,
  nextFree,
  wholeOrder,
  withAdded,
  withTakenBack,
} from "../../static/js/models/slots.js";

test("equal things are each kept", () => {
  const slots = ["5", "5", "K", "5"].reduce(withAdded, []);
  assert.deepEqual(slots, ["5", "5", "K", "5"]);
  assert.equal(countOf(slots, "5"), 3);
});

test("taking back moves nothing else, and doing it twice takes no more", () => {
  const once = withTakenBack(["3", "4", "5"], 1);
  assert.deepEqual(once, ["3", null, "5"]);
  assert.deepEqual(withTakenBack(once, 1), once);
  assert.deepEqual(filled(once), ["3", "5"]);
});

test("the next thing fills the first gap", () => {
  assert.equal(nextFree([null, "4", null]), 0);
  assert.deepEqual(withAdded([null, "4", null], "K"), ["K", "4", null]);
});

test("gaps go when nothing else is left", () => {
  assert.deepEqual(withTakenBack([null, "4"], 1), []);
});

test("the slots that were given are never changed", () => {
  const slots = Object.freeze(["3", null]);
  assert.deepEqual(withAdded(slots, "4"), ["3", "4"]);
  assert.deepEqual(withTakenBack(slots, 0), []);
});

test("an order is whole once only one is missing", () => {
  const everyone = ["a", "b", "c"];
  assert.equal(wholeOrder(["c"], everyone), null);
  assert.deepEqual(wholeOrder(["c", "a"], everyone), ["c", "a", "b"]);
  assert.deepEqual(wholeOrder(["c", null, "a"], everyone), ["c", "b", "a"]);
  assert.deepEqual(wholeOrder(["a"], ["a"]), ["a"]);
});
