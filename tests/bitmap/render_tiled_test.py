"""wowed render, judged by Tiled's tmxrasterizer, and the pictures of Ogmo's objects."""
import base64
import json
import random
import zlib
from xml.etree import ElementTree

import pixels
from harness import Case, need, shared
from pixels import BLUE, CLEAR, GREEN, RED, WHITE

H, V, D = 0x80000000, 0x40000000, 0x20000000
KEY = (255, 0, 255, 255)
ATLAS = '<image source="atlas.png" width="8" height="8"%s/>'
COLLECTION = """<tileset firstgid="10" name="c" tilewidth="8" tileheight="12" columns="0">
<tile id="0"><image source="tall.png" width="6" height="12"/></tile>
<tile id="1"><image source="atlas.png" width="8" height="8"/></tile>
<tile id="2"><image source="glass.png" width="8" height="8"/></tile></tileset>"""
ANIMATION = """<tile id="0"><animation><frame tileid="3" duration="9"/>
<frame tileid="1" duration="9"/></animation></tile>"""


def noise(width, height, alphas):
    chance = random.Random(width * height)
    return [[(*chance.randbytes(3), chance.choice(alphas)) for _ in range(width)]
            for _ in range(height)]


def rgba_lines(data):
    """Quickly reads a large PNG that has no filters, as wowed writes them."""
    chunks = pixels.chunks_of(data)
    raw = zlib.decompress(chunks[b"IDAT"])
    stride = len(raw) // pixels.size(data)[1]
    assert not any(raw[::stride])
    lines = [bytearray(raw[at + 1:at + stride]) for at in range(0, len(raw), stride)]
    if b"PLTE" in chunks:
        tables = [chunks[b"PLTE"][i::3] for i in range(3)] + [chunks[b"tRNS"]]
        for y, indices in enumerate(lines):
            lines[y] = bytearray(4 * len(indices))
            for i, table in enumerate(tables):
                lines[y][i::4] = indices.translate(table.ljust(256))
    return lines


def tileset(inside="", image="", attributes='firstgid="1"'):
    return (f'<tileset {attributes} name="a" tilewidth="4" tileheight="4" columns="2" '
            f'tilecount="4">{ATLAS % image}{inside}</tileset>')


def layer(gids=(1, 2, 0, 3, 4, 1), attributes=""):
    """The gids are repeated to fill the map."""
    cells = ",".join(str(gids[i % len(gids)]) for i in range(30))
    return f'<layer width="6" height="5" {attributes}><data encoding="csv">{cells}</data></layer>'


def objects(*attributes, group=""):
    return f"<objectgroup {group}>{''.join(f'<object {a}/>' for a in attributes)}</objectgroup>"


def detach_templates(path):
    """Writes a copy of the map in which each object has its template's attributes and tileset."""
    tree = ElementTree.parse(path)
    first = 100_000
    for placed in tree.findall(".//object[@template]"):
        source = path.parent / placed.attrib.pop("template")
        model, tiles = (ElementTree.parse(source).find(name) for name in ("object", "tileset"))
        if tiles is not None:
            first += 1000
            model.set("gid", str(int(model.get("gid")) - int(tiles.get("firstgid")) + first))
            tiles.attrib = {"firstgid": str(first),
                            "source": str(source.parent / tiles.get("source"))}
            tree.getroot().insert(len(tree.findall("tileset")), tiles)
        placed.attrib = {**model.attrib, **placed.attrib}
    tree.write(path.with_name("detached.xml"))
    return path.with_name("detached.xml")


