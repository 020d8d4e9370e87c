"""Ogmo levels through `wowed convert`, judged by Python's json."""
import base64
import json
import math

from harness import shared
from ogmo_case import OgmoCase, bat, layer, level, padded, png, project


class RoundTrips(OgmoCase):
    def assert_survives(self, name):
        """Directly and by way of .level. Returns what the direct conversion said."""
        said = self.wowed("convert", name, "direct.json").err
        self.wowed("convert", name, "between.level")
        self.wowed("convert", "between.level", "back.json")
        self.assert_same(self.load("direct.json"), padded(self.load(name)))
        self.assertEqual(self.read("back.json"), self.read("direct.json"))
        return said

    def test_real_levels_come_back_with_their_project_and_without(self):
        paths = sorted(shared("corpus/ogmo").rglob("*.json"))
        self.assertGreaterEqual(len(paths), 18)
        for path in paths:
            for source in (path, self.copy(path, "lone.json")):
                with self.subTest(path=path, source=source):
                    self.assert_survives(source)
                    # One has short rows, and the other breaks its lines by no rule.
                    if not {"ogmo3-sample", "ogmo-website"} & set(path.parts):
                        self.assertEqual((self.folder / "direct.json").read_bytes(),
                                         path.read_bytes())
        self.assertEqual(list(self.folder.glob("*.ogmo")), [])

    def test_unknown_keys_odd_spellings_and_stale_names_are_kept(self):
        document = {"hook": {"a": [1.0, 2**70]}, **level(), "offsetX": -16, "width": "64"}
        things = layer(document, "things")
        things["name"] = "renamed"
        things["entities"] = [
            bat(name="old", x=1.0, rotation=0.1234567890123456, color="#112233", nodes=[],
                values={"awake": "true", "gone": [None], "values.x": 1, "nodes": "text"}),
            bat(id=7, width=49, originX=1, flippedY=True, extra=1, rotation="left",
                nodes=[{"x": 1, "y": 2, "wait": 3}]),
            {"y": 0, "x": -0.5, "_eid": "99", "id": 8, "name": "stranger", "originX": 3},
        ]
        layer(document, "solid")["grid2D"] = [["?", "long"]]
        layer(document, "tiles").update(tileFlags=[0] * 31 + [5], tileset="other")
        del layer(document, "tiles")["exportMode"]
        document["layers"].append({**layer(level(), "props"), "name": "new", "_eid": "77"})
        document["layers"][-1]["shapes"] = document["layers"][-1].pop("entities")
        said = self.assert_survives(self.put(document))
        for warning in ("_eid of entity 'stranger'", "no tileset 'other'", "_eid of layer 'new'"):
            self.assertIn(warning, said)
        (self.folder / "game.ogmo").unlink()
        self.assertIn("no .ogmo project", self.assert_survives("a.json"))

    def test_a_layer_that_the_project_has_gained_is_not_written_while_empty(self):
        document = level()
        del document["layers"][1]
        self.assert_survives(self.put(document))

    def test_a_usual_level_leaves_no_content_residue(self):
        document = level()
        layer(document, "things")["entities"] = [bat(rotation=math.pi / 2)]
        self.wowed("convert", self.put(document), "a.level")
        self.assertEqual([line.strip() for line in self.read("a.level").splitlines()
                          if "Residue" in line], ['Residue.ogmo.style={"layout": "spaced"}'])

    def test_a_byte_order_mark_is_dropped_and_line_ends_are_kept(self):
        self.put()
        self.wowed("convert", "game.ogmo", "new.json")
        text = self.read("new.json").replace("\n", "\r\n") + "\r\n"
        self.write("game.ogmo", "\ufeff" + json.dumps(project(), indent=1).replace("\n", "\r\n"))
        self.write("a.json", "\ufeff" + text)
        self.assertEqual(self.wowed("convert", "a.json", "b.json").err, "")
        self.assertEqual(self.read("b.json"), text)

    def test_a_level_whose_project_has_gone_is_not_given_another(self):
        self.wowed("convert", self.put(), "a.level")
        (self.folder / "game.ogmo").unlink()
        self.assertIn("game.ogmo is missing", self.wowed("convert", "a.level", "b.json",
                                                         status=1).err)


