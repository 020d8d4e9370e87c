"""A bad map gets one error that says where and why, and a small one never grows huge."""
import base64
import resource
import struct
import zlib

from harness import SANITIZED
from tiled import TILESET, TiledCase, document, layer, objects

MEBI = 1 << 20


def packed(raw, compression="zlib", **size):
    return layer(base64.b64encode(raw).decode(), f'encoding="base64" compression="{compression}"',
                 **size)


def zstd_zeros(blocks, last=True):
    """A frame of run-length blocks, each four bytes for 128 KiB."""
    def block(final):
        return struct.pack("<I", 128 * 1024 << 3 | 2 | final)
    return b"\x28\xb5\x2f\xfd\x00\x38" + block(False) * (blocks - 1) + block(last)


def small_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (100 * MEBI, 100 * MEBI))


class Damage(TiledCase):
    def refuses(self, text, cause):
        self.write("a.tmx", text)
        result = self.wowed("convert", "a.tmx", "out.tmx", status=1,
                            preexec_fn=None if SANITIZED else small_memory)
        self.assertRegex(result.err, r"\Aa\.tmx:\d+:\d+: [^\n\x1b]*\n\Z")
        self.assertRegex(result.err, cause)
        self.assertFalse((self.folder / "out.tmx").exists())

    def test_a_miscapitalised_element_is_not_an_empty_layer(self):
        self.refuses(document(layer().replace("data", "Data")), ":7:1: expected <data>, not <Data>")
        self.refuses(document(layer().replace("layer", "Layer")), ":6:1: expected <layer>")
        self.refuses(document(objects('<Object id="1"/>')), ":7:1: expected <object>")

    def test_broken_xml(self):
        whole = document(layer())
        self.refuses(whole[:whole.index("3,0")], "the file ends before </data>")
        self.refuses(whole.replace("</layer>", "</lair>"), ":11:3: expected </layer>")
        self.refuses(whole.encode().replace(b"main", b"m\xe9n"), ":6:.*encoding")
        self.refuses(TILESET, "expected <map>, not <tileset>")

    def test_bad_cells(self):
        for text, cause in (("1,2,3", "expected 2 by 2 cells, but found 3"),
                            ("1,2,3,4,5", "more cells than the 2 by 2"),
                            ("1,2\n3,4", ":9:.*cell 1,0: expected a comma"),
                            ("1,,3,4", "cell 1,0: expected a gid"),
                            ("1,2,-3,4", "cell 0,1: expected a gid, not '-'"),
                            ("1,2,3,4294967296", "must fit 32 bits"),
                            ("1,2,3," + "9" * 40, "must fit 32 bits"),
                            ("<cell/>", "cannot stand among")):
            self.refuses(document(layer(text)), cause)
        self.refuses(document(layer(), tileset=""), "gid 1 lies in no tileset")
        self.refuses(document(layer() + TILESET.replace('gid="1"', 'gid="2"')), "must come before")
        self.refuses(document(layer(data='encoding="hex"')), "csv or base64, not 'hex'")
        self.refuses(document(layer(data="")), "names no encoding")

    def test_long_rows_are_checked_as_closely_as_short_ones(self):
        row = "1," * 100 + "\n"
        for bad, cause in (("x,", "cell 99,2: expected a gid"), ("4294967297,", "must fit 32 bits"),
                           ("18446744073709551617,", "must fit 32 bits"), ("\1,", "only digits")):
            text = document(layer(row * 2 + "1," * 99 + bad + "\n" + row, width=100, height=4))
            for line_end in ("\n", "\r\n"):
                self.refuses(text.replace("\n", line_end), f":10:.*{cause}")
        self.refuses(document(layer(row * 4, width=100, height=4) + "\n<Layer/>"), ":15:1: ")

    def test_bad_packed_cells(self):
        good = zlib.compress(bytes(16))
        for body, cause in ((packed(good[:-5]), "ends early"),
                            (packed(good[:-1] + b"?"), "damaged"),
                            (packed(good + b"more"), "other bytes follow"),
                            (packed(zlib.compress(bytes(15))), "middle of a gid"),
                            (packed(good, "zstd"), "damaged"),
                            (packed(zstd_zeros(1, last=False), "zstd", width=256, height=128),
                             "ends early"),
                            (packed(good, "lzma"), "not 'lzma'"),
                            (layer("AA!A", 'encoding="base64"'), "base64")):
            self.refuses(document(body), cause)

    def test_bad_attributes(self):
        self.refuses(document("").replace(' tilewidth="16"', "", 1),
                     "lacks the attribute tilewidth")
        self.refuses(document("", width=-1), "width of <map>: -1 is out of range")
        self.refuses(document(objects('<object x="nan"/>')), ":7:.*x of <object>")
        self.refuses(document(objects('<object gid="&#155;"/>')), "gid of <object>")
        self.refuses(document(layer(extra=' offsetx="1e300"')), "offsetx passes the limit")

    def test_entities_are_neither_expanded_nor_fetched(self):
        laughs = '<!ENTITY e0 "ha">' + "".join(
            f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
        self.write("secret.txt", "1,2,3,4")
        for declarations in (laughs, '<!ENTITY e9 SYSTEM "secret.txt">'):
            self.refuses(document(layer("&e9;")).replace(
                "<map ", f"<!DOCTYPE map [{declarations}]><map "), "may not declare entities")
        self.write("map.dtd", '<!ENTITY e9 "1,2,3,4">')
        self.refuses(document(layer("&e9;")).replace(
            "<map ", '<!DOCTYPE map SYSTEM "map.dtd"><map '), "&e9; is not defined")

    def test_small_files_that_claim_huge_sizes(self):
        self.refuses(document(layer(width=100000, height=100000)), "limit of 32 Mi cells")
        self.refuses(document(layer('<chunk x="0" y="0" width="99999" height="99999"/>'),
                              infinite=1), "limit of 32 Mi cells")
        self.refuses(document(packed(zstd_zeros(100000), "zstd")), "more cells than the 2 by 2")
        self.refuses(document(packed(zstd_zeros(1024), "zstd", width=1, height=32 * MEBI)),
                     "limit of 128 Mi cells")
        self.refuses(document("<a>" * 1000), "limit of 128 levels")
        self.refuses(document("<group>" * 120), "limit of 100 levels")
        self.refuses(document("<objectgroup/>" * 5000), "limit of 4096 layers")

    def test_a_tileset_that_is_damaged_or_no_file_only_warns(self):
        self.write("cut.tsx", "<tileset")
        (self.folder / "folder.tsx").mkdir()
        for name in ("cut.tsx", "folder.tsx", "in.tmx"):
            self.assert_kept(document(layer(), tileset=f'<tileset firstgid="1" source="{name}"/>'))
            self.assertRegex(self.wowed("convert", "in.tmx", "out.tmx").err, f"warning.*{name}")

    def test_residue_changed_by_hand_never_makes_a_bad_map(self):
        self.write("a.tmx", document(layer().replace("</layer>", "<odd/></layer>")))
        self.wowed("convert", "a.tmx", "a.level")
        for name, cause in (("data", "would not open again"), ("a><b", "XML does not allow")):
            self.write("b.level", self.read("a.level").replace('"odd"', f'"{name}"'))
            self.assertIn(cause, self.wowed("convert", "b.level", "b.tmx", status=1).err)
            self.assertFalse((self.folder / "b.tmx").exists())
