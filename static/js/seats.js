// What the board says about players and their phones.
import { $ } from "./page.js";

export const ids = (text) => text?.match(/\d+/g) ?? [];

export const seats = () => ({
  me: $("#you")?.dataset.me,
  withPhones: ids($("#phones")?.dataset.players),
  isOnlyPhone: $("#phones")?.dataset.count <= 1,
});

// Reads `player=1;attempt=2`.
export const fieldsOf = (text) => Object.fromEntries(new URLSearchParams(text.replace(/;/g, "&")));