class Projects(OgmoCase):
    def test_a_project_converts_to_a_new_level(self):
        self.put()
        self.wowed("convert", "game.ogmo", "new.json")
        self.assert_same(self.load("new.json"), level())

    def test_a_level_is_never_written_over_a_project(self):
        self.wowed("convert", self.put(), "game.ogmo", "--to", "ogmo", status=1)
        self.assertEqual(self.load("game.ogmo"), project())

    def test_the_project_with_the_levels_layers_is_found_from_a_folder_below(self):
        other = project()
        for template in other["layers"]:
            template["exportID"] += "0"
        self.write("one/another.ogmo", json.dumps(other))
        self.write("one/broken.ogmo", "{")
        result = self.wowed("convert", self.put(name="one/two/a.json"), "a.level")
        self.assertIn("Game=@(path)game.ogmo", self.read("a.level"))
        self.assertIn("broken.ogmo:1:2", result.err)

    def test_the_game_option_names_a_project_elsewhere(self):
        self.put()
        self.write("far/p.ogmo", (self.folder / "game.ogmo").read_bytes())
        self.wowed("convert", "a.json", "a.level", "--game", "far/p.ogmo")
        self.assertIn("Game=@(path)far/p.ogmo", self.read("a.level"))

    def test_widening_the_image_keeps_a_tiles_place_in_the_atlas(self):
        document = level()
        layer(document, "tiles")["data"][0] = 5
        self.wowed("convert", self.put(document), "a.level")
        self.write("img/tiles.png", png(48, 16))
        self.wowed("convert", "a.level", "b.json")
        self.assertEqual(layer(self.load("b.json"), "tiles")["data"][0], 7)

    def test_a_tile_that_a_narrowed_image_lacks_is_a_loss(self):
        document = level()
        layer(document, "tiles")["data"][0] = 3
        self.wowed("convert", self.put(document), "a.level")
        self.write("img/tiles.png", png(16, 16))
        self.assertIn("not in the layer's tileset",
                      self.wowed("convert", "a.level", "b.json", status=1).err)

    def test_the_embedded_image_counts_only_when_the_file_is_missing(self):
        definition, document = project(), level()
        definition["tilesets"][0]["image"] = ("data:image/png;base64,"
                                              + base64.b64encode(png(16, 32)).decode())
        layer(document, "tiles")["data"][0] = 5
        self.wowed("convert", self.put(document, definition=definition), "a.level")
        self.assertIn(" 0:1,1\n", self.read("a.level"))
        (self.folder / "img/tiles.png").unlink()
        self.assertIn("copy in the project", self.wowed("convert", "a.json", "a.level").err)
        self.assertIn(" 0:1,2\n", self.read("a.level"))


def filled_cells(document):
    """The pixel corner of each cell that holds something, where the level came from."""
    corners = []
    for each in document["layers"]:
        cells = each.get("data") or each.get("dataCoords") or each.get("grid") or []
        for at, cell in enumerate(cells):
            row, column = divmod(at, each["gridCellsX"])
            if cell not in (-1, [-1], "0"):
                corners.append((
                    document["offsetX"] + each["offsetX"] + column * each["gridCellWidth"],
                    document["offsetY"] + each["offsetY"] + row * each["gridCellHeight"], cell))
    return corners


