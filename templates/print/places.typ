// Role cards and seat signs.
#import "parts.typ": *

#let poker = (width: 63mm, height: 88mm)

#let role-card(card, sheet) = block(..poker, {
  let role = card.role
  at(3mm, 3mm, rect(width: 57mm, height: 82mm, radius: 3mm, fill: tint(role.colour, by: 88%),
    stroke: 0.9mm + line-of(role.colour)))
  at(5mm, 5mm, token(card.rank, 6mm, colour: role.deep))
  at(18.5mm, 5mm, circle(radius: 13mm, fill: white, stroke: 0.5mm + line-of(gold)))
  at(21.5mm, 7.6mm, art(role.emblem, 20mm))
  at(6mm, 33.4mm, capitals(role, 51mm, 5.6mm, 4.5mm))
  if card.swap == none {
    at(8mm, 43mm, fitted(47mm, 24mm, text(size: 1.35em, style: "italic", role.duty)))
  } else {
    at(6mm, 41mm, fitted(51mm, 8mm, text(size: 9.5pt, style: "italic", role.duty)))
    at(5.5mm, 50.3mm, rect(width: 52mm, height: 18.5mm, radius: 2mm, fill: white,
      stroke: 0.2mm + line-of(role.colour)))
    at(8.5mm, 51.5mm, art(card.swap.emblem, 11mm))
    at(6.5mm, 63.5mm, box(width: 15mm, align(center,
      text(size: 8.5pt, weight: "bold", one-line(14mm, card.swap.partner)))))
    at(22.5mm, 51.3mm, fitted(34mm, 15.2mm, to: left + horizon, stack(spacing: 1.8mm,
      ..card.swap.lines.map(((verb, cards)) => text(size: 9pt, {
        text(weight: "bold", fill: line-of(role.deep), verb)
        linebreak()
        cards
      })))))
    if card.swap.note != none {
      at(6mm, 67.2mm, box(width: 51mm, align(center, box(
        fill: white, stroke: 0.2mm + line-of(role.colour), radius: 2mm, inset: (x: 2mm, y: 0.7mm),
        text(size: 8pt, style: "italic", one-line(44mm, card.swap.note)),
      ))))
    }
  }
  at(6mm, 72mm, box(width: 51mm, align(center, text(size: 8pt, one-line(51mm, sheet.order_note)))))
  at(5.5mm, 75.4mm, box(width: 52mm, height: 7mm, radius: 2mm, fill: white,
    stroke: 0.2mm + line-of(role.colour), align(center + horizon,
      text(size: 10pt, weight: "bold", one-line(49mm, sheet.order.join(h(0.45em)))))))
})

#let cards(sheet) = {
  let columns = if sheet.cards.len() > 6 { 4 } else { 3 }
  let rows = calc.ceil(sheet.cards.len() / columns)
  let (width, height) = (columns * poker.width, rows * poker.height)
  let (x, y) = ((long - width) / 2, (short - height) / 2)
  for (n, card) in sheet.cards.enumerate() {
    let (dx, dy) = (calc.rem(n, columns) * poker.width, calc.quo(n, columns) * poker.height)
    at(x + dx, y + dy, role-card(card, sheet))
    at(x + dx, y + dy, rect(..poker, stroke: 0.15mm + luma(140)))
  }
  let (tall, wide) = (6mm, calc.min(6mm, x))
  for n in range(columns + 1) {
    for start in (y - tall, y + height) { rule(x + n * poker.width, start, 0mm, tall, cut) }
  }
  for n in range(rows + 1) {
    for start in (x - wide, x + width) { rule(start, y + n * poker.height, wide, 0mm, cut) }
  }
}

#let seat-face(sign) = {
  let role = sign.role
  at(3mm, 3mm, rect(width: 120mm, height: 74mm, radius: 4mm, fill: tint(role.colour, by: 88%),
    stroke: 1mm + line-of(role.colour)))
  at(6mm, 5mm, art(sign.seat, 56mm))
  at(20mm, 25mm, art(role.emblem, 28mm))
  at(85mm, 10mm, token(sign.rank, 12mm, colour: role.deep))
  at(63mm, 28mm, capitals(role, 56mm, 12mm, 9mm))
  at(64mm, 46mm, fitted(54mm, 17mm, text(size: 13pt, style: "italic", role.duty)))
  at(66mm, 67mm, bunting(50mm, flag: 6mm))
}

#let seats(sheet) = for (n, sign) in sheet.signs.enumerate() {
  let (width, height) = (126mm, short - 0.4mm)
  at(1mm + n * width, 0.2mm, block(width: width, height: height, {
    standing(width, height, 17.8mm, seat-face(sign), sheet.note)
    at(0mm, 0mm, rect(width: 100%, height: 100%, stroke: cut))
  }))
}
