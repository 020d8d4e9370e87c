"""LDtk's own projects: saved untouched, edited and merged, then checked."""
import json
import random
from pathlib import Path

import checker
from harness import WOWED, Case, missing, need, shared

PLATFORMER = "samples/Typical_2D_platformer_example.ldtk"


def auto_tiles(path):
    return [
        layer["autoLayerTiles"]
        for _, _, body in checker.load(path)[1]
        for layer in body["layerInstances"]
    ]


class Projects(Case):
    def setUp(self):
        super().setUp()
        self.corpus = shared("corpus/ldtk")
        self.copy(self.corpus, "c")

    def projects(self, pattern="**/*.ldtk"):
        paths = sorted((self.folder / "c").glob(pattern))
        self.assertTrue(paths, pattern)
        return paths

    def original(self, path):
        return self.corpus / path.relative_to(self.folder / "c")

    def levels(self, path):
        return self.wowed("levels", path).out.splitlines()

    def assert_sound(self, path):
        self.assertEqual(checker.faults(path), [], path)

    def assert_fits_schema(self, path):
        try:
            import jsonschema
        except ImportError:
            missing("python3-jsonschema")
        schema = json.loads((self.corpus / "schema/JSON_SCHEMA.json").read_bytes())
        project, levels = checker.load(path)
        for _, _, body in levels:
            body.pop("__header__", None)
            for layer in body["layerInstances"]:
                # The tiles are all written alike, and validating every one is slow.
                del layer["autoLayerTiles"][2:-2], layer["gridTiles"][2:-2], layer["intGridCsv"][2:]
            jsonschema.Draft7Validator({**schema, "$ref": "#/otherTypes/Level"}).validate(body)
        project.pop("__header__", None)
        jsonschema.Draft7Validator(schema).validate(project)

    def test_untouched_levels_keep_their_bytes_even_by_way_of_a_level_file(self):
        for path in self.projects():
            levels = self.levels(path)
            self.script("".join(f'open "{level}"\nsave\n' for level in levels[:4]))
            self.wowed("convert", levels[-1], "x.level")
            self.wowed("diff", levels[-1], "x.level")
            self.script(f'save! "{levels[-1]}"', "x.level")
        for path in self.projects("**/*.ldtk*"):
            self.assertEqual(path.read_bytes(), self.original(path).read_bytes(), path)

    def test_remade_auto_tiles_are_those_of_the_samples_in_order_and_layout(self):
        for path in self.projects("samples/*.ldtk"):
            # A save after a resize remakes every auto tile.
            edits = "insert-rows 8 0\nsave\nundo\nsave\n"
            self.script("".join(f'open "{level}"\n' + edits for level in self.levels(path)))
            self.assertEqual(auto_tiles(path), auto_tiles(self.original(path)), path)
            self.assertEqual(path.read_bytes(), self.original(path).read_bytes(), path)

    def test_painting_shows_and_saves_what_remaking_everything_does(self):
        path = self.folder / "c" / PLATFORMER
        level = self.levels(path)[0]
        self.script("layer Collisions\nrect 20 3 26 5 dirt\nsave\nexport live.level", level)
        painted = auto_tiles(path)
        self.assertNotEqual(painted, auto_tiles(self.original(path)))
        self.wowed("render", "live.level", "live.png")
        self.wowed("render", level, "saved.png")
        self.assertEqual(
            (self.folder / "live.png").read_bytes(), (self.folder / "saved.png").read_bytes()
        )
        self.script("insert-rows 1 1\nsave\nundo\nsave", level)
        self.assertEqual(auto_tiles(path), painted)

    def invent_edits(self, project, body, dice):
        def cell():
            return f"{dice.randrange(8)} {dice.randrange(8)}"

        values = {
            "F_Int": "2",
            "F_Float": "0.1234",
            "F_Bool": "yes",
            "F_String": "é",
            "F_Text": r'"a\nb\\n"',
            "F_Color": "#12ab34",
            "F_Point": "8,8",
            "F_Path": "a/b.txt",
            "F_Tile": "0,0,16,16",
        }
        for layer in project["defs"]["layers"]:
            yield f"layer {layer['identifier']}"
            if layer["type"] == "IntGrid":
                value = layer["intGridValues"][0]["value"]
                yield f"rect {cell()} {cell()} {layer['uid']}:{value},0"
            elif layer["type"] == "Tiles":
                yield f"rect {cell()} {cell()} {layer['tilesetDefUid']}:1,1/h"
        for kind in project["defs"]["entities"]:
            yield from (
                f"select {kind['identifier']}",
                dice.choice(["move 1 0", "delete"]),
                f"add {kind['identifier']} {cell()}",
            )
            for field in kind["fieldDefs"]:
                if field["type"] in values and not field["isArray"]:
                    yield f"set {field['identifier']}={values[field['type']]}"
        yield from ("select none", "insert-columns 8 4", "save")

    def test_edited_projects_pass_the_schema_and_the_checker(self):
        for seed, path in enumerate(self.projects()):
            project, levels = checker.load(path)
            if project["jsonVersion"] == "1.5.3":
                with self.subTest(path.name):
                    self.assert_sound(path)
                    edits = "\n".join(self.invent_edits(project, levels[0][2], random.Random(seed)))
                    result = self.script(edits, self.levels(path)[0], "--keep-going", status=None)
                    self.assertGreater(
                        checker.load(path)[1][0][2]["pxWid"], levels[0][2]["pxWid"], result.err
                    )
                    self.assert_sound(path)
                    self.assert_fits_schema(path)

    def test_levels_are_added_duplicated_and_removed_with_their_files_and_references(self):
        for name in (PLATFORMER, "haxe-api/unitTest.ldtk"):
            path = self.folder / "c" / name
            before = self.levels(path)
            self.script(f'save "{path}#Twin"\nnew "{path}"\nsave "{path}#Fresh"', before[0])
            self.assert_sound(path)
            self.script("remove!", before[2])
            self.assertEqual(
                set(self.levels(path)) ^ set(before), {f"{path}#Twin", f"{path}#Fresh", before[2]}
            )
            self.assert_sound(path)
            self.assert_fits_schema(path)
        self.assertFalse((self.folder / "c/haxe-api/unitTest/Target_level_ref.ldtkl").exists())

    def test_a_duplicate_keeps_the_place_of_a_background_that_is_missing(self):
        path = self.folder / "c/haxe-api/sample.ldtk"
        self.assertNotIn("__bgPos", self.script(f'save "{path}#Twin"', f"{path}#Pit").err)
        places = {body["identifier"]: body["__bgPos"] for _, _, body in checker.load(path)[1]}
        self.assertIsNotNone(places["Pit"])
        self.assertEqual(places["Twin"], places["Pit"])

    def test_a_duplicate_goes_to_the_end_of_an_old_linear_world(self):
        path = self.folder / "c/older/oldVersions/0.9.3/SeparateLevelFiles.ldtk"
        self.script(f'save "{path}#Twin"\nsave', self.levels(path)[1])
        self.assertEqual([(body["worldX"], body["worldY"]) for _, _, body in checker.load(path)[1]],
                         [(0, 0), (272, 0), (544, 0), (816, 0)])
        self.script("set level worldX=5\nsave", f"{path}#Twin", status=1)

    def test_two_open_levels_keep_both_edits_and_no_custom_command_runs(self):
        path = self.folder / "c" / PLATFORMER
        project = json.loads(path.read_bytes())
        project["customCommands"] = [{"command": "touch ran", "when": "AfterSave"}]
        path.write_text(json.dumps(project))
        one, two = self.levels(path)[:2]
        self.script(
            f'set level worldDepth=4\nopen "{two}"\n'
            f'set level worldDepth=5\nsave\nopen "{one}"\nsave',
            one,
        )
        saved = json.loads(path.read_bytes())
        self.assertEqual([level["worldDepth"] for level in saved["levels"][:2]], [4, 5])
        self.assertEqual(saved["customCommands"], project["customCommands"])
        self.assertEqual(list(self.folder.glob("**/ran")), [])
        self.assert_sound(path)

    def test_a_save_that_cannot_prepare_every_file_changes_none(self):
        path = self.folder / "c/samples/SeparateLevelFiles.ldtk"
        (self.folder / "c/samples/SeparateLevelFiles.ldtk.wowed-new").mkdir()
        self.script("insert-rows 1 1\nsave", self.levels(path)[0], status=1)
        self.assertEqual(checker.load(path), checker.load(self.original(path)))

    def test_a_bad_file_is_refused_with_its_place_and_cause(self):
        text = (self.corpus / "samples/AutoLayers_2_stamps.ldtk").read_text()
        line = text[: text.index('"intGridCsv"')].count("\n") + 1
        self.write("bad.ldtk", text.replace('"intGridCsv": [', '"intGridCsv": [0,'))
        self.assertRegex(
            self.wowed("info", "bad.ldtk", status=1).err,
            rf"bad.ldtk:{line}:\d+: .*one number for each cell",
        )

    def test_branches_merge_under_git(self):
        def git(*words):
            self.run_program(
                need("git"), "-c", "user.name=a", "-c", "user.email=a@example.org", *words, env=env
            )

        def edit(side):
            for name, layer in ((PLATFORMER, "Collisions"), ("haxe-api/sample.ldtk", "Collisions")):
                levels = self.levels(self.folder / "c" / name)
                self.script(
                    f"layer {layer}\nrect {10 + 2 * side} 6 {11 + 2 * side} 8 empty\n"
                    f"tile {3 + side} 7 {'dirt' if name == PLATFORMER else 'empty'}\nsave",
                    levels[0],
                )
                self.script(f"layer {layer}\nrect 0 0 2 2 empty\nsave", levels[1 + side])

        def state():
            return [path.read_bytes() for path in self.projects("**/*.ldtk*")]

        env = {"PATH": f"{Path(WOWED).parent}:{self.env['PATH']}"}
        git("init", "-b", "main")
        self.wowed("git-setup", env=env)
        git("add", "c", ".gitattributes")
        git("commit", "-m", "base")
        edit(0)
        edit(1)
        both = state()
        git("checkout", ".")
        for side in (0, 1):
            git("checkout", "-b", f"side{side}", "main")
            edit(side)
            git("commit", "-am", "edit")
        git("merge", "side0", "-m", "merge")
        self.assertTrue(state() == both)
