"""Levels of other games go to TMX, look right in Tiled, and come back."""
import json

from harness import shared
from tiled import FLAGS, MIRROR, TRANSPOSE, UPEND, TiledCase, cells, document, layer, properties

STRANGE_TILES = """{Level
Game=wow
{Layer
Name=main
{Legend
Tile=a 1:4,15/hv
Tile=b 1:40,2/t
Tile=c 9:1,1
Tile=d 2:3,3#5
Tile=e 3:15,15
Tile=f 1:0,900
}
{Block
At=-3,-1
Row=abcdef
}
}
{Win
At=12345.678px,-0.3px
Size=33.3px,7px
}
}
"""


class WorldOfWonders(TiledCase):
    def through_tiled(self, source, name):
        self.wowed("convert", source, "ours.tmx")
        self.tiled_save("ours.tmx", "theirs.tmx")
        self.wowed("convert", "theirs.tmx", name)

    def test_a_misspelt_property_is_kept_with_a_warning(self):
        self.script("add coin 1 1 coin_variant=big\nsave a.tmx")
        self.assertEqual(self.wowed("convert", "a.tmx", "a.wowlv").err, "")
        self.write("a.tmx", self.read("a.tmx").replace("coin_variant", "coin_varient"))
        self.assertIn("no field 'coin_varient'; did you mean 'coin_variant'?",
                      self.wowed("convert", "a.tmx", "a.wowlv").err)
        self.assertIn("coin_varient=big", self.script("list coin", "a.wowlv").out)

    def test_only_visible_hides_a_layer_in_the_file(self):
        for commands, stored in (("hide main", None), ("visible main no", "0"), ("show main", "0"),
                                 ("visible main yes\nundo", "0"), ("visible main yes", None)):
            start = "" if (self.folder / "a.tmx").exists() else "new wow\n"
            self.script(f"{start}{commands}\nsave", "a.tmx")
            self.assertEqual(self.root("a.tmx").find("layer[@name='main']").get("visible"), stored)

    def test_levels_come_back_from_tiled_as_the_engine_had_them(self):
        pairs = []
        for name in ("every-feature.wowlv", "unknown-keys.wowlv"):
            pairs += [shared(f"corpus/wow/exports/{name}"), name]
            self.through_tiled(pairs[-2], name)
            self.assert_same_level(*pairs[-2:])
        reports = self.godot_check(*pairs)
        for before, after in zip(reports[::2], reports[1::2]):
            self.assertTrue(after["ok"])
            for key in ("keys", "objects", "layers"):
                self.assertEqual(after[key], before[key])

    def test_unknown_tiles_and_exact_places_come_back_with_or_without_the_art(self):
        self.write("a.level", STRANGE_TILES)
        self.wowed("convert", "a.level", "direct.wowlv")
        for with_art in (False, True):
            for image in shared("corpus/wow/art").glob("*.png") if with_art else ():
                self.copy(image)
            self.through_tiled("a.level", "back.wowlv")
            self.assertEqual((self.folder / "back.wowlv").read_bytes(),
                             (self.folder / "direct.wowlv").read_bytes())

    def test_what_was_changed_in_tiled_comes_back_changed(self):
        self.wowed("convert", shared("corpus/wow/exports/every-feature.wowlv"), "a.tmx")
        root = self.root("a.tmx")
        zoom = root.find("*/object[@type='zoom']")
        self.assertEqual([zoom.get(key) for key in ("x", "y", "width", "height")],
                         ["290", "-825.05", "64", "48.5"])
        self.assertEqual(properties(root)["environment"], "ice")
        self.write("b.tmx", self.read("a.tmx").replace('x="290"', 'x="300"').replace(
            '"environment" value="ice"', '"environment" value="grass"'))
        self.wowed("convert", "b.tmx", "b.wowlv")
        changes = self.wowed("diff", "a.tmx", "b.wowlv", status=1).out
        self.assertEqual(len(changes.splitlines()), 2, changes)
        self.assertRegex(changes, r"(?s)ice -> grass.*zoom.*332px")


