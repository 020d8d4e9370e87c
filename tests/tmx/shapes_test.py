"""Every point of every shape follows every edit, and a shape reloads as what it was."""
import math
import random

from tiled import MIRROR, TILESET, UPEND, TiledCase, document, layer, objects

RAMP = '<object id="1" type="ramp" x="16" y="48"><polygon points="0,0 32,0 32,-16"/></object>'
ROUTE = '<object id="2" type="route" x="16" y="16"><polyline points="0,0 48,0 48,16"/></object>'
FLAG = '<object id="3" type="flag" gid="3" x="16" y="32" width="16" height="32"/>'
PLANK = '<object id="4" type="plank" x="32" y="16" width="24" height="4" rotation="20"/>'
POND = '<object id="5" type="pond" x="0" y="0" width="96" height="80"><ellipse/></object>'
SIGN = ('<object id="6" type="sign" x="3.3333" y="7.1" width="40.7" height="10">'
        '<text wrap="1">Hi</text></object>')
PILL = '<object id="7" x="8" y="8" width="16" height="8"><capsule/></object>'
EVERYTHING = RAMP + ROUTE + FLAG + PLANK + POND + SIGN + PILL
ALL_CELLS = "select 0 0 5 5\n"

GAME = """{Game
    Format=1
    Name=hills
    Cell=16,16
    {Layer
        Name=things
        Type=objects
    }
    {Kind
        Name=slope
        Shape=polygon
    }
    {Kind
        Name=lift
        {Field
            Name=stops
            Type=points
        }
    }
}
"""


def square_map(content):
    """96 pixels a side."""
    cells = layer(",".join("0" * 36), width=6, height=6)
    return document(cells + objects(content), width=6, height=6)


def corners(element):
    """The vertices or corners of an <object> in the map's pixels, by Tiled's documentation."""
    x, y, width, height, degrees = (float(element.get(key, 0))
                                    for key in ("x", "y", "width", "height", "rotation"))
    top = -height if element.get("gid") else 0
    own = [(0, top), (width, top), (width, top + height), (0, top + height)]
    gid = int(element.get("gid", 0))
    if gid & MIRROR:
        own = [own[1], own[0], own[3], own[2]]
    if gid & UPEND:
        own.reverse()
    for child in element.findall("*[@points]"):
        own = [tuple(map(float, pair.split(","))) for pair in child.get("points").split()]
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(round(x + a * cos - b * sin, 4), round(y + a * sin + b * cos, 4)) for a, b in own]


def turned(point, flips):
    x, y = reversed(point) if "t" in flips else point
    return round(96 - x if "h" in flips else x, 4), round(96 - y if "v" in flips else y, 4)


