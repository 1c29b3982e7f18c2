// What every sheet is made of. All words arrive as data, and are never read as markup.
// The input is a line of JSON, then a line for each picture: its name, a tab and its SVG.
#let (data, ..drawings) = sys.inputs.job.split("\n")
#let job = json(bytes(data))
#let pictures = drawings.map(line => line.split("\t")).to-dict()

// The drawing area, which leaves a printer's margins on both A4 and Letter.
#let long = 254mm
#let short = 196mm

#let ink = rgb("#2b2135")
#let faint = rgb("#6b6275")
#let fill-of(colour) = if job.outlines { white } else { rgb(colour) }
#let line-of(colour) = if job.outlines { ink } else { rgb(colour) }
#let tint(colour, by: 85%) = if job.outlines { white } else { rgb(colour).lighten(by) }
#let gold = "#e0a526"
#let red = "#b8321f"
#let cream = "#fff8e8"

#let cut = 0.35mm + ink
#let fold = (paint: faint, thickness: 0.3mm, dash: (2.5mm, 1.8mm))
// Libertinus Serif Bold's capitals, as a share of the font size.
#let cap-height = 0.645

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let art(name, width) = image(bytes(pictures.at(name)), format: "svg", width: width)
#let rule(x, y, dx, dy, stroke) = at(x, y, line(end: (dx, dy), stroke: stroke))

// Wraps, and shrinks until it fits.
#let fitted(width, height, body, to: center + horizon) = context {
  let k = 1.0
  while k > 0.2 and measure(block(width: width / k, body)).height * k > height { k *= 0.94 }
  let text = block(width: width / k, align(to.x, body))
  block(width: width, height: height, align(to, scale(k * 100%, reflow: true, text)))
}

// Stays on one line, and shrinks until it fits.
#let one-line(width, body) = context {
  let natural = measure(body).width
  let k = calc.min(1, width / calc.max(natural, 1pt))
  box(scale(k * 100%, reflow: true, box(width: natural + 0.1pt, body)))
}

// A heading for a narrow column, a word to a line.
#let word-stack(width, height, words, to: center + horizon) = fitted(
  width, height, to: to, words.split(" ").map(word => one-line(width, word)).join(linebreak()),
)

// What a player typed, or a line to write it on.
#let typed(width, words) = if words == none {
  box(width: width, height: 0.7em, stroke: (bottom: 0.3mm + faint))
} else { one-line(width, words) }

// A house rule, and the players' own words for it if it takes any.
#let house-rule((rule, ..own)) = {
  rule
  // Even one endless word has to wrap.
  show regex("[\\p{L}\\p{N}\\p{P}]{25}"): letters => letters + sym.zws
  for words in own {
    " "
    if words == none { typed(50mm, none) } else { emph(words) }
  }
}

// Capitals `tall` high, or down to `least` for a long word, which beyond that is condensed.
#let capitals(role, width, tall, least) = context {
  let word(height) = text(
    size: height / cap-height, weight: "bold", top-edge: height, upper(role.name),
    ..if job.outlines and tall > 10mm { (fill: white, stroke: 0.45mm + ink) }
    else { (fill: line-of(role.deep)) },
  )
  let height = calc.max(least, tall * calc.min(1, width / measure(word(tall)).width))
  let natural = measure(word(height)).width
  let narrowed = calc.min(1, width / natural) * 100%
  block(width: width, height: tall, align(center + bottom,
    scale(x: narrowed, reflow: true, box(width: natural + 0.1pt, word(height)))))
}

#let token(label, size, colour: red) = box(
  width: size, height: size, radius: size, fill: fill-of(colour), stroke: 0.25mm + line-of(colour),
  align(center + horizon, text(
    size: size * 0.75, weight: "bold", fill: if job.outlines { ink } else { white }, str(label),
  )),
)

#let playing-card(value, width) = box(
  width: width, height: width * 1.4, radius: width / 8, fill: white, stroke: 0.25mm + ink,
  align(center + horizon, text(size: width * 0.72, weight: "bold", if value == "JOKER" {
    set text(fill: line-of(red), size: width * 0.3)
    stack(spacing: width * 0.04, ..value.clusters())
  } else { value })),
)

#let card-row(values, width, gap: 0.8mm) = stack(
  dir: ltr, spacing: gap, ..values.map(value => playing-card(value, width)),
)

#let bunting(width, flag: 7mm) = {
  let colours = (gold, "#d5432f", "#3a6fd0", "#3f9352", "#d9679f", "#8f7fd6")
  let count = calc.floor(width / flag)
  let wide = width / count
  block(width: width, height: wide * 0.8, for n in range(count) {
    let colour = colours.at(calc.rem(n, colours.len()))
    at(n * wide, 0mm, polygon(
      fill: fill-of(colour), stroke: (paint: line-of(colour), thickness: 0.2mm, join: "round"),
      (0.3mm, 0.1mm), (wide - 0.3mm, 0.1mm), (wide / 2, wide * 0.8),
    ))
  })
}

#let stripes = tiling(size: (3mm, 3mm), {
  place(rect(width: 3mm, height: 3mm, fill: white, stroke: none))
  place(line(start: (0mm, 3mm), end: (3mm, 0mm), stroke: 0.25mm + luma(150)))
})

#let tape-zone(width, height, body) = block(
  width: width, height: height, fill: stripes,
  align(center + horizon, box(fill: white, inset: 1mm, radius: 1mm, body)),
)

#let note(width, words) = fitted(width, 7mm, text(size: 10pt, fill: faint, words))

// A face, the same face upside down above it, and a flap beyond each to stand on.
#let standing(width, height, flap, face, words) = {
  let tall = (height - 2 * flap) / 2
  let side = block(width: width, height: tall, face)
  at(0mm, flap, rotate(180deg, side))
  at(0mm, flap + tall, side)
  for y in (flap, flap + tall, height - flap) { rule(0mm, y, width, 0mm, fold) }
  at(6mm, height - flap / 2 - 3.5mm, note(width - 12mm, words))
}
