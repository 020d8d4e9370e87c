"""One level has one identity, by any of its names, and wowed levels gives names that open."""
from harness import SOURCE, WOWED
from link import LinkCase

NAMES = ["P", "P/", "P/project_data.dat", "P/tileset_bg.tlst", "link", "link/tileset_main.tlst"]


class Project(LinkCase):
    def setUp(self):
        super().setUp()
        self.script("new wow\nsave P/\n")
        (self.folder / "link").symlink_to("P")

    def test_its_lock_and_its_journal_are_found_by_every_name(self):
        for edited in "P", "link/project_data.dat":
            link = self.edit(edited)
            link.command("tile 3 1 0:0,0", "goto 3 1")
            link.expect_position(3, 1)
            for name in NAMES:
                with self.subTest(edited=edited, opened=name):
                    self.assertIn("open in another wowed", self.script("", name).err)
            link.process.kill()
            link.process.wait()
            for name in NAMES:
                with self.subTest(edited=edited, recovered=name):
                    self.assertEqual(self.recovered_walls(name), [3])
            self.wowed("recover", "P/tileset_bg.tlst", "--discard")
            self.assertEqual(self.wowed("recover").out, "")

    def test_opening_it_by_another_name_returns_to_the_edits(self):
        opens = "".join(f"open {name}\nget 3 1\n" for name in NAMES)
        tiles = self.script(f"tile 3 1 0:0,0\n{opens}quit!\n", "P").out.split()
        self.assertEqual(len(tiles), len(NAMES))
        self.assertNotIn("empty", tiles)

    def test_it_is_one_of_the_recent_levels_once(self):
        for name in "P", "a.level", "link/project_data.dat":
            link = self.edit(name)
            link.send("q")
            link.finish()
        config = self.read(".home/.config/wowed/config.ini")
        recent = [line.split("=")[1].strip() for line in config.splitlines() if "=" in line]
        self.assertEqual(recent, [f"{self.folder}/link/project_data.dat", f"{self.folder}/a.level"])


class Listing(LinkCase):
    def levels(self, path):
        names = self.wowed("levels", path).out.splitlines()
        for name in names:
            self.wowed("info", name)
        return names

    def test_an_ogmo_project_lists_its_levels(self):
        self.wowed("convert", "a.level", self.write("game/one.json", ""), "--to", "ogmo", "--lossy")
        self.copy(self.folder / "game/one.json", "game/deep/two.json")
        self.write("game/package.json", '{"name": "not a level"}')
        self.assertEqual(self.levels("game/one.ogmo"),
                         [f"{self.folder}/game/deep/two.json", f"{self.folder}/game/one.json"])

    def test_a_folder_lists_its_levels_and_a_level_itself(self):
        self.script("new wow\nsave P/\nsave b#2.wowlv\n")
        self.write("notes.txt", "")
        self.wowed("render", "a.level", "art.png")
        self.copy(self.folder / "a.level", "deep/c.level")
        self.assertEqual(self.levels("."), ["./P", "./a.level", "./b#2.wowlv", "./deep/c.level"])
        for name in "P", "b#2.wowlv":
            self.assertEqual(self.levels(name), [name])

    def test_what_is_no_project_is_an_error(self):
        self.write("bad.ogmo", "{")
        self.write("notes.txt", "hello")
        for name in "bad.ogmo", "gone.ogmo", "notes.txt", "gone":
            result = self.wowed("levels", name, status=1)
            self.assertEqual(result.out, "")
            self.assertRegex(result.err, f"^{name}:")

    def test_a_file_named_levels_is_still_edited(self):
        self.wowed("levels", status=2)
        self.copy(SOURCE / "data/levels/thaw.level", "levels/thaw.level")
        self.start(WOWED, "levels").expect("thaw.level")
        self.assertEqual(self.levels("levels"), ["levels/thaw.level"])
