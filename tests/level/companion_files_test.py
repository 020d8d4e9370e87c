"""The files beside a .level: its music, its art and its game."""
import json

from harness import SOURCE, Case

FILES = SOURCE / "tests" / "level" / "files"
TUNE = b"OggS tune"
LEVEL = "{Level\n  Game=wow\n  music=@(path)sound/tune.ogg\n}\n"


class Music(Case):
    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*")
                      if not path.is_dir())

    def export_with_music(self, name, extension="ogg"):
        """Makes in.wowlv, whose music has that stored name."""
        tune = self.write("tune", TUNE)
        level = self.write("in.level", "{Level\nGame=wow\n{Field.music\nTag=attachment\n"
                           f"name={json.dumps(name)}\nextension={json.dumps(extension)}\n"
                           "content=@(path)tune\n}\n}\n")
        self.wowed("convert", "in.level", "in.wowlv")
        tune.unlink()
        level.unlink()
        (self.folder / "out").mkdir(exist_ok=True)

    def assert_comes_back(self):
        self.wowed("convert", "out/a.level", "back.wowlv")
        back = self.folder / "back.wowlv"
        self.assertEqual(back.read_bytes(), (self.folder / "in.wowlv").read_bytes())
        back.unlink()

    def test_a_stored_name_chooses_no_place_outside_the_folder(self):
        for name, extension, file in [
            ("tune.ogg", "ogg", "tune.ogg"),
            ("My Tune", "mp3", "My Tune.mp3"),
            ("../up.ogg", "ogg", "up.ogg"),
            ("..\\..\\up.ogg", "ogg", "up.ogg"),
            (f"{self.folder}/whole.ogg", "ogg", "whole.ogg"),
            ("..", "ogg", "attachment.ogg"),
            ("", "/../../x", "attachment.bin"),
            (".profile", "sh", "profile.bin"),
            ("a.level", "level", "a.level.bin"),
            ("a\n}\n@(x)", "ogg", "a_}__(x).ogg"),
            ("x" * 5000, "ogg", "x" * 100 + ".ogg"),
        ]:
            with self.subTest(name[:20]):
                self.export_with_music(name, extension)
                self.wowed("convert", "in.wowlv", "out/a.level")
                self.assertEqual(self.files(), sorted(["in.wowlv", "out/a.level", f"out/{file}"]))
                self.assert_comes_back()
                (self.folder / "out" / file).unlink()

    def test_a_different_file_or_a_link_is_never_overwritten(self):
        self.export_with_music("tune.ogg")
        other = self.write("out/tune.ogg", b"other tune")
        (self.folder / "out/tune-2.ogg").symlink_to("../victim")
        for _ in range(2):
            self.wowed("convert", "in.wowlv", "out/a.level")
        self.assertEqual(other.read_bytes(), b"other tune")
        self.assertEqual(self.files(), ["in.wowlv", "out/a.level", "out/tune-2.ogg",
                                        "out/tune-3.ogg", "out/tune.ogg"])
        self.assert_comes_back()

    def test_a_pipe_holds_its_music_and_creates_no_file(self):
        self.export_with_music("tune.ogg")
        piped = self.wowed("convert", "in.wowlv", "-", "--to", "level").stdout
        self.assertEqual(self.files(), ["in.wowlv"])
        self.write("out/a.level", piped)
        self.assert_comes_back()

    def test_a_reference_is_kept_in_place_and_through_a_pipe(self):
        self.write("a/a.level", LEVEL)
        self.write("a/sound/tune.ogg", TUNE)
        self.wowed("convert", "a/a.level", "a/b.level")
        self.assertEqual(self.read("a/b.level"), LEVEL)
        self.assertEqual(self.wowed("convert", "a/a.level", "-", "--to", "level").out, LEVEL)
        self.assertEqual(self.files(), ["a/a.level", "a/b.level", "a/sound/tune.ogg"])

    def test_music_goes_with_a_level_that_is_saved_elsewhere(self):
        self.write("a/a.level", LEVEL)
        self.write("a/sound/tune.ogg", TUNE)
        self.wowed("convert", "a/a.level", "b.level")
        self.assertEqual(self.read("b.level"), LEVEL.replace("sound/", ""))
        self.assertEqual((self.folder / "tune.ogg").read_bytes(), TUNE)

    def test_missing_music_warns_is_kept_and_stops_an_export(self):
        self.write("a/a.level", LEVEL)
        self.assertRegex(self.wowed("convert", "a/a.level", "b.level").err, "tune.ogg is missing")
        self.assertEqual(self.read("b.level"), LEVEL.replace("sound/", "a/sound/"))
        self.assertIn("--lossy", self.wowed("convert", "b.level", "b.wowlv", status=1).err)


