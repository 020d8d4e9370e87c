"""The promises of doc/compatibility.md, held against what the first release wrote and printed."""
import json
import shlex
import sys
from xml.etree import ElementTree

from fixtures import (CONVERSIONS, FOLDER_MARK, INPUTS, JOURNALS, RECORDED, folder_within,
                      level_name, relocated, renamed)
from harness import SOURCE, Case

sys.path.append(str(SOURCE / "tests/wow"))
import godot  # noqa: E402

LEVELS = sorted(path.name for path in [*INPUTS.glob("*.level"), *RECORDED.glob("*.level")])

NEWER_RULES = ["endless-patrol", "fewer-dashes", "thin-hazard", "ignored-field"]


class ReleaseCase(Case):
    """Its folder holds the inputs, and all that the release made of them."""

    def setUp(self):
        super().setUp()
        self.folder = self.copy(INPUTS, folder_within(self.folder))
        self.copy(RECORDED, self.folder)

    def content(self, name):
        """Compressed files are unpacked, since zstd's versions pack differently."""
        data = (self.folder / name).read_bytes()
        return godot.unpack(data) if name.endswith(".wowlv") else data.decode()

    def install_journal(self, name):
        journal = relocated((RECORDED / f"{name}.journal").read_bytes(), FOLDER_MARK, self.folder)
        self.write(self.home / ".local/state/wowed/journal/0-1-0.journal", journal)


class Files(ReleaseCase):
    def test_an_untouched_level_is_saved_byte_for_byte(self):
        for name in [*LEVELS, "meadow.tmx", "meadow.wowlv"]:
            with self.subTest(name):
                copy = "copy-" + name
                self.script(f"save {copy}\n", name)
                self.assertEqual(self.content(copy), self.content(name))

    def test_a_level_converts_back_to_what_the_release_gave(self):
        for name, target in CONVERSIONS.items():
            with self.subTest(name):
                self.wowed("convert", level_name(name), "out-" + name, "--to", target)
                self.assertEqual(self.content("out-" + name), self.content(renamed(name, "back")))

    def test_a_level_that_needs_nothing_new_is_written_as_the_release_wrote_it(self):
        # The chest in shapes.tmx now inherits its kind, and odd.tmx has one more spelling noted.
        for name in sorted(CONVERSIONS.keys() - {"shapes.tmx", "odd.tmx"}):
            with self.subTest(name):
                self.wowed("convert", name, "out.level")
                self.assertEqual(self.read("out.level"), self.read(level_name(name)))

    def test_a_level_is_the_same_as_the_file_that_it_was_made_from(self):
        for name in [*CONVERSIONS, "meadow.wowlv"]:
            with self.subTest(name):
                # The release missed the class that one object inherits from its tile.
                misread = ["- chest at 6,1", "+ tile at 6,1"] if name == "shapes.tmx" else []
                result = self.wowed("diff", name, level_name(name), status=1 if misread else 0)
                self.assertEqual([line.split(" anchor")[0] for line in result.out.splitlines()],
                                 misread)

    def test_a_map_with_our_properties_gives_the_level_that_it_was_exported_from(self):
        self.assertIn('name="wowed.game"', self.read("meadow.tmx"))
        self.wowed("convert", "meadow.tmx", "out.wowlv")
        self.assertEqual(self.content("out.wowlv"), self.content("meadow.wowlv"))

    def test_a_plain_edit_changes_one_row_and_keeps_format_1(self):
        for name, edit in (("shapes.level", "layer ground\ntile 0 2 1:0,0"),
                           ("isometric.level", "tile 0 0 1:1,0"),
                           ("cellar.level", "layer tiles\ntile 0 3 0:3,0"),
                           ("meadow.level", "tile 0 1 1:26,4/h"),
                           ("lost.level", "tile 0 1 rock")):
            with self.subTest(name):
                before = self.read(name).splitlines()
                self.script(edit + "\nsave\n", name)
                after = self.read(name).splitlines()
                changed = [new for old, new in zip(before, after) if old != new]
                self.assertEqual((len(after), len(changed)), (len(before), 1))
                self.assertIn("Row=", changed[0])
                self.assertNotRegex(self.read(name), r"Format=(?!1\n)")

    def test_an_edit_is_saved_as_the_release_saved_it(self):
        for name, edits in JOURNALS.items():
            with self.subTest(name):
                self.script("\n".join([*edits, f"save out-{name}"]), name)
                self.assertEqual(self.read("out-" + name), self.read(renamed(name, "edited")))

    def test_a_journal_recovers_what_a_save_would_have_written(self):
        for name in JOURNALS:
            with self.subTest(name):
                self.install_journal(name)
                self.wowed("recover", name, "-o", "out-" + name)
                self.assertEqual(self.read("out-" + name), self.read(renamed(name, "edited")))

    def test_every_setting_is_still_known(self):
        self.copy(INPUTS / "config.ini", self.home / ".config/wowed/config.ini")
        result = self.script("new plain\nscreen\n")
        self.assertEqual(result.err, "")
        self.assertTrue(result.out.isascii())


