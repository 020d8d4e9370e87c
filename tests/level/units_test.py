"""A level whose game is missing keeps each number in the unit that it was typed in."""
from harness import Case


def level(*objects):
    return "{Level\nGame=gone.game\n" + "".join(f"{{Gem\n{keys}\n}}\n" for keys in objects) + "}\n"


class Units(Case):
    def edited(self, text, script):
        self.write("a.level", text)
        self.script(script + "\nsave\n", "a.level")
        return self.read("a.level")

    def test_a_move_keeps_each_unit(self):
        before = level("At=1,1", "At=16px,16px", "At=1,16px", "At=1,1\nSize=2,16px",
                       "At=16px,16px\nSize=16px,16px", "From=1,1\nTo=2,2")
        after = level("At=2,3", "At=32px,48px", "At=2,48px", "At=2,3\nSize=2,16px",
                      "At=32px,48px\nSize=16px,16px", "From=2,3\nTo=3,4")
        self.assertEqual(self.edited(before, "select all\nmove 1 2"), after)

    def test_a_move_off_the_grid_gives_exact_pixels(self):
        self.assertEqual(self.edited(level("At=1,1"), "select all\nmove 8px 0"), level("At=24px,1"))

    def test_a_command_sets_the_unit(self):
        self.assertEqual(self.edited(level("At=1,1"), "select all\nplace 16px 16px"),
                         level("At=16px,16px"))
        self.assertEqual(self.edited(level("At=16px,16px"), "select all\nplace 1 1"),
                         level("At=1,1"))

    def test_list_prints_exact_numbers(self):
        self.write("a.level", level("At=3,20.5px", "At=4,0\nSize=2,1", "At=16px,16px"))
        self.assertEqual(self.script("list\n", "a.level").out,
                         "@0.1 gem 48px 20.5px\n@1.1 gem 64px 0px 96px 16px\n@2.1 gem 16px 16px\n")

    def test_a_change_of_unit_is_a_change(self):
        self.write("base.level", level("At=1,1"))
        self.write("ours.level", level("At=1,1\nworth=2"))
        self.write("theirs.level", level("At=16px,16px"))
        self.assertIn("16px,16px", self.wowed("diff", "base.level", "theirs.level", status=1).out)
        self.wowed("merge", "base.level", "ours.level", "theirs.level")
        self.assertEqual(self.read("ours.level"), level("At=16px,16px\nworth=2"))