class Paths(Case):
    def setUp(self):
        super().setUp()
        self.copy(FILES, "a")
        self.text = self.read("a/format-1.level")

    def assert_rebased(self):
        changed = [line.strip() for line in self.read("b.level").splitlines()
                   if line not in self.text.splitlines()]
        for line in ("Game=@(path)a/format-1.game", "Image=@(path)a/art/own.png",
                     "Item=@(path)a/art/one.png", "target=@(path)a/next.level"):
            self.assertIn(line, changed)
        self.assertEqual([line for line in changed if "a/" not in line],
                         ["content=@(path)A Jingle.ogg"])

    def test_saving_elsewhere_rebases_every_path_and_nothing_else(self):
        self.wowed("convert", "a/format-1.level", "b.level")
        self.assert_rebased()
        self.wowed("convert", "b.level", "a/back.level")
        self.wowed("diff", "a/format-1.level", "a/back.level")

    def test_a_level_whose_game_is_missing_is_saved_whole(self):
        (self.folder / "a/format-1.game").unlink()
        warning = self.wowed("convert", "a/format-1.level", "a/copy.level").err
        self.assertIn("format-1.game is missing", warning)
        self.assertEqual(self.read("a/copy.level"), self.text)
        self.wowed("convert", "a/format-1.level", "b.level")
        self.assert_rebased()

    def test_cells_are_listed_and_saved_as_cells_while_the_game_is_missing(self):
        text = "{Level\nGame=gone.game\n{Gem\nAt=0,0\n}\n{Exit\nFrom=6,2\nTo=7,3\n}\n}\n"
        self.write("a.level", text)
        said = self.wowed("a.level", "-c", "add gem 1 1", "-c", "zone exit 2 2 3 3", "-c", "list",
                          "-c", "save").out
        self.assertRegex(said, r"gem 0 0\b.*\n.*exit 6 2 7 3\b.*\n.*gem 1 1\b.*\n.*exit 2 2 3 3")
        self.assertEqual(self.read("a.level"),
                         text[:-2] + "{Gem\nAt=1,1\n}\n{Exit\nFrom=2,2\nTo=3,3\n}\n}\n")

    def test_a_level_whose_game_is_missing_is_not_exported_on_guesses(self):
        self.write("a.level", "{Level\nGame=gone.game\n{Layer\nName=main\n}\n{Coin\nAt=1,1\n}\n}\n")
        for name in "wowlv", "project", "tmx", "ogmo", "grid", "png":
            refusal = self.wowed("convert", "a.level", "out", "--to", name, status=1).err
            self.assertRegex(refusal, "that need the missing game .*gone.game")
            self.assertFalse((self.folder / "out").exists())

    def test_a_map_of_an_unknown_game_passes_through_a_level(self):
        game = self.copy(FILES / "format-1.game", ".home/.local/share/wowed/games/rare.game")
        self.write("a.level", "{Level\nGame=rare\n{Door\nAt=2,3\nkeys=4\n}\n}\n")
        self.wowed("convert", "a.level", "a.tmx", "--lossy")
        away = game.rename(self.folder / "away")
        self.wowed("convert", "a.tmx", "b.level")
        self.assertIn("rare is missing", self.wowed("convert", "b.level", "c.level").err)
        away.rename(game)
        self.assertRegex(self.read("c.level"), r"At=16px,20px\s+Size=8px,20px\s+Anchor=0,0")
        self.assertRegex(self.wowed("text", "c.level").out, "door .*keys=4")

    def test_a_merge_needs_no_game_and_keeps_the_words_of_both_sides(self):
        (self.folder / "a/format-1.game").unlink()
        added = "    {Door\n        At=9,9\n        keys=2\n    }\n"
        added += "    {Door\n        At=32px,48px\n    }\n"
        self.write("base", self.text)
        self.write("ours", self.text.replace("keys=4", "# ours\nkeys=5"))
        last = "    {Residue.demo\n"
        self.write("theirs", self.text.replace(last, added + last))
        self.wowed("merge", "base", "ours", "theirs", "--path", "a/format-1.level")
        self.assertEqual(self.read("ours"), self.read("theirs").replace("keys=4", "# ours\nkeys=5"))
