"""What a Godot TileSet gives a level: terrains, alternatives, large tiles and grids."""
import json
import os
import random
import signal
import sys

from harness import SOURCE, Case, shared, wait_until
from screen import Screen

sys.path.append(str(SOURCE / "tests" / "bitmap"))
import pixels  # noqa: E402

# Godot's numbers for the peering bits of a square, and of a diamond, with the step toward each.
SQUARE = {0: (1, 0), 3: (1, 1), 4: (0, 1), 7: (-1, 1), 8: (-1, 0), 11: (-1, -1), 12: (0, -1),
          15: (1, -1)}
DIAMOND_SIDES = {"bottom_right": (1, 0), "bottom_left": (0, 1), "top_left": (-1, 0),
                 "top_right": (0, -1)}

SQUARE_OUTLINE = "physics_layer_0/polygon_0/points = PackedVector2Array(-1, -1, 1, -1, 1, 1, -1, 1)"

ATLAS = f"""texture_region_size = Vector2i(2, 2)
0:0/0 = 0
0:0/1 = 1
0:0/1/flip_h = true
0:0/1/{SQUARE_OUTLINE}
0:0/2 = 2
0:0/2/transpose = true
0:0/2/modulate = Color(0, 1, 1, 1)
0:0/2/terrain_set = 0
0:0/2/terrain = 0
1:0/size_in_atlas = Vector2i(2, 1)
1:0/0 = 0
1:0/0/{SQUARE_OUTLINE}
1:0/1 = 1
1:0/1/texture_origin = Vector2i(1, -2)
"""
TILE_SET = 'tile_size = Vector2i(2, 2)\nterrain_set_0/terrain_0/name = "moss"\n'


def scene(atlas=ATLAS, tile_set=TILE_SET, more=""):
    return f"""[gd_scene format=3]
[ext_resource type="Texture2D" path="tiles.png" id="art"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("art")
{atlas}
[sub_resource type="TileSet" id="tiles"]
{tile_set}
sources/0 = SubResource("atlas")
[node name="Level" type="Node2D"]
[node name="Ground" type="TileMapLayer" parent="."]
tile_set = SubResource("tiles")
{more}"""


def cells_of(layer):
    rows = [[int(word) for word in line.split()] for line in layer["cell_list"]]
    return {(row[0], row[1]): tuple(row[2:]) for row in rows}


