vimdir = $(datadir)/vim/vimfiles
vimftdetectdir = $(vimdir)/ftdetect
vimsyntaxdir = $(vimdir)/syntax
dist_vimftdetect_DATA = %reldir%/ftdetect/wowed.vim
dist_vimsyntax_DATA = %reldir%/syntax/wowed.vim
