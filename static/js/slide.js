// Shows where something has come from: it starts `x` and `y` pixels away from its place.
export function slide(part, x, y, timing = { duration: 700, easing: "ease-in-out" }) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  part.animate({ transform: [`translate(${x}px,${y}px)`, "none"] }, timing);
}
