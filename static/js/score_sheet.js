// <score-sheet>: shows whole columns only, and slides rows to their new places.
import { Behaviour } from "./behaviour.js";
import { $, all } from "./page.js";
import { slide } from "./slide.js";

export class ScoreSheet extends Behaviour {
  #tops = new Map();

  start() {
    this.on("changing", () => {
      this.#tops = new Map(this.#rows.map((row, index) => [row, [index, row.offsetTop]]));
    });
    this.on("shown", () => this.#slideRows());
    // Measuring at once would lay the page out before the other elements have drawn.
    this.on("shown taps", () => requestAnimationFrame(() => this.#hideCutColumns()));
    this.on("scroll", () => this.#hideCutColumns(), this);
    this.on("resize load", () => this.#hideCutColumns(), window);
    this.#hideCutColumns();
  }

  get #rows() {
    return all("tr", this);
  }

  // Half of −40 would read as 40.
  #hideCutColumns() {
    // By the next frame, the board may have changed to one with no such sheet.
    if (!$("th", this)) return;
    const cells = all("td, th + th", this);
    const [names, ...boxes] = [$("th", this), ...cells].map((cell) => cell.getBoundingClientRect());
    const { right } = this.getBoundingClientRect();
    for (const [index, box] of boxes.entries()) {
      cells[index].classList.toggle("cut", box.left < names.right - 2 || box.right > right + 2);
    }
  }

  #slideRows() {
    for (const [index, row] of this.#rows.entries()) {
      const [was = index, top] = this.#tops.get(row) ?? [];
      if (was !== index) slide(row, 0, top - row.offsetTop);
    }
  }
}
