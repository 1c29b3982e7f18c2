// The open notepad: its sheet, what it asks for, and its keys. All it knows comes from `book`.
import { total, withKey, withoutDigit } from "./models/entry.js";
import { sumIn } from "./models/notepad.js";
import { armsOf, element, figure, sheetOf } from "./notepad_sheet.js";
import { all, SLIP_MS, write } from "./page.js";

export class NotepadKeys {
  // The number that is being typed, and its cell if the user chose one.
  #points = "";
  #chosen = null;
  #slip = "";
  // The wild number that was last asked about.
  #doubted;
  #enteredAt = -Infinity;

  // `book` has kit, sheet(), enter(entry, { label }) and undo().
  constructor(dialog, book) {
    this.dialog = dialog;
    this.book = book;
    dialog.addEventListener("click", (event) => this.#click(event));
    dialog.addEventListener("keydown", (event) => this.#keydown(event));
  }

  #find(selector) {
    return this.dialog.querySelector(selector);
  }

  #words(name, values = {}) {
    return this.dialog.dataset[name].replace(/\{(\w+)\}/g, (_, key) => figure(values[key]));
  }

  #aimIn({ due }) {
    if (this.#chosen) return this.#chosen;
    if (!due || due.ask.how || !due.missing.length) return null;
    return { move: due.ask.move, round: due.number, player: due.missing[0] };
  }

  #click({ target, timeStamp }) {
    const { type, cell, pick, undo } = target.closest("button")?.dataset ?? {};
    // What a tap has brought up under the finger is not what a second one meant.
    const isSlip = timeStamp - this.#enteredAt < SLIP_MS;
    if (type) this.#press(type);
    else if (cell) {
      const [move, round, player] = cell.split(" ");
      this.#aimAt({ move, round: +round, player: +player });
    } else if (pick || undo !== undefined) {
      if (isSlip) return;
      this.#enteredAt = timeStamp;
      if (pick) this.#pick(+pick);
      else this.book.undo();
      this.#aimAt(null);
    }
  }

  #keydown(event) {
    const key = all("[data-type]", this.dialog).find(({ dataset }) => dataset.type === event.key);
    if (!key?.offsetParent || (event.key === "Enter" && !this.#points)) return;
    event.preventDefault();
    this.#press(event.key);
  }

  #aimAt(cell) {
    [this.#chosen, this.#points, this.#slip] = [cell, "", ""];
    this.draw();
    this.#find("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #pick(player) {
    const { number, ask, values } = this.book.sheet().due;
    const value = values.size + 1;
    const name = this.book.kit.names[player];
    const told = ask.told.replace("{}", () => name);
    this.#record({ move: ask.move, round: number, player, value }, told);
  }

  #record(entry, told) {
    this.book.enter(entry, { label: `${told} (${this.book.kit.rules.roundLabel} ${entry.round})` });
  }

  #press(key) {
    // From the first digit on, the keys stay with their cell, whatever the server says meanwhile.
    this.#chosen = this.#aimIn(this.book.sheet());
    if (!this.#chosen) return;
    this.#slip = "";
    const typed = { points: this.#points };
    if (key === "Enter") return this.#enter(total(typed));
    this.#points = (
      key === "Backspace" ? withoutDigit(typed) : (withKey(typed, key) ?? typed)
    ).points;
    this.draw();
  }

  #enter(number) {
    const { rules, names } = this.book.kit;
    const most = rules.sumIsMost ? sumIn(this.#chosen.round, rules) : Infinity;
    if (!number || +number > most) {
      [this.#points, this.#slip] = ["", this.#words(number ? "tooMany" : "typeFirst", { most })];
      return this.draw();
    }
    if (+number > rules.wildAbove && this.#doubted !== number) {
      [this.#doubted, this.#slip] = [number, this.#words("wild")];
      return this.draw();
    }
    const told = `${names[this.#chosen.player]} ${figure(+number)}`;
    this.#record({ ...this.#chosen, value: +number }, told);
    this.#aimAt(null);
  }

  draw() {
    const { kit } = this.book;
    const sheet = this.book.sheet();
    const [aim, { due }] = [this.#aimIn(sheet), sheet];
    const table = sheetOf(sheet, kit, aim);
    if (!table.isEqualNode(this.#find("table"))) this.#find(".sheet").replaceChildren(table);
    const notes = [sheet.mayBeOver && "mayBeOver", sheet.lacksSome && "leftOut"].filter(Boolean);
    write(this.#find("#notepad-note"), notes.map((name) => this.#words(name)).join(" "));
    this.#ask(aim, due);
    this.#find(".digits").hidden = !aim && !due?.wrong;
    this.#find(".digits").classList.toggle("signed", !!kit.rules.takesSums);
    this.#offerNames(aim || !due?.ask.how ? null : due);
    this.#find("[data-undo]").hidden = !sheet.last;
    write(this.#find("[data-undo] span"), sheet.last?.label ?? "");
  }

  #ask(aim, due) {
    const { rules, names } = this.book.kit;
    const round = aim?.round ?? due?.number;
    const ask = rules.asks.find(({ move }) => move === aim?.move);
    const sum = sumIn(round, rules);
    const details = [`${rules.roundLabel} ${round}`, ask?.label];
    if (sum !== undefined)
      details.push(this.#words(ask?.sum === "equal" ? "sum" : "upTo", { sum }));
    let question = aim ? names[aim.player] : (due?.ask.label ?? this.#words("last"));
    if (!aim && due?.wrong) question = this.#words(due.ask.sum, due.wrong);
    write(this.#find(".asking b"), question);
    write(
      this.#find(".asking small"),
      this.#slip || (round ? details.filter(Boolean).join(" · ") : ""),
    );
    this.#find("output").hidden = !aim;
    write(this.#find("output"), this.#points);
  }

  // Those who have had their turn stay where they were.
  #offerNames(due) {
    const buttons = (due?.asked ?? []).map((player) => {
      const attributes = { "data-pick": player, disabled: !due.missing.includes(player) };
      return element("button", attributes, armsOf(player), this.book.kit.names[player]);
    });
    const names = element("div", { class: "names" }, ...buttons);
    if (!names.isEqualNode(this.#find(".names"))) this.#find(".names").replaceWith(names);
  }
}
