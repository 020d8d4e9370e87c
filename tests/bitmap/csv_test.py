"""CSV layers, judged by Python's csv module."""
import csv
import io
import json

from harness import Case

ROWS = [[5, 0, 7], [0, 0, 0], [-1, 12, 0]]
PLAIN = "5,0,7\n0,0,0\n-1,12,0\n"
KEPT = {
    "plain": PLAIN.encode(),
    "windows": ("\ufeff" + PLAIN.replace("\n", "\r\n")).encode(),
    "old mac": PLAIN.replace("\n", "\r").encode(),
    "no final newline": PLAIN.strip().encode(),
    "semicolons": PLAIN.replace(",", ";").encode(),
    "unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "blanks": b"5,,7\n,,\n-1,12,\n",
    "quotes": b'"5","0","7"\n"0","0","0"\n"-1","12","0"\n',
    "named separator": b"sep=;\n" + PLAIN.replace(",", ";").encode(),
    "trailing commas": PLAIN.replace("\n", ",\n").encode(),
}
TIDIED = {
    "spaces": " 5, 0 ,\t7\n0,0,0\n-1,12,0\n\n\n",
    "rows left by a spreadsheet": PLAIN + ",,\n,,\n",
    "decimals": "5,00;0;7.0\n0;0;0\n-1;1.2E+01;0\n",
    "doubled carriage returns": PLAIN.replace("\n", "\r\r\n"),
    "as inside a TMX": "5,0,7,\n0,0,0,\n-1,12,0\n",
}


class Csv(Case):
    def rows(self, name):
        result = self.wowed("convert", name, "-", "--to", "grid")
        return json.loads(result.out)["data"], result.err

    def test_every_spelling_is_the_same_layer(self):
        for name, content in {**KEPT, **TIDIED}.items():
            with self.subTest(name):
                self.write("a.csv", content)
                self.assertEqual(self.rows("a.csv"), (ROWS, ""))

    def test_a_save_warns_that_a_layer_s_new_name_is_not_stored(self):
        self.write("a.csv", "1,0\n")
        self.assertEqual(self.script("tile 1 0 2\nsave", "a.csv").err, "")
        self.assertIn("stores no name", self.script("rename-layer main walls\nsave", "a.csv").err)

    def test_an_edit_keeps_the_spelling_even_through_a_level(self):
        for name, content in KEPT.items():
            with self.subTest(name):
                self.write("a.csv", content)
                self.script("tile 2 0 9\nsave\nexport a.level\n", "a.csv")
                self.wowed("convert", "a.level", "b.csv")
                for saved in ("a.csv", "b.csv"):
                    self.assertEqual((self.folder / saved).read_bytes(),
                                     content.replace(b"7", b"9"))

    def test_a_blank_row_keeps_its_place_with_a_warning(self):
        self.write("a.csv", "5,0,7\n\n-1,12\n")
        rows, messages = self.rows("a.csv")
        self.assertEqual(rows, ROWS)
        self.assertIn("row 2 is blank or short", messages)

    def test_an_empty_last_column_survives_blanks(self):
        self.write("a.csv", ",1\n2,\n")
        self.script("tile 0 0 3\ntile 1 0 empty\nsave\n", "a.csv")
        self.assertEqual(self.rows("a.csv")[0], [[3, 0], [2, 0]])

    def test_what_is_no_whole_number_is_placed(self):
        for content, message in [("x,y\n1,2\n", "a.csv:1:1: expected a whole number, not 'x'"),
                                 ("1,2\n3,4.5\n", "a.csv:2:3: expected a whole number"),
                                 ("1 2\n", "one number in each cell"),
                                 ("1," * 9000 + "\n1" * 9000, "limit")]:
            self.write("a.csv", content)
            self.assertIn(message, self.wowed("info", "a.csv", status=1).err)

    def test_standard_input_is_recognised(self):
        self.assertEqual(self.wowed("convert", "-", "-", "--to", "csv", stdin=PLAIN).out, PLAIN)

    def test_a_save_refuses_to_lose_a_field(self):
        self.write("a.csv", PLAIN)
        self.assertIn("field 'par'", self.script("set level par=3\nsave\n", "a.csv", status=1).err)

    def test_an_export_says_when_tiles_become_one_number(self):
        self.script("new plain\nrect 0 0 1 0 wall\ntile 1 1 grass\ntile 0 1 wall/h\nsave\n",
                    "a.level")
        for name in ("a.csv", "a.json"):
            self.assertIn("2 different tiles (wall, grass) all become the number 5",
                          self.wowed("convert", "a.level", name).err)
        self.assertNotIn("different", self.wowed("convert", "a.level", "a.png").err)
        result = self.wowed("convert", "a.level", "-", "--to", "csv", "--map", "grass=2")
        self.assertNotIn("different", result.err)
        self.assertEqual([row[:2] for row in csv.reader(io.StringIO(result.out))][:2],
                         [["5", "5"], ["5", "2"]])
