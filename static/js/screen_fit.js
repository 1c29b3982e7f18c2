// Makes the big screen's contents as large as fits. It is no module, so that old TVs can run it.
//
//   data-tiles="W H"  its children, of W by H em, get the columns in which they are largest,
//                     up to data-largest times the page's own size
//   data-fit          a box whose one child's letters shrink until all of them are in it
{
  const STEP = 0.93;
  // A word is broken only when it would otherwise be smaller than this.
  const WHOLE_WORDS_DOWN_TO = 0.62;
  const SMALLEST = 0.1;

  const every = (selector) => Array.from(document.querySelectorAll(selector));

  const arrange = (box, pageSize) => {
    const [width, height] = box.dataset.tiles.split(" ").map(Number);
    const count = box.children.length;
    let best = { size: 0, columns: 1, rows: 1 };
    for (let columns = 1; columns <= count; columns++) {
      const rows = Math.ceil(count / columns);
      const size = Math.min(box.clientWidth / columns / width, box.clientHeight / rows / height);
      if (size > best.size) best = { size, columns, rows };
    }
    box.style.fontSize = `${Math.min(best.size, pageSize * box.dataset.largest)}px`;
    box.style.setProperty("--columns", best.columns);
    box.style.setProperty("--rows", best.rows);
  };

  const spills = (text) =>
    text.scrollWidth > text.clientWidth || text.offsetHeight > text.parentNode.clientHeight;

  // All are measured before any is changed, so that each step lays the page out once.
  const shrink = (texts) => {
    let left = texts;
    for (let scale = 1; left.length && scale > SMALLEST; scale *= STEP) {
      for (const { style } of left) {
        style.fontSize = `${scale}em`;
        style.overflowWrap = scale < WHOLE_WORDS_DOWN_TO ? "break-word" : "normal";
      }
      left = left.filter(spills);
    }
  };

  const fit = () => {
    const page = getComputedStyle(document.body);
    // On a phone the page scrolls instead.
    const fillsScreen = page.overflow === "hidden";
    for (const box of every("[data-tiles]")) {
      box.removeAttribute("style");
      if (fillsScreen) arrange(box, parseFloat(page.fontSize));
    }
    shrink(every("[data-fit] > *"));
  };

  fit();
  addEventListener("resize", fit);
  document.addEventListener("shown", fit);
}