def hide_objects_without_art(path):
    """Hides those that show no tile of the map's own tilesets, and cuts a large map down."""
    def tileset_files(root, folder):
        return {(folder / each.get("source", "")).resolve() for each in root.findall("tileset")}

    tree = ElementTree.parse(path)
    for placed in tree.iter("object"):
        has_art = "gid" in placed.attrib
        if not has_art and "template" in placed.attrib:
            template = path.parent / placed.get("template")
            has_art = (tileset_files(ElementTree.parse(template), template.parent)
                       & tileset_files(tree, path.parent))
        if not has_art:
            placed.set("visible", "0")
    if tree.getroot().get("width") == tree.getroot().get("height") == "100":
        tree.getroot().attrib.update(width="24", height="24")
    tree.write(path)


class Pictures(Case):
    def setUp(self):
        super().setUp()
        self.atlas = noise(8, 8, [255])
        self.atlas[1][1] = self.atlas[6][5] = KEY
        self.write("atlas.png", pixels.encode(self.atlas))
        self.write("tall.png", pixels.encode(noise(6, 12, [255, 255, 0])))
        self.write("glass.png", pixels.encode(noise(8, 8, [255, 200, 90, 7, 0])))

    def map(self, *parts, attributes="", orientation="orthogonal", tile=(4, 4)):
        return self.write("map.tmx", (
            f'<map version="1.8" orientation="{orientation}" width="6" height="5" {attributes} '
            f'tilewidth="{tile[0]}" tileheight="{tile[1]}">{"".join(parts)}</map>'))

    def ours(self, source, *options):
        self.wowed("render", source, "ours.png", *options)
        return pixels.decode((self.folder / "ours.png").read_bytes())

    def theirs(self, source):
        self.run_program(need("tmxrasterizer"), "--no-smoothing", source, "theirs.png",
                         env={"QT_QPA_PLATFORM": "offscreen"})
        return pixels.decode((self.folder / "theirs.png").read_bytes())

    def assert_as_tiled(self, source, rounding=0, stray=0):
        """Colours may differ by `rounding`, and `stray` pixels by more. So must a .level's."""
        ours, theirs = self.ours(source), self.theirs(source)
        self.assertEqual((len(ours[0]), len(ours)), (len(theirs[0]), len(theirs)))
        self.assertTrue(any(pixel[3] for row in theirs for pixel in row))
        wrong = [(x, y, our, their) for y, rows in enumerate(zip(ours, theirs))
                 for x, (our, their) in enumerate(zip(*rows))
                 if max(abs(a - b) for a, b in zip(our, their)) > rounding]
        self.assertLessEqual(len(wrong), stray, wrong[:5])
        self.wowed("convert", source, "map.level")
        self.assertEqual(self.ours("map.level"), ours)


