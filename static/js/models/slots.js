// Things tapped one after another. What is taken back leaves a gap (null), so that the rest stay
// where they were, and the next thing fills the first gap.

export const filled = (slots) => slots.filter((item) => item !== null);

export const nextFree = (slots) => [...slots, null].indexOf(null);

export const countOf = (slots, wanted) => slots.filter((item) => item === wanted).length;

export function withAdded(slots, item) {
  const added = [...slots];
  added[nextFree(slots)] = item;
  return added;
}

export function withTakenBack(slots, index) {
  const rest = slots.map((item, at) => (at === index ? null : item));
  return filled(rest).length ? rest : [];
}

// The whole order, once at most one of `everyone` is missing from it. Until then, null.
export function wholeOrder(slots, everyone) {
  const missing = everyone.filter((item) => !slots.includes(item));
  return missing.length > 1 ? null : missing.reduce(withAdded, slots);
}
