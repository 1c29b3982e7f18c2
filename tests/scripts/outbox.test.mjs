import assert from "node:assert/strict";
import { test } from "node:test";
import { newKey, Outbox } from "../../static/js/models/outbox.js";

function store(taps = null) {
  let text = JSON.stringify(taps);
  return { read: () => JSON.parse(text), write: (value) => (text = JSON.stringify(value)) };
}
const keys = (taps) => taps.map(({ key }) => key);

test("equal taps are kept apart and go in order", () => {
  const outbox = new Outbox(store());
  for (const points of [5, 7, 5, 7]) outbox.add({ key: newKey(), points });
  const sent = [];
  for (let tap = outbox.next(); tap; tap = outbox.next()) {
    sent.push(tap.points);
    outbox.remove(tap);
  }
  assert.deepEqual(sent, [5, 7, 5, 7]);
});

test("a tap stays until it is removed, in every window", () => {
  const shared = store();
  const [one, other] = [new Outbox(shared), new Outbox(shared)];
  one.add({ key: "a" });
  assert.deepEqual(keys([one.next(), other.next()]), ["a", "a"]);
  other.remove({ key: "a" });
  assert.deepEqual(one.taps, []);
});

test("a tap that never left is taken back, and one that may have arrived is undone", () => {
  const outbox = new Outbox(store());
  for (const key of "ab") outbox.add({ key });
  outbox.next();
  outbox.add({ key: "c", undoes: "b" });
  assert.deepEqual(keys(outbox.taps), ["a"]);
  outbox.add({ key: "d", undoes: "a" });
  assert.deepEqual([keys(outbox.taps), outbox.standing], [["a", "d"], []]);
});

test("a tap that the first release kept may have arrived", () => {
  const outbox = new Outbox(store([{ key: 0.5 }]));
  outbox.add({ key: "u", undoes: 0.5 });
  assert.deepEqual(keys(outbox.taps), [0.5, "u"]);
});

test("a tap that must wait lets later ones pass, and then has its turn", () => {
  const outbox = new Outbox(store());
  for (const key of "ab") outbox.add({ key });
  const passing = outbox.next(({ key }) => key === "a");
  assert.deepEqual(keys([passing, outbox.sent]), ["b", "b"]);
  outbox.remove(passing);
  assert.deepEqual([outbox.next(() => true), outbox.next().key], [undefined, "a"]);
});
