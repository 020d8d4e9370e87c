libwowed_a_SOURCES += \
	%reldir%/json.h
