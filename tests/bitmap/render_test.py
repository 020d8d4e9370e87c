"""wowed render."""
import re

import pixels
from harness import Case, need, shared
from pixels import BLUE, CLEAR, GREEN, RED, WHITE

GAME = """{Game
Name=tiny
Cell=2,2
{Tileset
Source=0
Image=%s
Columns=4
Rows=3
}
{Group
Name=tiles
Tile=0:0,0 corners "  " #ffffff #123456 solid
Tile=0:1,0 big "  " #ffffff #654321 3x3
Tile=0:0,1 veil "  " #ffffff #000000
}
{Layer
Name=back
}
{Layer
Name=main
}
{Kind
Name=area
Shape=zone
Colour=#ff0000
}
{Kind
Name=dot
Colour=#00ff00
}
}
"""
CORNERS = [[RED, GREEN], [BLUE, WHITE]]
MAGENTA = (255, 0, 255, 255)
SHADE = (0, 0, 0, 128)
ATLAS = [row + [BLUE] * 6 for row in CORNERS + [[SHADE] * 2] * 2 + [[CLEAR] * 2] * 2]


def layer(name, *tiles):
    """Each tile is (x, y, name)."""
    legend = "".join(f"Tile={'abcdefgh'[i]} {tile[2]}\n" for i, tile in enumerate(tiles))
    blocks = "".join(f"{{Block\nAt={x},{y}\nRow={'abcdefgh'[i]}\n}}\n"
                     for i, (x, y, _) in enumerate(tiles))
    return f"{{Layer\nName={name}\n{{Legend\n{legend}}}\n{blocks}}}\n"


class Rendering(Case):
    def render(self, source, *options):
        self.messages = self.wowed("render", source, "out.png", *options).err
        return pixels.decode((self.folder / "out.png").read_bytes())


