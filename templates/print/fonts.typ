// Named one by one, with no fallback: typst's own choice may be a maths font that misshapes a
// script. Each line has Linux's fonts, then Windows's, then macOS's.
#let fonts = (
  "Libertinus Serif",
  "Noto Naskh Arabic", "Noto Sans Arabic", "Geeza Pro",
  "Noto Serif Hebrew", "Noto Sans Hebrew", "Arial Hebrew",
  ..(
    "Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Kannada", "Malayalam", "Oriya", "Sinhala",
    "Tamil", "Telugu", "Thai", "Lao", "Khmer", "Myanmar", "Armenian", "Georgian", "Ethiopic",
  ).map(script => "Noto Sans " + script),
  "Nirmala UI", "Leelawadee UI", "Ebrima", "Myanmar Text",
  "Kohinoor Devanagari", "Devanagari Sangam MN", "Kohinoor Bangla", "Tamil Sangam MN", "Thonburi",
  "Noto Color Emoji", "Segoe UI Emoji", "Apple Color Emoji",
  "Noto Sans CJK SC", "Noto Sans SC", "Noto Sans JP", "Noto Sans KR", "WenQuanYi Micro Hei",
  "Microsoft YaHei", "Yu Gothic", "Malgun Gothic",
  "PingFang SC", "Hiragino Sans GB", "Hiragino Sans", "Apple SD Gothic Neo",
  "Noto Serif", "Noto Sans", "DejaVu Sans", "Noto Sans Symbols", "Noto Sans Symbols2",
  "Segoe UI", "Segoe UI Symbol", "Arial", "Arial Unicode MS",
)