class Tiles(Pictures):
    def test_an_animation_shows_its_first_frame_and_a_colour_key_is_clear(self):
        self.assert_as_tiled(self.map(tileset(ANIMATION, ' trans="ff00ff"'), layer((1, 2, H | 1))))

    def test_the_same_from_a_tileset_file(self):
        self.write("a.tsx", tileset(ANIMATION, ' trans="#ff00ff"', ""))
        self.assert_as_tiled(self.map('<tileset firstgid="1" source="a.tsx"/>', layer()))
        from_xml = self.ours("map.tmx")
        self.write("a.tsj", json.dumps({
            "name": "a", "tilewidth": 4, "tileheight": 4, "columns": 2, "tilecount": 4,
            "image": "atlas.png", "transparentcolor": "#ff00ff",
            "tiles": [{"id": 0, "animation": [{"tileid": 3, "duration": 9}]}]}))
        self.assertEqual(self.ours(self.map('<tileset firstgid="1" source="a.tsj"/>', layer())),
                         from_xml)

    def test_render_orders(self):
        for order in "right-up", "left-down", "left-up":
            self.assert_as_tiled(self.map(COLLECTION, layer((10, 11, 0, D | 10, H | 11, 0, 0)),
                                          attributes=f'renderorder="{order}"'))

    def test_offsets_move_layers_and_widen_the_picture(self):
        self.assert_as_tiled(self.map(
            tileset('<tileoffset x="1" y="-2"/>'), layer(attributes='offsetx="7" offsety="2.5"'),
            '<group offsetx="-9" offsety="1">', layer((0, V | 2, D | 3), 'offsetx="2.25"'),
            '</group><group offsetx="40"/><objectgroup offsety="-3" visible="0"/>'))

    def test_an_infinite_map_is_framed_by_its_chunks(self):
        self.assert_as_tiled(self.map(
            tileset(), '<layer width="6" height="5"><data encoding="csv">'
            '<chunk x="15" y="-3" width="2" height="1">1,2</chunk></data></layer>',
            attributes='infinite="1"'))

    def test_opacity_and_tint_multiply_through_groups(self):
        self.assert_as_tiled(self.map(
            tileset(), COLLECTION, layer((1, 0, 0), 'tintcolor="#80c0ff"'),
            '<group opacity="0.7" tintcolor="#ffa060">', layer((0, 2, 0, 0), 'opacity="0.5"'),
            layer((0, 0, 0, 0, 12), 'tintcolor="#c0e0ff40"'),
            objects('gid="12" x="3" y="9" width="8" height="8"'), "</group>",
            layer((0, 0, 0, 0, 0, 0, 12))), rounding=1)

    def test_image_layers(self):
        for attributes in "", 'repeatx="1"', 'repeaty="1" opacity="0.5"', 'repeatx="1" repeaty="1"':
            self.assert_as_tiled(self.map(
                f'<imagelayer offsetx="3" offsety="-2" {attributes}>',
                ATLAS % ' trans="ff00ff"', "</imagelayer>"), rounding=1)

    def test_other_grids(self):
        cells = layer((10, 11, 0, H | 11, 10, 0, 11))
        standing = objects('gid="10" x="9" y="13" width="6" height="12"', group='offsetx="2"')
        self.assert_as_tiled(self.map(COLLECTION, cells, standing, orientation="isometric",
                                      tile=(8, 4)))
        for orientation, axis, index in ("staggered", "y", "odd"), ("hexagonal", "x", "even"):
            self.assert_as_tiled(self.map(
                COLLECTION, cells, standing, orientation=orientation, tile=(8, 6),
                attributes=f'staggeraxis="{axis}" staggerindex="{index}" hexsidelength="4"'))


class NewerThanTheJudge(Pictures):
    """Tiled 1.8 lacks these, so it draws another map that must look the same."""

    def test_a_tile_may_be_a_rectangle_of_its_image(self):
        wanted = self.theirs(self.map(tileset(), layer((4, 0, H | 4))))
        source = self.map('<tileset firstgid="1" name="c" tilewidth="4" tileheight="4" columns="0">'
                          f'<tile id="0" x="4" y="4" width="4" height="4">{ATLAS % ""}</tile>'
                          "</tileset>", layer((1, 0, H | 1)))
        self.wowed("convert", source, "map.level")
        self.assertEqual([self.ours(source), self.ours("map.level")], [wanted, wanted])

    def test_tiles_may_be_drawn_at_the_size_of_the_grid(self):
        for fill, box in ("stretch", 'x="0" width="4"'), ("preserve-aspect-fit", 'x="1" width="2"'):
            wanted = self.theirs(self.map(COLLECTION, objects(f'gid="10" y="4" height="4" {box}')))
            fitted = COLLECTION.replace("name=", f'tilerendersize="grid" fillmode="{fill}" name=')
            source = self.map(fitted, layer([10] + [0] * 29))
            self.wowed("convert", source, "map.level")
            self.assertEqual([self.ours(source), self.ours("map.level")], [wanted, wanted])


