"""Maps in Tiled's JSON, with Tiled as the judge."""
import json
import shutil

from harness import shared
from tiled import TiledCase, document, layer, objects

HAND_EDITED = "list-properties.tmj"
THINGS = objects('<object id="1" name="é/😀" type="door" x="1.5" y="2" width="16" height="8"/>')


class Json(TiledCase):
    def start(self):
        self.write("a.tmx", document(layer() + THINGS))
        self.run_tiled("tiled", "--export-map", "json", "a.tmx", "a.tmj")

    def edit(self, name, *commands):
        self.wowed(name, *(word for command in (*commands, "save") for word in ("-c", command)))

    def test_real_maps_come_back_as_they_were(self):
        shutil.copytree(shared("corpus/tiled-json"), self.folder / "corpus",
                        copy_function=shutil.copyfile)
        maps = [path for path in (self.folder / "corpus").rglob("*.*")
                if path.suffix in (".json", ".tmj") and b'"layers"' in path.read_bytes()]
        self.assertGreater(len(maps), 20)
        for path in maps:
            with self.subTest(path.name):
                path.parent.chmod(0o755)
                direct, level, again = (path.with_name("saved" + end)
                                        for end in (".tmj", ".level", ".json"))
                for source, target in ((path, direct), (path, level), (level, again)):
                    self.wowed("convert", source, target)
                self.assertEqual(again.read_bytes(), direct.read_bytes())
                if path.name == HAND_EDITED:
                    self.assertEqual(self.tiled_json(direct), self.tiled_json(path))
                else:
                    self.assertEqual(direct.read_bytes(), path.read_bytes())

    def test_converting_keeps_what_tiled_sees(self):
        self.start()
        self.wowed("convert", "a.tmx", "b.json")
        self.wowed("convert", "a.tmj", "b.tmx")
        self.assertEqual(self.tiled_json("b.json"), self.tiled_json("a.tmx"))
        self.assertEqual(self.tiled_json("b.tmx"), self.tiled_json("a.tmj"))

    def test_a_painted_tile_changes_one_line_and_tiled_sees_edits(self):
        self.start()
        before = (self.folder / "a.tmj").read_text().splitlines()
        self.edit("a.tmj", "tile 1 1 1:3,0/h")
        after = (self.folder / "a.tmj").read_text().splitlines()
        self.assertEqual(sum(old != new for old, new in zip(before, after, strict=True)), 1)
        self.edit("a.tmj", "select door", "set hp=3")
        cells, things = self.tiled_json("a.tmj")["layers"]
        self.assertEqual(cells["data"], [1, 2, 3, 4 | 1 << 31])
        self.assertEqual(things["objects"][0]["properties"],
                         [{"name": "hp", "type": "int", "value": 3}])

    def test_old_tiles_and_unknown_keys_are_kept(self):
        self.start()
        old = json.loads((self.folder / "a.tmj").read_text())
        old.update(version=1, properties={"a": 2}, propertytypes={"a": "float"}, myTool=[1, None])
        old["tilesets"][0].update(tiles={"2": {"terrain": [0, -1, 0, -1]}},
                                  terrains=[{"name": "grass", "tile": -1}],
                                  tileproperties={"1": {"b": True}},
                                  tilepropertytypes={"1": {"b": "bool"}})
        self.write("old.json", json.dumps(old))
        self.wowed("convert", "old.json", "new.json")
        self.assertEqual(json.loads((self.folder / "new.json").read_text()), old)

    def test_a_bad_map_gets_its_place_and_cause(self):
        self.start()
        text = (self.folder / "a.tmj").read_text()
        for old, new, cause in (("[1, 2, 3, 0]", "[1, 2, 3]", "expected 2 by 2 cells"),
                                ('"tilelayer"', '"tiles"', "expected a layer of the type"),
                                ('"x":1.5', '"x":"left"', "x of the object")):
            self.write("bad.tmj", text.replace(old, new))
            line = text[:text.index(old)].count("\n") + 1
            self.assertRegex(self.wowed("info", "bad.tmj", status=1).err,
                             rf"bad.tmj:{line}:\d+: .*{cause}")

    def test_a_project_gives_classes_and_enums(self):
        self.start()
        self.write("game.tiled-project", json.dumps({"propertyTypes": [
            {"name": "Way", "type": "enum", "storageType": "int", "values": ["up", "down"]},
            {"name": "Stats", "type": "class", "useAs": ["property"],
             "members": [{"name": "speed", "type": "float", "value": 2}]},
            {"name": "door", "type": "class", "members": [
                {"name": "way", "type": "int", "propertyType": "Way", "value": 0},
                {"name": "stats", "type": "class", "propertyType": "Stats", "value": {}}]}]}))
        refusal = self.wowed("a.tmj", "-c", "select door", "-c", "set way=left", status=1)
        self.assertIn("down", refusal.err)
        self.edit("a.tmj", "select door", "set way=down stats.speed+=0.5")
        door = json.loads((self.folder / "a.tmj").read_text())["layers"][1]["objects"][0]
        self.assertEqual(door["properties"], [
            {"name": "way", "propertytype": "Way", "type": "int", "value": 1},
            {"name": "stats", "propertytype": "Stats", "type": "class", "value": {"speed": 2.5}}])

    def test_a_world_lists_its_maps(self):
        for name in ("m-1_2.tmx", "m-x_2.tmx"):
            self.write(name, "")
        self.write("a.world", json.dumps({"maps": [{"fileName": "z.tmj"}],
                                          "patterns": [{"regexp": r"m-(\d+)_(\d+)\.tmx"}]}))
        listed = self.wowed("levels", "a.world").out.splitlines()
        self.assertEqual([path.rsplit("/")[-1] for path in listed], ["z.tmj", "m-1_2.tmx"])

    def test_new_objects_are_like_their_kind_or_template(self):
        self.write("bat.tj", json.dumps({"type": "template", "object": {
            "type": "bat", "width": 8, "height": 4, "ellipse": True}}))
        self.write("a.tmx", document(objects(
            '<object id="1" name="first" type="coin" gid="2" x="0" y="16" width="16" height="16"/>'
        )))
        self.edit("a.tmx", "add coin 1 1", "add bat.tj 1 0", "add bat 0 1")
        _, coin, *bats = self.tiled_json("a.tmx")["layers"][0]["objects"]
        self.assertEqual([coin[key] for key in ("name", "gid", "x", "y", "width")],
                         ["", 2, 16, 32, 16])
        self.assertEqual(bats, [{"id": 21, "template": "bat.tj", "x": 16, "y": 0},
                                {"id": 22, "template": "bat.tj", "x": 0, "y": 16}])

    def test_a_path_with_a_line_break_is_still_a_path(self):
        sound = '<properties><property name="sound" type="file" value="a&#10;b"/></properties>'
        self.write("a.tmx", document(sound + layer()))
        self.wowed("convert", "a.tmx", "a.tmj")
        (self.folder / "sub").mkdir()
        self.wowed("convert", "a.tmj", "sub/a.tmj")
        self.assertEqual(json.loads(self.read("sub/a.tmj"))["properties"][0]["value"], "../a\nb")
