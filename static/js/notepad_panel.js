// Draws the open notepad: its sheet, what it asks for, and the keys that can answer that.
import { isSum, total } from "./models/entry.js";
import { asSeated, barredIn, sumIn } from "./models/notepad.js";
import { armsOf, cellName, element, figure, filledIn, sheetOf } from "./notepad_sheet.js";
import { $, write } from "./page.js";

// More names than this stand under their arms, four in a row.
const CROWD = 9;

export const inNotepad = (selector) => $(`#notepad ${selector}`);

export const padWords = (name, values = {}) => filledIn($("#notepad").dataset[name], values);

// What hasn't changed stays, with the focus and any finger that is on it.
function renew(old, fresh) {
  if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
}

function question({ due }, { rules, names }, { aim, typed }) {
  const when = `${rules.roundLabel} ${aim?.round ?? due?.number}`;
  if (!aim) return due ? [padWords(due.ask.sum, due.wrong), when] : [padWords("last")];
  const { ask, player, round, values } = aim;
  if (ask.how && !player) return [ask.label, when];
  if (ask.how) {
    const told = filledIn(ask.told, { name: names[player], place: values.get(player) });
    return [padWords("instead"), when, told];
  }
  const sum = sumIn(round, rules);
  return [
    names[player],
    when,
    rules.asks.filter(({ how }) => !how).length > 1 && ask.label,
    sum !== undefined && padWords(ask.sum === "equal" ? "sum" : "upTo", { sum }),
    ...typed.cards,
    isSum(typed) && `= ${figure(+total(typed))}`,
  ];
}

// Those who have their place stay where they were, and a tap on them asks about it.
function nameKeys(aim, kit) {
  const keys = asSeated(aim?.ask.how ? aim.asked : [], kit).map((player) => {
    const place = aim.ask.how === "order" && aim.values.get(player);
    const attributes =
      place && !aim.player
        ? { class: "done", "data-cell": cellName({ ...aim, player }) }
        : { "data-pick": player, "aria-pressed": player === aim.player && "true" };
    const badge = place ? element("i", { class: "place" }, place) : "";
    return element("button", attributes, badge, armsOf(player), kit.shortNames[player]);
  });
  return element("div", { class: keys.length > CROWD ? "name-keys crowd" : "name-keys" }, ...keys);
}

// As on the board, a few possible numbers have a key each.
function numberKeys(aim, rules) {
  const length = aim && rules.sumIsMost ? sumIn(aim.round, rules) + 1 : 0;
  const key = (_, number) => {
    const attributes = {
      "data-number": `${number}`,
      "aria-pressed": number === aim.values.get(aim.player) && "true",
      class: number === barredIn(aim, rules) && "barred",
    };
    return element("button", attributes, number);
  };
  return element("div", { class: "number-keys" }, ...Array.from({ length }, key));
}

function drawKeys({ due }, kit, { aim, typed, isEdited, isChosen, byCard }) {
  const { rules } = kit;
  const wantsNumber = !!aim && !aim.ask.how;
  renew(inNotepad(".name-keys"), nameKeys(aim, kit));
  renew(inNotepad(".number-keys"), numberKeys(aim, rules));
  inNotepad(".digits").hidden = !wantsNumber || !!rules.sumIsMost;
  inNotepad(".digits").classList.toggle("counting", byCard);
  inNotepad("[data-type=Cards]")?.setAttribute("aria-pressed", byCard);
  inNotepad("output").hidden = !wantsNumber || (!!rules.sumIsMost && !isEdited);
  write(inNotepad("output"), typed.points);
  inNotepad("[data-type=Escape]").hidden = !isChosen;
  inNotepad("[data-rest]").hidden = !(rules.restMove && aim && due?.asked.length > 2);
  inNotepad("[data-rest]").disabled = !aim?.missing?.length;
}

// `keys` is { aim, typed, isEdited, isChosen, byCard, slip }.
export function drawNotepad(sheet, kit, keys) {
  const notes = [sheet.mayBeOver && "mayBeOver", sheet.lacksSome && "leftOut"].filter(Boolean);
  write($("#notepad-note"), notes.map((name) => padWords(name)).join(" "));
  const [asked, ...details] = question(sheet, kit, keys);
  write(inNotepad(".asking b"), asked);
  write(inNotepad(".asking small"), keys.slip || details.filter(Boolean).join(" · "));
  drawKeys(sheet, kit, keys);
  inNotepad("[data-undo]").hidden = !sheet.last;
  write(inNotepad("[data-undo] span"), sheet.last?.label ?? "");
  const table = sheetOf(sheet, kit, keys.aim);
  if (table.isEqualNode(inNotepad("table"))) return;
  inNotepad(".sheet").replaceChildren(table);
  inNotepad("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
