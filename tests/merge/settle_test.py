"""Taking a side at each kind of conflict, in the editor and with --prefer."""
from harness import Case
from level_text import FLOOR, level, node, tmx


class Settling(Case):
    extension = "level"

    def versions(self, *texts):
        self.files = [f"{name}.{self.extension}" for name in ("base", "ours", "theirs")]
        self.result = f"result.{self.extension}"
        for name, text in zip(self.files, texts):
            self.write(name, text)

    def settle(self, script, status=0):
        (self.folder / self.result).unlink(missing_ok=True)
        return self.script(script, "merge", *self.files, "--edit", "-o", self.result, status=status)

    def assert_result_is(self, name):
        result = self.wowed("diff", name, self.result, status=None)
        self.assertEqual((result.returncode, result.out), (0, ""), result.err)

    def assert_either_side_is_taken(self, base, ours, theirs, conflict):
        """All that either side changed is in conflict, so the result is one of the two."""
        self.versions(base, ours, theirs)
        self.assertIn(conflict, self.settle("conflicts", status=1).out)
        for script, expected in [("take theirs all", 2), ("take ours all", 1),
                                 ("take theirs all\ntake ours all", 1),
                                 ("take theirs all\nundo\ntake current all", 1),
                                 ("take theirs all\nundo\nredo", 2)]:
            with self.subTest(script):
                self.settle(f"{script}\nsave\n")
                self.assert_result_is(self.files[expected])
        self.wowed("merge", *self.files, "--prefer", "theirs", "-o", self.result)
        self.assert_result_is(self.files[2])


def enemy(at="4,2", **fields):
    return node("Enemy", At=at, **fields)


class Levels(Settling):
    def test_cells(self):
        self.assert_either_side_is_taken(level(), level(rows=FLOOR + ["ggg"]),
                                         level(rows=FLOOR + ["ttt"]), "tiles on main at 0,4 to 2,4")

    def test_a_setting(self):
        self.assert_either_side_is_taken(level(), level(Name="A"), level(Name="B"), "level: name")

    def test_a_field(self):
        self.assert_either_side_is_taken(level(enemy()), level(enemy(speed=1)),
                                         level(enemy(speed=2)), "speed: ours 1, theirs 2")

    def test_a_position(self):
        self.assert_either_side_is_taken(level(enemy()), level(enemy("5,2")), level(enemy("3,2")),
                                         "position")

    def test_a_removal_by_either_side(self):
        kept = level(enemy(speed=2))
        self.assert_either_side_is_taken(level(enemy()), level(), kept, "ours removed")
        self.assert_either_side_is_taken(level(enemy()), kept, level(), "theirs removed")

    def test_an_object_past_its_limit_replaces_ours(self):
        self.assert_either_side_is_taken("", level(spawn="2,2"), level(spawn="5,2"),
                                         "spawn, limited to 1")

    def test_an_object_that_cannot_be_told_from_others(self):
        def coin(x, **fields):
            return node("Coin", At=f"{x},0", **fields)
        self.versions(level(coin(1), coin(5)), level(coin(2)),
                      level(coin(1, coin_variant="big"), coin(5)))
        listed = self.settle("conflicts\ntake theirs all\nlist coin\nsave").out
        conflict, *coins = listed.splitlines()
        self.assertIn("cannot be told from others", conflict)
        self.assertEqual(sorted((line.split()[2], "=big" in line) for line in coins),
                         [("1", True)])

    def two_conflicts(self):
        self.versions(level(enemy()), level(enemy(speed=1), rows=FLOOR + ["g"]),
                      level(enemy(speed=2), node("Coin", At="2,2"), rows=FLOOR + ["t"]))

    def test_other_edits_survive_taking_a_side(self):
        self.two_conflicts()
        listed = self.settle("add carrot 6 2\nselect enemy\nmove 1 0\ntake theirs 2\n"
                             "conflicts\ntake ours rest\nsave\n").out
        self.assertEqual(listed, "1 unsettled: tile on main at 0,4: ours grass-top, theirs tuft\n"
                                 "2 theirs: enemy at 4,2: speed: ours 1, theirs 2\n")
        self.write("expected.level", level(enemy("5,2", speed=2), node("Coin", At="2,2"),
                                           node("Carrot", At="6,2"), rows=FLOOR + ["g"]))
        self.assert_result_is("expected.level")

    def test_the_status_is_0_only_if_all_are_settled_in_the_saved_file(self):
        self.two_conflicts()
        for script, message in [("take ours 1\nsave", "1 of 2 conflicts left unsettled"),
                                ("take ours all\nundo\nsave", "2 of 2 conflicts left unsettled"),
                                ("save\ntake theirs all", "was not saved"),
                                ("take theirs all\nsave! elsewhere.level", "was not saved")]:
            self.assertIn(message, self.settle(script, status=1).err)

    def test_mistakes_are_named(self):
        self.two_conflicts()
        self.assertIn("expected 1 to 2", self.settle("take ours 3", status=1).err)
        self.assertIn("'rest' or 'all'", self.settle("take ours", status=1).err)
        self.assertIn("not being merged", self.script("conflicts", "ours.level", status=1).err)
        self.assertIn("ours or theirs",
                      self.wowed("merge", *self.files, "--prefer", "mine", status=2).err)

    def test_comments_survive(self):
        commented = level(Name="A").replace("    {Spawn", "    # Ours.\n    {Spawn")
        self.versions(level(), commented, level(Name="B"))
        self.settle("take theirs 1\nsave")
        self.assertIn("# Ours.", self.read(self.result))


