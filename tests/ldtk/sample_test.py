"""What can be tested on the small project that the laws use."""
import json
import os
import re
import signal
from pathlib import Path

from harness import SOURCE, WOWED, Case, need, wait_until
from screen import Screen


def rectangle(x, y):
    return {"tilesetUid": 10, "x": x, "y": y, "w": 16, "h": 16}


class Sample(Case):
    def setUp(self):
        super().setUp()
        self.copy(SOURCE / "tests/laws/samples/ldtk", ".")
        self.script("save sample.ldtk#Attic", "sample.ldtk")

    def project(self):
        return json.loads(self.read("sample.ldtk"))

    def names(self):
        return [level["identifier"] for level in self.project()["levels"]]

    def edit_project(self, change):
        project = self.project()
        change(project)
        self.write("sample.ldtk", json.dumps(project))

    def separate_levels(self):
        def change(project):
            for level in project["levels"]:
                path = f"sample/{level['identifier']}.ldtkl"
                self.write(path, json.dumps(level))
                level.update(externalRelPath=path, layerInstances=None)
            project["externalLevels"] = True

        self.edit_project(change)

    def layer(self, level, uid):
        body, = (one for one in self.project()["levels"] if one["identifier"] == level)
        return next(layer for layer in body["layerInstances"] if layer["layerDefUid"] == uid)

    def stack(self, level, cell):
        return [tile["t"] for tile in self.layer(level, 2)["gridTiles"] if tile["d"] == [cell]]

    def edit(self, level, *commands):
        return self.script("\n".join([*commands, "save"]), f"sample.ldtk#{level}")


class Reading(Sample):
    def test_whole_numbers_may_have_a_point(self):
        self.write("real.ldtk", json.dumps(json.loads(self.read("sample.ldtk"), parse_int=float)))
        self.script("layer Walls\ntile 2 1 wall\nsave", "real.ldtk#Cellar")
        self.edit("Cellar", "layer Walls", "tile 2 1 wall")
        self.assertEqual(json.loads(self.read("real.ldtk")), self.project())


class Renaming(Sample):
    def test_a_renamed_level_keeps_its_identity_and_is_saved_under_its_new_name(self):
        self.edit_project(lambda project: project["levels"][1].update(useAutoIdentifier=True))
        wanted = self.project()
        wanted["levels"][1].update(identifier="Loft", useAutoIdentifier=False)
        self.edit("Attic", "rename Loft")
        self.assertEqual(self.project(), wanted)

    def test_a_name_that_is_taken_or_is_no_identifier_is_refused(self):
        for name, cause in (("Cellar", "already named"), ("2nd", "cannot name a level")):
            self.assertIn(cause, self.script(f"rename {name}", "sample.ldtk#Attic", status=1).err)
        self.assertEqual(self.names(), ["Cellar", "Attic"])

    def test_a_level_opened_by_its_own_file_is_renamed_and_removed_in_its_project(self):
        self.separate_levels()
        self.script("rename Loft", "sample/Attic.ldtkl")
        self.assertEqual(self.names(), ["Cellar", "Loft"])
        self.script("remove!", "sample/Cellar.ldtkl")
        self.assertEqual(self.names(), ["Loft"])
        self.assertEqual(os.listdir(self.folder / "sample"), ["Loft.ldtkl"])
        self.wowed("info", "sample.ldtk#Loft")

    def test_a_level_file_that_the_project_does_not_list_is_not_replaced(self):
        self.separate_levels()
        self.write("sample/Loft.ldtkl", "mine")
        for command in ("rename Loft", "save sample.ldtk#Loft"):
            self.assertIn("Loft.ldtkl exists",
                          self.script(command, "sample.ldtk#Attic", status=1).err)
        self.assertEqual(self.read("sample/Loft.ldtkl"), "mine")
        self.assertEqual(self.names(), ["Cellar", "Attic"])


