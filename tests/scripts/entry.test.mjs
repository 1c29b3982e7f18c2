import assert from "node:assert/strict";
import { test } from "node:test";
import * as entry from "../../static/js/models/entry.js";

const worth = (card) => ({ K: 10, A: 1, JOKER: 0 })[card] ?? +card;
const type = (digits, start = entry.EMPTY) => [...digits].reduce(entry.withDigit, start);
const count = (cards, start = entry.EMPTY) =>
  cards.reduce((sum, card) => entry.withCard(sum, card, worth), start);

test("digits add up to a number, and the tenth is refused", () => {
  assert.equal(type("00125000").points, "125000");
  assert.equal(entry.withDigit(type("123456789"), "0"), null);
});

test("the sign turns, before or after the digits", () => {
  assert.equal(type("04", entry.negated(entry.EMPTY)).points, "-4");
  assert.equal(entry.negated(entry.negated(type("12"))).points, "12");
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