class Exports(OgmoCase):
    PLAIN = """{Level
        Format=1
        Game=plain
        name=Cave
        {Layer
            Name=main
            {Legend
                Tile=# wall
                Tile=~ water
            }
            {Block
                At=-2,1
                Row=#.~
            }
        }
        {Enemy
            At=3,4
            speed=%s
        }
    }
    """

    def assert_matches_project(self, name):
        """Ogmo would drop nothing: every id and value is declared."""
        document, definition = self.load(name + ".json"), self.load(name + ".ogmo")
        self.assertEqual([(each["name"], each["_eid"]) for each in document["layers"]],
                         [(each["name"], each["exportID"]) for each in definition["layers"]])
        self.assertEqual(list(document.get("values", {})),
                         [value["name"] for value in definition["levelValues"]])
        templates = {each["exportID"]: each for each in definition["entities"]}
        self.assertEqual(len(templates), len(definition["entities"]))
        for each in document["layers"]:
            entities = each.get("entities", [])
            self.assertEqual(len({entity["id"] for entity in entities}), len(entities))
            for entity in entities:
                self.assertEqual(list(entity.get("values", {})),
                                 [value["name"] for value in templates[entity["_eid"]]["values"]])
        self.wowed("convert", name + ".json", "again.json")
        self.assertEqual(self.read("again.json"), self.read(name + ".json"))
        return document, definition

    def test_tiles_without_art_become_a_grid_and_negative_places_move(self):
        self.wowed("convert", self.write("a.level", self.PLAIN % 2.5), "a.json", "--to", "ogmo")
        document, definition = self.assert_matches_project("a")
        self.assertEqual(filled_cells(document), [(-32, 16, "1"), (0, 16, "6")])
        self.assertEqual(layer(definition, "main")["legend"]["6"], "#2860b0ff")
        self.assertEqual(document["values"], {"name": "Cave"})
        enemy, = [each for each in layer(document, "objects")["entities"]
                  if each["name"] == "enemy"]
        self.assertEqual((enemy["x"] + document["offsetX"], enemy["y"], enemy["values"]),
                         (56, 72, {"speed": 2.5}))

    def test_a_kind_whose_last_object_was_deleted_does_not_displace_the_others(self):
        self.script("new ogmo\nadd gone 1 1\nadd door 2 2\nselect gone\ndelete\nsave a.json\n")
        document, _ = self.assert_matches_project("a")
        self.assertEqual([entity["name"] for each in document["layers"]
                          for entity in each.get("entities", [])], ["door"])

    def test_a_different_project_is_never_overwritten_and_an_equal_one_is_reused(self):
        self.write("a.ogmo", json.dumps(project()))
        for speed in (1, 2):
            self.write("a.level", self.PLAIN % speed)
            self.wowed("convert", "a.level", "a.json", "--to", "ogmo")
        self.assertEqual(self.load("a.ogmo"), project())
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.ogmo")),
                         ["a-2.ogmo", "a.ogmo"])
        self.wowed("convert", "a.json", "b.level")
        self.assertIn("Game=@(path)a-2.ogmo", self.read("b.level"))

    def test_world_of_wonders_loses_only_its_music(self):
        source = shared("corpus/wow/exports/every-feature.wowlv")
        refusal = self.wowed("convert", source, "a.json", "--to", "ogmo", status=1).err
        self.assertEqual([line for line in refusal.splitlines() if "cannot hold:" in line],
                         ["a.json: cannot hold: the file in the field 'music'"])
        self.assertEqual(list(self.folder.glob("a.*")), [])
        self.wowed("convert", source, "a.json", "--to", "ogmo", "--lossy")
        document, _ = self.assert_matches_project("a")
        self.assertEqual(document["values"]["environment"], "ice")
        self.assertIn([19, 30], [cell for _, _, cell in filled_cells(document)])
        win = layer(document, "zones")["entities"][0]
        self.assertEqual((win["name"], win["x"] + document["offsetX"], win["height"]),
                         ("win", 40.25, 48.5))


class FromTiled(OgmoCase):
    def test_a_map_of_two_tilesets_splits_its_layer_and_keeps_flips_and_properties(self):
        self.write("art/a.png", png(17, 17))
        self.write("art/b.png", png(32, 8))
        self.write("a.tmx", """<map version="1.8" orientation="orthogonal" width="3" height="1"
            tilewidth="8" tileheight="8">
          <tileset firstgid="1" name="a" tilewidth="8" tileheight="8" spacing="1" tilecount="4"
            columns="2"><image source="art/a.png" width="17" height="17"/></tileset>
          <tileset firstgid="5" name="b" tilewidth="8" tileheight="8" tilecount="4" columns="4">
            <image source="art/b.png" width="32" height="8"/></tileset>
          <layer id="1" name="ground" width="3" height="1">
            <data encoding="csv">4,0,2147483655</data></layer>
          <objectgroup id="2" name="things">
            <object id="9" type="pit" x="1.5" y="2" width="16" height="4" rotation="30">
              <properties><property name="depth" type="int" value="7"/></properties></object>
          </objectgroup></map>""")
        self.wowed("convert", "a.tmx", "a.json", "--to", "ogmo")
        things, second, first = self.load("a.json")["layers"]
        self.assertEqual((first["name"], first["tileset"], first["data"]),
                         ("ground", "a", [3, -1, -1]))
        self.assertEqual((second["name"], second["data"], second["tileFlags"]),
                         ("ground (b)", [-1, -1, 2], [0, 0, 4]))
        pit, = things["entities"]
        self.assertEqual([pit[key] for key in ("name", "id", "x", "width", "height", "rotation")],
                         ["pit", 9, 1.5, 16, 4, 30])
        self.assertEqual(pit["values"]["depth"], 7)
        tileset = self.load("a.ogmo")["tilesets"][0]
        self.assertEqual((tileset["path"], tileset["tileSeparationX"], tileset["tileMarginX"]),
                         ("art/a.png", 1, -1))