class FormerResidue(ReleaseCase):
    """What the release only kept can now be edited, in its levels and in its journals."""

    def sources(self, *journals):
        """The level that the release converted, and each of these journals' levels."""
        yield level_name(journals[0])
        for name in journals:
            self.install_journal(name)
            self.wowed("recover", name, "-o", f"recovered-{name}.level")
            yield f"recovered-{name}.level"

    def edit(self, name, script, out):
        """The edit passes through a .level, which must still be of format 1."""
        self.script(f"{script}\nsave! between.level\n", name)
        self.assertIn("Format=1\n", self.read("between.level"))
        self.wowed("convert", "between.level", out, "--to", "ogmo" if ".json" in out else "tmx")
        return self.read(out)

    def objects(self, name, script, kind):
        root = ElementTree.fromstring(self.edit(name, "layer ground\n" + script, "out.tmx"))
        return root.findall(f"objectgroup/object[@type='{kind}']")

    def test_a_polygon_is_mirrored(self):
        for name in self.sources("shapes.tmx", "shapes.level"):
            with self.subTest(name):
                slope, = self.objects(name, "select slope\nplace 0 2\nselect 0 0 3 2\nturn h",
                                      "slope")
                x, y = float(slope.get("x")), float(slope.get("y"))
                points = [pair.split(",") for pair in slope.find("polygon").get("points").split()]
                self.assertEqual([(x + float(dx), y + float(dy)) for dx, dy in points],
                                 [(64, 32), (32, 32), (32, 0)])

    def test_a_copied_lever_opens_the_copy_of_its_door(self):
        script = "select 6 1 7 2\ncopy\npaste 2 1"
        for name in self.sources("shapes.tmx", "shapes.level"):
            with self.subTest(name):
                doors = [door.get("id") for door in self.objects(name, script, "door")]
                links = [lever.find("properties/property[@name='opens']").get("value")
                         for lever in self.objects(name, script, "lever")]
                self.assertEqual(len(set(doors)), 2)
                self.assertEqual(links, doors)

    def test_ogmo_nodes_are_moved_and_mirrored(self):
        script = "lock solid\nlayer tiles\nselect {}\nplace 2 2\nselect 0 0 7 3\nturn h"
        for name in self.sources("cellar.json"):
            with self.subTest(name):
                first_bat = self.script("list bat\n", name).out.split()[0]
                level = json.loads(self.edit(name, script.format(first_bat), "out.json"))
                bat = level["layers"][0]["entities"][0]
                self.assertEqual((bat["x"], bat["y"], bat["flippedX"]), (48, 16, False))
                self.assertEqual(bat["nodes"], [{"x": 32, "y": 0}, {"x": 16, "y": 8}])


class Programs(ReleaseCase):
    def assert_holds(self, got, recorded):
        """An object may have gained keys, and a message may be worded anew."""
        if isinstance(recorded, dict):
            for key in recorded.keys() - {"message"}:
                self.assert_holds(got[key], recorded[key])
        elif isinstance(recorded, list):
            self.assertEqual(len(got), len(recorded), got)
            for pair in zip(got, recorded):
                self.assert_holds(*pair)
        else:
            self.assertEqual(got, recorded)

    def test_diff_names_the_parts_of_a_tiled_map_as_it_did(self):
        """These values are what the release printed."""
        self.write("new.tmx", self.read("shapes.tmx").replace('opacity="0.5"', 'opacity="0.4"')
                   .replace('"bool" value="true"', '"bool" value="false"').replace("<ellipse/>", "")
                   .replace('name="world"', 'name="land"'))
        result = self.wowed("diff", "--json", "shapes.tmx", "new.tmx", status=1)
        found = {edit["name"]: (edit["old"], edit["new"])
                 for change in json.loads(result.out)["changes"] for edit in change["properties"]}
        self.assertEqual([groups[0]["name"] for groups in found.pop("tmx/layer groups")],
                         ["world", "land"])
        self.assertEqual(found, {"tmx/opacity": ("0.5", "0.4"),
                                 "tmx/custom properties": ({"solid": True}, {"solid": False}),
                                 "tmx/<ellipse>": ([["ellipse", {}]], None)})

    def test_the_options_of_a_grid_still_make_one_from_a_tiled_map(self):
        for option, solid in ("--layer=ground", 5), ("--tile=3", 3):
            self.wowed("convert", "isometric.tmx", "grid.json", option)
            self.assertEqual(json.loads(self.read("grid.json"))["data"][0], [solid, solid, 0])

    def test_stretch_still_resizes_an_entity_that_can_have_nodes(self):
        script = "layer tiles\nzone bat 1 1 3 2\nstretch\ncursor 1 1\napply\nlist bat\n"
        self.assertIn(" bat 1 1 4 3 ", self.script(script, "cellar.json").out)

    def test_undo_keeps_its_subject_in_help(self):
        self.assertIn("undo [N]\tSession\t", self.script("help\n").out)

    def test_scripts_and_subcommands_print_and_end_as_they_did(self):
        for run in json.loads(self.read("runs.json")):
            with self.subTest(run["arguments"]):
                arguments = shlex.split(run["arguments"])
                if arguments == ["check", "--json", "meadow.level"]:
                    # The release said that rules may be added; those that it had must not change.
                    arguments += [word for rule in NEWER_RULES for word in ("--skip", rule)]
                result = self.script("\n".join(run["script"]), *arguments, status=run["status"])
                output = result.out.replace(str(self.folder), "FOLDER")
                if "--json" in run["arguments"]:
                    self.assert_holds(json.loads(output), json.loads("".join(run["output"])))
                else:
                    self.assertEqual(output.splitlines(), run["output"])
