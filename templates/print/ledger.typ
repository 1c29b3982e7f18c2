#import "parts.typ": *

#let ledger(sheet) = {
  at(0mm, 0.5mm, bunting(long))
  at(0.5mm, 10mm, text(size: 32pt, weight: "bold", fill: line-of(red), one-line(62mm, sheet.title)))
  at(66mm, 9mm, fitted(166mm, 17mm, text(size: 11pt, sheet.notes.join(" ")), to: left + horizon))
  place(top + right, dy: 9mm, art(sheet.emblem, 17mm))
  let fact = if sheet.facts_are_words { 30mm } else { 12mm }
  let leading = (12mm, ..sheet.fact.map(_ => fact), 20mm)
  let boxes = sheet.groups.map(group => group.boxes).flatten()
  let width = (long - 0.6mm - leading.sum()) / boxes.len()
  let small(width, words) = text(size: 10pt, one-line(width - 1.5mm, words))
  // Where each player's or side's boxes begin, and whether they are a side's.
  let (edges, shaded) = ((leading.len(),), ())
  for group in sheet.groups {
    let next = edges.last() + group.boxes.len()
    if "heading" in group { shaded += range(edges.last(), next) }
    edges.push(next)
  }
  at(0.3mm, 28mm, table(
    columns: (..leading, ..boxes.map(_ => width)),
    rows: (10mm, 6mm, calc.min(14mm, 151mm / sheet.dealers.len())),
    inset: 0mm, align: center + horizon, stroke: 0.25mm + faint,
    fill: (x, y) => if y < 2 { tint(gold, by: 55%) }
      else if x in shaded { tint(gold, by: 80%) }
      else if calc.odd(y) { tint(gold, by: 93%) },
    ..edges.slice(0, -1).map(x => table.vline(x: x, stroke: 0.7mm + faint)),
    ..(sheet.round, ..sheet.fact, sheet.dealer).zip(leading).map(((words, room)) =>
      table.cell(rowspan: 2, strong(small(room, words)))),
    ..sheet.groups.map(group => {
      let room = width * group.boxes.len() - 3mm
      table.cell(colspan: group.boxes.len(), text(size: 14pt, weight: "bold",
        if "heading" in group { one-line(room, group.heading) }
        else { for name in group.name { typed(room, name) } }))
    }),
    ..boxes.map(words => small(width, words)),
    ..sheet.dealers.enumerate().map(((index, dealer)) => (
      str(index + 1),
      ..sheet.fact.map(_ => strong(small(fact, sheet.facts.at(index)))),
      for name in dealer { text(size: 10pt, typed(18mm, name)) },
      ..boxes.map(_ => none),
    )).flatten(),
  ))
}
