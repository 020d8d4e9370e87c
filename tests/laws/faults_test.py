"""Edits, exports and comparisons that were once silently wrong, each with its right result."""
import json

from harness import Case


def tmx(body, attributes='orientation="orthogonal"', size=(4, 3), tile=(16, 16)):
    return f"""<map {attributes} width="{size[0]}" height="{size[1]}" tilewidth="{tile[0]}"
      tileheight="{tile[1]}"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16"
      tilecount="9" columns="9"/>{body}</map>"""


def layer(*rows, extra=""):
    cells = ",".join(digit for row in rows for digit in row)
    return f"""<layer name="g" width="{len(rows[0])}" height="{len(rows)}" {extra}>
      <data encoding="csv">{cells}</data></layer>"""


def ogmo_grid(*symbols):
    return json.dumps({"ogmoVersion": "3.4.0", "width": 8 * len(symbols), "height": 8, "layers": [
        {"name": "g", "_eid": "1", "gridCellWidth": 8, "gridCellHeight": 8, "grid": symbols}]})


HEXAGONS = 'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"'


class Faults(Case):
    def edit(self, name, text, *commands, status=0):
        self.write(name, text)
        return self.script("\n".join(commands) + "\n", name, status=status)

    def saved_rows(self):
        """The first layer of a.tmx, without flips."""
        data = self.read("a.tmx").split('csv">')[1].split("<")[0]
        return ["".join(str(int(gid) & 15) for gid in row.strip(",").split(","))
                for row in data.split()]

    def test_symbols_and_numbers_are_mirrored_without_a_facing(self):
        self.edit("a.json", ogmo_grid("1", "0", "é"), "select 0 0 2 0", "turn h", "save")
        self.assertEqual(json.loads(self.read("a.json"))["layers"][0]["grid"], ["é", "0", "1"])
        self.edit("b.json", '{"data": [[1, 0, 7]]}', "select 0 0 2 0", "turn h", "save")
        self.assertEqual(json.loads(self.read("b.json"))["data"], [[7, 0, 1]])

    def test_mirrored_hexagons_keep_their_neighbours(self):
        self.edit("a.tmx", tmx(layer("1000", "2000", "3000"), HEXAGONS),
                  "select 0 0 3 2", "turn h", "save")
        self.assertEqual(self.saved_rows(), ["0001", "0020", "0003"])

    def test_hexagons_keep_their_neighbours_below_an_odd_number_of_new_rows(self):
        self.edit("a.tmx", tmx(layer("1000", "2000", "3000"), HEXAGONS), "insert-rows 1 0", "save")
        self.assertEqual(self.saved_rows(), ["0000", "1000", "0200", "3000"])

    def test_cells_that_are_not_square_are_not_rotated(self):
        result = self.edit("a.tmx", tmx(layer("1200", "3400", "0000"), tile=(16, 8)),
                           "select 0 0 1 1", "turn ht", status=1)
        self.assertIn("not square", result.err)

    def test_a_picture_on_an_isometric_map_is_mirrored_by_its_foot(self):
        tree = """<objectgroup name="o">
          <object id="1" gid="1" x="8" y="8" width="32" height="64"/></objectgroup>"""
        self.edit("a.tmx", tmx(layer("0000", "0000", "0000") + tree, 'orientation="isometric"',
                               tile=(32, 16)), "select 0 0 3 2", "turn v", "save")
        self.assertIn('x="8" y="40" width="32" height="64"', self.read("a.tmx"))

    def test_a_new_object_goes_to_a_visible_layer_or_is_reported(self):
        hidden = '<objectgroup name="notes" visible="0"/>'
        self.edit("a.tmx", tmx('<objectgroup name="things"/>' + hidden), "add coin 1 1", "save")
        self.assertRegex(self.read("a.tmx"), r'name="things">\s*<object')
        self.assertIn("notes is hidden", self.edit("a.tmx", tmx(hidden), "add coin 1 1").err)

    def test_diff_tells_two_unknown_symbols_apart(self):
        self.write("a.json", ogmo_grid("ñ", "ø"))
        self.write("b.json", ogmo_grid("ø", "ñ"))
        self.assertIn("2 replaced", self.wowed("diff", "a.json", "b.json", status=1).out)

    def test_a_setting_that_is_not_understood_is_content(self):
        plain = tmx('<objectgroup name="o"/>')
        self.write("base.tmx", plain)
        for start, attribute in (("<map", 'renderorder="spiral"'), ("<objectgroup", 'locked="2"'),
                                 ("<objectgroup", 'draworder="x"'), ("<objectgroup", 'color="x"')):
            self.write("theirs.tmx", plain.replace(start, f"{start} {attribute}"))
            self.wowed("diff", "base.tmx", "theirs.tmx", status=1)
            self.wowed("merge", "base.tmx", "base.tmx", "theirs.tmx", "-o", "out.tmx")
            self.assertIn(attribute, self.read("out.tmx"))

    def with_property(self, attributes):
        self.write("a.tmx", tmx(f"""<objectgroup name="o"><object id="1" type="lamp" x="1" y="1">
          <properties><property name="p" {attributes}/></properties></object></objectgroup>"""))

    def test_a_colour_keeps_its_channels_between_tiled_and_ogmo(self):
        self.with_property('type="color" value="#80102030"')
        self.wowed("convert", "a.tmx", "a.json", "--to", "ogmo")
        self.assertIn('"p": "#10203080"', self.read("a.json"))
        self.wowed("convert", "a.json", "b.tmx")
        # It comes back as text. As a colour, Tiled would take its first channel for the alpha.
        self.assertIn('<property name="p" value="#10203080"/>', self.read("b.tmx"))

    def test_a_link_is_a_loss_in_ogmo(self):
        self.with_property('type="object" value="1"')
        result = self.wowed("convert", "a.tmx", "a.json", "--to", "ogmo", status=1)
        self.assertIn("the link in the field 'p'", result.err)
