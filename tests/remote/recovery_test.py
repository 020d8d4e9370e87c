"""Getting edits back, on the screen and with wowed recover."""
import itertools
import json
import math
import os
import random
import re
import shutil
import time

from harness import SOURCE, WOWED, wait_until
from link import CONTROL_S, LinkCase

# KILLS=1000 is the full run. They are shared among the formats, and each has at least one.
KILLS = int(os.environ.get("KILLS", 16))

# The laws' test fails unless every format in the registry has a folder here.
SAMPLES = SOURCE / "tests" / "laws" / "samples"


class Recovery(LinkCase):
    def crash(self, *walls):
        link = self.edit()
        for x in walls:
            self.paint(link, x)
        self.kill(link)

    def kill(self, link):
        link.process.kill()
        link.process.wait()

    def journals(self):
        return [line.split("\t")[2] for line in self.wowed("recover").out.splitlines()]

    def test_reopening_offers_the_edits_and_overwrites_nothing(self):
        self.crash(1, 2)
        link = self.start(WOWED, "a.level")
        link.expect("Recover them?")
        link.send("r")
        link.expect("recovered")
        self.assertEqual(self.read("a.level"), self.original)
        self.kill(link)
        self.assertEqual(len(self.journals()), 1)

        link = self.start(WOWED, "a.level")
        link.expect("Recover them?")
        link.send("r:wq\r")
        self.assertEqual(link.finish(), 0)
        self.assertEqual(self.walls("a.level"), [1, 2])
        self.assertEqual(self.journals(), [])

    def test_recovered_edits_do_not_silently_replace_a_newer_file(self):
        self.crash(1)
        self.script("tile 5 1 wall\nsave\n", "a.level")
        link = self.start(WOWED, "a.level")
        link.expect("Recover them?")
        link.send("r")
        link.expect("since these edits began")
        link.send(CONTROL_S)
        link.expect("overwrite it")
        self.assertEqual(self.walls("a.level"), [5])

    def test_a_recovered_map_still_inherits_from_its_templates(self):
        self.write("foe.tx", '<template><object type="foe"><properties>'
                   '<property name="speed" type="float" value="1.5"/>'
                   "</properties></object></template>")
        self.write("a.tmx", '<map width="4" height="4" tilewidth="16" tileheight="16">'
                   '<objectgroup><object id="1" template="foe.tx"/></objectgroup></map>')
        link = self.edit("a.tmx")
        link.command("add marker 2 2", "goto 3 1")
        link.expect_position(3, 1)
        self.kill(link)
        link = self.start(WOWED, "a.tmx")
        link.expect("Recover them?")
        link.send("r:select foe\r:set speed=2\r:wq\r")
        self.assertEqual(link.finish(), 0)
        self.assertIn('name="speed" type="float" value="2"', self.read("a.tmx"))

    def test_the_start_screen_asks_before_it_discards_edits(self):
        self.crash(1)
        link = self.start(WOWED)
        link.expect("discard edits")
        link.send("\t")
        link.expect("for good?")
        self.assertEqual(len(self.journals()), 1)
        link.send("d")
        wait_until(lambda: not self.journals())

    def test_an_untitled_level_is_listed_offered_and_recovered(self):
        link = self.edit()
        link.command("new plain")
        self.paint(link, 4)
        self.kill(link)
        self.assertRegex(self.wowed("recover").out, r"^[-\d]{10} [:\d]{8}\tuntitled\t/.*\n$")
        self.start(WOWED).expect("untitled")
        for name in ("--untitled", self.journals()[0]):
            self.assertEqual(self.recovered_walls(name), [4])

    def test_recovery_needs_neither_the_file_nor_what_was_last_saved(self):
        self.write("a.level", "# kept through a crash\n" + self.original)
        link = self.edit()
        self.paint(link, 1)
        self.paint(link, 2)
        link.send(CONTROL_S + "ul")
        link.expect_position(3, 1)
        self.kill(link)
        (self.folder / "a.level").unlink()
        self.assertEqual(self.recovered_walls(), [1])
        self.assertIn("# kept through a crash", self.read("recovered.level"))

    def check_recovers_as_saved(self, extension, warning, edit):
        name, saved, recovered = (f"{stem}.{extension}" for stem in ("a", "saved", "recovered"))
        self.script(f"{edit}\nsave {saved}\n", name)
        link = self.start(WOWED, name)
        link.expect(warning)
        link.command(edit, "goto 3 3")
        link.expect_position(3, 3)
        self.kill(link)
        self.wowed("recover", name, "-o", recovered)
        self.assertEqual(self.read(recovered), self.read(saved))

    def test_shapes_recover_in_the_form_that_they_were_stored_in(self):
        self.write("a.level", "{Level\nFormat=2\nGame=tiled\n{Object\nKind=ramp\nAt=1,1\n"
                              "Shape=polygon 0,0 8,0 8,8\n}\n}\n")
        self.check_recovers_as_saved("level", "a.level", "zone ellipse 1 1 2 2")
        self.assertIn("Shape=polygon 0,0 8,0 8,8", self.read("recovered.level"))
        self.assertIn("<ellipse>", self.read("recovered.level"))

    def test_a_level_without_its_game_recovers_as_it_would_have_been_saved(self):
        self.write("a.level", self.original.replace("Game=plain", "Game=./gone.game"))
        self.check_recovers_as_saved("level", "gone.game", "set level name=x")

    def test_a_level_without_its_game_recovers_the_units_of_its_objects(self):
        gem = "{Gem\nAt=1,16px\nSize=16px,2\n}\n"
        self.write("a.level", "{Level\nGame=./gone.game\n{Layer\nName=main\n}\n" + gem + "}\n")
        self.check_recovers_as_saved("level", "gone.game", "add gem 32px 2")
        self.assertIn(gem + "{Gem\nAt=32px,2\n", self.read("recovered.level"))

    def test_a_map_without_its_game_recovers_as_a_map(self):
        self.script("add item 2 2\nsave a.tmx\n", "a.level")
        self.write("a.tmx", self.read("a.tmx").replace('value="plain"', 'value="gone"'))
        self.check_recovers_as_saved("tmx", "gone", "visible main no")

    def test_a_torn_last_record_costs_that_edit_alone(self):
        self.crash(1, 2, 3)
        journal, = self.journals()
        os.truncate(journal, os.path.getsize(journal) - 1)
        self.assertIn("torn", self.wowed("recover", "a.level", "-o", "b.level").err)
        self.assertEqual(self.walls("b.level"), [1, 2])

    def test_recover_refuses_what_would_surprise(self):
        self.assertIn("no unsaved edits", self.wowed("recover", "a.level", status=1).err)
        self.wowed("recover", "-o", "b.level", status=2)
        link = self.edit()
        self.paint(link, 1)
        self.assertIn(str(link.process.pid), self.wowed("recover", "a.level", status=1).err)
        self.kill(link)
        self.wowed("recover", "a.level", "-o", "./a.level", "--discard", status=1)
        self.wowed("recover", "a.level", "-o", "b.png", "--discard", status=1)
        self.assertEqual(self.read("a.level"), self.original)
        self.assertEqual(self.recovered_walls(), [1])

    def test_looking_and_scripts_leave_nothing_to_recover(self):
        self.script("tile 1 1 wall\n", "a.level")
        self.assertFalse((self.home / ".local").exists())
        self.crash()
        self.assertEqual(self.journals(), [])
        self.assertEqual(os.listdir(self.home / ".local/state/wowed/journal"), [])

    def test_editing_goes_on_when_no_journal_can_be_kept(self):
        link = self.start(WOWED, "a.level", env={"XDG_STATE_HOME": str(self.folder / "a.level")})
        link.expect("not being journalled")
        self.paint(link, 1)
        link.command("wq")
        self.assertEqual(link.finish(), 0)
        self.assertEqual(self.walls("a.level"), [1])


