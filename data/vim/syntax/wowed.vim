" Vim syntax for wowed's Data Files. See wowed-data-file(5).
if exists('b:current_syntax')
  finish
endif

syntax case ignore

" The first character of a line says what the line is, so nothing reaches past a line's end.
syntax match wowedComment /^\s*[#;].*/ contains=@Spell
syntax match wowedNode /^\s*\%({.*\|}\s*\)$/
syntax match wowedKey /^\s*[^#;{}=[:space:]][^=]*\ze=/ nextgroup=wowedValue
syntax match wowedValue /=.*/ contained
      \ contains=wowedString,wowedVariable,wowedNumber,wowedColour,wowedConstant

" In a row, every character is a cell, be it a quote or a digit.
syntax match wowedKey /^\s*Row\s*\ze=/ nextgroup=wowedRow
syntax match wowedRow /=.*/ contained contains=wowedEmpty
syntax match wowedEmpty /\.\+/ contained

syntax match wowedString /"\%([^"\\]\|\\.\)*"/ contained contains=wowedEscape
syntax match wowedEscape /\\\%(x\x\x\|u\x\{4}\|.\)/ contained
syntax match wowedVariable /@(path)/ contained
syntax match wowedNumber /[[:alnum:]_#-]\@1<!-\=\d\+\%(\.\d\+\)\=\%(e[-+]\=\d\+\)\=\%(px\)\=\>/ contained
syntax match wowedColour /#\x\{6}\%(\x\x\)\=\>/ contained
syntax match wowedConstant /=\s*\zs\%(yes\|no\|true\|false\|on\|off\|null\)\s*$/ contained

highlight default link wowedComment Comment
highlight default link wowedNode Structure
highlight default link wowedKey Identifier
highlight default link wowedEmpty NonText
highlight default link wowedString String
highlight default link wowedEscape SpecialChar
highlight default link wowedVariable PreProc
highlight default link wowedNumber Number
highlight default link wowedColour Constant
highlight default link wowedConstant Boolean

let b:current_syntax = 'wowed'
