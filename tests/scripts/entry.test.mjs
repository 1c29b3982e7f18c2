import assert from "node:assert/strict";
import { test } from "node:test";
import * as entry from "../../static/js/models/entry.js";

const worth = (card) => ({ K: 10, A: 1, JOKER: 0 })[card] ?? +card;
const type = (digits, start = entry.EMPTY) => [...digits].reduce(entry.withKey, start);
const count = (cards, start = entry.EMPTY) =>
  cards.reduce((sum, card) => entry.withCard(sum, card, worth), start);

test("digits add up to a number, and the tenth is refused", () => {
  assert.equal(type("00125000").points, "125000");
  assert.equal(entry.withKey(type("123456789"), "0"), null);
});

test("a sum is added up exactly, and a second sign replaces the first", () => {
  assert.equal(type("-04+-05").points, "-4-5");
  const totals = ["12+5-3", "0,1+0.2", "-,5", "7+", "-"].map((sum) => entry.total(type(sum)));
  assert.deepEqual(totals, ["14", "0.3", "-0.5", "7", ""]);
  assert.deepEqual([entry.isSum(type("-4")), entry.isSum(type("4-"))], [false, true]);
});

test("a third decimal or a second mark is kept, and makes no number", () => {
  for (const keys of ["1,250", "7.2.", "5+1.000"]) {
    assert.deepEqual([type(keys).points, entry.total(type(keys))], [keys, ""]);
  }
  assert.equal(entry.total(type("7.25+100.5")), "107.75");
});

test("a card is added to a count, and taken off again", () => {
  const counted = count(["5"], count(["K", "K", "K", "7"]));
  assert.deepEqual([counted.points, entry.cardsToSend(counted, worth).length], ["42", 5]);
  assert.equal(entry.withoutCard(counted, worth).points, "37");
  assert.deepEqual(entry.withoutCard(count(["A"]), worth), entry.EMPTY);
  assert.equal(entry.withoutCard(count(["JOKER", "A"]), worth).points, "0");
});

test("a card that is added to a typed number is sent as points alone", () => {
  const added = count(["5"], type("37"));
  assert.deepEqual([added.points, entry.cardsToSend(added, worth)], ["42", []]);
  assert.deepEqual(entry.withoutCard(added, worth), type("37"));
});
