dist_pkgdata_SCRIPTS = %reldir%/candidates
EXTRA_DIST += %reldir%/wowed.bash.in %reldir%/wowed.fish.in %reldir%/wowed.zsh.in

bashcompletiondir = $(datadir)/bash-completion/completions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
zshcompletiondir = $(datadir)/zsh/site-functions
BASH_COMPLETION_FILE = '$(DESTDIR)$(bashcompletiondir)/wowed'
FISH_COMPLETION_FILE = '$(DESTDIR)$(fishcompletiondir)/wowed.fish'
ZSH_COMPLETION_FILE = '$(DESTDIR)$(zshcompletiondir)/_wowed'
COMPLETION_FILES = $(BASH_COMPLETION_FILE) $(FISH_COMPLETION_FILE) $(ZSH_COMPLETION_FILE)

# Filled in only now, since `make install` may be given another prefix than `make` was.
FILL_COMPLETION = sed 's|[@]candidates@|$(pkgdatadir)/candidates|'
INSTALL_STEPS += install-completion
install-completion:
	$(MKDIR_P) '$(DESTDIR)$(bashcompletiondir)' '$(DESTDIR)$(fishcompletiondir)' \
		'$(DESTDIR)$(zshcompletiondir)'
	$(FILL_COMPLETION) $(top_srcdir)/%reldir%/wowed.bash.in >$(BASH_COMPLETION_FILE)
	$(FILL_COMPLETION) $(top_srcdir)/%reldir%/wowed.fish.in >$(FISH_COMPLETION_FILE)
	$(FILL_COMPLETION) $(top_srcdir)/%reldir%/wowed.zsh.in >$(ZSH_COMPLETION_FILE)
	chmod 644 $(COMPLETION_FILES)

UNINSTALL_STEPS += uninstall-completion
uninstall-completion:
	rm -f $(COMPLETION_FILES)
