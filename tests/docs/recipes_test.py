"""The recipes run as the manual prints them."""
import re
import sys
from pathlib import Path

from harness import SOURCE, WOWED, Case, need
from screen import Screen


def recipe(heading):
    """The blocks of code under a heading."""
    section = (SOURCE / "doc/recipes.md").read_text().split(f"\n## {heading}\n")[1]
    return re.findall(r"^```\w+\n(.*?)^```", section.split("\n## ")[0], re.M | re.S)


class Recipes(Case):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{Path(WOWED).parent}:{self.env['PATH']}"

    def make_levels(self, speeds_by_level):
        (self.folder / "levels").mkdir(exist_ok=True)
        script = ""
        for number, speeds in enumerate(speeds_by_level):
            script += "new\nterrain grass -2 1 12 2\nspawn 0 0\nzone win 10 -1 11 0\n"
            script += "".join(f"add enemy {3 + x} 0 speed={speed}\n"
                              for x, speed in enumerate(speeds))
            script += f"save! levels/{number:02}.level\n"
        self.script(script)

    def test_fast_enemies_get_faster_in_fifty_levels(self):
        self.make_levels(([[], [100, 60], [110, 50, 120]] * 17)[:50])
        untouched = [self.read("levels/00.level"), self.read("levels/01.level")]
        result = self.run_program("sh", "-ec", *recipe("Change many levels at once"))
        self.assertEqual(result.out + result.err, "")
        listed = self.wowed("--each", "levels", "-c", "list enemy").out
        self.assertEqual(re.findall(r"speed=(\S+)", listed),
                         ["100", "60", "121", "50", "132"] * 16 + ["100", "60"])
        self.assertEqual([self.read("levels/00.level"), self.read("levels/01.level")], untouched)

    def assert_passes_then_fails(self, block):
        self.make_levels([[], [140]])
        self.run_program("sh", "-ec", block)
        self.make_levels([[141], [140]])
        return self.run_program("sh", "-c", block, status=1)

    def test_facts_are_asserted_by_a_script(self):
        result = self.assert_passes_then_fails(recipe("Assert facts in CI")[0])
        self.assertEqual(result.err, "levels/00.level: stdin:4: expected '0', "
                                     "but the previous command printed '1'\n")

    def test_facts_are_asserted_with_jq(self):
        need("jq")
        self.assertEqual(self.assert_passes_then_fails(recipe("Assert facts in CI")[1]).out,
                         "false\n")

    def test_a_program_holds_a_conversation(self):
        program, = recipe("Build and query a level from a program")
        refused, counted = self.run_program(sys.executable, "-c", program).out.splitlines()
        self.assertRegex(refused, "^refused: .*'coni'")
        self.assertEqual(counted, "high coins: 2")
        self.assertEqual(self.wowed("steps.level", "-c", "count coin").out, "5\n")

    def test_a_conflict_is_settled_by_keys(self):
        need("git")
        self.env.update(GIT_CONFIG_NOSYSTEM="1", GIT_CEILING_DIRECTORIES=str(self.folder.parent))
        self.write(".home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
        conflict, settle = recipe("Settle a merge conflict")
        self.assertIn("2 conflicts", self.run_program("sh", "-ec", conflict, status=1).err)
        screen = Screen(self, command=["sh", "-ec", settle])
        self.assertRegex(screen.wait_for("1 of 2, 2 unsettled"), "grass-top .* empty")
        screen.press("o")
        self.assertRegex(screen.wait_for("enemy at 5,0: speed"), " 30 .* 120 ")
        screen.press("t")
        screen.wait_for("all settled")
        screen.press("w")
        self.assertEqual(screen.wait_for_exit(), 0)

        self.write("merged.wowlv", self.run_program("git", "show", "HEAD:caves.wowlv").stdout)
        self.script("new\nrect 0 1 9 1 rock\ntile 2 1 grass-top\nadd enemy 5 0 speed=120\n"
                    "add coin 7 0\nsave\n", "expected.wowlv")
        merged, expected = self.godot_check("merged.wowlv", "expected.wowlv")
        self.assertTrue(merged["ok"] and merged["reencodes_same"])
        self.assertEqual(merged["layers"], expected["layers"])
        self.assertEqual(merged["payload_sha256"], expected["payload_sha256"])
