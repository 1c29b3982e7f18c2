#import "parts.typ": *

#let verdict(allowed) = box(width: 6mm, height: 6mm, curve(
  stroke: (paint: line-of(if allowed { "#3f9352" } else { red }), thickness: 1mm, cap: "round"),
  ..if allowed {
    (curve.move((0.5mm, 3.4mm)), curve.line((2.3mm, 5.2mm)), curve.line((5.5mm, 0.8mm)))
  } else {
    (curve.move((1mm, 1mm)), curve.line((5mm, 5mm)), curve.move((5mm, 1mm)), curve.line((1mm, 5mm)))
  },
))

#let example(case) = grid(
  columns: 4, gutter: 1.8mm, align: horizon,
  card-row(case.on, 7mm, gap: 0.4mm), sym.arrow.r, card-row(case.play, 7mm, gap: 0.4mm),
  verdict(case.allowed),
)

#let section(number, part) = grid(
  columns: (11mm, 1fr), token(number, 8mm),
  stack(
    spacing: 3.2mm,
    pad(top: 2mm, text(size: 1.3em, weight: "bold", fill: line-of(red), part.heading)),
    ..part.sentences,
    ..if "cards" in part {
      (grid(columns: 2, gutter: 3mm, align: horizon,
        card-row(part.cards, 8mm), emph(part.caption)),)
    },
    ..if "examples" in part { (stack(dir: ltr, spacing: 7mm, ..part.examples.map(example)),) },
  ),
)

#let house-rules(sheet) = block(
  width: 100%, inset: 4mm, radius: 3mm, fill: tint(gold), stroke: 0.5mm + line-of(gold),
  stack(
    spacing: 3.2mm,
    text(size: 1.3em, weight: "bold", fill: line-of(red), sheet.house_heading),
    grid(
      columns: if sheet.house.len() > 4 { (1fr, 1fr) } else { 1fr },
      column-gutter: 6mm, row-gutter: 3.2mm, ..sheet.house.map(house-rule),
    ),
  ),
)

#let rules(sheet) = {
  at(0mm, 0.5mm, bunting(short))
  at(0mm, 10mm, box(width: short, align(center,
    text(size: 36pt, weight: "bold", fill: line-of(red), one-line(short, sheet.title)))))
  at(0mm, 22mm, fitted(short, 7mm, text(size: 14pt, style: "italic", sheet.aim)))
  at(0mm, 31mm, box(width: short, align(center, grid(
    columns: sheet.roles.map(_ => 34mm), row-gutter: 1.5mm,
    ..sheet.roles.map(role => art(role.emblem, 19mm)),
    ..sheet.roles.map(role => text(size: 12pt, weight: "bold", one-line(32mm, role.name))),
  ))))
  at(2mm, 60mm, fitted(short - 4mm, 193mm, to: left + top, text(size: 16pt, stack(
    spacing: 7mm,
    ..sheet.sections.enumerate(start: 1).map(((number, part)) => section(number, part)),
    ..if sheet.house != () { (house-rules(sheet),) },
  ))))
}