class BadInput(OgmoCase):
    def assert_refused(self, *parts):
        result = self.wowed("convert", "a.json", "out.level", status=1)
        for part in parts:
            self.assertIn(part, result.err)
        self.assertFalse((self.folder / "out.level").exists())

    def test_a_faulty_layer_is_named_with_its_place_and_cause(self):
        cases = [
            ("tiles", {"data": [0, 2**31 + 1]}, "layer 'tiles': cell 1,0: the tile id is too"),
            ("tiles", {"data": [0] * 9 + [1.5]}, "cell 1,1: expected a tile id"),
            ("tiles", {"data": "0,1"}, "layer 4: 'data' must be a list"),
            ("tiles", {"tileFlags": [8]}, "cell 0,0: expected flags from 0 to 7"),
            ("tiles", {"tileFlags": 1}, "'tileFlags' must be a list"),
            ("tiles", {"dataCoords": [[1]], "exportMode": 1}, "expected a tile as [column, row]"),
            ("tiles", {"gridCellWidth": 0}, "'gridCellWidth' must be a whole number"),
            ("solid", {"grid2D": ["01"]}, "row 0 must be a list"),
            ("solid", {"grid2D": [[1]]}, "expected a symbol in quotes"),
            ("things", {"entities": [bat(), bat(x=None)]}, "entity 2: 'x' and 'y' must be"),
            ("things", {"entities": [bat(id=-1)]}, "'id' must be a whole number"),
            ("things", {"entities": [bat(values=[])]}, "'values': expected an object"),
            ("things", {"entities": [3]}, "entity 1: expected an object"),
        ]
        for name, changes, message in cases:
            with self.subTest(message):
                document = level()
                layer(document, name).update(changes)
                self.put(document)
                self.assert_refused("a.json: ", message)

    def test_a_size_that_cannot_be_is_refused(self):
        for size, message in ((1e12, "limit of 32 Mi cells"), (0, "above 0"), ([], "a number")):
            self.put({**level(), "width": size})
            self.assert_refused(message)

    def test_broken_json_gives_its_line_and_column(self):
        self.write("a.json", '{"ogmoVersion": "3.4.0",\n "width": 8,\n "width": 9}')
        self.assert_refused("a.json:3:2: the key 'width' appears twice")
        self.write("a.json", json.dumps(level())[:200])
        self.assert_refused("a.json:1:")

    def test_a_faulty_project_is_named(self):
        definition = project()
        definition["tilesets"][0]["tileWidth"] = -8
        self.put(definition=definition)
        self.assert_refused("game.ogmo: tileset 1: 'tileWidth'")

    def test_cells_beyond_the_edges_are_read_but_not_silently_dropped(self):
        document = level()
        layer(document, "solid")["grid2D"] = [["0", "0", "1"]]
        result = self.wowed("convert", self.put(document), "b.json", status=1)
        self.assertIn("cannot hold: a cell beyond the level's edges, on layer 'solid'", result.err)

    def test_edited_residue_cannot_make_an_unreadable_file(self):
        self.wowed("convert", self.put(), "a.level")
        self.write("a.level", self.read("a.level").replace(
            "Residue.ogmo.style=", 'Residue.ogmo={"width": "wide"}\nResidue.ogmo.style='))
        self.assertIn("would not open again",
                      self.wowed("convert", "a.level", "b.json", status=1).err)
