"""Builds Tiled maps, and reads them back without wowed: through Tiled, and through Python's XML."""
import base64
import json
import struct
import xml.etree.ElementTree as ET
import zlib

from harness import Case, need

MIRROR, UPEND, TRANSPOSE = 1 << 31, 1 << 30, 1 << 29
FLAGS = 0xF << 28

TILESET = ('<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="8" '
           'columns="4">\n<image source="t.png" width="64" height="32"/>\n</tileset>\n')


def document(body, width=2, height=2, tileset=TILESET, infinite=0, extra=""):
    """A map whose body starts on line 6 if it has the usual tileset."""
    return ('<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" '
            f'height="{height}" tilewidth="16" tileheight="16" infinite="{infinite}" '
            f'nextlayerid="20" nextobjectid="20"{extra}>\n{tileset}{body}\n</map>\n')


def layer(text="1,2,\n3,0", data='encoding="csv"', width=2, height=2, name="main", extra=""):
    return (f'<layer id="1" name="{name}" width="{width}" height="{height}"{extra}>\n'
            f'<data {data}>\n{text}\n</data>\n</layer>')


def objects(text):
    return f'<objectgroup id="2" name="things">\n{text}\n</objectgroup>'


def png(width, height):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(
            ">I", zlib.crc32(name + data))
    header = struct.pack(">II5B", width, height, 8, 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress((b"\0" + b"\x80" * width) * height))
            + chunk(b"IEND", b""))


def gids_in(block, data):
    """None for zstd, which Python lacks: Tiled judges that."""
    if data.get("encoding") == "csv":
        return [int(word) for word in (block.text or "").replace(",", " ").split()]
    if data.get("encoding") is None:
        return [int(tile.get("gid", 0)) for tile in block.findall("tile")]
    if data.get("compression") == "zstd":
        return None
    raw = base64.b64decode(block.text)
    raw = zlib.decompress(raw, 47) if data.get("compression") else raw
    return list(struct.unpack(f"<{len(raw) // 4}I", raw))


def cells(element):
    """The gid at each x, y of a <layer> that is not empty."""
    data = element.find("data")
    found = {}
    for block in data.findall("chunk") or [data]:
        left, top = int(block.get("x", 0)), int(block.get("y", 0))
        width = int(block.get("width", element.get("width")))
        for at, gid in enumerate(gids_in(block, data) or []):
            if gid:
                found[left + at % width, top + at // width] = gid
    return found


def parse(path):
    return ET.parse(path, ET.XMLParser(target=ET.TreeBuilder(insert_comments=True))).getroot()


def tree(element, parent=None):
    """What two equal documents share: everything but layout and the encoding of cells."""
    if element.tag == "data" and parent.tag == "layer":
        return element.attrib, [chunk.attrib for chunk in element.findall("chunk")], cells(parent)
    text = element.text if len(element) == 0 else (element.text or "").strip()
    return (element.tag, element.attrib, text or "", (element.tail or "").strip(),
            [tree(child, element) for child in element])


def properties(element):
    return {p.get("name"): p.get("value", p.text) for p in element.findall("properties/property")}


class TiledCase(Case):
    def setUp(self):
        super().setUp()
        self.write("t.png", png(64, 32))

    def run_tiled(self, program, *arguments):
        env = {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(self.home)}
        return self.run_program(need(program), *arguments, env=env)

    def tiled_json(self, path):
        """Tiled's exit status says little, so it is the output that counts."""
        out = (self.folder / path).parent / "export.tmj"
        out.unlink(missing_ok=True)
        self.run_tiled("tiled", "--export-map", "json", path, out)
        return json.loads(out.read_text())

    def tiled_save(self, path, out):
        self.run_tiled("tiled", "--export-map", "tmx", path, out)

    def root(self, name):
        return parse(self.folder / name)

    def assert_same_tree(self, a, b):
        self.assertEqual(tree(self.root(a)), tree(self.root(b)))

    def assert_same_level(self, a, b):
        result = self.wowed("diff", a, b, status=None)
        self.assertEqual((result.returncode, result.out), (0, ""), result.err)

    def assert_kept(self, text):
        """The map comes back the same, directly and by way of a .level."""
        self.write("in.tmx", text)
        self.wowed("convert", "in.tmx", "out.tmx")
        self.assert_same_tree("in.tmx", "out.tmx")
        self.wowed("convert", "in.tmx", "between.level")
        self.wowed("convert", "between.level", "again.tmx")
        self.assertEqual(self.read("again.tmx"), self.read("out.tmx"))
