import assert from "node:assert/strict";
import { test } from "node:test";
import { covers, Sightings } from "../../static/js/models/sightings.js";

const box = { left: 0, top: 0, right: 50, bottom: 50 };
const at = (x) => (seen) => covers(seen.box, { x, y: 10 });

test("only another meaning, in the same place and a moment ago, casts doubt", () => {
  const sightings = new Sightings();
  sightings.add([{ meaning: "undo 4", box }], 1000);
  sightings.add([], 1500);
  assert.equal(sightings.contradict("undo 5", at(10), 2000), true);
  assert.equal(sightings.contradict("undo 4", at(10), 2000), false);
  assert.equal(sightings.contradict("undo 5", at(60), 2000), false);
  assert.equal(sightings.contradict("undo 5", at(10), 2200), false);
});
