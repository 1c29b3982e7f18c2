// Puts the job's sheets on paper, side by side in a preview, or alone in a picture.
#import "fonts.typ": fonts
#import "parts.typ": *
#import "hat.typ": hat
#import "ledger.typ": ledger
#import "places.typ": cards, seats
#import "proclamation.typ": proclamation
#import "regalia.typ": chain, regalia
#import "rules.typ": rules
#import "scores.typ": scores
#import "tent.typ": tent

#set text(font: fonts, fallback: false, fill: ink, lang: job.language, overhang: false)
#set par(leading: 0.45em)

#let landscape = (
  hat: hat, cards: cards, seats: seats, regalia: regalia, scores: scores, ledger: ledger,
)
#let portrait = (chain: chain, tent: tent, rules: rules, proclamation: proclamation)
#let paper = (a4: (297mm, 210mm), letter: (11in, 8.5in)).at(job.paper)

#let turned(sheet, (wide, high)) = if sheet.layout in landscape {
  (width: wide, height: high)
} else { (width: high, height: wide) }

#let drawn(sheet) = block(
  ..turned(sheet, (long, short)),
  align(top + left, (landscape + portrait).at(sheet.layout)(sheet)),
)

#let previews(width, height) = {
  let count = job.sheets.len()
  let sizes = job.sheets.map(sheet => turned(sheet, paper))
  let gap = 14mm
  let cell = (
    width: calc.max(..sizes.map(size => size.width)) + gap,
    height: calc.max(..sizes.map(size => size.height)) + gap,
  )
  let zoom(columns) = calc.min(
    width / (columns * cell.width), height / (calc.ceil(count / columns) * cell.height),
  )
  let columns = range(1, count + 1).sorted(key: zoom).last()
  let pages = job.sheets.zip(sizes).map(((sheet, size)) => block(..cell, align(center + horizon,
    block(..size, fill: white, stroke: 0.7mm + luma(190), drawn(sheet)))))
  place(center + horizon, scale(zoom(columns) * 100%, reflow: true, block(
    width: columns * cell.width, height: calc.ceil(count / columns) * cell.height,
    align(center, stack(..pages.chunks(columns).map(row => stack(dir: ltr, ..row)))),
  )))
}

#if job.layout == "pages" {
  set document(title: job.title)
  for sheet in job.sheets {
    page(..turned(sheet, paper), margin: 0mm, place(center + horizon, drawn(sheet)))
  }
} else if job.layout == "preview" {
  let (width, height) = job.size.map(pixels => pixels * 1pt)
  page(width: width, height: height, margin: 0mm, fill: none, previews(width, height))
} else {
  page(width: auto, height: auto, margin: 2mm, fill: rgb("#f7efdd"), drawn(job.sheets.first()))
}