class Objects(Pictures):
    def test_order_and_visibility(self):
        stack = [f'gid="11" x="{x}" y="{y}" width="8" height="8"'
                 for x, y in ((2, 14), (5, 10), (8, 14), (7, 12))]
        for order in "topdown", "index":
            self.assert_as_tiled(self.map(COLLECTION, objects(
                *stack, 'gid="10" x="9" y="19" width="6" height="12" visible="0"',
                group=f'draworder="{order}"')))

    def test_alignment_flips_and_stretching(self):
        for alignment in "unspecified", "center", "topright":
            self.assert_as_tiled(self.map(
                tileset('<tileoffset x="1" y="2"/>',
                        attributes=f'firstgid="1" objectalignment="{alignment}"'),
                objects(f'gid="{H | 1}" x="6" y="6" width="6" height="6"',
                        f'gid="{V | 2}" x="14.5" y="5.3" width="7.3" height="3"',
                        f'gid="{D | 3}" x="9" y="14" width="8" height="4"',
                        'gid="4" x="18" y="12"')))

    def test_an_object_without_a_size_has_that_of_its_own_tile(self):
        self.assert_as_tiled(self.map(COLLECTION, objects('gid="10" x="1" y="14"',
                                                          'gid="11" x="12" y="14"')))

    def test_rotation(self):
        for degrees, stray in (90, 0), (180, 0), (-270, 0), (33, 2):
            self.assert_as_tiled(self.map(COLLECTION, objects(
                f'gid="{H | 11}" x="11" y="10" width="8" height="8" rotation="{degrees}"')),
                stray=stray)

    def test_a_shape_is_filled_and_outlined_where_it_lies(self):
        picture = self.ours(self.map('<objectgroup><object x="20" y="2" rotation="90">'
                                     '<polygon points="0,0 16,0 0,16"/></object></objectgroup>'))
        alphas = [picture[y][x][3] for x, y in ((10, 2), (16, 6), (6, 15), (22, 6))]
        self.assertEqual(alphas, [255, 64, 0, 0])


class Shapes(Pictures):
    def test_shapes_cover_what_tileds_do(self):
        """Tiled covers more: wider lines, a shadow, a dot, and an isometric ellipse's box."""
        def covered(picture):
            return {(x, y) for y, row in enumerate(picture) for x, pixel in enumerate(row)
                    if pixel[3] > 0}

        def strays(these, others, reach):
            near = range(-reach, reach + 1)
            return [(x, y) for x, y in these
                    if not any((x + dx, y + dy) in others for dx in near for dy in near)]

        shapes = """<objectgroup><object x="6" y="6" width="20" height="12"/>
        <object x="60" y="6" width="24" height="10" rotation="30"/>
        <object x="8" y="34" width="30" height="18" rotation="-10"><ellipse/></object>
        <object x="56" y="40"><polygon points="0,0 28,6 10,10 4,30"/></object>
        <object x="8" y="62"><polyline points="0,0 14,12 34,2"/></object></objectgroup>"""
        for orientation, tile in ("orthogonal", (16, 16)), ("isometric", (32, 16)):
            source = self.map(shapes, orientation=orientation, tile=tile)
            ours, theirs = covered(self.ours(source)), covered(self.theirs(source))
            self.assertGreater(len(theirs), 1000)
            self.assertEqual(strays(ours, theirs, 1) + strays(theirs, ours, 8), [])


class Corpus(Pictures):
    def count_different(self, source):
        """Counts the colour bytes that differ by more than 2. PPM is far quicker to read."""
        self.run_program(need("tmxrasterizer"), "--no-smoothing", detach_templates(source),
                         "theirs.ppm", env={"QT_QPA_PLATFORM": "offscreen"})
        _, size, _, theirs = (self.folder / "theirs.ppm").read_bytes().split(b"\n", 3)
        self.wowed("render", source, "ours.png")
        data = (self.folder / "ours.png").read_bytes()
        self.assertEqual(pixels.size(data), tuple(map(int, size.split())))
        different = 0
        for y, line in enumerate(rgba_lines(data)):
            del line[3::4]
            wanted = theirs[y * len(line):(y + 1) * len(line)]
            if line != wanted:
                different += sum(abs(a - b) > 2 for a, b in zip(line, wanted))
        return different

    def test_maps_equal_tileds_pixels(self):
        """wowed draws shapes and text in its own way. tmxrasterizer 1.8 reads no templates."""
        self.copy(shared("corpus/tiled"))
        # The maps that are left out differ from tiled_csv.tmx only in how they are encoded.
        paths = [path for path in sorted((self.folder / "tiled").rglob("*.tmx"))
                 if "base64" not in path.name or "infinite" in path.name]
        self.assertGreater(len(paths), 15)
        for path in paths:
            hide_objects_without_art(path)
            with self.subTest(path.name):
                self.assertEqual(self.count_different(path), 0)


