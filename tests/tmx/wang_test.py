"""Painting with Wang sets, and with terrains learned from top-down maps."""
import itertools
import json
import random
from collections import Counter

from harness import shared
from tiled import FLAGS, MIRROR, TRANSPOSE, UPEND, TiledCase, cells, document, layer, png

SIDE = 14
CLOCKWISE = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
EVERYWHERE = f"0 0 {SIDE - 1} {SIDE - 1}"


def blank_map(tileset, rows=None):
    gids = [gid for row in rows for gid in row] if rows else [0] * SIDE * SIDE
    return document(layer(",".join(map(str, gids)), width=SIDE, height=SIDE), SIDE, SIDE, tileset)


def tileset(body):
    return ('<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="64" '
            f'columns="8"><image source="big.png" width="128" height="128"/>{body}</tileset>')


def wang_set(kind, names, ids):
    colours = "".join(f'<wangcolor name="{name}" color="#ff0000" tile="-1"/>' for name in names)
    tiles = "".join(f'<wangtile tileid="{number}" wangid="{",".join(map(str, places))}"/>'
                    for number, places in enumerate(ids))
    return (f'<wangsets><wangset name="set" type="{kind}" tile="-1">{colours}{tiles}</wangset>'
            "</wangsets>")


def corners(*colours):
    return [place for colour in colours for place in (0, colour)]


def corner_ids(*colours):
    return [corners(*each) for each in itertools.product(colours, repeat=4)]


def turned(places, gid):
    """A tile's colours by direction, once its cell's flags are applied."""
    found = {}
    for (x, y), colour in zip(CLOCKWISE, places):
        x, y = (y, x) if gid & TRANSPOSE else (x, y)
        found[-x if gid & MIRROR else x, -y if gid & UPEND else y] = colour
    return found


def colours_of(gids, ids, first=1):
    return {cell: turned(ids[(gid & ~FLAGS) - first], gid) for cell, gid in gids.items()
            if (gid & ~FLAGS) - first in ids}


def agrees(colours, cell, own):
    """Whether `own`, put in the cell, matches every neighbour at each place that they share."""
    for dx, dy in CLOCKWISE:
        other = colours.get((cell[0] + dx, cell[1] + dy), {})
        if any(other.get((x - 2 * dx, y - 2 * dy), own[x, y]) != own[x, y] for x, y in own):
            return False
    return True


def misfits(colours):
    return [cell for cell, own in colours.items() if not agrees(colours, cell, own)]


class WangCase(TiledCase):
    def paint(self, body, *commands, rows=None):
        self.write("big.png", png(128, 128))
        self.write("a.tmx", blank_map(tileset(body), rows))
        self.script("".join(f"{command}\n" for command in commands) + "save\n", "a.tmx")
        return cells(self.root("a.tmx").find("layer"))

    def where(self, colours, colour):
        """The corners that have the colour, each named by the cell to its lower right."""
        return {cell for cell, own in colours.items() if own[-1, -1] == colour}