class Tiles(Case):
    def setUp(self):
        super().setUp()
        self.write("tiles.png", pixels.sketch("r#rgb#", "gb...."))
        self.write("a.tscn", scene())

    def picture(self, *arguments, name="a.tscn"):
        self.wowed("render", name, "out.png", "--layers", "Ground", *arguments)
        return pixels.decode((self.folder / "out.png").read_bytes())

    def assert_picture(self, region, *rows):
        self.assertEqual(self.picture("--region", region), pixels.decode(pixels.sketch(*rows)))

    def solid(self, name):
        tiles = json.loads(self.wowed("dump", name).out)["tiles"]
        return {(tile["x"], tile["alternative"]): tile["solid"] for tile in tiles}

    def test_an_alternative_has_its_own_look_which_a_cell_may_flip_back(self):
        self.script("tile 0 0 0:0,0\ntile 1 0 0:0,0#1\ntile 2 0 0:0,0#1/h\nsave\n", "a.tscn")
        self.assert_picture("0,0,2,0", "r##rr#", "gbbggb")

    def test_a_flipped_alternative_turns_as_it_looks(self):
        self.script("brush 0:0,0#1\nrotate\ntile 0 0\nsave\n", "a.tscn")
        self.assert_picture("0,0,0,0", "b#", "gr")

    def test_a_scene_that_is_a_tile_goes_by_its_name(self):
        chest = ('[ext_resource type="PackedScene" path="chest.tscn" id="chest"]\n'
                 '[sub_resource type="TileSetScenesCollectionSource" id="things"]\n'
                 'scenes/3/scene = ExtResource("chest")\n')
        text = scene(tile_set=TILE_SET + 'sources/1 = SubResource("things")')
        self.write("a.tscn", text.replace("[sub_resource", chest + "[sub_resource", 1))
        keys = "keys t c h e s t Enter\ntile 0 0\nget 0 0\nquit!\n"
        self.assertEqual(self.script(keys, "a.tscn").out, "1:0,0#3\n")

    def test_a_large_tile_covers_its_neighbours_on_the_screen(self):
        self.write("tiles.png", pixels.sketch(*["r" * 12, "b" * 12] * 2))
        self.write("a.tscn", scene().replace("Vector2i(2, 2)", "Vector2i(4, 4)"))
        self.script("tile 0 0 0:1,0\nsave\n", "a.tscn")
        screen = Screen(self, "a.tscn")
        screen.wait_for("a.tscn")
        screen.command("goto 0 2")
        screen.command("zoom in")
        screen.wait_for("zoom 2:1")
        # A cell is four characters wide, and the tile is two cells.
        screen.wait_for(" " + "\u2580" * 8 + " ")

    def test_an_alternative_is_tinted(self):
        self.script("tile 0 0 0:0,0#2\nsave\n", "a.tscn")
        self.assertEqual(self.picture(), [[pixels.BLACK, pixels.GREEN],
                                          [(0, 255, 255, 255), pixels.BLUE]])

    def test_a_large_tile_is_centred_and_moved_against_its_origin(self):
        self.script("tile 1 0 0:1,0\ntile 4 0 0:1,0#1\nsave\n", "a.tscn")
        self.assert_picture("0,0,4,1", " rgb#     ", " ....     ", "      rgb#", "      ....")

    def test_art_is_scaled_with_its_layer(self):
        self.write("a.tscn", scene(more="scale = Vector2(2, 1)\n"))
        self.script("tile 0 0 0:0,0\nsave\n", "a.tscn")
        self.assert_picture("0,0,0,0", "rr##", "ggbb")

    def test_the_palette_steps_through_what_is_declared(self):
        steps = "".join(f"tile {x} 0\nget {x} 0\nnext-tile\n" for x in range(6))
        self.assertEqual(self.script(steps + "quit!\n", "a.tscn").out.split(),
                         ["0:0,0", "0:0,0#1", "0:0,0#2", "0:1,0", "0:1,0#1", "0:0,0"])

    def test_the_check_finds_an_alternative_that_is_not_declared(self):
        self.script("tile 0 0 0:0,0#2\ntile 1 0 0:0,0#3\nsave\n", "a.tscn")
        found = self.wowed("check", "a.tscn", status=None).out
        self.assertIn("0:0,0#3", found)
        self.assertNotIn("0:0,0#2", found)

    def check_all_is_there(self, name):
        self.assertEqual(self.solid(name),
                         {(0, 0): False, (0, 1): True, (1, 0): True, (1, 1): False})
        self.assertEqual(self.picture(name=name), self.picture())
        painted = self.script("terrain moss 9 9 9 9\nget 9 9\nquit!\n", name)
        self.assertEqual(painted.out, "0:0,0#2\n")

    def test_collision_art_and_terrains_outlast_a_conversion_and_a_crash(self):
        self.script("tile 0 0 0:0,0\ntile 1 0 0:0,0#1\ntile 3 0 0:1,0\ntile 3 1 0:1,0#1\nsave\n",
                    "a.tscn")
        self.check_all_is_there("a.tscn")
        (self.folder / "far").mkdir()
        self.wowed("convert", "a.tscn", "far/b.level")
        self.check_all_is_there("far/b.level")

        screen = Screen(self, "a.tscn")
        screen.wait_for("a.tscn")
        screen.command("tile 5 5 0:0,0")
        screen.command("export reached.level")
        wait_until((self.folder / "reached.level").exists, screen.text)
        wait_until(lambda: any(path.stat().st_size for path in self.home.rglob("journal/*")))
        os.kill(screen.pid(), signal.SIGKILL)
        wait_until(lambda: self.wowed("recover").out)
        screen = Screen(self, "a.tscn")
        screen.wait_for("Recover them?")
        screen.press("r")
        screen.command("terrain moss 6 6 6 6")
        screen.command("wq")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertEqual(self.script("get 5 5\nget 6 6\n", "a.tscn").out, "0:0,0\n0:0,0#2\n")

    def test_a_terrain_without_tiles_for_its_rim_is_painted_evenly(self):
        atlas = "0:0/0/terrain = 1\n"
        for number in range(16):
            atlas += f"0:0/{number}/terrain_set = 0\n" + "".join(
                f"0:0/{number}/terrains_peering_bit/{corner}_corner = {~number >> bit & 1}\n"
                for bit, corner in enumerate(DIAMOND_SIDES))
        self.write("a.tscn", scene(atlas, TILE_SET + 'terrain_set_0/terrain_1/name = "grass"'))
        cells = "".join(f"get {x} {y}\n" for x in range(5) for y in range(4))
        said = self.script(f"terrain grass 0 0 4 3\n{cells}quit!\n", "a.tscn").out
        self.assertEqual(said.split(), ["0:0,0"] * 20)

    def test_a_layer_takes_no_tile_from_another_tile_set(self):
        text = scene(more='[node name="Top" type="TileMapLayer" parent="."]\n'
                          'tile_set = SubResource("other")\n')
        other = ('[sub_resource type="TileSetAtlasSource" id="plain"]\n0:0/0 = 0\n'
                 '[sub_resource type="TileSet" id="other"]\nsources/1 = SubResource("plain")\n'
                 'sources/2 = SubResource("plain")\n')
        self.write("a.tscn", text.replace("[node", other + "[node", 1))
        self.script("layer Ground\ntile 0 0 1:0,0\n", "a.tscn", status=1)
        refusal = self.script("layer Top\ntile 3 4 0:0,0\nsave\n", "a.tscn", status=1)
        self.assertIn("the tile at 3,4 is not from the layer's TileSet", refusal.err)


