"""Renaming, reordering and duplicating layers, adding tilesets, and new maps like an old one."""
import json

from harness import shared
from tiled import TiledCase, document, layer, objects, png

LINKED = objects('<object id="1" type="door" x="16" y="16"/><object id="2" type="switch" x="0" '
                 'y="0"><properties><property name="opens" type="object" value="1"/></properties>'
                 "</object>")
TSX = ('<tileset name="extra" tilewidth="8" tileheight="8" tilecount="32" columns="8">'
       '<image source="../t.png" width="64" height="32"/></tileset>')
TSJ = json.dumps({"type": "tileset", "name": "extra", "tilewidth": 8, "tileheight": 8, "columns": 8,
                  "tilecount": 32, "image": "../t.png", "imagewidth": 64, "imageheight": 32})


def named(number, name):
    return layer(name=name).replace('id="1"', f'id="{number}"')


def group(number, name, *members):
    return f'<group id="{number}" name="{name}">{"".join(members)}</group>'


def outline(layers):
    return [{item["name"]: outline(item["layers"])} if "layers" in item else item["name"]
            for item in layers]


class StructureCase(TiledCase):
    def edit(self, body, *commands):
        """What Tiled sees after the commands. Undoing them must give the old file back."""
        self.write("a.tmx", document(body))
        self.script("save\n", "a.tmx")
        before = self.read("a.tmx")
        script = "".join(f"{command}\n" for command in commands)
        self.script(script + "undo\n" * len(commands) + "save\n", "a.tmx")
        self.assertEqual(self.read("a.tmx"), before)
        self.assertEqual(self.script(script + "save\n", "a.tmx").err, "")
        return self.tiled_json("a.tmx")

    def refusal(self, body, command):
        self.write("a.tmx", document(body))
        return self.script(command + "\n", "a.tmx", status=1).err


class Layers(StructureCase):
    def test_tiled_sees_the_new_name_order_and_opacity(self):
        found = self.edit(layer() + LINKED, 'rename-layer main "a <b>"', "move-layer things down",
                          "opacity #2 25%")["layers"]
        self.assertEqual([(item["id"], item["name"], item["opacity"]) for item in found],
                         [(2, "things", 1), (1, "a <b>", 0.25)])

    def test_a_duplicate_has_the_cells_and_its_own_ids_and_links(self):
        found = self.edit(layer() + LINKED, "duplicate-layer main", "duplicate-layer things more")
        main, copy, things, more = found["layers"]
        self.assertEqual((copy["name"], copy["data"]), ("main-copy", main["data"]))
        self.assertEqual(len({item["id"] for item in found["layers"]}), 4)
        self.assertEqual(len({item["id"] for item in things["objects"] + more["objects"]}), 4)
        for door, switch in things["objects"], more["objects"]:
            self.assertEqual(switch["properties"][0]["value"], door["id"])

    def test_a_moved_layer_never_splits_a_group(self):
        body = named(1, "a") + group(5, "g", named(2, "b"), named(3, "c")) + named(4, "d")
        for command, expected in (("a up", [{"g": ["b", "a", "c"]}, "d"]),
                                  ("b up", ["a", {"g": ["c", "b"]}, "d"]),
                                  ("b top", ["a", {"g": ["c"]}, "d", "b"])):
            self.assertEqual(outline(self.edit(body, f"move-layer {command}")["layers"]), expected)

    def test_a_layer_keeps_its_own_visibility_in_a_hidden_group(self):
        hidden = group(5, "g", named(2, "b"), named(3, "c")).replace(" ", ' visible="0" ', 1)
        for visible in (0, 1):
            mover = named(1, "a").replace("<layer ", f'<layer visible="{visible}" ')
            moved = self.edit(mover + hidden, "move-layer a up")["layers"][0]["layers"][1]
            self.assertEqual((moved["name"], moved["visible"]), ("a", bool(visible)))

    def test_a_group_of_one_layer_moves_with_it(self):
        found = self.edit(group(5, "g", named(1, "a")) + named(2, "b"), "move-layer a 2")
        self.assertEqual(outline(found["layers"]), ["b", {"g": ["a"]}])

    def test_bad_arguments_are_explained(self):
        for command, cause in (("rename-layer main things", "a layer things already"),
                               ('rename-layer main ""', "name cannot be empty"),
                               ('add-layer ""', "name cannot be empty"),
                               ("opacity main 50", "0% to 100%"),
                               ("move-layer main 3", "from 1 to 2")):
            self.assertIn(cause, self.refusal(layer() + LINKED, command))

    def test_the_layers_list_leads_to_these_commands(self):
        self.write("a.tmx", document(layer() + LINKED))
        self.script("keys V Right Tab Down Down Enter x Enter\nsave\n", "a.tmx")
        self.assertEqual(outline(self.tiled_json("a.tmx")["layers"]), ["things", "x"])


