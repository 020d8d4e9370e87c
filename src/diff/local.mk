libwowed_a_SOURCES += \
	%reldir%/changed_area.c \
	%reldir%/changed_area.h \
	%reldir%/describe.c \
	%reldir%/describe.h \
	%reldir%/diff.c \
	%reldir%/diff.h \
	%reldir%/diff_json.c \
	%reldir%/diff_picture.c \
	%reldir%/diff_picture.h \
	%reldir%/diff_write.c \
	%reldir%/match.h \
	%reldir%/match_layers.c \
	%reldir%/match_objects.c \
	%reldir%/property.c \
	%reldir%/property.h \
	%reldir%/struct_member.c \
	%reldir%/struct_member.h \
	%reldir%/text_view.c \
	%reldir%/text_view.h \
	%reldir%/tile_title.c \
	%reldir%/tile_title.h