class Kills(LinkCase):
    """Edit N erases the Nth tile of a sample's fullest layer, so a level shows its edits."""

    MOST_EDITS = 4

    def files(self):
        paths = (self.folder / "work").rglob("[!.]*")
        return {path: path.read_bytes() for path in paths if path.is_file()}

    def reset(self, files):
        for folder in ("work", ".home/.local"):
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        (self.folder / "work").mkdir()
        for path, content in files.items():
            self.write(path, content)

    def filled(self, level, cells):
        lines = [self.choose_layer, *(f"get {x} {y}" for x, y in cells), ""]
        tiles = self.script("\n".join(lines), level).out.splitlines()
        return [cell for cell, tile in zip(cells, tiles) if tile != "empty"]

    def plan_edits(self, level):
        layers = json.loads(self.wowed("info", "--json", level).out)["layers"]
        fullest = max(layers, key=lambda layer: layer["cells"])
        self.choose_layer = f"layer {json.dumps(fullest['name'])}"
        bounds = fullest["bounds"]
        columns = range(bounds["x"], bounds["x"] + bounds["width"])
        rows = range(bounds["y"], bounds["y"] + bounds["height"])
        every_cell = list(itertools.product(columns, rows))
        self.cells = self.filled(level, every_cell)[:self.MOST_EDITS]
        self.assertGreater(len(self.cells), 1, level)
        self.edits = [f"tile {x} {y} empty" for x, y in self.cells]

    def every_version(self, level):
        versions = [self.files()]
        for edit in "", *self.edits:  # a save without an edit upgrades an old format
            self.script(f"{self.choose_layer}\n{edit}\nsave\n", level)
            versions.append(self.files())
        return versions

    def edit_and_kill(self, level, dice):
        """Returns how many edits had been shown."""
        link = self.start(WOWED, level)
        link.until(lambda: re.search("LAYERS|Enter choose", link.screen()), "a level or a list")
        if "Enter choose" in link.screen():
            link.send("\r")  # a file that can hold several levels opens as a list of them
        link.expect("LAYERS")
        link.command(self.choose_layer, "save", "goto 0 1")
        started = time.monotonic()
        link.expect_position(0, 1)
        time_to_save = time.monotonic() - started

        last = dice.randint(1, len(self.edits))
        for edit in range(1, last + 1):
            link.expect_position(edit - 1, 1)
            saving = ["save"] if dice.random() < 0.6 else []
            link.command(self.edits[edit - 1], *saving, f"goto {edit} 1")
        time.sleep(dice.uniform(0, 1.2) * time_to_save)
        link.process.kill()
        link.process.wait()
        shown = last if link.position() == (last, 1) else last - 1
        link.close()  # or a full run would use up its file descriptors
        return shown

    def check_kill(self, level, versions, dice):
        self.reset(versions[0])
        shown = self.edit_and_kill(level, dice)
        if level.is_dir() and "interrupted" in self.wowed("info", level).err:
            self.script("save\n", level)  # a project's files are in one bundle while they change
        files = self.files()
        self.assertEqual(files.keys(), versions[0].keys())
        for path, content in files.items():
            self.assertTrue(any(content == version[path] for version in versions), path)
        if self.wowed("recover").out:
            self.wowed("recover", level, "-o", "recovered.level")
            level = "recovered.level"
        kept = self.filled(level, self.cells)
        edits = len(self.cells) - len(kept)
        self.assertGreaterEqual(edits, shown)
        self.assertEqual(kept, self.cells[edits:])

    def test_a_kill_leaves_a_whole_file_and_every_edit_that_was_shown(self):
        formats = sorted(SAMPLES.iterdir())
        self.assertTrue(formats)
        for folder in formats:
            self.reset({})
            level = max(self.copy(folder, "work").glob("sample*"))
            self.plan_edits(level)
            versions = self.every_version(level)
            for seed in range(math.ceil(KILLS / len(formats))):
                with self.subTest(format=folder.name, seed=seed):
                    self.check_kill(level, versions, random.Random(f"{folder.name}{seed}"))
