" wowed's levels and game definitions. See wowed-data-file(5).
autocmd BufNewFile,BufRead *.level,*.game setfiletype wowed
