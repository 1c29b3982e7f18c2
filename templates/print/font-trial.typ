// Compiled as PDF/A, this fails if and only if no font can set the text.
#import "fonts.typ": fonts
#set text(font: fonts, fallback: false)
#sys.inputs.text #strong(sys.inputs.text)
