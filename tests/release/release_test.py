"""The promises of doc/compatibility.md, held against what the first release wrote and printed."""
import json
import shlex
import sys

from fixtures import (CONVERSIONS, FOLDER_MARK, INPUTS, JOURNALS, RECORDED, folder_within,
                      level_name, relocated, renamed)
from harness import SOURCE, Case

sys.path.append(str(SOURCE / "tests/wow"))
import godot  # noqa: E402

LEVELS = sorted(path.name for path in [*INPUTS.glob("*.level"), *RECORDED.glob("*.level")])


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

    def test_scripts_and_subcommands_print_and_end_as_they_did(self):
        for run in json.loads(self.read("runs.json")):
            with self.subTest(run["arguments"]):
                result = self.script("\n".join(run["script"]), *shlex.split(run["arguments"]),
                                     status=run["status"])
                output = result.out.replace(str(self.folder), "FOLDER")
                if "--json" in run["arguments"]:
                    self.assert_holds(json.loads(output), json.loads("".join(run["output"])))
                else:
                    self.assertEqual(output.splitlines(), run["output"])
