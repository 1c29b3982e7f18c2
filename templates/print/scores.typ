#import "parts.typ": *

#let scores(sheet) = {
  at(0mm, 0.5mm, bunting(long))
  at(0.5mm, 10mm, text(size: 32pt, weight: "bold", fill: line-of(red), typed(150mm, sheet.title)))
  let notes = (sheet.notes.join(" "), ..sheet.house.map(house-rule)).join(" · ")
  at(0.5mm, 21mm, fitted(160mm, 9mm, text(size: 11pt, notes), to: left + horizon))
  place(top + right, dy: 10mm,
    stack(dir: ltr, spacing: 2mm, ..sheet.roles.map(role => art(role.emblem, 16mm))))
  let (names, sums) = (66mm, 19mm)
  let heading(width, words) = strong(word-stack(width - 2mm, 10mm, words))
  let row = 150mm / sheet.rows.len()
  at(0.3mm, 32mm, table(
    columns: (names, ..sheet.turns.map(_ => (long - 0.6mm - names - sums * sheet.sums.len())
      / sheet.turns.len()), ..sheet.sums.map(_ => sums)),
    rows: (6mm, 7mm, row), inset: 0mm, align: center + horizon, stroke: 0.25mm + faint,
    fill: (x, y) => if y < 2 { tint(gold, by: 55%) }
      else if x > sheet.turns.len() { tint(gold, by: 80%) }
      else if calc.odd(y) { tint(gold, by: 93%) },
    table.cell(rowspan: 2, heading(names, sheet.player)),
    table.cell(colspan: sheet.turns.len(), strong(sheet.turn)),
    ..sheet.sums.map(words => table.cell(rowspan: 2, heading(sums, words))),
    ..sheet.turns.map(str),
    ..sheet.rows.map(named => (
      table.cell(align: left + horizon, inset: (x: 2mm), for name in named {
        text(size: calc.min(16pt, row * 0.6), typed(names - 4mm, name))
      }),
      ..(sheet.turns + sheet.sums).map(_ => none),
    )).flatten(),
  ))
}
