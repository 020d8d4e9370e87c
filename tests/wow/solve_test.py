"""wowed solve, whose routes the engine must win with, and what shows its results."""
import json

from harness import SOURCE, Case, shared

# Only a guard: each of these searches ends long before it, however slow the build.
AMPLE = ("--seconds", "100")
SAMPLES = SOURCE / "data/levels"


class Routes(Case):
    def assert_route_wins(self, level):
        self.wowed("convert", level, "level.wowlv")
        found = json.loads(self.wowed("solve", level, "-o", "route.in", "--json", *AMPLE).out)
        self.assertEqual((found["found"], found["precise"]), (True, False))
        real = self.godot_play("level.wowlv", "route.in")
        self.assertEqual((real["outcome"], real["frame"]), ("won", found["frames"]))

    def test_real_levels(self):
        for name in "icey-caves", "rightwards":
            with self.subTest(name):
                self.assert_route_wins(shared(f"corpus/wow/exports/{name}.wowlv"))

    def test_the_longest_gap_and_the_highest_ledge(self):
        for name in "gap-22", "ledge-18":
            with self.subTest(name):
                self.assert_route_wins(shared(f"traces/{name}.wowlv"))

    def test_the_samples(self):
        for name in "thaw", "tutorial":
            with self.subTest(name):
                self.assert_route_wins(SAMPLES / f"{name}.level")

    def test_the_samples_have_nothing_to_warn_of(self):
        levels = sorted(SAMPLES.glob("*.level"))
        self.assertEqual(self.wowed("check", "--strict", "--solve", *AMPLE, *levels).out, "")


class Gap(Case):
    def setUp(self):
        super().setUp()
        self.script("new\nset level environment=grass\nterrain rock -5 0 0 0\n"
                    "terrain rock 41 0 45 0\nspawn -3 -1\nzone win 44 -1 44 -1\n"
                    "zone death -9 8 50 9\nadd coin -1 -1\nadd coin 42 -1\nsave\n", "gap.level")

    def test_the_search_gives_up_and_says_how_far_it_got(self):
        result = self.wowed("solve", "gap.level", "--seconds", "0.5", "-o", "route.in", status=1)
        self.assertRegex(result.out, r"^no route found .*as far as -?\d+,-?\d+\n$")
        self.assertFalse((self.folder / "route.in").exists())

    def test_only_check_with_solve_reports_the_goal_and_the_far_pickup(self):
        self.assertEqual(self.wowed("check", "--strict", "gap.level").out, "")
        result = self.wowed("check", "--solve", "--seconds", "1", "--json", "gap.level", status=1)
        goal, pickup = json.loads(result.out)["files"][0]["findings"]
        self.assertEqual((goal["rule"], goal["severity"]), ("no-route", "error"))
        self.assertEqual((pickup["rule"], pickup["cell"], pickup["count"]),
                         ("unreached", [42, -1], 1))

    def test_render_draws_a_route_from_a_file_as_from_a_search(self):
        level = SAMPLES / "tutorial.level"
        self.wowed("solve", level, "-o", "route.in", *AMPLE)
        self.wowed("render", level, "bare.png")
        self.wowed("render", level, "file.png", "--route", "route.in")
        self.wowed("render", level, "search.png", "--solve", *AMPLE)
        bare, file, search = ((self.folder / f"{name}.png").read_bytes()
                              for name in ("bare", "file", "search"))
        self.assertEqual(file, search)
        self.assertNotEqual(file, bare)
