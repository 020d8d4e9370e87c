UNIT_TESTS += \
	%reldir%/interruption_test \
	%reldir%/round_trip_test \
	%reldir%/variant_test
PROGRAM_TESTS += \
	%reldir%/damage_test.py \
	%reldir%/engine_test.py \
	%reldir%/preservation_test.py \
	%reldir%/project_test.py \
	%reldir%/replay_test.py \
	%reldir%/solve_test.py
EXTRA_DIST += %reldir%/godot.py