class Grids(Case):
    # By shape, layout and axis: what Godot 4.6's map_to_local gives for CELLS, with 16 x 8 tiles.
    CELLS = [(0, 0), (3, 1), (-2, -3)]
    CENTRES = {
        (1, 0, 0): [(8, 4), (64, 8), (-16, -8)], (1, 1, 1): [(8, 8), (32, 12), (-8, -16)],
        (1, 5, 0): [(8, 4), (24, 20), (16, -16)], (2, 0, 1): [(8, 4), (56, 16), (-24, -20)],
        (2, 1, 0): [(16, 4), (56, 12), (-24, -20)], (3, 0, 0): [(8, 4), (64, 10), (-16, -14)],
        (3, 1, 1): [(8, 8), (44, 12), (-16, -16)],
    }

    def write_scene(self, shape, layout, axis=0, atlas="0:0/0 = 0\n0:0/1 = 1", more=""):
        self.write("tiles.png", pixels.sketch("r.", ".."))
        grid = (f"tile_shape = {shape}\ntile_layout = {layout}\ntile_offset_axis = {axis}\n"
                'tile_size = Vector2i(16, 8)\nterrain_set_0/terrain_0/name = "road"')
        self.write("a.tscn", scene("texture_region_size = Vector2i(2, 2)\n" + atlas, grid, more))

    def test_cells_are_drawn_where_the_engine_puts_them(self):
        def from_corner(points):
            left, top = map(min, zip(*points))
            return sorted((x - left, y - top) for x, y in points)

        for grid, centres in self.CENTRES.items():
            with self.subTest(grid):
                self.write_scene(*grid)
                edits = "".join(f"tile {x} {y} 0:0,0#{x % 2}\n" for x, y in self.CELLS)
                self.assertEqual(self.script(edits + "save\nexport-over b.level\n",
                                             "a.tscn").err.count("squares"), 0)
                for name in ("a.tscn", "b.level"):
                    self.wowed("render", name, "out.png")
                    rows = pixels.decode((self.folder / "out.png").read_bytes())
                    red = [(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row)
                           if pixel == pixels.RED]
                    self.assertEqual(from_corner(red), from_corner(centres))

    def test_another_layout_gets_a_notice(self):
        self.write_scene(3, 5)
        self.assertIn("the grid of Ground is shown as squares", self.wowed("info", "a.tscn").err)

    def test_an_object_lies_in_the_diamond_that_it_is_on_and_moves_along_the_grid(self):
        self.write_scene(1, 5, more='position = Vector2(100, 50)\n[node name="Start" '
                         'type="Marker2D" parent="."]\nposition = Vector2(124, 70)\n')
        self.script("select 3 1 3 1\nmove 1 0\nsave\n", "a.tscn")
        self.assertIn("position = Vector2(132, 74)", self.read("a.tscn"))

    def test_a_terrain_joins_diamonds_along_their_sides(self):
        atlas = ""
        for number in range(16):
            atlas += f"0:0/{number}/terrain_set = 0\n0:0/{number}/terrain = 0\n"
            atlas += "".join(f"0:0/{number}/terrains_peering_bit/{side}_side = 0\n"
                             for bit, side in enumerate(DIAMOND_SIDES) if number & 1 << bit)
        # The neighbours of cell 0,0, in the order of DIAMOND_SIDES.
        stacked = [(0, 1), (-1, 1), (-1, -1), (0, -1)]
        for layout, near in ((5, DIAMOND_SIDES.values()), (0, stacked)):
            self.write_scene(1, layout, atlas=atlas)
            steps = "".join(f"terrain road {x} {y} {x} {y}\nget 0 0\n" for x, y in [(0, 0), *near])
            self.assertEqual(self.script(steps + "quit!\n", "a.tscn").out.split(),
                             ["0:0,0", "0:0,0#1", "0:0,0#3", "0:0,0#7", "0:0,0#15"])


