"""What Tab completes at the prompt."""
from editing import Editing, typed


class FieldNames(Editing):
    def completed(self, line, level="new wow; add enemy 2 0"):
        screen = self.screen(f"{level}; keys : {typed(line)} Tab")
        return screen.splitlines()[-2].strip().lstrip(":")

    def test_after_where(self):
        for command in ("select enemy", "list all", "count enemy"):
            self.assertEqual(self.completed(f"{command} wh"), f"{command} where")
            self.assertEqual(self.completed(f"{command} where sp"), f"{command} where speed")
        self.assertEqual(self.completed("list all where x>1 lay"), "list all where x>1 layer")
        self.assertEqual(self.completed("list where sp"), "list where speed")
        self.assertEqual(self.completed("list coin where sp"), "list coin where sp")

    def test_a_value_after_its_operator(self):
        self.assertEqual(self.completed("list enemy where tank_variant!=i"),
                         "list enemy where tank_variant!=ice")

    def test_a_field_that_only_an_object_has(self):
        level = "new tiled; add chest 2 0 loot=gold"
        self.assertEqual(self.completed("list all where lo", level), "list all where loot")
        self.assertEqual(self.completed("unset lo", level), "unset loot")

    def test_the_path_of_a_run(self):
        self.write("winning.inputs", "5 right\n")
        for command in ("watch", "save-run"):
            self.assertEqual(self.completed(f"{command} w"), f"{command} winning.inputs")

    def test_after_unset(self):
        self.assertEqual(self.completed("unset sp"), "unset speed")
        self.assertEqual(self.completed("unset level env"), "unset level environment")
