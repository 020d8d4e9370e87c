"""An edit to a Tiled map changes what was edited, and nothing else."""
from harness import shared
from tiled import MIRROR, TiledCase, cells, document, layer, objects, properties

DOOR = """<object id="7" class="door" x="16" y="16" width="16" height="16"><properties>
<property name="tint" type="color" value="#ff102030"/>
<property name="target" type="object" value="3"/>
<property name="way" type="int" propertytype="Way" value="1"/>
<property name="weight" type="float" value="2"/>
<property name="stats" type="class" propertytype="Stats"><properties>
<property name="speed" type="int" value="1"/><property name="hue" type="color" value="#ff000000"/>
</properties></property>
</properties></object>"""


class Editing(TiledCase):
    def edit(self, text, commands):
        self.write("a.tmx", text)
        self.script(commands + "\nsave\n", "a.tmx")
        return self.root("a.tmx")

    def test_one_painted_cell_changes_one_line(self):
        folder = self.copy(shared("corpus/tiled/dottiled/map-with-many-layers"))
        path = folder / "map-with-many-layers.tmx"
        before = self.read(path).split("\n")
        self.script('layer "Tile 3"\ntile 1 2 1:2,1/h\nsave\n', path)
        after = self.read(path).split("\n")
        self.assertEqual([b for a, b in zip(before, after, strict=True) if a != b],
                         [f"0,{MIRROR + 11},0,0,0,\r"])

    def test_painting_at_negative_places_makes_chunks_there(self):
        root = self.edit(document(layer(""), infinite=1),
                         "tile -1 -1 1:0,0\ntile -16 0 1:1,0\ntile -17 0 1:2,0")
        self.assertEqual(cells(root.find("layer")), {(-1, -1): 1, (-16, 0): 2, (-17, 0): 3})
        chunks = self.tiled_json("a.tmx")["layers"][0]["chunks"]
        self.assertEqual({(chunk["x"], chunk["y"]) for chunk in chunks},
                         {(-16, -16), (-16, 0), (-32, 0)})

    def test_edited_properties_keep_their_types(self):
        root = self.edit(document(layer() + objects(DOOR)),
                         'select door\nset tint="#ff405060" target=4 way=2 weight=3 stats.speed=9\n'
                         "set name=front rotation=90 locked=yes")
        door = root.find("*/object")
        self.assertEqual([door.get(key) for key in ("id", "class", "type", "name", "rotation")],
                         ["7", "door", None, "front", "90"])
        self.assertEqual([list(each.attrib.values()) for each in door.iter("property")], [
            ["tint", "color", "#ff405060"], ["target", "object", "4"], ["way", "int", "Way", "2"],
            ["weight", "float", "3"], ["stats", "class", "Stats"], ["speed", "int", "9"],
            ["hue", "color", "#ff000000"], ["locked", "bool", "true"]])

    def test_groups_give_their_offset_and_take_it_back(self):
        grouped = ('<group id="5" offsetx="32.1" offsety="16">'
                   + objects('<object id="1" type="key" x="0.2" y="8"/>') + "</group>")
        self.write("a.tmx", document(layer(width=2) + grouped, 8, 8))
        self.assertRegex(self.script("list key\n", "a.tmx").out, r"key 32\.3px 24px")
        self.script("select key\nmove 1 0\nsave\n", "a.tmx")
        self.assertEqual(self.root("a.tmx").find("group/objectgroup/object").attrib,
                         {"id": "1", "type": "key", "x": "16.2", "y": "8"})

    def test_a_moved_instance_still_takes_the_rest_from_its_template(self):
        self.write("o.tx", '<template><object type="crate" width="8" height="8"/></template>')
        root = self.edit(document(objects('<object id="1" template="o.tx" x="0" y="0"/>')),
                         "select crate\nmove 1 1")
        self.assertEqual(root.find("*/object").attrib,
                         {"id": "1", "template": "o.tx", "x": "16", "y": "16"})

    def test_the_id_of_a_deleted_object_is_not_given_again(self):
        root = self.edit(document(layer() + objects('<object id="19" type="old"/>')),
                         "select old\ndelete\nadd coin 1 1\nzone rectangle 0 0 1 0")
        self.assertEqual([(each.get("id"), each.get("type")) for each in root.iter("object")],
                         [("20", "coin"), ("21", None)])
        self.assertEqual(root.get("nextobjectid"), "22")

    def test_a_resized_map_has_layers_of_its_new_size(self):
        self.edit(document(layer()), "resize 1 0 1 2\ntile 3 3 1:3,1")
        exported = self.tiled_json("a.tmx")
        self.assertEqual((exported["width"], exported["height"]), (4, 4))
        self.assertEqual(exported["layers"][0]["data"], [0, 1, 2, 0, 0, 3] + [0] * 9 + [8])

    def test_a_tile_past_its_tileset_never_becomes_one_of_the_next(self):
        missing = '<tileset firstgid="1" source="a.tsx"/><tileset firstgid="3" source="b.tsx"/>'
        root = self.edit(document(layer(), tileset=missing), "tile 1 1 1:2,0")
        self.assertEqual([each.get("firstgid") for each in root.iter("tileset")], ["1", "3", "4"])
        self.assertEqual(self.script("get 1 1\nget 0 1\n", "a.tmx").out, "1:2,0\n2:0,0\n")

    def test_a_new_map_opens_in_tiled(self):
        self.script("new tiled\ntile 1 0 ledge\nadd point 2 2\nset level music=calm\nsave a.tmx\n")
        exported = self.tiled_json("a.tmx")
        main, things = exported["layers"]
        self.assertEqual((exported["width"], main["data"][:3]), (30, [0, 2, 0]))
        self.assertTrue(things["objects"][0]["point"])
        self.assertEqual(properties(self.root("a.tmx")), {"music": "calm"})

    def test_a_group_that_lost_its_layers_is_dropped_with_a_warning(self):
        self.write("a.tmx", document(layer() + f'<group id="3" name="far">{objects("")}</group>'))
        result = self.script("remove-layer things\nsave\n", "a.tmx")
        self.assertIn("the group far is dropped", result.err)
        self.assertIsNone(self.root("a.tmx").find("group"))