class Corpus(Case):
    """The engine says which cells a saved scene has, and what the peering bits of each tile are."""

    SCENES = {"inherited/Scenes/Levels/test_level.tscn": "Ground",
              "demos/skeleton/level.tscn": "Terrain 0"}

    def paint(self, path, terrain):
        """Returns the cells that seeded strokes leave with the terrain, far from any others."""
        dice = random.Random(17)
        ground, script = set(), ""
        for number in range(40):
            x, y = 500 + dice.randrange(20), 500 + dice.randrange(20)
            right, bottom = x + dice.randrange(5), y + dice.randrange(5)
            stroke = {(i, j) for i in range(x, right + 1) for j in range(y, bottom + 1)}
            digs = number % 4 == 3
            ground = ground - stroke if digs else ground | stroke
            script += f'terrain "{"empty" if digs else terrain}" {x} {y} {right} {bottom}\n'
        self.script(script + "save\n", path)
        return ground

    def test_neighbours_agree_after_seeded_strokes(self):
        for project in ("inherited", "demos/skeleton"):
            self.copy(shared("corpus/godot") / project, project)
        painted = [self.paint(path, terrain) for path, terrain in self.SCENES.items()]
        out = self.godot("--cells", "--tiles", *self.SCENES, status=None, tool="godot4-scene").out
        for ground, line in zip(painted, out.splitlines(), strict=True):
            report = json.loads(line)
            layer = report["layers"][-1]
            self.assertEqual(layer["undefined_cells"], 0)
            cells = {cell: tile for cell, tile in cells_of(layer).items() if cell[0] >= 490}
            self.assertEqual(set(cells), ground)
            joins = {tuple(tile["tile"]): {SQUARE[int(bit)] for bit, terrain
                                           in tile["peering"].items() if terrain == 0}
                     for tile in report["tile_sets"][layer["tile_set"]]
                     if tile.get("terrain") == [0, 0]}
            exact = 0
            for (x, y), tile in cells.items():
                wanted = {(dx, dy) for dx, dy in SQUARE.values()
                          if {(x + dx, y), (x, y + dy), (x + dx, y + dy)} <= ground}
                # Not every set has a tile for every shape.
                if wanted in joins.values():
                    self.assertEqual(joins[tile], wanted, (x, y))
                    exact += 1
            self.assertGreater(exact, len(ground) / 2)