class Ogmo(TiledCase):
    def export(self, name, *flags):
        self.wowed("convert", shared(f"corpus/ogmo/{name}"), "a.tmx", *flags)
        return self.root("a.tmx")

    def test_separation_becomes_margin_and_spacing(self):
        self.export("made-up-gaps/level.json")
        tileset = self.tiled_json("a.tmx")["tilesets"][0]
        self.assertEqual([tileset[key] for key in ("margin", "spacing", "columns")], [3, 1, 3])

    def test_ids_that_repeat_across_layers_become_unique(self):
        for path in sorted(shared("corpus/ogmo/rooms/assets/levels").glob("*.json")):
            root = self.export(f"rooms/assets/levels/{path.name}", "--lossy")
            ids = [int(element.get("id")) for element in root.iter("object")]
            layers = json.loads(path.read_text())["layers"]
            count = sum(len(each.get("entities", each.get("decals", []))) for each in layers)
            self.assertEqual(len(set(ids) - {0}), count)
            self.assertGreater(int(root.get("nextobjectid")), max(ids))

    def test_layers_are_reversed_and_origins_become_corners(self):
        header = {"offsetX": 0, "offsetY": 0, "gridCellWidth": 16, "gridCellHeight": 16}
        hero = {"name": "hero", "id": 0, "_eid": "3", "x": 32, "y": 32, "width": 16, "height": 16,
                "originX": 8, "originY": 16}
        self.write("a.json", json.dumps({"width": 32, "height": 16, "layers": [
            {"name": "top", "_eid": "1", **header, "entities": [hero]},
            {"name": "bottom", "_eid": "2", **header, "grid": ["1", "0"], "arrayMode": 0}]}))
        self.wowed("convert", "a.json", "a.tmx")
        bottom, top = self.tiled_json("a.tmx")["layers"]
        self.assertEqual((bottom["name"], top["name"]), ("bottom", "top"))
        self.assertEqual([top["objects"][0][key] for key in ("x", "y", "width")], [24, 16, 16])

    def test_levels_come_back_from_tiled(self):
        for name in ("made-up-gaps/level.json", "ldtk-import-test/myLevel1.json",
                     "hex-engine/level.json", "levels-only-jam-2020-06/city.json"):
            with self.subTest(name):
                self.export(name)
                self.tiled_save("a.tmx", "b.tmx")
                self.assert_same_level(shared(f"corpus/ogmo/{name}"), "b.tmx")

    def test_mixed_cell_sizes_are_a_loss_that_keeps_the_picture(self):
        source = shared("corpus/ogmo/ogmo3-sample/levels/uno.json")
        self.assertIn("cell size 16x16", self.wowed("convert", source, "a.tmx", status=1).err)
        root = self.export("ogmo3-sample/levels/uno.json", "--lossy")
        coarse = next(each for each in json.loads(source.read_text())["layers"]
                      if each["name"] == "tile_2D")
        painted = {(2 * x, 2 * y + 1) for y, row in enumerate(coarse["data2D"])
                   for x, tile in enumerate(row) if tile >= 0}
        self.assertEqual(root.get("tilewidth"), "8")
        self.assertEqual(set(cells(root.find("layer[@name='tile_2D']"))), painted)


class Others(TiledCase):
    def test_a_grid_comes_back_from_tiled_with_any_numbers_and_its_other_keys(self):
        grid = {"data": [[5, 0, -7], [0, 2000000000, 1]], "speed": 0.05, "count": 2 ** 40,
                "player1": {"keys": {"left": 37}, "list": [1, "a"]}, "odd": "a\x01b", "none": None}
        self.write("a.json", json.dumps(grid))
        self.wowed("convert", "a.json", "a.tmx")
        self.tiled_save("a.tmx", "b.tmx")
        self.wowed("convert", "b.tmx", "b.json")
        self.assertEqual(json.loads(self.read("b.json")), grid)

    def test_a_game_without_art_is_drawn_by_tiled_in_its_own_colours(self):
        self.write("a.level", "{Level\nGame=plain\nSize=1,1\n{Layer\nName=main\n{Legend\n"
                              "Tile=w water\n}\n{Block\nAt=0,0\nRow=w\n}\n}\n}\n")
        self.wowed("convert", "a.level", "a.tmx")
        self.assert_same_level("a.level", "a.tmx")
        self.run_tiled("tmxrasterizer", "--hide-layer", "objects", "a.tmx", "a.ppm")
        self.assertEqual((self.folder / "a.ppm").read_bytes()[-3:].hex(), "2860b0")

    def convert_with_object(self, element, status=0):
        self.write("a.level", "{Level\nGame=wow\n{Coin\nAt=1,1\n}\n}\n")
        self.wowed("convert", "a.level", "a.tmx")
        head, tail = self.read("a.tmx").rsplit("</objectgroup>", 1)
        self.write("a.tmx", f"{head}{element}</objectgroup>{tail}")
        return self.wowed("convert", "a.tmx", "a.wowlv", status=status).err

    def enemy_with(self, name, value, kind="enemy"):
        return (f'<object id="9" type="{kind}" x="40" y="8"><properties>'
                f'<property name="{name}" value="{value}"/></properties><point/></object>')

    def test_what_is_typed_as_text_in_tiled_reaches_the_game_typed(self):
        for name, value, shown in (("speed", "200", "200"), ("tank_variant", "Ice", "ice"),
                                   ("emits_light", "false", "no")):
            self.convert_with_object(self.enemy_with(name, value, kind="Enemy"))
            self.assertIn(f"{name}={shown}", self.wowed("a.wowlv", "-c", "list enemy").out)

    def test_what_the_game_would_ignore_is_refused(self):
        for element, message in (
                (self.enemy_with("Speed", 200), "the game reads 'speed'"),
                (self.enemy_with("tank_variant", "huge"), "'huge' is not one of normal, lava"),
                ('<object id="9" type="death" x="0" y="0" width="64" height="16" rotation="90"/>',
                 "the rotation of the death")):
            self.assertIn(message, self.convert_with_object(element, status=1))

    def test_a_map_in_tileds_json_is_known_by_its_content(self):
        self.write("a.tmx", document(layer("1", width=1, height=1), 1, 1))
        self.run_tiled("tiled", "--export-map", "json", "a.tmx", "a.json")
        self.assert_same_level("a.tmx", "a.json")

    def test_all_eight_orientations_survive_each_format_with_flips(self):
        gids = [1 | h | v | t for h in (0, MIRROR) for v in (0, UPEND) for t in (0, TRANSPOSE)]
        self.write("a.tmx", document(layer(",".join(map(str, gids)), width=8, height=1), 8, 1))
        for name, flags in (("b.level", []), ("b.json", ["--to", "ogmo"]),
                            ("b.wowlv", ["--game", "wow", "--lossy"])):
            self.wowed("convert", "a.tmx", name, *flags)
            self.wowed("convert", name, "c.tmx")
            found = cells(self.root("c.tmx").find("layer[@name='main']"))
            self.assertEqual([found[x, 0] & FLAGS for x in range(8)], [gid - 1 for gid in gids])
