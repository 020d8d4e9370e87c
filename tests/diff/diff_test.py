"""wowed diff and wowed text."""
import json
import os
import pty
import subprocess

from harness import DEADLINE, WOWED, Case, shared
from level_text import FLOOR, layer, level, node, tmx, zone


class Diff(Case):
    def diff(self, old, new, *flags, status=1, extension="level"):
        self.write(f"old.{extension}", old)
        self.write(f"new.{extension}", new)
        return self.wowed("diff", *flags, f"old.{extension}", f"new.{extension}", status=status).out

    def test_changes_in_a_designers_terms(self):
        old = level(node("Coin", At="2,2"), node("Enemy", At="4,2"), node("Carrot", At="5,1"),
                    zone("Win", "6,1", "6,2"))
        new = level(node("Coin", At="3,1"), node("Enemy", At="4,2", tank_variant="ice"),
                    zone("Win", "6,1", "7,2"), zone("Wind", "0,0", "1,1", wind_type="off"),
                    rows=["", "", "", "###gg###" + "." * 40 + "t"], Name="Two words")
        self.assertEqual(self.diff(old, new).splitlines(), [
            '~ level: name "" -> "Two words"',
            "~ tiles on main at 3,3 to 4,3: 2 replaced, rock -> grass-top",
            "+ tile on main at 48,3: empty -> tuft",
            "~ coin at 2,2: moved to 3,1",
            "~ enemy at 4,2: tank_variant normal -> ice",
            "- carrot at 5,1",
            "~ win at 6,1 to 6,2: resized, now at 6,1 to 7,2",
            "+ wind at 0,0 to 1,1 wind_type=off",
        ])

    def test_a_stroke_across_chunks_is_one_region(self):
        self.assertEqual(self.diff(level(), level(layer("background", ["t" * 50] * 2, "-20,-1"))),
                         "+ tiles on background at -20,-1 to 29,0: 100 added, empty -> tuft\n")

    def test_a_row_that_slid_along_itself_has_moved(self):
        old, new = (level(*(node("Coin", At=f"{x},0") for x in row)) for row in ((2, 4), (4, 6)))
        self.assertEqual(self.diff(old, new),
                         "~ coin at 2,0: moved to 4,0\n~ coin at 4,0: moved to 6,0\n")

    def test_a_missing_game_shows_nothing_that_was_not_typed(self):
        def own(tile, at):
            ground = node("Layer", node("Legend", Tile=f"# {tile}"), node("Block", Row="#"),
                          Name="main")
            return node("Level", ground, node("Gem", At=at), Game="gone.game")
        changes = self.diff(own("rock", "1,1"), own("ice", "2,1"), "--json")
        tiles, gem = json.loads(changes)["changes"]
        self.assertEqual((tiles["old"], tiles["new"]), ("rock", "ice"))
        self.assertEqual(gem["properties"],
                         [{"name": "position", "old": [16, 16], "new": [32, 16]}])
        text = self.wowed("text", "new.level").out
        self.assertIn("objects: gem at 2,1\n", text)
        self.assertNotIn("missing game", text + self.diff(own("rock", "1,1"), level()))

    def test_of_like_objects_the_nearest_has_moved(self):
        old = level(node("Coin", At="0,0"), node("Coin", At="9,0"))
        self.assertEqual(self.diff(old, level(node("Coin", At="9,1"))),
                         "- coin at 0,0\n~ coin at 9,0: moved to 9,1\n")

    def test_file_ids_say_which_object_is_which(self):
        out = self.diff(tmx((1, "a", 8), (2, "a", 24)), tmx((2, "a", 8)), extension="tmx")
        self.assertRegex(out, r"\A- a at 0,0.*\n~ a at 1,0.*: moved to 0,0.*\n\Z")

    def test_json(self):
        old = level(node("Enemy", At="4,2"))
        new = level(node("Enemy", At="5,2", speed=9.5), rows=FLOOR + ["g"])
        self.assertEqual(json.loads(self.diff(old, old, "--json", status=0)),
                         {"same": True, "changes": []})
        self.assertEqual(json.loads(self.diff(old, new, "--json")), {"same": False, "changes": [
            {"what": "tiles", "action": "changed", "layer": "main", "area": [0, 4, 0, 4],
             "added": 1, "removed": 0, "replaced": 0, "old": "empty", "new": "1:4,15"},
            {"what": "object", "action": "changed", "kind": "enemy", "layer": "objects",
             "old_area": [4, 2, 4, 2], "new_area": [5, 2, 5, 2], "properties": [
                 {"name": "position", "old": [72, 40], "new": [88, 40]},
                 {"name": "speed", "old": 60, "new": 9.5}]}]})

    def test_a_level_is_the_same_in_another_format(self):
        source = shared("corpus/wow/exports/every-feature.wowlv")
        self.wowed("convert", source, "copy.level")
        self.assertEqual(self.wowed("diff", source, "copy.level").out, "")

    def test_an_unreadable_file_is_trouble(self):
        self.assertEqual(self.diff(level(), "{Level\n", status=2), "")

    def test_text_from_a_file_is_escaped(self):
        self.assertIn(r'"\u001b[2J"', self.diff(level(), level(Name=r'"\u001b[2J"')))

    def on_terminal(self, **env):
        master, slave = pty.openpty()
        self.addCleanup(os.close, master)
        self.addCleanup(os.close, slave)
        subprocess.run([WOWED, "diff", "old.level", "new.level"], cwd=self.folder, stdout=slave,
                       env={**self.env, "TERM": "xterm-256color", **env}, timeout=DEADLINE)
        os.write(slave, b"END")
        out = b""
        while not out.endswith(b"END"):
            out += os.read(master, 4096)
        return out

    def test_only_a_colour_terminal_gets_a_picture(self):
        self.assertNotIn("\x1b", self.diff(level(), level(rows=FLOOR + ["g"])))
        self.assertRegex(self.on_terminal(), rb"\x1b\[[0-9;]*48;5;[0-9;]+m\[\]")
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))


