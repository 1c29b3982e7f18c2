// What is on the keypad: `points` as text, perhaps a sum, and the `cards` that were counted into
// them. `worth` gives a card's points.

const LONGEST = 80;

export const EMPTY = { points: "", cards: [] };

const typed = (points) => ({ points, cards: [] });

// A digit, a sign or a decimal mark. Null if there is no room for it. A third decimal is taken,
// so that 1,250 is refused as a whole and never saved as 1.25.
export function withKey({ points }, key) {
  const text = (points + key).replace(/(^|[+-])0(?=\d)/, "$1").replace(/[+-]([+-])/, "$1");
  return text.length > LONGEST || /\d{10}/.test(text) ? null : typed(text);
}

export const withoutDigit = ({ points }) => typed(points.slice(0, -1));

export const isSum = ({ points }) => /\d[+-]/.test(points);

// As the server writes it. Empty for marks that the server refuses.
export function total({ points }) {
  if (/[.,](\d{3}|\d*[.,])/.test(points)) return "";
  const terms = points.replaceAll(",", ".").match(/[+-]?\d*\.?\d+/g);
  return terms ? `${+terms.reduce((sum, term) => sum + +term, 0).toFixed(2)}` : "";
}

export const withCard = ({ points, cards }, card, worth) => ({
  points: `${(+points || 0) + worth(card)}`,
  cards: [...cards, card],
});

export function withoutCard(entry, worth) {
  if (!entry.cards.length) return withoutDigit(entry);
  const cards = entry.cards.slice(0, -1);
  const points = entry.points - worth(entry.cards.at(-1));
  return points || cards.length ? { points: `${points}`, cards } : EMPTY;
}

// Cards that were added to a typed number are not the whole score, so they aren't sent.
export function cardsToSend({ points, cards }, worth) {
  return cards.reduce((sum, card) => sum + worth(card), 0) === +points ? cards : [];
}
