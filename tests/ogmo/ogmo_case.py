"""What the Ogmo tests share: a small project of our own, and Python's reading of the results."""
import json
import struct
import zlib

from harness import Case, shared


def png(width, height):
    def chunk(name, data):
        return (struct.pack(">I", len(data)) + name + data
                + struct.pack(">I", zlib.crc32(name + data)))
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x80" * width) * height)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels)
            + chunk(b"IEND", b""))


def vec(x, y):
    return {"x": x, "y": y}


def project():
    """Levels of 64 by 32 pixels: entities, a grid of 32 pixels, and tiles of 8."""
    return {
        "name": "Test", "ogmoVersion": "3.4.0", "levelPaths": ["."], "anglesRadians": True,
        "levelDefaultSize": vec(64, 32),
        "levelValues": [{"name": "lives", "definition": "Integer", "defaults": 3,
                         "bounded": True, "min": 1, "max": 9}],
        "layers": [
            {"definition": "entity", "name": "things", "gridSize": vec(8, 8), "exportID": "01",
             "requiredTags": [], "excludedTags": ["prop"]},
            {"definition": "entity", "name": "props", "gridSize": vec(8, 8), "exportID": "02",
             "requiredTags": ["prop"], "excludedTags": []},
            {"definition": "grid", "name": "solid", "gridSize": vec(32, 32), "exportID": "03",
             "arrayMode": 1, "legend": {"w": "#ff0000ff", "0": "#00000000", "1": "#0000ffff"}},
            {"definition": "tile", "name": "tiles", "gridSize": vec(8, 8), "exportID": "04",
             "exportMode": 0, "arrayMode": 0, "defaultTileset": "set"},
        ],
        "entities": [
            {"exportID": "11", "name": "bat", "limit": -1, "size": vec(16, 16),
             "origin": vec(8, 16), "originAnchored": True, "color": "#804000ff",
             "rotatable": True, "canFlipX": True, "canSetColor": True, "hasNodes": True,
             "tags": [], "values": [
                 {"name": "color", "definition": "Enum", "defaults": 1,
                  "choices": ["brown", "black"]},
                 {"name": "awake", "definition": "Boolean", "defaults": False}]},
            {"exportID": "12", "name": "door", "limit": 2, "size": vec(8, 8), "origin": vec(0, 0),
             "tags": ["prop"],
             "values": [{"name": "color", "definition": "Color", "defaults": "#000000ff"}]},
        ],
        "tilesets": [{"label": "set", "path": "img\\tiles.png", "image": "", "tileWidth": 8,
                      "tileHeight": 8, "tileSeparationX": 0, "tileSeparationY": 0}],
    }


def level():
    """An empty level of that project, as Ogmo would write it."""
    def header(name, export_id, side):
        return {"name": name, "_eid": export_id, "offsetX": 0, "offsetY": 0,
                "gridCellWidth": side, "gridCellHeight": side,
                "gridCellsX": 64 // side, "gridCellsY": 32 // side}
    return {
        "ogmoVersion": "3.4.0", "width": 64, "height": 32, "offsetX": 0, "offsetY": 0,
        "values": {"lives": 3},
        "layers": [
            {**header("things", "01", 8), "entities": []},
            {**header("props", "02", 8), "entities": []},
            {**header("solid", "03", 32), "grid2D": [["0", "0"]], "arrayMode": 1},
            {**header("tiles", "04", 8), "tileset": "set", "data": [-1] * 32,
             "exportMode": 0, "arrayMode": 0},
        ],
    }


def bat(**changes):
    return {"name": "bat", "id": 0, "_eid": "11", "x": 32, "y": 32, "originX": 8, "originY": 16,
            "rotation": 0, "flippedX": False, "color": "#804000ff",
            "values": {"color": "black", "awake": False}, **changes}


def layer(document, name):
    return next(each for each in document["layers"] if each["name"] == name)


def padded(document):
    """The level with any short rows of a grid filled up."""
    for each in document["layers"]:
        for row in each.get("grid2D", []):
            row += ["0"] * (each["gridCellsX"] - len(row))
    return document


class OgmoCase(Case):
    def load(self, name):
        return json.loads((self.folder / name).read_bytes())

    def put(self, document=None, name="a.json", definition=None):
        """Writes a level beside the project and its image."""
        self.write("game.ogmo", json.dumps(definition or project()))
        self.write("img/tiles.png", png(32, 16))
        return self.write(name, json.dumps(document or level()))

    def sample(self, folder):
        return self.copy(shared("corpus/ogmo/" + folder))

    def assert_same(self, got, expected):
        """Also in the order of keys, and without taking true for 1."""
        self.assertEqual(got, expected)
        self.assertEqual(json.dumps(got), json.dumps(expected))