class Text(Case):
    def test_an_ogmo_grid_without_its_project_shows_unusual_symbols(self):
        self.write("a.json", json.dumps({"width": 32, "height": 16, "layers": [{
            "name": "walls", "_eid": "1", "gridCellWidth": 16, "gridCellHeight": 16,
            "gridCellsX": 2, "gridCellsY": 1, "grid": ["ü", "é"], "arrayMode": 0}]}))
        self.assertEqual(self.wowed("text", "a.json").out.splitlines()[-2:],
                         ["walls: 0,0 ü", "walls: 1,0 é"])

    def lines(self, name, content):
        self.write(name, content)
        return self.wowed("text", name).out.splitlines()

    def test_one_edit_changes_its_own_lines(self):
        old = self.lines("a.level", level(node("Coin", At="2,2")))
        new = self.lines("b.level", level(node("Coin", At="2,2", coin_size=2), rows=FLOOR + ["gg"]))
        self.assertEqual(sorted(set(old) ^ set(new)), [
            "main: 0,4 to 1,4 grass-top",
            "objects: coin at 2,2",
            "objects: coin at 2,2 coin_size=2",
        ])

    def test_it_does_not_depend_on_the_container(self):
        views = {self.wowed("text", shared(f"corpus/wow/exports/icey-caves{packing}.wowlv")).out
                 for packing in ("", ".gzip", ".deflate")}
        self.assertEqual(len(views), 1)

    def test_it_does_not_depend_on_the_folder_or_on_neighbours(self):
        self.write("song.ogg", "OggS")
        for name, content in (("a.level", level(Music="@(path)song.ogg")), ("a.tmx", tmx())):
            self.assertEqual(self.lines(name, content), self.lines("far/away/nameless", content))

    def test_tolerance_describes_a_damaged_file(self):
        self.write("a.wowlv", "GCPF broken")
        self.wowed("text", "a.wowlv", status=1)
        self.assertRegex(self.wowed("text", "--tolerant", "a.wowlv").out,
                         r"\Aunreadable: .*\n11 bytes, checksum")
