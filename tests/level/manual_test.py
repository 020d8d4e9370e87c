"""The examples in the manual work as printed."""
import re

from harness import SOURCE, Case


def examples(page):
    return re.findall(r"^```\n(.*?)^```", (SOURCE / "doc" / page).read_text(), re.M | re.S)


class Manual(Case):
    def test_the_level_example_exports_and_its_mistake_is_reported_as_shown(self):
        level, message, waves = examples("data-files.md")
        self.write("steps.level", level.replace("    {Spawn", waves + "    {Spawn"))
        self.wowed("convert", "steps.level", "copy.level")
        self.write("steps.level", level)
        self.wowed("convert", "steps.level", "steps.wowlv")
        self.assertIn("Tile=C ice-corner/h\n", self.wowed(
            "convert", "steps.wowlv", "-", "--to", "level").out)
        self.write("steps.level", level.replace("coin_variant", "coin_varient"))
        self.assertIn(message, self.wowed("convert", "steps.level", "x.level", status=1).err)

    def test_the_game_example_is_found_by_path_by_option_and_by_name(self):
        game, level = examples("games.md")
        self.write("mine.game", game)
        self.write("first.level", level)
        self.assertEqual(self.wowed("convert", "first.level", "copy.level").err, "")
        self.assertEqual(self.read("copy.level"), level)

        self.write("other.level", level.replace("@(path)mine.game", "wow"))
        self.wowed("convert", "other.level", "copy.level", "--game", "mine.game")
        self.assertEqual(self.read("copy.level"), level)

        self.write("named.level", level.replace("@(path)mine.game", "mine"))
        self.assertIn("named.level:2:10: no game is named 'mine'",
                      self.wowed("convert", "named.level", "copy.level", status=1).err)
        self.write("data/wowed/games/mine.game", game)
        self.wowed("convert", "named.level", "copy.level",
                   env={"XDG_DATA_HOME": str(self.folder / "data")})
        self.assertEqual(self.read("copy.level"), self.read("named.level"))