class Identity(Sample):
    def iids(self, level, path="sample.ldtk"):
        body, = (one for one in json.loads(self.read(path))["levels"] if one["identifier"] == level)
        return [entity["iid"] for entity in body["layerInstances"][0]["entityInstances"]]

    def test_a_new_entity_keeps_its_iid_when_it_is_moved_and_linked_to(self):
        self.edit("Cellar", "add Door 1 1", "save", "export first.ldtk", "move 1 0", "save",
                  "select 0 0 7 3", "turn h", "save", "select Lever", "link opens @3.1")
        self.assertEqual(self.iids("Cellar"), self.iids("Cellar", "first.ldtk"))
        self.assertEqual(self.read("sample.ldtk").count(f'["{self.iids("Cellar")[3]}"]'), 2)

    def test_a_link_to_a_new_entity_is_no_change_once_it_is_saved(self):
        edits = "add Door 1 1\nsave\nselect Lever\nlink opens @3.1\nsave\nchanges"
        self.assertNotIn("opens", self.script(edits, "sample.ldtk#Cellar").out)

    def test_an_entity_that_is_cut_pasted_and_linked_to_keeps_its_iid(self):
        self.edit("Cellar", "select Lever", "unset opens")
        before = self.iids("Cellar")
        self.edit("Cellar", "select Door", "cut", "paste 4 2", "select Lever", "link opens @0.2")
        self.assertCountEqual(self.iids("Cellar"), before)

    def test_the_entities_of_a_duplicate_keep_their_iids(self):
        self.edit("Cellar", "save sample.ldtk#Copy", "export first.ldtk#Copy", "select Lever",
                  "move 1 0")
        self.assertEqual(self.iids("Copy"), self.iids("Copy", "first.ldtk"))

    def test_a_new_entity_keeps_its_iid_when_another_run_saves_it_again(self):
        self.edit("Cellar", "add Door 1 1", "export copy.level")
        first = self.iids("Cellar")
        self.script("save! sample.ldtk#Cellar", "copy.level")
        self.assertEqual(self.iids("Cellar"), first)

    def test_two_runs_give_different_iids(self):
        self.write("other.ldtk", self.read("sample.ldtk"))
        for path in ("sample.ldtk", "other.ldtk"):
            self.script("add Door 1 1\nsave", f"{path}#Cellar")
        self.assertNotEqual(self.iids("Cellar"), self.iids("Cellar", "other.ldtk"))

    def test_a_name_that_is_used_again_brings_no_iid_with_it(self):
        for name in ("Cave", "Forest"):
            self.script(f"save sample.ldtk#Copy\nrename {name}", "sample.ldtk#Cellar")
        iids = re.findall(r'"iid": "(.*?)"', json.dumps(self.project()))
        self.assertCountEqual(iids, set(iids))


class References(Sample):
    def findings(self, **keys):
        def change(project):
            door, lever = project["defs"]["entities"]
            door["tags"] = ["opens"]
            for field in lever["fieldDefs"]:
                field.update(keys)

        self.edit_project(change)
        return self.wowed("check", "sample.ldtk#Cellar").out

    def test_check_reports_each_reference_that_its_field_forbids(self):
        to_door = "Lever opens may not link to the kind Door; it allows: Lever"
        to_lever = "Lever others may not link to the kind Lever; it allows: Door"
        for keys, wanted in (
            (dict(allowedRefs="Any"), []),
            (dict(allowedRefs="OnlySame"), [to_door]),
            (dict(allowedRefs="OnlyTags", allowedRefTags=["opens"]), [to_lever]),
            (dict(allowedRefs="OnlySpecificEntity", allowedRefsEntityUid=24), [to_door]),
        ):
            found = re.findall(r"Lever \w+ may not .*: \w+", self.findings(**keys))
            self.assertEqual(found, wanted)

    def test_a_save_warns_of_a_symmetrical_reference_that_stays_one_way(self):
        self.findings(symmetricalRef=True)
        saved = self.edit("Cellar", "add Lever 1 1", "link opens @1.1")
        self.assertIn("its target already refers to another entity", saved.err)

    def test_a_save_warns_of_dropping_an_item_that_refers_to_nothing(self):
        saved = self.edit("Cellar", "select Lever", "set others=[0]")
        self.assertIn("loses an item that refers to nothing", saved.err)

    def test_check_reports_a_reference_to_an_entity_that_no_level_has_and_a_save_removes_it(self):
        iid = self.layer("Attic", 1)["entityInstances"][0]["iid"]
        self.separate_levels()
        self.edit("Cellar", "select Lever", f"set opens={iid}")
        self.assertNotIn("dangling-link", self.wowed("check", "sample.ldtk").out)
        self.write("sample/Attic.ldtkl", self.read("sample/Attic.ldtkl").replace(iid, iid[::-1]))
        self.assertIn("dangling-link", self.wowed("check", "sample.ldtk#Cellar", status=None).out)
        self.assertIn("no longer refers", self.edit("Cellar").err)
        self.assertNotIn(iid, self.read("sample/Cellar.ldtkl"))

    def test_a_reference_that_must_stay_in_its_level_takes_no_iid(self):
        link = "select Lever\nset opens=" + self.layer("Attic", 1)["entityInstances"][0]["iid"]
        self.script(link, "sample.ldtk#Cellar")
        self.findings(allowOutOfLevelRef=False)
        self.script(link, "sample.ldtk#Cellar", status=1)


