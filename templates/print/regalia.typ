#import "parts.typ": *

#let regalia(sheet) = {
  for (n, piece) in sheet.pieces.enumerate() {
    at(calc.rem(n, 3) * 86mm, calc.quo(n, 3) * 94mm, block(width: 82mm, height: 92mm, {
      at(0mm, 0mm, art(piece.art, 82mm))
      at(28mm, 34.5mm, art(piece.role.emblem, 26mm))
      at(13mm, 69.7mm, capitals(piece.role, 56mm, 6.4mm, 5mm))
    }))
  }
  at(0mm, short - 7.5mm, note(long, sheet.note))
}

#let chain(sheet) = {
  let (length, height, tab) = (95mm, 18mm, 12mm)
  for n in range(26) {
    at(3mm + calc.quo(n, 13) * length, 4mm + calc.rem(n, 13) * height, block(
      width: length, height: height, {
        at(0mm, 0mm, art(sheet.links.at(calc.rem(n, sheet.links.len())), length))
        at(length - tab, 0mm, tape-zone(tab, height, text(size: 8pt, one-line(9mm, sheet.tape))))
        at(0mm, 0mm, rect(width: 100%, height: 100%, stroke: cut))
      },
    ))
  }
  at(0mm, long - 11mm, note(short, sheet.note))
}