def with_layers(text, *names):
    layers = "".join(f'<layer id="{10 + ord(name)}" name="{name}" width="4" height="1">'
                     '<data encoding="csv">2,2,0,0</data></layer>\n' for name in names)
    return text.replace("</map>", layers + "</map>")


def narrowed(data):
    return tmx(data=data).replace('width="4"', 'width="3"')


class Maps(Settling):
    extension = "tmx"

    def test_a_layer_that_one_side_removed(self):
        base = with_layers(tmx(), "a")
        painted = base.replace("2,2,0,0", "2,2,3,0")
        self.assert_either_side_is_taken(base, tmx(), painted, "layer a: ours removed")
        self.assert_either_side_is_taken(base, painted, tmx(), "layer a: ours changed")

    def test_a_layer_comes_back_with_its_objects(self):
        base = tmx((1, "door", 8), (2, "key", 24))
        without = base[:base.index("<objectgroup")] + "</map>\n"
        self.assert_either_side_is_taken(base, without, base.replace('x="24"', 'x="40"'),
                                         "layer things: ours removed")

    def test_a_setting_of_a_layer(self):
        ours, theirs = (tmx().replace('"ground"', f'"ground" opacity="0.{n}"') for n in (2, 7))
        self.assert_either_side_is_taken(tmx(), ours, theirs, "layer ground: opacity")

    def test_the_order_of_layers(self):
        self.assert_either_side_is_taken(*(with_layers(tmx(), *order)
                                           for order in ("abc", "bac", "acb")), "order of layers")

    def test_the_order_of_objects(self):
        self.assert_either_side_is_taken(*(tmx(*((n, "key", 8 * n) for n in order))
                                           for order in ((1, 2, 3), (2, 1, 3), (1, 3, 2))),
                                         "order of objects")

    def test_paint_beyond_a_new_edge(self):
        painted = tmx(data="1,0,0,2")
        self.assert_either_side_is_taken(tmx(), narrowed("1,0,0"), painted, "outside the level")
        self.assert_either_side_is_taken(tmx(), painted, narrowed("1,0,0"), "level: size")

    def test_two_sizes(self):
        wide = tmx(data="1,0,0,0,0").replace('width="4"', 'width="5"')
        self.assert_either_side_is_taken(tmx(), wide, narrowed("1,0,0"), "level: width")

    def test_a_tileset_that_one_side_removed(self):
        base, painted = tmx(tilesets="ab"), tmx(tilesets="ab", data="1,6,0,0")
        self.assert_either_side_is_taken(base, tmx(), painted, "of a removed tileset")
        self.assert_either_side_is_taken(base, painted, tmx(), "tileset b: ours in use")