class Corpus(WangCase):
    """Tiled says what each set is, including those in the formats from before its version 1.5."""

    def sets_of(self, path):
        """Writes map.tmx with the file's tilesets, and yields each set with its first gid."""
        is_map = path.suffix != ".tsx" and "layers" in json.loads(path.read_text())
        if is_map:
            self.wowed("convert", path, "whole.tmx")
            text = self.read("whole.tmx")
            tilesets = text[text.index("<tileset"):text.rindex("</tileset>") + len("</tileset>")]
        else:
            tilesets = f'<tileset firstgid="1" source="{path}"/>'
        self.write("map.tmx", blank_map(tilesets))
        self.run_tiled("tiled", "--export-map", "json", "--embed-tilesets", "map.tmx", "seen.tmj")
        for each in json.loads(self.read("seen.tmj"))["tilesets"]:
            for found in each.get("wangsets", []):
                yield found, each["firstgid"]

    def check_strokes(self, found, first):
        ids = {tile["tileid"]: tile["wangid"] for tile in found["wangtiles"]}
        names = [f'"{found["name"]}/{colour["name"]}"'
                 for number, colour in enumerate(found["colors"], 1)
                 if any(number in places for places in ids.values())]
        dice = random.Random(16)
        strokes = [(0, 0, SIDE - 1, SIDE - 1)]
        for _ in range(12):
            x, y = dice.randrange(SIDE - 3), dice.randrange(SIDE - 3)
            strokes.append((x, y, x + dice.randrange(4), y + dice.randrange(4)))
        self.script("".join(f"terrain {dice.choice(names)} {x} {y} {right} {bottom}\n"
                            f"export {number}.tmx\n"
                            for number, (x, y, right, bottom) in enumerate(strokes)), "map.tmx")
        before = []
        for number, (x, y, right, bottom) in enumerate(strokes):
            colours = colours_of(cells(self.root(f"{number}.tmx").find("layer")), ids, first)
            self.assertEqual(len(colours), SIDE * SIDE)
            wrong = misfits(colours)
            avoidable = [cell for cell in wrong if cell not in before
                         and not (x <= cell[0] <= right and y <= cell[1] <= bottom)
                         and any(agrees(colours, cell, turned(places, 0))
                                 for places in ids.values())]
            self.assertEqual(avoidable, [], f"stroke {number}")
            if len(ids) >= 16:
                self.assertEqual(wrong, [], f"stroke {number}")
            before = wrong

    def test_neighbours_agree_after_seeded_strokes_with_each_set(self):
        checked = 0
        for path in sorted(shared("corpus").glob("tiled*/**/*")):
            if path.suffix in (".tsx", ".tsj", ".json") and b"wangtile" in path.read_bytes():
                for found, first in self.sets_of(path):
                    if found["wangtiles"]:
                        checked += 1
                        with self.subTest(file=path.name, set=found["name"]):
                            self.check_strokes(found, first)
        self.assertGreaterEqual(checked, 12)