class Files(Pictures):
    def test_a_large_picture_of_few_colours_has_a_palette(self):
        self.write("atlas.png", pixels.encode(noise(8, 8, [255, 128, 0])))
        source = self.map(tileset(), layer())
        small = self.ours(source)
        self.wowed("render", source, "large.png", "--scale", "100")
        data = (self.folder / "large.png").read_bytes()
        self.assertEqual(data[25], pixels.PALETTE)
        lines = rgba_lines(data)
        self.assertEqual([[tuple(line[x:x + 4]) for x in range(200, len(line), 400)]
                          for line in lines[50::100]], small)


class Ogmo(Pictures):
    def level(self, entities=(), decals=()):
        corners = pixels.sketch("rg", "b#")
        self.write("art/corners.png", corners)
        embedded = "data:image/png;base64," + base64.b64encode(corners).decode()
        common = {"size": {"x": 2, "y": 2}, "origin": {"x": 0, "y": 0}, "canFlipX": True,
                  "resizeableX": True}
        grid = {"gridSize": {"x": 2, "y": 2}}
        self.write("p.ogmo", json.dumps({
            "name": "p", "tilesets": [], "anglesRadians": False, "levelPaths": ["."],
            "layers": [{"definition": "entity", "name": "e", "exportID": "1", **grid},
                       {"definition": "decal", "name": "d", "exportID": "2", "folder": "art",
                        "scaleable": True, "rotatable": True, **grid}],
            "entities": [{"name": "file", "exportID": "3", "texture": "art/corners.png", **common},
                         {"name": "copy", "exportID": "4", "texture": "gone.png",
                          "textureImage": embedded, **common}]}))
        cells = {"gridCellWidth": 2, "gridCellHeight": 2}
        source = self.write("l.json", json.dumps({"width": 6, "height": 2, "layers": [
            {"name": "e", "_eid": "1", "entities": list(entities), **cells},
            {"name": "d", "_eid": "2", "decals": list(decals), "folder": "art", **cells}]}))
        self.wowed("convert", source, "l.level")
        self.assertEqual(self.ours("l.level"), self.ours(source))
        return self.ours(source)

    def test_an_entity_has_its_templates_image(self):
        picture = self.level(entities=[
            {"name": "file", "_eid": "3", "id": 0, "x": 0, "y": 0, "width": 4},
            {"name": "copy", "_eid": "4", "id": 1, "x": 4, "y": 0, "flippedX": True}])
        self.assertEqual(picture, [[RED, RED, GREEN, GREEN, GREEN, RED],
                                   [BLUE, BLUE, WHITE, WHITE, WHITE, BLUE]])

    def test_a_decal_is_centred_scaled_and_rotated(self):
        picture = self.level(decals=[{"x": 1, "y": 1, "texture": "corners.png", "rotation": 90},
                                     {"x": 5, "y": 1, "texture": "corners.png", "scaleY": -1}])
        self.assertEqual(picture, [[BLUE, RED, CLEAR, CLEAR, BLUE, WHITE],
                                   [WHITE, GREEN, CLEAR, CLEAR, RED, GREEN]])
        self.assertIn("needs this file",
                      self.wowed("render", "l.json", "art/corners.png", status=1).err)