class Stacks(Sample):
    def test_a_new_stack_is_recovered_from_the_journal(self):
        screen = Screen(self, "sample.ldtk#Cellar")
        screen.wait_for("Decor")
        for command in ("layer Decor", "stack 1 0 10:1,0", "stack 1 0 10:0,0", "goto 5 3"):
            screen.command(command)
        screen.wait_for(" 5,3 ")
        os.kill(screen.pid(), signal.SIGKILL)
        wait_until(lambda: "Cellar" in self.wowed("recover").out)
        self.wowed("recover", "sample.ldtk#Cellar", "-o", "sample.ldtk#Found")
        self.assertEqual(self.stack("Found", 1), [2, 1, 0])

    def test_a_stack_is_pasted_whole_into_another_level(self):
        self.edit("Cellar", "layer Decor", "stack 1 0 10:1,0", "select 1 0 1 0", "copy",
                  "open sample.ldtk#Attic", "paste 3 0")
        self.assertEqual(self.stack("Attic", 3), [2, 1])


class Pictures(Sample):
    def picture(self):
        self.wowed("render", "sample.ldtk#Attic", "out.png")
        return (self.folder / "out.png").read_bytes()

    def show_doors_as(self, **keys):
        self.edit_project(lambda project: project["defs"]["entities"][0].update(keys))

    def assert_door_looks_like(self, door, *tiles):
        self.edit("Attic", "select all", "delete", "layer Decor", "rect 0 0 7 1 empty", *tiles)
        wanted = self.picture()
        self.edit("Attic", "layer Decor", "rect 0 0 7 1 empty", door)
        self.assertEqual(self.picture(), wanted)

    def test_an_entity_shows_the_tile_of_its_definition(self):
        self.show_doors_as(tileRenderMode="FitInside", tileRect=rectangle(16, 0))
        self.assert_door_looks_like("zone Door 2 0 4 0", "tile 2 0 10:1,0")

    def test_an_entity_repeats_its_tile(self):
        self.show_doors_as(tileRenderMode="Repeat", tileRect=rectangle(16, 0))
        self.assert_door_looks_like("zone Door 2 0 4 1", "rect 2 0 4 1 10:1,0")

    def test_an_entity_keeps_the_borders_of_its_tile(self):
        self.show_doors_as(tileRenderMode="NineSlice", nineSliceBorders=[0, 0, 0, 16],
                           tileRect={**rectangle(0, 0), "w": 32})
        self.assert_door_looks_like("zone Door 2 0 5 0", "tile 2 0 10:0,0", "rect 3 0 5 0 10:1,0")

    def test_an_entity_shows_the_tile_of_an_enum_value_instead(self):
        def change(project):
            project["defs"]["entities"][0]["fieldDefs"][3]["editorDisplayMode"] = "EntityTile"
            project["defs"]["enums"][0]["values"][1]["tileRect"] = rectangle(0, 16)

        self.edit_project(change)
        self.show_doors_as(tileRect=rectangle(16, 0))
        door = "zone Door 2 0 2 0\n" + r'set loot="[\"Key\"]"'
        self.assert_door_looks_like(door, "tile 2 0 10:0,1")

    def test_a_resize_places_the_background_again_or_says_that_it_cannot(self):
        keys = dict(bgRelPath="tiles.png", bgPos="Cover", bgPivotX=0.5, bgPivotY=0.5)
        self.edit_project(lambda project: project["levels"][1].update(keys))
        self.edit("Attic", "insert-rows 12 0")
        # 32 by 32 pixels cover 128 by 256.
        self.assertEqual(self.project()["levels"][1]["__bgPos"],
                         {"topLeftPx": [0, 0], "scale": [8, 8], "cropRect": [8, 0, 16, 32]})
        (self.folder / "tiles.png").unlink()
        self.assertIn("__bgPos is out of date", self.edit("Attic", "insert-rows 1 0").err)