class OwnGame(Rendering):
    def setUp(self):
        super().setUp()
        self.write("tiny.game", GAME % "art/atlas.png")
        self.write("art/atlas.png", pixels.encode(ATLAS))

    def level(self, *parts):
        return self.write("in.level", "{Level\nFormat=1\nGame=tiny.game\n" + "".join(parts) + "}\n")

    def test_all_eight_flips(self):
        for flips in "", "h", "v", "hv", "t", "ht", "vt", "hvt":
            wanted = [list(row) for row in (zip(*CORNERS) if "t" in flips else CORNERS)]
            wanted = [row[::-1] for row in wanted] if "h" in flips else wanted
            wanted = wanted[::-1] if "v" in flips else wanted
            level = self.level(layer("main", (-3, 7, f"corners/{flips}".rstrip("/"))))
            self.assertEqual(self.render(level), wanted, flips)

    def test_a_large_tile_is_centred_on_its_cell(self):
        level = self.level(layer("main", (0, 0, "big")))
        self.assertEqual(self.render(level, "--region", "2,1,-2,-1"),
                         [[CLEAR] * 2 + [BLUE] * 6 + [CLEAR] * 2] * 6)

    def test_a_large_tile_reaches_into_the_region(self):
        level = self.level(layer("main", (-1, -1, "big")))
        self.assertEqual(self.render(level, "--region", "0,0,0,0"), [[BLUE] * 2] * 2)

    def test_layers_blend_and_can_be_chosen(self):
        level = self.level(layer("back", (0, 0, "corners")), layer("main", (0, 0, "veil")))
        self.assertEqual(self.render(level)[0][0], (127, 0, 0, 255))
        self.assertEqual(self.render(level, "--layers", "back"), CORNERS)
        self.assertEqual(self.render(level, "--layers", "main")[0][0], SHADE)
        self.assertEqual(self.render(level, "--layers", "main,back"), self.render(level))
        self.assertEqual(self.render(level, "--layers", "main", "--background", "#0000ff")[0][0],
                         (0, 0, 127, 255))

    def test_scales(self):
        level = self.level(layer("main", (0, 0, "corners"), (1, 0, "corners"), (2, 0, "corners")))
        self.assertEqual(self.render(level, "--scale", "2")[1], [RED, RED, GREEN, GREEN] * 3)
        for half in "0.5", "1/2":
            self.assertEqual(self.render(level, "--scale", half), [[(127, 127, 127, 255)] * 3])
        seamless = self.render(level, "--scale", "1.7")
        self.assertEqual((len(seamless[0]), len(seamless)), (10, 3))
        self.assertNotIn(CLEAR, sum(seamless, []))

    def test_bands_leave_no_seam(self):
        level = self.level(layer("main", (0, 3, "big"), (0, 8, "big")))
        picture = self.render(level, "--region", "0,0,8191,11")
        self.assertEqual([row[0] for row in picture],
                         ([CLEAR] * 4 + [BLUE] * 6) * 2 + [CLEAR] * 4)

    def test_without_art_the_definitions_colours(self):
        level = self.level(layer("main", (0, 0, "corners")))
        (self.folder / "art/atlas.png").unlink()
        self.assertEqual(self.render(level), [[(0x12, 0x34, 0x56, 255)] * 2] * 2)
        self.assertEqual(self.messages.count("atlas.png"), 1)

    def test_art_is_found_in_the_folder_given(self):
        self.write("tiny.game", GAME % "atlas.png")
        level = self.level(layer("main", (0, 0, "corners")))
        self.assertNotEqual(self.render(level), CORNERS)
        self.assertEqual(self.render(level, "--tileset", "art"), CORNERS)
        self.write(".home/.config/wowed/config.ini", f"tileset={self.folder}/art\n")
        self.assertEqual(self.render(level), CORNERS)

    def test_zones_are_tints_and_objects_are_marks(self):
        level = self.level("{Area\nFrom=0,0\nTo=1,1\n}\n{Dot\nAt=3,0\n}\n")
        picture = self.render(level, "--scale", "8")
        self.assertEqual([picture[0][0], picture[16][16], picture[8][40], picture[8][56]],
                         [RED, (255, 0, 0, 64), CLEAR, GREEN])

    def test_what_cannot_be_drawn_is_refused(self):
        level = self.level(layer("main", (0, 0, "corners"), (30000, 30000, "corners")))
        self.assertIn("--scale", self.wowed("render", level, "out.png", status=1).err)
        self.assertIn("did you mean 'main'",
                      self.wowed("render", level, "out.png", "--layers", "mian", status=1).err)
        for option in ["--scale", "0"], ["--scale", "1/0"], ["--region", "1,2,3"]:
            self.assertIn(option[0], self.wowed("render", level, "out.png", *option, status=2).err)
        self.assertIn("nothing to draw",
                      self.wowed("render", self.level(), "out.png", status=1).err)
        self.assertEqual(list(self.folder.glob("*out.png*")), [])

    def test_a_level_is_never_drawn_over(self):
        self.write("cave.png", pixels.sketch("#."))
        self.wowed("render", "cave.png", "cave.png", status=2)
        self.wowed("render", "cave.png", self.level(), status=2)


