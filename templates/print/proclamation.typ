#import "parts.typ": *

#let centred(y, body) = at(0mm, y, box(width: short, align(center, body)))

#let winners(names) = {
  let columns = if names.len() <= 2 { 1 } else if names.len() <= 6 { 2 } else { 4 }
  let rows = calc.max(1, calc.ceil(names.len() / columns))
  let width = 160mm / columns
  set text(size: calc.min(46pt, 19mm / rows), weight: "bold")
  block(height: 22mm, align(horizon, grid(
    rows: 22mm / rows, align: center + horizon,
    ..names.chunks(columns).map(row => row.map(name => typed(width - 8mm, name)).join(" · ")),
  )))
}

// A narrow column's heading, broken where its longer line is shortest.
#let two-lines(width, heading) = {
  let words = heading.split(" ")
  let ways = range(1, words.len()).map(n => (words.slice(0, n), words.slice(n)).map(
    line => line.join(" "),
  ))
  let lines = ways.sorted(key: way => calc.max(..way.map(str.len))).at(0, default: (heading,))
  fitted(width, 7mm, to: right + bottom, lines.map(line => one-line(width, line)).join(linebreak()))
}

#let standings(sheet, rows, width, row-height) = {
  let roomy = width >= 100mm and sheet.columns.len() < 3
  let figure = if roomy { 24mm } else if width >= 100mm { 17mm } else { 12mm }
  let titled = sheet.rows.any(row => row.role != none)
  let title = if not titled { 0mm } else if width < 100mm { row-height } else { 38mm }
  let name = width - 8mm - title - figure * sheet.columns.len()
  set text(size: calc.min(16pt, row-height * 0.62))
  table(
    columns: (8mm, name, title, ..sheet.columns.map(_ => figure)), rows: (8mm, row-height),
    inset: 0mm, align: (x, _) => horizon + if x < 3 { left } else { right },
    stroke: (_, y) => (bottom: if y == 0 { 0.4mm } else { 0.15mm } + line-of(gold)),
    none, none, none,
    ..sheet.columns.map(words => text(size: 10pt, style: "italic", pad(bottom: 1mm,
      if roomy { one-line(figure - 1mm, words) }
      else { two-lines(figure - 1mm, words) },
    ))),
    ..rows.map(row => (
      strong(row.place),
      typed(name - 3mm, row.name),
      if row.role != none {
        grid(columns: 2, gutter: 1.5mm, align: horizon, art(row.role.emblem, row-height * 0.8),
          if width >= 100mm { text(size: 0.8em, one-line(title - row-height - 1mm, row.role.name)) })
      },
      ..row.figures.map(value => strong(typed(figure - 2mm, value))),
    )).flatten(),
  )
}

#let proclamation(sheet) = {
  at(0mm, 0mm, art(sheet.frame, short))
  centred(19mm, text(size: 38pt, weight: "bold", style: "italic", fill: line-of(red),
    one-line(136mm, sheet.heading)))
  at(48mm, 32mm, art(sheet.wreath, 100mm))
  at(81mm, 46mm, art(sheet.role.emblem, 34mm))
  let verdict = text(size: 21pt, weight: "semibold", sheet.verdict)
  if sheet.winners == () {
    centred(104mm, fitted(130mm, 30mm, verdict))
  } else {
    centred(101mm, text(size: 15pt, style: "italic", one-line(160mm, sheet.opening)))
    centred(107mm, text(fill: line-of(sheet.role.deep), winners(sheet.winners)))
    centred(131mm, one-line(160mm, verdict))
  }

  let count = sheet.rows.len()
  let halves = if count > 10 { sheet.rows.chunks(calc.ceil(count / 2)) } else { (sheet.rows,) }
  let row-height = calc.min(11mm, 66mm / calc.max(1, halves.first().len()))
  let width = if halves.len() == 1 { 156mm } else { 81mm }
  centred(141mm, block(height: 74mm, align(horizon, grid(columns: halves.len(), gutter: 6mm,
    align: top, ..halves.map(rows => standings(sheet, rows, width, row-height))))))

  at(85mm, 217mm, art(sheet.seal, 26mm))
  set text(size: 14pt, style: "italic")
  at(24mm, 226mm, box(width: 58mm, align(right, typed(56mm, sheet.game))))
  at(114mm, 226mm, typed(56mm, sheet.date))
}