class Painting(WangCase):
    TWO = corner_ids(1, 2)
    THREE = corner_ids(1, 2) + corner_ids(1, 3)[1:]
    BLOCK = {(x, y) for x in range(4, 7) for y in range(4, 7)}

    def test_a_stroke_colours_the_corners_of_its_cells_and_no_others(self):
        gids = self.paint(wang_set("corner", ["grass", "water"], self.TWO),
                          f"terrain grass {EVERYWHERE}", "terrain water 4 4 5 5")
        colours = colours_of(gids, dict(enumerate(self.TWO)))
        self.assertEqual((self.where(colours, 2), misfits(colours)), (self.BLOCK, []))

    def test_hexagons_agree_at_the_corners_that_they_share(self):
        """Corners are placed in half tiles. Clockwise, they lie right, below, left and above."""
        self.write("big.png", png(128, 128))
        square = blank_map(tileset(wang_set("corner", ["grass", "water"], self.TWO)))
        for axis, index in itertools.product("xy", ("odd", "even")):
            self.write("a.tmx", square.replace('"orthogonal"', '"hexagonal" hexsidelength="8" '
                                               f'staggeraxis="{axis}" staggerindex="{index}"'))
            self.script(f"terrain grass {EVERYWHERE}\nterrain water 4 4 4 4\n"
                        "terrain water 9 9 9 9\nsave\n", "a.tmx")
            seen = {}
            for (x, y), gid in cells(self.root("a.tmx").find("layer")).items():
                shift = (x if axis == "x" else y) % 2 == (index == "odd")
                x, y = (x, 2 * y + shift) if axis == "x" else (2 * x + shift, y)
                for corner, colour in zip(((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)),
                                          self.TWO[gid - 1][1::2]):
                    self.assertEqual(seen.setdefault(corner, colour), colour, (axis, index))
            self.assertEqual(list(seen.values()).count(2), 8)

    def test_colours_that_never_meet_get_the_one_between_them(self):
        gids = self.paint(wang_set("corner", ["sand", "grass", "water"], self.THREE),
                          f"terrain grass {EVERYWHERE}", "terrain water 4 4 5 5")
        colours = colours_of(gids, dict(enumerate(self.THREE)))
        self.assertEqual((self.where(colours, 3), misfits(colours)), (self.BLOCK, []))
        self.assertEqual(len(self.where(colours, 1)), 5 * 5 - 3 * 3)

    def test_replacing_keeps_the_shape(self):
        gids = self.paint(wang_set("corner", ["sand", "grass", "water"], self.THREE),
                          f"terrain sand {EVERYWHERE}", "terrain water 4 4 5 5",
                          "replace terrain:water terrain:grass")
        colours = colours_of(gids, dict(enumerate(self.THREE)))
        self.assertEqual((self.where(colours, 2), self.where(colours, 3)), (self.BLOCK, set()))

    def test_a_set_with_open_edges_draws_them_around_strokes_and_holes(self):
        ids = corner_ids(0, 1)[1:]
        body = wang_set("corner", ["rock"], ids)
        self.assertEqual(len(self.paint(body, "terrain rock 4 4 5 5")), 4 * 4)
        gids = self.paint(body, f"terrain rock {EVERYWHERE}", "terrain empty 4 4 5 5")
        self.assertEqual(len(gids), SIDE * SIDE - 4)
        colours = colours_of(gids, dict(enumerate(ids)))
        self.assertEqual((colours[3, 4][1, 1], colours[3, 4][-1, 1], misfits(colours)), (0, 1, []))

    def test_transformations_supply_the_missing_tiles(self):
        ids = [corners(1, 1, 1, 1), corners(2, 2, 2, 2), corners(2, 1, 1, 1), corners(2, 2, 1, 1)]
        body = ('<transformations rotate="1" preferuntransformed="1"/>'
                + wang_set("corner", ["grass", "water"], ids))
        gids = self.paint(body, f"terrain grass {EVERYWHERE}", "terrain water 4 4 5 5")
        colours = colours_of(gids, dict(enumerate(ids)))
        self.assertEqual((self.where(colours, 2), misfits(colours)), (self.BLOCK, []))
        self.assertEqual(sum(1 for gid in gids.values() if gid & FLAGS), 9)

    def test_tiles_are_chosen_by_probability_and_the_same_every_time(self):
        body = ('<tile id="1" probability="0.25"/><tile id="2" probability="0"/>'
                + wang_set("corner", ["grass"], [corners(1, 1, 1, 1)] * 3))
        gids = self.paint(body, f"terrain grass {EVERYWHERE}")
        counts = Counter(gids.values())
        self.assertEqual(set(counts), {1, 2})
        self.assertAlmostEqual(counts[2] / len(gids), 0.2, delta=0.08)
        self.assertEqual(self.paint(body, f"terrain grass {EVERYWHERE}"), gids)

    def test_an_added_tileset_brings_its_terrains_until_that_is_undone(self):
        body = wang_set("corner", ["grass", "water"], self.TWO)
        self.write("w.tsx", tileset(body).replace('firstgid="1" name="t"', 'name="w"'))
        self.assertEqual(len(self.paint("", "add-tileset w.tsx", "terrain water 0 0 1 0")), 2)
        self.paint("")
        result = self.script("add-tileset w.tsx\nground water\nundo\nground water\n", "a.tmx",
                             status=1)
        self.assertIn("stdin:4: no terrain is named 'water'", result.err)


class Learning(WangCase):
    """Gid 1 is grass, 2 a flower on it, and 11 to 19 are the nine tiles of a pond."""

    def field(self):
        rows = [[1] * SIDE for _ in range(SIDE)]
        rows[1][1] = 2
        for y, x in itertools.product(range(3), repeat=2):
            rows[2 + y][2 + x] = 11 + 3 * y + x
        return rows

    def test_a_pond_in_a_field_is_learned_with_its_shores(self):
        for area in "2 2 4 4", "1 1 5 5", "0 0 6 6":
            gids = self.paint("", f"learn pond {area}", "terrain pond 7 7 10 9", rows=self.field())
            self.assertEqual([[gids[x, y] for x in range(6, 12)] for y in range(7, 10)],
                             [[1, 11, 12, 12, 13, 1], [1, 14, 15, 15, 16, 1],
                              [1, 17, 18, 18, 19, 1]], area)

    def test_painting_grass_over_a_pond_moves_its_shore(self):
        gids = self.paint("", "learn pond 2 2 4 4", "learn grass 8 8 9 9", "terrain grass 4 2 4 4",
                          rows=self.field())
        self.assertEqual([gids[3, y] for y in range(2, 5)], [13, 16, 19])
