libwowed_a_SOURCES += \
	%reldir%/png.h
