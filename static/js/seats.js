// What the board says about players and their phones.
import { $ } from "./page.js";

export const ids = (text) => text?.match(/\d+/g) ?? [];

// A side that has one score goes by its first player.
const scorerFor = (player) => $(`[data-side~="${player}"]`)?.dataset.player ?? player;

export const seats = () => ({
  me: scorerFor($("#you")?.dataset.me),
  withPhones: ids($("#phones")?.dataset.players).map(scorerFor),
  isOnlyPhone: $("#phones")?.dataset.count <= 1,
});

// Reads `player=1;attempt=2`.
export const fieldsOf = (text) => Object.fromEntries(new URLSearchParams(text.replace(/;/g, "&")));