class Tilesets(StructureCase):
    def test_a_tileset_file_is_referred_to(self):
        for name, text in ("sets/extra.tsx", TSX), ("sets/extra.tsj", TSJ):
            self.write(name, text)
            found = self.edit(layer(), f"add-tileset {name}", "tile 1 1 2:1,1")
            self.assertEqual(found["tilesets"][1], {"firstgid": 9, "source": name})
            self.assertEqual(found["layers"][0]["data"], [1, 2, 3, 18])

    def test_an_image_is_cut_into_tiles(self):
        self.write("art.png", png(21, 11))
        found = self.edit(layer(), "add-tileset art.png 9 4 1 1", "tile 1 1 2:1,1")
        added = found["tilesets"][1]
        self.assertEqual((added["image"], added["columns"], added["tilecount"]), ("art.png", 2, 4))
        self.assertEqual(found["layers"][0]["data"], [1, 2, 3, 12])

    def test_a_bad_file_is_named_with_its_cause(self):
        self.write("cut.tsx", TSX[:-12])
        self.write("tiny.png", png(4, 4))
        for name, cause in (("cut.tsx", "cut.tsx: 1"), ("gone.tsx", "gone.tsx: "),
                            ("tiny.png", "holds no tile of 16x16"), ("t.png", "already")):
            self.assertIn(cause, self.refusal(layer(), f"add-tileset {name}"))


class NewMaps(StructureCase):
    def test_a_map_beside_a_tiled_map_is_like_it_but_empty(self):
        self.write("a.tmx", document(group(5, "g", layer(extra=' opacity="0.5"')) + LINKED))
        self.wowed("convert", "a.tmx", "a.tmj")
        old = self.tiled_json("a.tmx")
        for extension in "tmx", "tmj":
            self.script('keys :\ntype "create b"\nkeys Enter\ntile 1 0 1:2,0\nsave\n',
                        f"a.{extension}")
            new = self.tiled_json(f"b.{extension}")
            self.assertEqual(new["tilesets"], old["tilesets"])
            self.assertEqual(outline(new["layers"]), [{"g": ["main"]}, "things"])
            main = new["layers"][0]["layers"][0]
            self.assertEqual((main["data"], main["opacity"]), ([0, 3, 0, 0], 0.5))
            self.assertEqual(new["layers"][1]["objects"], [])

    def test_a_script_still_creates_a_level_file_as_in_the_first_release(self):
        self.write("a.tmx", document(layer()))
        self.script("create b\n", "a.tmx")
        self.assertEqual([path.name for path in self.folder.glob("b.*")], ["b.level"])

    def test_a_level_in_an_ogmo_project_has_its_layers(self):
        project = sorted(shared("corpus/ogmo").rglob("*.ogmo"))[0]
        folder = self.copy(project.parent, "game")
        self.script("create-like second\n", folder / project.name)
        level = json.loads(next(folder.rglob("second.json")).read_text())
        declared = json.loads(project.read_text())["layers"]
        self.assertEqual([item["_eid"] for item in level["layers"]],
                         [item["exportID"] for item in declared])
