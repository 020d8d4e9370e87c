"""Which object is which in a merge, comments, and branches that have merged each other."""
from harness import WOWED, Case, need
from level_text import level, node


def coins(*columns, big=None):
    return [node("Coin", At=f"{x},0", **({"coin_variant": "big"} if x == big else {}))
            for x in columns]


class Merging(Case):
    def merge(self, base, ours, theirs, status=0, name="level"):
        for side, text in (("base", base), ("ours", ours), ("theirs", theirs)):
            self.write(f"{side}.{name}", text)
        self.said = self.wowed("merge", f"base.{name}", f"ours.{name}", f"theirs.{name}",
                               status=status).err
        return self.read(f"ours.{name}")

    def listed_coins(self):
        lines = self.script("list coin\n", "ours.level").out.splitlines()
        return sorted((int(line.split()[2]), "=big" in line) for line in lines)


class Identity(Merging):
    def test_equal_objects_pair_before_a_shift_is_supposed(self):
        self.merge(level(*coins(1, 4, 7, 10)), level(*coins(4, 7, 10, 13)),
                   level(*coins(1, 4, 7, 10, big=7)))
        self.assertEqual(self.listed_coins(), [(4, False), (7, True), (10, False), (13, False)])

    def test_a_row_that_moved_with_other_things_cannot_be_told_apart(self):
        def version(shift, big=None):
            return level(*coins(1 + shift, 2 + shift, 3 + shift, big=big),
                         node("Carrot", At=f"{8 + shift},0"))
        self.merge(version(0), version(1), version(0, big=2), status=1)
        self.assertIn("coin at 2,0, which cannot be told from others like it", self.said)

    def test_a_guess_at_which_of_two_moved_is_a_conflict(self):
        self.merge(level(*coins(1, 5)), level(*coins(2)), level(*coins(1, 5, big=1)), status=1)
        self.assertEqual(self.listed_coins(), [(2, False)])

    def test_each_side_deletes_one_and_adds_another(self):
        self.merge(level(*coins(1, 3, 6, 10)), level(*coins(3, 6, 10, 2)),
                   level(*coins(1, 6, 10, 5)))
        self.assertEqual([x for x, _ in self.listed_coins()], [2, 5, 6, 10])

    def test_a_link_in_a_tileset_follows_its_target(self):
        def version(properties, objects):
            return f"""<map orientation="orthogonal" width="4" height="4" tilewidth="8"
              tileheight="8"><tileset firstgid="1" name="t" tilewidth="8" tileheight="8">
              {properties}</tileset><objectgroup name="o">{objects}</objectgroup></map>"""
        link = '<properties><property name="home" type="object" value="1"/></properties>'
        merged = self.merge(version("", ""), version("", '<object id="1" type="key" x="1" y="1"/>'),
                            version(link, '<object id="1" type="nest" x="9" y="9"/>'), name="tmx")
        self.assertIn('name="home" type="object" value="2"', merged)
        self.assertIn('id="2" type="nest"', merged)


class Comments(Merging):
    @staticmethod
    def above_coin(text, x, comment):
        start = f"    {{Coin\n        At={x},0\n"
        assert start in text
        return text.replace(start, f"    {comment}\n{start}")

    def test_their_comments_come_over_to_their_places(self):
        base = level(*coins(1, 3))
        theirs = "# A cave.\n" + self.above_coin(base, 3, "# The hard one.")
        ours = self.above_coin(level(*coins(1, 3, 9)), 1, "; Ours.")
        self.assertEqual(self.merge(base, ours, theirs),
                         "# A cave.\n" + self.above_coin(ours, 3, "# The hard one."))
        self.assertEqual(self.said, "")

    def test_a_comment_that_they_reworded_is_replaced(self):
        old, new = (self.above_coin(level(*coins(1, 3)), 1, text) for text in ("# Old.", "# New."))
        self.assertEqual(self.merge(old, old, new), new)

    def test_a_comment_without_a_place_is_reported(self):
        base = level(*coins(1, 3))
        self.merge(base, level(*coins(1)), self.above_coin(base, 3, "# Keep this."))
        self.assertRegex(self.said, "was not brought over: *# Keep this.")


class CrissCross(Case):
    def git(self, *arguments, status=0):
        return self.run_program("git", *arguments, status=status)

    def commit(self, speed):
        self.write("a.level", level(node("Enemy", At="4,2", speed=speed)))
        self.git("add", "a.level", ".gitattributes")
        self.git("commit", "-q", "-m", "Set the speed")

    def settle_in_opposite_ways(self):
        need("git")
        self.env.update(GIT_CONFIG_NOSYSTEM="1", GIT_CEILING_DIRECTORIES=str(self.folder.parent))
        self.write(".home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
        self.git("init", "-q", "-b", "left")
        self.wowed("git-setup", "--program", WOWED)
        self.commit(10)
        self.git("branch", "right")
        for branch, speed in (("left", 20), ("right", 30)):
            self.git("checkout", "-q", branch)
            self.commit(speed)
            self.git("tag", f"old-{branch}")
        for branch, other, speed in (("left", "right", 20), ("right", "left", 30)):
            self.git("checkout", "-q", branch)
            self.git("merge", f"old-{other}", status=1)
            self.commit(speed)

    def test_opposite_choices_conflict(self):
        self.settle_in_opposite_ways()
        self.assertIn("speed: ours 30, theirs 20", self.git("merge", "left", status=1).err)

    def test_they_conflict_in_a_repository_that_an_earlier_release_set_up(self):
        self.settle_in_opposite_ways()
        self.git("config", "--unset", "merge.wowed.recursive")
        self.assertIn("speed: ours 30, theirs 20", self.git("merge", "left", status=1).err)
        self.assertEqual(self.git("config", "merge.wowed.recursive").out, "binary\n")
