#import "parts.typ": *

#let panel(width, code, heading) = block(width: width, height: 104mm, {
  at(0mm, 9mm, box(width: width, align(center,
    text(size: 22pt, weight: "bold", fill: line-of(red), one-line(width - 4mm, heading)))))
  let size = code.width * 1mm
  at((width - size) / 2, 16mm + (76mm - size) / 3, image(bytes(code.qr), format: "svg", width: size))
  at(0mm, 17mm + size + (76mm - size) / 3, block(width: width, align(center, stack(
    spacing: 2.4mm,
    ..code.lines.map(((label, value)) => one-line(width - 4mm, {
      if label != none { text(size: 11pt, fill: faint, label) + h(2mm) }
      // A typewriter face tells 0 from O and l from 1.
      context text(font: ("DejaVu Sans Mono", ..text.font), weight: "bold", ligatures: false,
        size: if label == none { 10pt } else { 13pt }, typed(width - 24mm, value))
    })),
    ..if "hint" in code { (one-line(width - 4mm, text(size: 10pt, fill: faint, code.hint)),) },
  ))))
})

#let face(sheet) = {
  at(2mm, 1.5mm, bunting(short - 4mm))
  if sheet.panels.len() == 1 {
    let (code,) = sheet.panels
    at(42mm, 0mm, panel(112mm, code, code.heading))
    for (n, role) in sheet.roles.enumerate() {
      let (side, row) = (calc.rem(n, 2), calc.quo(n, 2))
      let inset = if row == 1 { 24mm } else { 10mm }
      at(if side == 0 { inset } else { short - inset - 27mm }, 13mm + row * 29mm,
        rotate(if calc.even(side + row) { -8deg } else { 8deg }, art(role.emblem, 27mm)))
    }
  } else {
    for (n, code) in sheet.panels.enumerate() {
      at(n * 102mm, 0mm, panel(94mm, code, str(n + 1) + ". " + code.heading))
    }
    for (n, role) in sheet.roles.slice(0, 5).enumerate() {
      at(short / 2 - 6.5mm, 17mm + n * 14.5mm, art(role.emblem, 13mm))
    }
  }
}

#let tent(sheet) = standing(short, long, 22mm, face(sheet), sheet.note)
