"""Every reader of text takes the same encodings, and names the line of a bad byte."""
import codecs
import json

from harness import Case

CONFIG = ".home/.config/wowed/config.ini"
NAME = "Höhle \U0001F955"
MARKS = {"utf-8": codecs.BOM_UTF8, "utf-16-le": codecs.BOM_UTF16_LE,
         "utf-16-be": codecs.BOM_UTF16_BE}
OGMO = {"ogmoVersion": "3.4.0", "width": 8, "height": 8, "values": {"name": NAME}, "layers": []}
FILES = {
    "a.level": "{Level\nFormat=1\nGame=wow\nname=%s\n}\n" % NAME,
    "grid.json": '{\n"data": [[1]],\n\n"name": "%s"}' % NAME,
    "ogmo.json": json.dumps(OGMO, ensure_ascii=False).replace('"values"', '\n\n\n"values"'),
}


def encode(text, encoding):
    return MARKS[encoding] + text.encode(encoding, "surrogatepass")


class Encodings(Case):
    def test_each_format_opens_as_itself_in_each_encoding(self):
        for name, text in FILES.items():
            self.write(name, text)
            plain = self.wowed("info", name).out, self.script("settings", name).out
            self.assertIn(NAME, plain[1])
            for encoding in MARKS:
                self.write(name, encode(text, encoding))
                self.assertEqual(
                    (self.wowed("info", name).out, self.script("settings", name).out), plain)

    def test_a_level_is_saved_in_its_own_encoding(self):
        for encoding in MARKS:
            path = self.write("a.level", encode(FILES["a.level"], encoding))
            self.script("set level name=Tür\nsave", "a.level")
            self.assertEqual(path.read_bytes(),
                             encode(FILES["a.level"].replace(NAME, "Tür"), encoding))

    def test_a_bad_byte_is_named_by_its_line(self):
        for name, text in FILES.items():
            for content, encoding in ((text.encode("latin-1", "replace"), "UTF-8"),
                                      (encode(text.replace("ö", "\ud800"), "utf-16-le"), "UTF-16")):
                self.write(name, content)
                self.assertRegex(self.wowed("info", name, status=1).err,
                                 rf"{name}:4:\d+: this is not {encoding} text")

    def test_a_script_runs_up_to_a_bad_byte(self):
        result = self.wowed(stdin=b"new\nsave a.level\n# H\xf6hle\nsave b.level\n", status=1)
        self.assertRegex(result.err, ":3: this is not UTF-8")
        self.assertEqual([path.name for path in self.folder.glob("*.level")], ["a.level"])

    def test_a_bad_byte_in_the_settings_costs_only_its_line(self):
        self.write(CONFIG, b"# H\xf6hle\n# \0\nplay = touch played\n")
        result = self.script("new\nplay")
        self.assertRegex(result.err, r"(?s)config.ini:1: this is not UTF-8.*config.ini:2: ")
        self.assertTrue((self.folder / "played").exists())
