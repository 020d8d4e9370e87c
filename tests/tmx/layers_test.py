"""Edits, diffs and merges of what Tiled says about a map's grid, layers and tilesets."""
import json

from tiled import TiledCase, cells, layer, objects

EMPTY = ",".join("0" * 12)
DOOR = objects('<object id="1" type="door" x="16" y="16" width="16" height="16"/>')


def tileset(first, name, extra=""):
    return (f'<tileset firstgid="{first}" name="{name}" tilewidth="16" tileheight="16" '
            f'tilecount="4" columns="2" {extra}><image source="{name}.png" width="32" height="32"/>'
            "</tileset>")


def ground(gids=EMPTY, extra=""):
    return layer(gids, width=4, height=3, extra=extra)


def tiled_map(body, grid='orientation="orthogonal"', width=16, tilesets=tileset(1, "a")):
    return (f'<map version="1.8" {grid} width="4" height="3" tilewidth="{width}" tileheight="16" '
            f'infinite="0" nextlayerid="20" nextobjectid="9">{tilesets}{body}</map>')


def hexagons(axis, index):
    return f'orientation="hexagonal" hexsidelength="8" staggeraxis="{axis}" staggerindex="{index}"'


def attributes(element, *names):
    return [element.get(name) for name in names]


class LayerCase(TiledCase):
    def edit(self, text, commands):
        """Edits the map both as it is and as a .level, which must come to the same."""
        self.write("a.tmx", text)
        self.wowed("convert", "a.tmx", "a.level")
        for name in ("a.tmx", "a.level"):
            self.script(commands + "\nsave\n", name)
        self.assertIn("Format=1\n", self.read("a.level"))
        self.wowed("convert", "a.level", "b.tmx")
        self.assertEqual(self.read("b.tmx"), self.read("a.tmx"))
        return self.root("a.tmx")


class AddedLayers(TiledCase):
    def test_diff_lists_only_the_settings_that_the_layer_was_given(self):
        self.write("old.tmx", tiled_map(DOOR))
        self.write("new.tmx", tiled_map(ground(extra=' opacity="0.5"') + DOOR))
        changes = json.loads(self.wowed("diff", "--json", "old.tmx", "new.tmx", status=1).out)
        added, = (change for change in changes["changes"] if change["what"] == "layer")
        self.assertEqual([entry["name"] for entry in added["properties"]],
                         ["name", "cell_width", "cell_height", "offset", "hidden", "tmx/opacity"])


class ImageLayers(LayerCase):
    def test_an_image_follows_the_cells_under_it(self):
        sky = ('<imagelayer id="7" name="sky" offsetx="16" offsety="8"><image source="a.png"/>'
               "</imagelayer>")
        for command, offset in (("resize 2 1 0 0", ["48", "24"]),
                                ("insert-columns 2 1", ["48", "8"]),
                                ("insert-columns 2 2", ["16", "8"]),
                                ("delete-columns 1 0", ["0", "8"])):
            with self.subTest(command):
                image = self.edit(tiled_map(sky + ground()), command).find("imagelayer")
                self.assertEqual(attributes(image, "offsetx", "offsety"), offset)
                self.assertEqual(image.find("image").get("source"), "a.png")


class Orientations(LayerCase):
    def test_isometric_objects_count_in_tile_heights_both_ways(self):
        text = tiled_map(ground() + DOOR, 'orientation="isometric"', width=32)
        root = self.edit(text, "resize 2 0 0 0")
        self.assertEqual(attributes(root, "width", "tilewidth", "tileheight"), ["6", "32", "16"])
        self.assertEqual(attributes(root.find("*/object"), "x", "y"), ["48", "16"])
        root = self.edit(text, "add coin 2 1")
        self.assertEqual(attributes(root.find("*/object[@type='coin']"), "x", "y"), ["32", "16"])

    def test_objects_follow_rows_and_columns_that_overlap(self):
        for grid, place in ((hexagons("y", "odd"), ["48", "40"]),
                            (hexagons("x", "odd"), ["40", "48"]),
                            ('orientation="staggered" staggeraxis="y"', ["48", "32"])):
            with self.subTest(grid):
                root = self.edit(tiled_map(ground() + DOOR, grid), "resize 2 2 0 0")
                self.assertEqual(attributes(root.find("*/object"), "x", "y"), place)
                self.assertEqual(attributes(root, "width", "height"), ["6", "5"])

    def test_hexagons_keep_their_neighbours_on_a_line_that_is_shifted_differently(self):
        pairs = ground("1,2,0,0,3,0,0,0,0,0,0,0")
        for axis, index, commands, wanted in (
                ("y", "odd", "select 0 0 0 1\ncopy\npaste 2 1", {(2, 1): 1, (3, 2): 3}),
                ("y", "odd", "select 0 0 0 1\ncopy\npaste 2 0", {(2, 0): 1, (2, 1): 3}),
                ("y", "even", "select 0 0 0 1\ncopy\npaste 3 1", {(3, 1): 1, (2, 2): 3}),
                ("y", "odd", "select 0 0 0 1\nmove 2 1", {(2, 1): 1, (3, 2): 3}),
                ("x", "even", "select 0 0 1 0\ncopy\npaste 1 2", {(1, 2): 1, (2, 1): 2})):
            with self.subTest(axis=axis, index=index, commands=commands):
                got = cells(self.edit(tiled_map(pairs, hexagons(axis, index)), commands)
                            .find("layer"))
                self.assertEqual({at: gid for at, gid in got.items() if sum(at) > 1}, wanted)


