// Does the work after each pause, for as long as the element is on the page. Nobody asked for it,
// so it fails in silence.
export function keepDoing(element, pause, work) {
  element.after(pause, async () => {
    await work().catch(() => {});
    keepDoing(element, pause, work);
  });
}
