"""Ogmo levels edited by script: each edit must change the file in that and nothing else."""
import itertools
import json
import math

from harness import shared
from ogmo_case import OgmoCase, bat, layer, level, padded


def differences(a, b, path=()):
    """The paths at which two documents differ."""
    if isinstance(a, dict) and isinstance(b, dict) and list(a) == list(b):
        return [found for key in a for found in differences(a[key], b[key], path + (key,))]
    if isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        return [found for at in range(len(a)) for found in differences(a[at], b[at], path + (at,))]
    return [] if json.dumps(a) == json.dumps(b) else [path]


class Edits(OgmoCase):
    def edit(self, name, *commands):
        self.script("\n".join(commands) + "\nsave\n", name)
        return self.load(name)

    def test_one_edit_to_any_real_level_changes_that_alone(self):
        corpus = self.copy(shared("corpus/ogmo"))
        for path in sorted(corpus.rglob("*.json")):
            with self.subTest(path=path):
                before = padded(self.load(path))
                entities = [entity for each in before["layers"]
                            for entity in each.get("entities", [])]
                if entities:
                    name = entities[0]["name"]
                    key = self.script(f'list "{name}"', path).out.split()[0]
                    changed = differences(before, self.edit(path, f"select {key}", "move 0 1"))
                    self.assertEqual({place[-1] for place in changed}, {"y"})
                    self.assertEqual(len({place[:4] for place in changed}), 1)
                else:
                    bottom = len(before["layers"]) - 1
                    name, cells = (before["layers"][bottom][key] for key in ("name", "data2D"))
                    tile = "0:0,0" if cells[1][2] < 0 else "empty"
                    after = self.edit(path, f"layer {name}", f"tile 2 1 {tile}")
                    self.assertEqual(differences(before, after),
                                     [("layers", bottom, "data2D", 1, 2)])

    def test_a_conflict_names_tiles_as_they_are_painted(self):
        for name, tile in ("base", "empty"), ("ours", "0:1,1"), ("theirs", "0:2,1"):
            self.put(name=f"{name}.json")
            self.edit(f"{name}.json", "layer tiles", f"tile 1 1 {tile}")
        ours = self.read("ours.json")
        said = self.wowed("merge", "base.json", "ours.json", "theirs.json", status=1).err
        self.assertIn("at 1,1: ours 0:1,1, theirs 0:2,1", said)
        self.assertEqual(self.read("ours.json"), ours)

    def test_list_gives_the_corners_of_a_resized_entity(self):
        self.put()
        listed = self.script("add door 1 1\nlist\nplace 1 1 3 1\nlist", "a.json").out
        self.assertRegex(listed, r"door 1 1 color.*\n.*door 1 1 3 1 color")

    def test_a_tile_changes_one_cell_in_every_layout_and_decal_values_stay(self):
        path = self.sample("ogmo3-sample") / "levels/uno.json"
        expected = padded(self.load(path))
        layer(expected, "decal_layer")["decals"][0]["values"]["Decal_value"] = True
        self.assert_same(self.edit(path, "select decal", "set Decal_value=yes"), expected)
        layer(expected, "tile_1D")["data"][2 * 20 + 3] = 1
        layer(expected, "tile_2D")["data2D"][2][3] = 1
        layer(expected, "tileCoords_1D")["dataCoords"][2 * 20 + 3] = [1, 0]
        layer(expected, "tileCoords_2D")["dataCoords2D"][2][3] = [1, 0]
        layer(expected, "grid_1D")["grid"][2 * 20 + 3] = "a"
        layer(expected, "grid_2D")["grid2D"][2][3] = "g"
        tiles = ["0:1,0"] * 4 + ["a", "g"]
        commands = [f"layer {each['name']}\ntile 3 2 {tile}"
                    for each, tile in zip(expected["layers"], tiles)]
        self.assert_same(self.edit(path, *commands), expected)

    def test_a_header_that_counts_one_column_too_many_does_not_shear_the_rows(self):
        path = self.sample("made-up-gaps") / "level.json"
        self.assertEqual(self.script("layer shifted\nget 0 1\nget 4 1", path).out,
                         "0:2,1\n0:0,0\n")

    def test_angles_are_degrees_whatever_the_file_uses(self):
        for name, kind, degrees, written in (("hex-engine", "floppy", 45, 180),
                                             ("made-up-gaps", "enemy", 90, math.pi)):
            path = self.sample(name) / "level.json"
            self.assertIn(f" rotation={degrees} ",
                          self.script(f"list {kind}", path).out.replace("\n", " "))
            document = self.edit(path, f"select {kind}", "set rotation=180")
            self.assertIn(written, [entity.get("rotation") for each in document["layers"]
                                    for entity in each.get("entities", [])])

    def test_decals_were_in_radians_before_the_setting_was_obeyed(self):
        path = self.sample("ogmo3-sample") / "levels/uno.json"
        document = self.edit(path, "select decal", "set rotation=90")
        self.assertEqual(layer(document, "decal_layer")["decals"][0]["rotation"], math.pi / 2)

    def test_all_eight_orientations_have_ogmos_flags(self):
        flips = ["".join(letters).strip()
                 for letters in itertools.product(("", "h"), ("", "v"), ("", "t"))]
        tiles = ["0:1,0" + ("/" + letters if letters else "") for letters in flips]
        document = self.edit(self.put(), "layer tiles",
                             *(f"tile {x} 0 {tile}" for x, tile in enumerate(tiles)))
        self.assertEqual(list(layer(document, "tiles"))[-4:],
                         ["data", "tileFlags", "exportMode", "arrayMode"])
        self.assertEqual(layer(document, "tiles")["tileFlags"], list(range(8)) + [0] * 24)
        gets = "".join(f"get {x} 0\n" for x in range(8))
        self.assertEqual(self.script("layer tiles\n" + gets, "a.json").out.split(), tiles)
        self.assert_same(self.edit("a.json", "layer tiles", "rect 0 0 7 0 empty"), level())

    def test_growing_every_edge_keeps_layers_of_mixed_cell_sizes_aligned(self):
        document = level()
        layer(document, "tiles")["data"][0] = 1
        layer(document, "solid")["grid2D"] = [["w", "0"]]
        layer(document, "things")["entities"] = [bat(nodes=[{"x": 0, "y": 0}])]
        grown = self.edit(self.put(document), "layer tiles", "resize 1 2 3 4", "tile 0 0 0:2,0",
                          "tile 11 9 0:3,0", "layer solid", "tile 3 2 1")
        self.assertEqual((grown["width"], grown["height"]), (96, 80))
        tiles, solid = layer(grown, "tiles"), layer(grown, "solid")
        self.assertEqual({at: cell for at, cell in enumerate(tiles["data"]) if cell != -1},
                         {0: 2, 2 * 12 + 1: 1, 119: 3})
        self.assertEqual((solid["offsetX"], solid["offsetY"]), (8 - 32, 16 - 32))
        self.assertEqual(["".join(row) for row in solid["grid2D"]], ["0000", "0w00", "0001"])
        self.assert_same(layer(grown, "things")["entities"][0]["nodes"], [{"x": 8, "y": 16}])
        self.assertEqual(self.script("layer tiles\nget 11 9\nlayer solid\nget 1 1", "a.json").out,
                         "0:3,0\n100:1,0\n")

    def test_an_entity_is_mirrored_with_its_nodes_angle_and_picture(self):
        document = level()
        layer(document, "things")["entities"] = [
            bat(x=16, rotation=0.5, nodes=[{"x": 40, "y": 24}])]
        path = self.put(document)
        after = self.edit(path, "layer tiles", "select 0 0 7 3", "turn h")
        mirrored, = layer(after, "things")["entities"]
        self.assertAlmostEqual(mirrored.pop("rotation"), -0.5)
        expected = bat(x=48, flippedX=True, nodes=[{"x": 24, "y": 24}])
        del expected["rotation"]
        self.assertEqual(mirrored, expected)
        self.assert_same(self.edit(path, "layer tiles", "select 0 0 7 3", "turn h"), document)

    def test_inserted_columns_move_only_the_nodes_past_them(self):
        document = level()
        layer(document, "things")["entities"] = [
            bat(x=16, nodes=[{"x": 24, "y": 24}, {"x": 48, "y": 24}])]
        after = self.edit(self.put(document), "layer solid", "insert-columns 1 1")
        self.assert_same(layer(after, "things")["entities"],
                         [{**layer(document, "things")["entities"][0],
                           "nodes": [{"x": 24, "y": 24}, {"x": 80, "y": 24}]}])

    def test_nodes_that_are_spelt_as_text_are_kept_and_move(self):
        document = level()
        layer(document, "things")["entities"] = [bat(x=16, nodes=[{"x": "48", "y": "24"}])]
        path = self.put(document)
        self.assert_same(self.edit(path), document)
        after = self.edit(path, "layer solid", "insert-columns 1 1")
        self.assert_same(layer(after, "things")["entities"][0]["nodes"], [{"x": 80, "y": 24}])

    def test_new_entities_get_ids_and_the_layer_that_their_tags_allow(self):
        document = level()
        layer(document, "things")["entities"] = [bat(id=4)]
        after = self.edit(self.put(document), "add door 1 2 color=#ff8800",
                          "add bat 4 4 color=#010203 values.color=brown nodes=8,16")
        self.assert_same(layer(after, "props")["entities"], [
            {"name": "door", "id": 0, "_eid": "12", "x": 8, "y": 16,
             "values": {"color": "#ff8800ff"}}])
        self.assertEqual(layer(after, "things")["entities"], [bat(id=4), bat(
            id=5, color="#010203ff", nodes=[{"x": 8, "y": 16}],
            values={"color": "brown", "awake": False})])

    def test_a_pasted_copy_gets_an_id_of_its_own(self):
        document = level()
        layer(document, "things")["entities"] = [bat(id=4, extra="kept")]
        after = self.edit(self.put(document), "select bat", "copy", "paste 0 0")
        original, copy = layer(after, "things")["entities"]
        self.assertEqual(original, bat(id=4, extra="kept"))
        self.assertEqual({**copy, "x": 32, "y": 32}, bat(id=5, extra="kept"))

    def test_a_merge_needs_no_project_and_keeps_both_sides(self):
        versions = {name: level() for name in ("base", "ours", "theirs", "merged")}
        for name, document in versions.items():
            angle = 0.3 if name in ("theirs", "merged") else 0
            layer(document, "things")["entities"] = [bat(rotation=angle)]
            layer(document, "solid")["grid2D"] = [["w" if angle else "0", "0"]]
            layer(document, "tiles")["data"][9] = 6 if name in ("ours", "merged") else -1
            self.write(name + ".json", json.dumps(document))
        self.wowed("merge", "base.json", "ours.json", "theirs.json")
        self.assert_same(self.load("ours.json"), versions["merged"])

    def test_a_new_entity_takes_its_export_id_from_one_of_its_kind_without_a_project(self):
        path = self.sample("levels-only-jam-2020-06") / "pupper.json"
        before = layer(self.load(path), "entities")["entities"]
        after = layer(self.edit(path, "add player-spawn 1 2"), "entities")["entities"]
        self.assert_same(after, before + [{
            "name": "player-spawn", "id": 2, "_eid": before[0]["_eid"], "x": 50, "y": 100,
            "originX": 0, "originY": 0}])

    def test_a_boolean_in_quotes_is_read_by_its_word_and_replaced_when_set(self):
        document = level()
        layer(document, "things")["entities"] = [bat(values={"color": "black", "awake": "false"})]
        self.assertIn("awake=no", self.script("list", self.put(document)).out)
        after = self.edit("a.json", "select bat", "set awake=yes")
        self.assertIs(layer(after, "things")["entities"][0]["values"]["awake"], True)

    def test_a_layer_that_the_project_has_gained_is_written_in_its_place_once_used(self):
        document = level()
        del document["layers"][2]
        expected = level()
        layer(expected, "solid")["grid2D"] = [["0", "w"]]
        self.assert_same(self.edit(self.put(document), "layer solid", "tile 1 0 w"), expected)

    def test_names_with_spaces_and_image_paths_with_backslashes_are_found(self):
        document = level()
        layer(document, "tiles")["data"][0] = 5
        self.put(document, "my levels/é 1.json")
        for result in (self.script("layer tiles\nget 0 0", "my levels/é 1.json"),
                       self.script('open "my levels/é 1.json"\nlayer tiles\nget 0 0')):
            self.assertEqual((result.out, result.err), ("0:1,1\n", ""))

    def test_a_new_level_without_a_project_is_saved_with_one(self):
        self.script("new ogmo\ntile 1 0 a\nadd hero 2 3\nsave a.json\n")
        document, definition = self.load("a.json"), self.load("a.ogmo")
        self.assertEqual(layer(document, "main")["grid"][:3], ["0", "a", "0"])
        self.assertEqual(layer(document, "entities")["entities"][0]["_eid"],
                         definition["entities"][0]["exportID"])

    def test_check_finds_repeated_ids_limits_and_ranges(self):
        document = {**level(), "values": {"lives": 10}}
        door = {"name": "door", "id": 0, "_eid": "12", "x": 0, "y": 0}
        layer(document, "things")["entities"] = [bat(), bat(x=0)]
        layer(document, "props")["entities"] = [door, {**door, "id": 1, "x": 8}]
        found = self.wowed("check", self.put(document), "--json", status=1).out
        for rule in ("duplicate-id", "over-limit", "field-range"):
            self.assertIn(f'"{rule}"', found)
        self.wowed("check", "--strict", self.put())