class Pasting(LayerCase):
    def stamp(self, tilesets, then=""):
        chest = objects('<object id="1" type="chest" gid="6" x="0" y="32" width="16" height="16"/>')
        self.write("from.tmx", tiled_map(ground("1,6" + ",0" * 10) + chest, tilesets=(
            tileset(1, "a") + tileset(5, "b") + tileset(9, "unused"))))
        root = self.edit(tiled_map(ground() + objects(""), tilesets=tilesets),
                         "stamp from.tmx\npaste 0 0" + then)
        return ([(each.get("name"), each.get("firstgid")) for each in root.iter("tileset")],
                cells(root.find("layer")), [each.get("gid") for each in root.iter("object")])

    def test_tiles_keep_their_pictures_among_tilesets_in_another_order(self):
        self.assertEqual(self.stamp(tileset(1, "b") + tileset(5, "a")),
                         ([("b", "1"), ("a", "5")], {(0, 0): 5, (1, 0): 2}, ["2"]))

    def test_a_tileset_that_the_map_lacks_is_added_once(self):
        self.assertEqual(self.stamp(tileset(1, "b"), "\npaste 0 0"),
                         ([("b", "1"), ("a", "5")], {(0, 0): 5, (1, 0): 2}, ["2", "2"]))

    def test_undo_takes_the_tileset_away_again(self):
        self.assertEqual(self.stamp(tileset(1, "b"), "\nundo"), ([("b", "1")], {}, []))


class Ids(LayerCase):
    def test_a_layer_that_gets_a_new_id_is_reported(self):
        self.write("a.tmx", tiled_map('<objectgroup id="4"/><objectgroup id="4"/>'))
        self.assertIn("1 layer had the id of another", self.script("save\n", "a.tmx").err)
        self.assertEqual([each.get("id") for each in self.root("a.tmx").iter("objectgroup")],
                         ["4", "20"])


class Content(LayerCase):
    BASE = tiled_map('<group id="8" name="front">' + ground() + "</group>" + DOOR,
                     'orientation="orthogonal" renderorder="right-down"')

    def merge(self, ours, theirs, status=0):
        for name, text in (("base", self.BASE), ("ours", ours), ("theirs", theirs)):
            self.write(name + ".tmx", text)
        self.wowed("merge", "base.tmx", "ours.tmx", "theirs.tmx", status=status)
        return self.root("ours.tmx")

    def test_diff_shows_and_merge_keeps_every_attribute(self):
        painted = self.BASE.replace(EMPTY, "1" + EMPTY[1:])
        for element, name, value in (
                ("map", "renderorder", "left-up"), ("map", "novelty", "1"),
                ("tileset", "objectalignment", "center"), ("tileset", "novelty", "1"),
                ("layer", "locked", "1"), ("layer", "opacity", "0.25"), ("layer", "novelty", "1"),
                ("layer", "tintcolor", "#80102030"), ("objectgroup", "draworder", "index"),
                ("objectgroup", "color", "#102030"), ("group", "locked", "1"),
                ("group", "opacity", "0.5"), ("object", "novelty", "1")):
            with self.subTest(element=element, name=name):
                theirs = self.BASE.replace(f' {name}="right-down"', "").replace(
                    f"<{element} ", f'<{element} {name}="{value}" ')
                root = self.merge(painted, theirs)
                self.assertEqual(next(root.iter(element)).get(name), value)
                self.assertEqual(cells(root.find("*/layer")), {(0, 0): 1})
                self.assertIn({"locked": "locked", "novelty": "novelty"}.get(name, value),
                              self.wowed("diff", "base.tmx", "theirs.tmx", status=1).out)

    def test_a_spelling_is_no_difference(self):
        self.write("a.tmx", self.BASE.replace("<layer ", '<layer opacity="0.50" locked="0" '))
        self.write("b.tmx", self.BASE.replace("<layer ", '<layer opacity=".5" '))
        self.wowed("diff", "a.tmx", "b.tmx")
        self.assertEqual(self.edit(self.read("a.tmx"), "tile 0 0 1:0,0").find("*/layer")
                         .get("opacity"), "0.50")

    def test_a_layer_stays_in_its_group_when_the_other_side_adds_one_before_it(self):
        ours = self.BASE.replace("</group>", '<objectgroup id="12" name="ours"/></group>')
        back = '<group id="11" name="back"><objectgroup id="13" name="new"/></group>'
        theirs = self.BASE.replace("<group ", back + "<group ")
        self.assertEqual([(group.get("name"), [each.get("name") for each in group])
                          for group in self.merge(ours, theirs).iter("group")],
                         [("back", ["new"]), ("front", ["main", "ours"])])
