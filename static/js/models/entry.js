// What is on the keypad: `points` as text, and the `cards` that were counted into them.
// `worth` gives a card's points.

const MOST_DIGITS = 9;

export const EMPTY = { points: "", cards: [] };

const typed = (points) => ({ points, cards: [] });

// Null if there is no room for it.
export function withDigit({ points }, digit) {
  if (points.replace("-", "").length >= MOST_DIGITS) return null;
  return typed((points + digit).replace(/^(-?)0(?=\d)/, "$1"));
}

export const withoutDigit = ({ points }) => typed(points.slice(0, -1));

export const negated = ({ points }) => typed(points[0] === "-" ? points.slice(1) : `-${points}`);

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
