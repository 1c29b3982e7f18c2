import assert from "node:assert/strict";
import { test } from "node:test";
import { nextPlayer, nextScore } from "../../static/js/models/turns.js";

const ledger = { round: 4, missing: ["2", "3"], asked: ["1", "2", "3"], rollsOn: true };
const alone = { withPhones: [] };
const inRoundFour = (round) => round === 4;

test("my own turn comes first, and never that of someone with a phone", () => {
  const seats = { me: "3", withPhones: ["1", "3"] };
  const next = [["1", "2", "3"], ["1", "2"], ["1"]].map((open) => nextPlayer(open, seats));
  assert.deepEqual(next, ["3", "2", undefined]);
});

test("a score that is on its way isn't asked for again", () => {
  const due = nextScore(ledger, alone, (_, player) => player === "2");
  assert.deepEqual(due, { round: "4", player: "3" });
});

test("only a phone that keeps all the scores goes on to the next round", () => {
  assert.deepEqual(nextScore(ledger, alone, inRoundFour), { round: "5", player: "1" });
  assert.equal(nextScore(ledger, { withPhones: ["3"] }, inRoundFour), null);
  assert.equal(nextScore({ ...ledger, rollsOn: false }, alone, inRoundFour), null);
  assert.equal(nextScore({ ...ledger, missing: [], asked: [] }, alone, inRoundFour), null);
});

test("bids go in turn, even where the phone's own player is waited for", () => {
  const seats = { me: "3", withPhones: ["3", "1"] };
  const ledger = { round: 1, missing: ["1", "2", "3"], asked: ["1", "2", "3"], inTurn: true };
  assert.equal(nextScore(ledger, seats, () => false).player, "2");
});