class Git(Sample):
    def setUp(self):
        super().setUp()
        self.env["PATH"] = f"{Path(WOWED).parent}:{self.env['PATH']}"
        self.git("init", "-b", "main")
        self.wowed("git-setup")

    def git(self, *words, **options):
        identity = ("-c", "user.name=a", "-c", "user.email=a@example.org")
        return self.run_program(need("git"), *identity, *words, **options)

    def commit(self):
        self.git("add", "sample*", "tiles.png", ".gitattributes")
        self.git("commit", "-m", "edit")

    def changed_lines(self):
        lines = self.git("diff", "-U0").out.splitlines()
        return [line for line in lines if line[0] in "+-" and line[1] not in "+-"]

    def test_diff_shows_levels_and_definitions_but_no_auto_tiles(self):
        self.commit()
        self.edit("Attic", "layer Walls", "tile 2 1 wall")
        self.edit_project(lambda project: project["defs"]["entities"][1].update(width=8))
        lines = self.changed_lines()
        self.assertEqual(
            [line for line in lines if "Lever at" not in line],
            ["-defs.entities.Lever.width=16", "+defs.entities.Lever.width=8",
             "+Attic: Walls: 2,1 wall"])

    def test_diff_shows_a_level_that_has_its_own_file_even_once_that_is_gone(self):
        self.separate_levels()
        self.commit()
        self.edit("Attic", "layer Walls", "tile 2 1 wall")
        self.assertEqual(self.changed_lines(), ["+Attic: Walls: 2,1 wall"])
        self.script("remove!", "sample.ldtk#Attic")
        self.assertIn("-pxWid=128", self.changed_lines())

    def test_difftool_opens_each_level_that_differs(self):
        self.commit()
        self.edit("Attic", "layer Walls", "tile 2 1 wall", "save", "save sample.ldtk#Yard")
        screen = Screen(self, command=[need("git"), "difftool", "-y"], size=(120, 30))
        screen.wait_for("#Attic")
        screen.wait_for("empty -> wall")
        screen.press("Escape")
        screen.wait_for_absence("empty -> wall")
        screen.press("q")
        screen.wait_for("#Yard")

    def merge(self, edit, status=1):
        """`edit` is called on each branch, with 0 for ours and 1 for theirs."""
        self.commit()
        for side in (1, 0):
            self.git("checkout", "-b", f"side{side}", "main")
            edit(side)
            self.commit()
        self.git("merge", "--no-edit", "side1", status=status)

    def paint_differently(self, side):
        for level in ("Cellar", "Attic"):
            value = ("wall", "water")[side]
            self.edit(level, "layer Walls", f"tile 2 1 {value}",
                      f"tile {6 + side} 0 wall", "layer Decor", f"stack 1 0 10:{side},0")

    def assert_settled(self, level):
        script = "layer Walls\nget 2 1\nget 6 0\nget 7 0"
        self.assertEqual(self.script(script, f"sample.ldtk#{level}").out.split(),
                         ["3:2,0", "3:1,0", "3:1,0"])

    def test_different_resizes_to_one_size_conflict(self):
        self.merge(lambda side: self.edit("Attic", ("resize 2 0 0 0", "resize 0 0 2 0")[side]))
        self.assertEqual(self.read("sample.ldtk"), self.git("show", "HEAD:sample.ldtk").out)

    def test_of_two_renames_to_one_name_only_the_chosen_one_is_made(self):
        self.merge(lambda side: self.edit(("Cellar", "Attic")[side], "rename Loft"))
        self.assertEqual(self.names(), ["Loft", "Attic"])
        for name, branch in (("base", "main"), ("theirs", "side1"), ("sample", "side0")):
            self.write(f"{name}.ldtk", self.git("show", f"{branch}:sample.ldtk").out)
        self.wowed("merge", "base.ldtk", "sample.ldtk", "theirs.ldtk", "--prefer", "theirs")
        self.assertEqual(self.names(), ["Cellar", "Loft"])

    def test_of_two_new_levels_with_one_name_ours_is_kept(self):
        self.merge(lambda side: self.edit("Cellar", f"set level lives={side + 5}",
                                          "export sample.ldtk#Yard", "undo"))
        ours = json.loads(self.git("show", "HEAD:sample.ldtk").out)
        self.assertEqual(self.project()["levels"], ours["levels"])

    def test_of_two_new_levels_with_files_and_one_uid_ours_is_kept(self):
        self.edit_project(lambda project: project.update(nextUid=90))
        self.separate_levels()
        self.merge(lambda side: self.edit("Cellar", f"save sample.ldtk#Yard{side}"))
        self.assertEqual(self.names(), ["Cellar", "Attic", "Yard0"])

    def merge_their_rename(self, our_edit, status):
        self.separate_levels()
        self.write("sample/Attic.ldtkl",  # git finds a rename by the lines that stay
                   json.dumps(json.loads(self.read("sample/Attic.ldtkl")), indent=1))
        self.merge(lambda side: self.edit("Attic", (our_edit, "rename Loft")[side]), status)

    def test_their_rename_of_a_level_file_merges_with_our_edit(self):
        self.merge_their_rename("layer Walls\ntile 2 1 wall", 0)
        self.assertEqual(self.script("layer Walls\nget 2 1", "sample.ldtk#Loft").out, "3:1,0\n")

    def test_their_rename_of_a_level_file_holds_through_a_conflict(self):
        self.merge_their_rename("insert-rows 1 0", 1)
        self.wowed("info", "sample.ldtk#Loft")
        self.git("checkout", "--ours", "sample/Loft.ldtkl")
        self.git("mergetool", stdin="save\n")
        self.wowed("info", "sample.ldtk#Loft")

    def test_two_new_levels_in_files_of_one_name_are_not_fused(self):
        self.separate_levels()
        self.merge(lambda side: self.edit("Cellar", "save sample.ldtk#Yard"))
        self.assertEqual(self.read("sample/Yard.ldtkl"),
                         self.git("show", "HEAD:sample/Yard.ldtkl").out)

    def test_mergetool_opens_each_level_that_has_a_conflict(self):
        self.merge(self.paint_differently)
        screen = Screen(self, command=[need("git"), "mergetool"], size=(120, 30))
        for level in ("Cellar", "Attic"):
            screen.wait_for(f"#{level}")
            screen.wait_for("theirs")
            screen.press("T", "w")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertEqual(self.git("diff", "--name-only").out, "")
        for level in ("Cellar", "Attic"):
            self.assert_settled(level)
            self.assertEqual(self.stack(level, 1), [2, 1])

    def test_mergetool_settles_a_level_that_has_its_own_file(self):
        self.separate_levels()
        self.merge(self.paint_differently)
        self.git("mergetool", "sample/Attic.ldtkl", stdin="take theirs all\nsave\n")
        self.assert_settled("Attic")
        self.assertEqual(self.git("diff", "--name-only", "--diff-filter=U").out,
                         "sample/Cellar.ldtkl\n")

    def test_mergetool_asks_about_conflicts_in_the_definitions(self):
        def edit(side):
            self.edit_project(lambda project: project["defs"]["entities"][1].update(doc=f"{side}"))

        self.merge(edit)
        refusal = self.git("mergetool", status=1)
        self.assertIn("1 conflict outside the levels", refusal.err)
        screen = Screen(self, command=[need("git"), "mergetool"])
        screen.wait_for("(t)heirs")
        screen.press("t", "Enter")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertEqual(self.project()["defs"]["entities"][1]["doc"], "1")

    def test_mergetool_does_not_replace_edits_made_since_the_merge(self):
        self.merge(self.paint_differently)
        self.edit("Attic", "set level lives=9")
        self.assertIn("has other edits", self.git("mergetool", status=1).err)