class OtherEditors(Rendering):
    def test_the_gaps_between_ogmo_tiles_do_not_show(self):
        level = shared("corpus/ogmo/made-up-gaps/level.json")
        atlas = pixels.decode(level.with_name("tiles.png").read_bytes())
        self.assertIn(MAGENTA, sum(atlas, []))
        for name in "flags1d", "flags2d", "shifted":
            picture = self.render(level, "--layers", name)
            self.assertNotIn(MAGENTA, sum(picture, []))
        # The last layer lies 4 pixels to the left, and its second tile starts at 12,3 in the atlas.
        self.assertEqual([row[4:12] for row in picture[:8]], [row[12:20] for row in atlas[3:11]])

    def compare_with_tiled(self, path):
        """Only tile layers are compared; objects are drawn in wowed's own way."""
        others = r"<(?:objectgroup|imagelayer)[^>]*/>|<(objectgroup|imagelayer).*?</\1>"
        path.write_text(re.sub(others, "", path.read_text(), flags=re.DOTALL))
        self.run_program(need("tmxrasterizer"), "--no-smoothing", path, "theirs.png",
                         env={"QT_QPA_PLATFORM": "offscreen"})
        theirs = pixels.decode((self.folder / "theirs.png").read_bytes())
        ours = self.render(path)
        self.assertEqual((len(ours[0]), len(ours)), (len(theirs[0]), len(theirs)))
        pairs = [pair for rows in zip(ours, theirs) for pair in zip(*rows)]
        self.assertTrue(any(their[3] == 255 for _, their in pairs))
        wrong = [(our, their) for our, their in pairs
                 if (their[3] == 255 and our != their) or (their[3] == 0 and our[3] != 0)]
        self.assertEqual(wrong[:3], [], path.name)

    def test_corpus_maps_equal_tileds_pixels(self):
        self.copy(shared("corpus/tiled/rs-tiled"))
        self.copy(shared("corpus/tiled/dottiled"))
        for name in ("rs-tiled/tiled_flipped.tmx", "rs-tiled/tiled_group_layers.tmx",
                     "dottiled/map-with-flippingflags/map-with-flippingflags.tmx",
                     "dottiled/map-external-tileset-multi/map-external-tileset-multi.tmx",
                     "dottiled/map-with-many-layers/map-with-many-layers.tmx"):
            self.compare_with_tiled(self.folder / name)

    def test_large_tiles_collections_and_hidden_layers_equal_tileds_pixels(self):
        self.write("atlas.png", pixels.sketch(".......", ".rg.bb.", ".b#.#r.", "......."))
        self.write("tall.png", pixels.sketch("rgb", "#rg", "b#r", "gb#", "rr "))
        self.compare_with_tiled(self.write("map.tmx", """
<map version="1.8" orientation="orthogonal" width="5" height="4" tilewidth="2" tileheight="2">
 <tileset firstgid="1" name="a" tilewidth="2" tileheight="2" margin="1" spacing="1" columns="2"
   tilecount="2"><image source="atlas.png" width="7" height="4"/></tileset>
 <tileset firstgid="3" name="b" tilewidth="3" tileheight="5" columns="0" tilecount="1">
  <tile id="2"><image source="tall.png" width="3" height="5"/></tile></tileset>
 <layer name="a" width="5" height="4"><data encoding="csv">
  1,2,0,0,0, 0,1,5,0,2, 5,2147483653,0,0,0, 0,0,536870917,0,1</data></layer>
 <layer name="b" width="5" height="4" visible="0"><data encoding="csv">
  2,2,2,2,2, 2,2,2,2,2, 2,2,2,2,2, 2,2,2,2,2</data></layer>
</map>""".strip()))

    def test_an_atlas_that_has_grown_is_numbered_as_tiled_does(self):
        self.write("atlas.png", pixels.sketch("rgb", "#.r"))
        self.compare_with_tiled(self.write("map.tmx", """
<map version="1.8" orientation="orthogonal" width="4" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" name="a" tilewidth="1" tileheight="1" columns="2" tilecount="4">
  <image source="atlas.png" width="2" height="2"/></tileset>
 <layer name="a" width="4" height="1"><data encoding="csv">1,2,3,4</data></layer>
</map>""".strip()))

    def test_a_layer_has_its_opacity(self):
        self.write("atlas.png", pixels.sketch("r"))
        level = self.write("map.tmx", """
<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
 <tileset firstgid="1" name="a" tilewidth="1" tileheight="1"><image source="atlas.png"/></tileset>
 <layer name="a" width="1" height="1" opacity="0.2"><data encoding="csv">1</data></layer>
</map>""".strip())
        self.assertEqual(self.render(level), [[(255, 0, 0, 50)]])  # as Tiled rounds it

    def test_a_tile_object_is_drawn_as_its_tile(self):
        self.write("atlas.png", pixels.encode(CORNERS))
        level = self.write("map.tmx", """
<map version="1.8" orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2">
 <tileset firstgid="1" name="a" tilewidth="2" tileheight="2" columns="1" tilecount="1">
  <image source="atlas.png" width="2" height="2"/></tileset>
 <objectgroup name="o"><object id="1" gid="2147483649" x="1" y="2" width="4" height="2"/>
 </objectgroup>
</map>""".strip())
        self.assertEqual(self.render(level)[0], [CLEAR, GREEN, GREEN, RED, RED, CLEAR])