class Editing(TiledCase):
    def edit(self, content, commands):
        self.write("a.tmx", square_map(content))
        self.script(commands + "\nsave\n", "a.tmx")
        return self.root("a.tmx").findall("*/object")

    def test_each_turn_takes_every_corner_where_it_takes_the_map(self):
        before = self.edit(EVERYTHING, "")
        for flips in ("h", "v", "t", "hv", "ht", "vt", "hvt"):
            after = self.edit(EVERYTHING, f"{ALL_CELLS}turn {flips}")
            for old, new in zip(before, after, strict=True):
                with self.subTest(flips=flips, id=old.get("id")):
                    # Only a picture or a list of vertices tells one corner from another.
                    order = list if old.get("type") in ("ramp", "route", "flag") else sorted
                    self.assertEqual(order(corners(new)),
                                     order(turned(point, flips) for point in corners(old)))

    def test_tiled_reads_a_mirrored_map(self):
        self.edit(RAMP + FLAG + PLANK, ALL_CELLS + "turn h")
        ramp, flag, plank = self.tiled_json("a.tmx")["layers"][1]["objects"]
        self.assertEqual([(ramp["x"] + p["x"], ramp["y"] + p["y"]) for p in ramp["polygon"]],
                         [(80, 48), (48, 48), (48, 32)])
        self.assertEqual((flag["gid"], flag["x"], plank["rotation"]), (MIRROR + 3, 64, -20))

    def test_turning_back_restores_the_bytes_even_across_saves(self):
        dice = random.Random(11)
        content = EVERYTHING
        for number in range(8, 19):
            x, y, width, height = (round(dice.uniform(20, 30), 4) for _ in range(4))
            content += (f'<object id="{number}" x="{x}" y="{y}" width="{width}" height="{height}"'
                        + (f' rotation="{dice.randint(1, 40)}"/>' if number % 2 else "/>"))
        self.edit(content, "")
        original = self.read("a.tmx")
        for flips, times in (("h", 2), ("v", 2), ("t", 2), ("ht", 4)):
            for _ in range(times):
                self.script(f"{ALL_CELLS}turn {flips}\nsave\n", "a.tmx")
                self.assertNotRegex(self.read("a.tmx"), r"\.\d{7}")
            self.assertEqual(self.read("a.tmx"), original, flips)

    def test_columns_and_rows_stretch_what_they_cut(self):
        for command, expected in (
                ("insert-columns 1 2", [(16, 16), (80, 16), (80, 32)]),
                ("insert-columns 1 4", [(16, 16), (64, 16), (64, 32)]),
                ("insert-columns 1 1", [(32, 16), (80, 16), (80, 32)]),
                ("delete-columns 1 2", [(16, 16), (48, 16), (48, 32)]),
                ("insert-rows 2 0", [(16, 48), (64, 48), (64, 64)]),
                ("resize 1 1 0 0", [(32, 32), (80, 32), (80, 48)])):
            self.assertEqual(corners(self.edit(ROUTE, command)[0]), expected, command)
        self.assertEqual(self.edit(ROUTE, "delete-columns 3 1"), [])

    def test_placing_between_corners_stretches_the_vertices(self):
        ramp, = self.edit(RAMP, "select ramp\nplace 0 0 3 3")
        self.assertEqual(corners(ramp), [(0, 64), (64, 64), (64, 0)])

    def test_a_pasted_shape_is_a_copy_of_its_own(self):
        old, new = self.edit(RAMP, "select 1 2 2 2\ncopy\npaste 1 4\nselect 1 4 2 4\nturn h")
        self.assertEqual(corners(old), [(16, 48), (48, 48), (48, 32)])
        self.assertEqual(corners(new), [(48, 80), (16, 80), (16, 64)])

    def test_selecting_goes_by_the_outline(self):
        self.write("a.tmx", square_map(ROUTE))
        self.script("select 3 1\n", "a.tmx")
        self.assertIn("no object", self.script("select 2 2\n", "a.tmx", status=1).err)
        self.write("a.tmx", square_map(POND))
        self.script("select 3 2\n", "a.tmx")
        self.assertIn("no object", self.script("select 95px 1px\n", "a.tmx", status=1).err)

    def test_an_area_is_labelled_even_if_the_first_of_its_kind_is_a_point(self):
        point = '<object id="9" type="pond" x="88" y="88"><point/></object>'
        self.write("a.tmx", square_map(point + POND))
        self.assertIn("pond", self.wowed("show", "a.tmx").out)

    def test_new_shapes_reload_as_those_shapes(self):
        made = self.edit("", "zone ellipse 1 1 3 3\nadd polygon 5 5\nadd text 4 4\n"
                             "zone capsule 0 0 2 0\nzone polyline 0 0 1 1")
        shapes = ["ellipse", "polygon", "text", "capsule", "polyline"]
        self.assertEqual([each[0].tag for each in made], shapes)
        self.assertEqual(corners(made[4]), [(0, 0), (32, 32)])
        for name in shapes:
            self.assertEqual(self.script(f"count {name}\n", "a.tmx").out, "1\n", name)

    def test_a_capsule_is_a_capsule(self):
        self.assert_kept(square_map(PILL + '<object id="8" x="1" y="1"><capsule/></object>'))
        self.assertEqual(self.script("count capsule\n", "in.tmx").out, "2\n")

    def test_a_shape_from_a_template_is_overridden_only_while_it_differs(self):
        self.write("ramp.tx", f"<template>{RAMP}</template>")
        instance = '<object id="1" template="ramp.tx" x="16" y="48"/>'
        ramp, = self.edit(instance, ALL_CELLS + "turn h")
        self.assertEqual(corners(ramp), [(80, 48), (48, 48), (48, 32)])
        ramp, = self.edit(instance, ALL_CELLS + "turn h\nturn h")
        self.assertEqual(len(ramp), 0)

    def test_a_rotation_from_a_template_is_overridden_only_while_it_differs(self):
        self.write("plank.tx", f"<template>{PLANK}</template>")
        instance = '<object id="4" template="plank.tx" x="32" y="16"/>'
        own, = self.edit(PLANK, ALL_CELLS + "turn h")
        plank, = self.edit(instance, ALL_CELLS + "turn h")
        for key in ("x", "y", "rotation"):
            self.assertEqual(plank.get(key), own.get(key))
        plank, = self.edit(instance, ALL_CELLS + "turn h\nturn h")
        self.assertIsNone(plank.get("rotation"))
        self.assert_kept(square_map(instance))

    def test_an_object_turned_upright_overrides_its_template(self):
        sign = SIGN.replace("<object", '<object rotation="-90"')
        self.write("sign.tx", f"<template>{sign}</template>")
        sign, = self.edit('<object id="4" template="sign.tx" x="32" y="64"/>',
                          ALL_CELLS + "turn th")
        self.assertEqual(sign.get("rotation"), "0")

    def test_a_tile_from_a_template_is_overridden_only_while_it_is_flipped(self):
        self.write("t.tsx", TILESET.replace('firstgid="1" ', ""))
        reference = '<tileset firstgid="1" source="t.tsx"/>'
        self.write("flag.tx", f"<template>{reference}{FLAG}</template>")
        instance = '<object id="1" template="flag.tx" x="16" y="48"/>'
        self.write("a.tmx", square_map(instance).replace(TILESET, reference))
        for gid in (str(MIRROR + 3), None):
            self.script(ALL_CELLS + "turn h\nsave\n", "a.tmx")
            self.assertEqual(self.root("a.tmx").find("*/object").get("gid"), gid)

    def test_the_spelling_of_points_lasts_while_it_is_true(self):
        ramp, = self.edit(RAMP.replace("32,-16", "32.50,-16.0"), ALL_CELLS + "turn h\nturn h")
        self.assertEqual(ramp[0].get("points"), "0,0 32,0 32.50,-16.0")

    def test_points_that_cannot_be_read_are_kept(self):
        self.assert_kept(square_map(RAMP.replace("32,0", "32;0")
                                    + ROUTE.replace("<polyline", '<polyline odd="1"')))


