"""Maps that Tiled would not write, but opens."""
import base64
import re
import zlib

from harness import Case

MAP = """<?xml version="1.0" encoding="{encoding}"?>
<map version="1.8" orientation="orthogonal" width="20" height="20" tilewidth="8" tileheight="8"
 compressionlevel="0">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="2"/>
 <layer id="1" name="{name}" width="20" height="20" {attributes}>{data}</layer>
</map>
"""
CELLS = b"\1\0\0\0" * 400
PACKED = ('<data encoding="base64" compression="zlib">'
          f'{base64.b64encode(zlib.compress(CELLS)).decode()}</data>')


def make_map(encoding="UTF-8", name="g", attributes="", data=PACKED):
    return MAP.format(encoding=encoding, name=name, attributes=attributes, data=data)


class Leniency(Case):
    def test_a_declared_encoding_is_read_and_saved_as_utf8(self):
        for encoding, name in (("utf8", "Höhle \U0001F955"), ("windows-1252", "5 € Höhle"),
                               ("Shift_JIS", "洞窟")):
            self.write("a.tmx", make_map(encoding, name).encode(encoding))
            self.script("tile 0 0 1:1,1\nsave", "a.tmx")
            self.assertRegex(self.read("a.tmx"), f'(?s)encoding="UTF-8".*name="{name}"')

    def test_an_unknown_encoding_or_a_byte_outside_it_is_refused(self):
        self.write("a.tmx", make_map("no-such-code"))
        self.assertIn("unknown encoding", self.wowed("info", "a.tmx", status=1).err)
        self.write("a.tmx", make_map("utf8", "Höhle").encode("latin-1"))
        self.assertRegex(self.wowed("info", "a.tmx", status=1).err, "a.tmx:5:.*encoding")

    def test_a_layer_without_cells_is_empty_and_can_be_painted(self):
        for data in ("", "<data/>", '<data encoding="csv">\n</data>',
                     '<data encoding="base64" compression="zlib"/>'):
            self.write("a.tmx", make_map(data=data))
            self.script("tile 3 3 1:1,1\nsave", "a.tmx")
            self.assertEqual(self.script("get 3 3", "a.tmx").out, "1:1,1\n")
            self.assertNotIn("1:", self.script("get 0 0", "a.tmx").out)

    def test_a_missing_data_element_is_a_warning(self):
        self.write("a.tmx", make_map(data=PACKED.replace("data", "dta")))
        self.assertIn("'g' has no <data>", self.wowed("info", "a.tmx").err)

    def test_only_zero_hides_a_layer(self):
        for word, warned in (("true", False), ("2", False), ("false", True)):
            self.write("a.tmx", make_map(attributes=f'visible="{word}"'))
            self.write("shown.tmx", make_map())
            self.assertEqual("it is shown" in self.wowed("diff", "a.tmx", "shown.tmx").err, warned)
            self.script("visible g no\nsave", "a.tmx")
            self.assertIn('visible="0"', self.read("a.tmx"))

    def test_compression_level_0_still_compresses(self):
        self.write("a.tmx", make_map())
        self.script("save", "a.tmx")
        packed = base64.b64decode(re.search(r'"zlib">([^<]*)', self.read("a.tmx"))[1])
        self.assertEqual(zlib.decompress(packed), CELLS)
        self.assertLess(len(packed), len(CELLS) / 10)
