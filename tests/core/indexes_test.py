"""What the level answers from its indexes stays true through edits and undo."""
from harness import Case

MAP = ('<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">'
       '%s</map>')


class Indexes(Case):
    def output(self, *commands):
        self.write("a.tmx", MAP % '<objectgroup name="things"/>')
        return self.script("\n".join(commands), "a.tmx").out.splitlines()

    def test_counts_follow_adding_deleting_and_undoing(self):
        self.assertEqual(
            self.output("add gem 1 1", "count gem", "add gem 2 2", "add key 3 3", "count gem",
                        "select gem", "delete", "count gem", "count", "undo", "count gem"),
            ["1", "2", "0", "1", "2"])

    def test_a_stack_is_taken_from_the_top_and_zones_come_last(self):
        lines = self.output(
            "add first 4 4", "add second 4 4", "add third 4 4", "zone area 3 3 5 5", "select 4 4",
            "select first", "set edited=1", *["select 4 4", "delete", "list"] * 3)
        self.assertEqual([line.split()[1] for line in lines],
                         ["first", "second", "area", "first", "area", "area"])

    def test_next_and_previous_go_round_from_left_to_right(self):
        added = ("add c 9 1", "add a 2 5", "add b 2 5", "add d 9 7", "goto 0 0")
        for steps, reached in ((["next"], "a"), (["next"] * 2, "b"), (["next"] * 5, "a"),
                               (["previous"], "d"), (["previous"] * 4, "a"),
                               (["previous"] * 5, "d"), (["next", "next", "next d"], "d"),
                               (["next", "next", "move 15 0", "next", "next"], "d")):
            lines = self.output(*added, *steps, "set reached=1", "list")
            self.assertEqual([line.split()[1] for line in lines if "reached" in line], [reached])

    def test_one_of_many_fields_is_set_removed_and_restored_in_place(self):
        names = [f"f{number}" for number in range(70)]
        lines = self.output(*(f"set level {name}=0" for name in names), "settings",
                            "set level f40=1", "unset level f41", "settings", "undo 2", "settings")
        self.assertEqual(lines[1], lines[0].replace("f40=0 f41=0", "f40=1"))
        self.assertEqual(lines[2], lines[0])
        self.assertEqual(lines[0].split()[1:], [f"{name}=0" for name in names])
