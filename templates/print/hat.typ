// One hat: a front and two straps. Both straps are drawn the right way up, as they are worn, so
// A's slit comes from the top edge and B's from the bottom one, on the sheet and on the head.
#import "parts.typ": *

#let front-height = 120mm
#let strap = (length: 230mm, height: 35mm)
#let overlap = 20mm
#let slit-depth = strap.height / 2
#let lone-slit = 17mm // from strap A's free end
#let girths = range(50, 65).map(cm => cm * 10mm)
#let slit-stroke = 0.5mm + ink

#let front(sheet) = {
  at(0mm, 0mm, art(sheet.front, long))
  // The duty goes on top because a Q's tail needs the room below; accents then need room too.
  let accented = upper(sheet.role.name).contains(regex("[^A-Z0-9 ]"))
  let tall = if accented { 18.3mm } else { 22mm }
  at(55mm, 110mm - tall, capitals(sheet.role, 144mm, tall, 18.3mm))
  at(55mm, 80.4mm, box(width: 144mm, height: 4.6mm, align(center + horizon,
    one-line(144mm, text(size: 13pt, style: "italic", weight: "semibold", sheet.role.duty)))))
  for x in (27mm, 227mm) { at(x - 10mm, 88.4mm, art(sheet.role.emblem, 20mm)) }
  at(3mm, 110.5mm, token("A", 5mm, colour: "#2b2135"))
  at(long - 8mm, 110.5mm, token("B", 5mm, colour: "#2b2135"))
  // Solid even among outlines, so that it reads from across the table.
  if sheet.number != none {
    at(107mm, 34mm, box(width: 40mm, align(center, text(
      size: 27mm / cap-height, top-edge: 27mm, weight: "bold", fill: line-of(sheet.role.deep),
      str(sheet.number),
    ))))
  }
  for wearer in sheet.wearers {
    at(72mm, 66.5mm, block(
      width: 110mm, height: 11mm, radius: 5.5mm, fill: fill-of(cream), stroke: 0.7mm + line-of(gold),
      align(center + horizon, text(size: 26pt, weight: "bold", typed(100mm, wearer))),
    ))
  }
}

#let strap-piece(sheet, letter, tape-x, marks) = block(width: strap.length, height: strap.height, {
  at(0mm, 0mm, art(sheet.strap, strap.length))
  at(tape-x, 0mm, tape-zone(overlap, strap.height, stack(
    spacing: 1.5mm, token(letter, 7mm, colour: "#2b2135"), one-line(16mm, sheet.tape),
  )))
  marks
  at(0mm, 0mm, rect(width: 100%, height: 100%, stroke: cut))
})

#let strap-a(sheet) = strap-piece(sheet, "A", strap.length - overlap, {
  rule(lone-slit, 0mm, 0mm, slit-depth, slit-stroke)
  for x in range(45, 200, step: 20) { at(x * 1mm - 6mm, 18.5mm, art(sheet.role.emblem, 12mm)) }
})

#let strap-b(sheet) = strap-piece(sheet, "B", 0mm, {
  let before-b = long + strap.length - overlap - lone-slit
  for girth in girths {
    let x = overlap + girth - before-b
    rule(x, strap.height, 0mm, -slit-depth, slit-stroke)
    at(x + 1.2mm, 27mm, text(size: 10pt, str(calc.round(girth / 10mm))))
  }
  at(overlap + 3mm, 20mm, fitted(46mm, 11mm, sheet.sizes, to: right + bottom))
})

#let ruler(words) = {
  rule(0mm, 0mm, 0mm, 50mm, 0.25mm + ink)
  for n in range(51) {
    let tick = if calc.rem(n, 10) == 0 { 5mm } else if calc.rem(n, 5) == 0 { 3.2mm } else { 1.8mm }
    rule(0mm, n * 1mm, tick, 0mm, 0.15mm + ink)
  }
  at(7mm, -8mm, rotate(90deg, reflow: true, fitted(66mm, 10mm, text(size: 10pt, words))))
}

#let step(number, words) = grid(
  columns: (5mm, 1fr), token(number, 3.8mm), text(size: 9pt, words),
)

// The finished band, seen from above and behind.
#let assembled = {
  let band(colour, ..path) = place(curve(fill: fill-of(colour), stroke: 0.25mm + ink, ..path))
  band("#f6cf5c", curve.move((0mm, 9mm)), ..(
    (0, 3), (4, 4.5), (7, 0.8), (10.5, 3.4), (14, 0), (17.5, 3.4), (21, 0.8), (24, 4.5), (28, 3),
    (28, 9),
  ).map(((x, y)) => curve.line((x * 1mm, y * 1mm))), curve.quad((14mm, 4mm), (0mm, 9mm)))
  band(cream, curve.move((0mm, 5.5mm)), curve.cubic((2mm, 11mm), (26mm, 11mm), (28mm, 5.5mm)),
    curve.line((28mm, 10mm)), curve.cubic((26mm, 16mm), (2mm, 16mm), (0mm, 10mm)), curve.close())
  rule(14mm, 9.6mm, 0mm, 4.9mm, slit-stroke)
  at(8mm, 10.6mm, text(size: 8pt, "B"))
  at(18mm, 10.6mm, text(size: 8pt, "A"))
}

#let hat(sheet) = {
  front(sheet)
  let (first, second, third) = sheet.steps
  at(0mm, 0.5mm, fitted(44mm, 27mm, to: left + top,
    stack(spacing: 2.5mm, step(1, first), step(2, second))))
  at(long - 44mm, 0.5mm, fitted(44mm, 14mm, step(3, third), to: left + top))
  at(long - 32mm, 15mm, assembled)
  at(0.2mm, front-height + 2.8mm, strap-a(sheet))
  at(0.2mm, short - strap.height - 0.2mm, strap-b(sheet))
  at(strap.length + 6mm, 134mm, ruler(sheet.ruler))
}