class Storing(TiledCase):
    def test_shapes_from_tiled_stay_in_format_1_and_are_editable_there(self):
        self.write("a.tmx", square_map(EVERYTHING))
        self.wowed("convert", "a.tmx", "a.level")
        for name in ("a.tmx", "a.level"):
            self.script(ALL_CELLS + "turn h\nzone ellipse 1 1 2 2\nsave\n", name)
        self.assertIn("Format=1", self.read("a.level"))
        self.assertIn("0,0 -32,0 -32,-16", self.read("a.level"))
        self.wowed("convert", "a.level", "b.tmx")
        self.assert_same_tree("a.tmx", "b.tmx")

    def own_game(self, commands):
        self.write("hills.game", GAME)
        self.script(f"new ./hills.game\n{commands}\nsave a.level\n")
        return self.read("a.level")

    def test_a_shape_in_a_game_of_ones_own_gets_a_key_of_format_2(self):
        text = self.own_game("add slope 1 1\nplace 1 1 2 1")
        self.assertIn("Format=2", text)
        self.assertIn("Shape=polygon 0,0 32,16 0,16\n", text)
        self.script(ALL_CELLS + "turn h\nsave\n", "a.level")
        self.assertIn("Shape=polygon 0,0 -32,16 0,16\n", self.read("a.level"))
        self.wowed("convert", "a.level", "a.tmx")
        self.assertEqual(corners(self.root("a.tmx").find("*/object")),
                         [(80, 16), (48, 32), (80, 32)])
        self.assert_same_level("a.level", "a.tmx")
        self.script("select slope\ndelete\nsave\n", "a.level")
        self.assertIn("Format=1", self.read("a.level"))

    def test_a_mistyped_shape_is_refused_with_its_line(self):
        text = self.own_game("add slope 1 1")
        for wrong in ("polygon 0,0 16", "polygon 0,0;16,16", "circle", "ellipse 1,1"):
            self.write("b.level", text.replace("polygon 0,0 16,16 0,16", wrong))
            self.assertRegex(self.wowed("info", "b.level", status=1).err,
                             r"b.level:\d+:\d+: expected ellipse")

    def test_a_field_of_points_follows_every_edit(self):
        for command, stops in ((ALL_CELLS + "turn h", "72,24;24,40"),
                               (ALL_CELLS + "turn t", "24,24;40,72"),
                               ("insert-columns 1 3", "24,24;88,40")):
            self.assertIn(f"stops={stops}\n",
                          self.own_game(f"add lift 1 1 stops=24,24;72,40\n{command}"))
            (self.folder / "a.level").unlink()

    def test_a_format_without_shapes_lists_them_as_lost(self):
        self.own_game("add slope 1 1")
        refusal = self.wowed("convert", "a.level", "a.json", "--to", "ogmo", status=None)
        self.assertIn("the shape <polygon> of an object: slope", refusal.err)
        self.assertFalse((self.folder / "a.json").exists())

    def test_diff_and_merge_know_vertices(self):
        reshaped = RAMP.replace("32,-16", "32,-32")
        for name, content in (("base", RAMP), ("ours", RAMP.replace('x="16"', 'x="0"')),
                              ("theirs", reshaped)):
            self.write(f"{name}.tmx", square_map(content))
        self.assertIn("polygon 0,0 32,0 32,-32",
                      self.wowed("diff", "base.tmx", "theirs.tmx", status=1).out)
        self.wowed("merge", "base.tmx", "ours.tmx", "theirs.tmx")
        self.assertEqual(corners(self.root("ours.tmx").find("*/object")),
                         [(0, 48), (32, 48), (32, 16)])

    def test_renaming_a_kind_changes_only_the_type(self):
        text = document(objects(EVERYTHING), tileset="").replace(FLAG, "")
        self.write("a.tmx", text.replace('tilewidth="16" tileheight="16"',
                                         'tilewidth="40" tileheight="24"'))
        self.write("b.tmx", self.read("a.tmx").replace("plank", "beam").replace("ramp", "hill"))
        self.wowed("convert", "a.tmx", "c.tmx", "--map", "plank=beam", "--map", "ramp=hill")
        self.assert_same_tree("b.tmx", "c.tmx")
