"""JSON grids."""
import json

from harness import Case

PLAYERS = """{
  "player1": {"ship": "ship1", "base": 0, "maxSpeed": 4, "guidedMissiles": true,
              "acceleration": 0.050, "exampleArray": [1,2,3,4], "bulletColour": "#ffffaa",
              "keys": {"left": 37, "right": 39}},
  %s
  "big": 1e3, "nothing": null, "note": {"data": "é \\"data\\": ["}
}"""


def in_order(text):
    """With the keys in order and the numbers as they are spelt."""
    return json.loads(text, object_pairs_hook=list, parse_float=str)


class Grids(Case):
    def rewrite(self, text, *options):
        self.write("in.json", text)
        self.wowed("convert", "in.json", "out.json", *options)
        return self.read("out.json")

    def test_other_keys_keep_their_order_and_spelling(self):
        text = PLAYERS % '"data": [[1,0],[0,2]],'
        self.assertEqual(in_order(self.rewrite(text)), in_order(text))

    def test_a_file_without_data_gains_none(self):
        self.assertEqual(in_order(self.rewrite(PLAYERS % "")), in_order(PLAYERS % ""))
        self.assertEqual(json.loads(self.rewrite("{}")), {})
        self.assertEqual(json.loads(self.rewrite('{"data": []}')), {"data": []})

    def test_json_of_another_kind_is_not_taken_for_an_empty_grid(self):
        for name, content, cause in (
                ("world.json", {"maps": [], "type": "world"}, "a Tiled world"),
                ("a.json", {"tilecount": 1, "tilewidth": 8}, "a Tiled tileset"),
                ("package.json", {"name": "game"}, "npm package"),
                ("a.tiled-project", {"folders": ["."]}, "no level")):
            self.write(name, json.dumps(content))
            self.assertIn(cause, self.wowed("convert", name, "out.json", status=1).err)
            self.wowed("convert", name, "out.json", "--from", "grid")
            self.assertEqual(json.loads(self.read("out.json")), content)
        self.write("b.json", '{"compilerOptions": {}}')
        self.assertIn('no "data"', self.wowed("info", "b.json").err)

    def test_an_edit_changes_only_its_cell_and_its_field(self):
        text = PLAYERS % '"data": [[1,0],[0,2]],'
        self.write("in.json", text)
        self.script("tile 1 0 7\nset level player1.keys.left=65\nsave", "in.json")
        self.assertEqual(in_order(self.read("in.json")),
                         in_order(text.replace("[1,0]", "[1,7]").replace("37", "65")))

    def test_a_level_file_holds_all_of_a_grid(self):
        for data in '"data": [[0,0,0],[0,-2,0],[0,400,0],[0,0,0]],', "":
            direct = self.rewrite(PLAYERS % data)
            self.wowed("convert", "in.json", "via.level")
            self.wowed("convert", "via.level", "back.json")
            self.assertEqual(self.read("back.json"), direct)

    def test_any_whole_number(self):
        data = [[0, 1, -1, 255, 256, 2 ** 31, -2 ** 31 - 1, 2 ** 32, 2 ** 63 - 1, -2 ** 63]]
        self.assertEqual(json.loads(self.rewrite(json.dumps({"data": data}))), {"data": data})
        self.assertIn("[5,100,0]", self.rewrite('{"data": [[5.0, 1e2, -0]]}'))

    def test_long_rows(self):
        data = [[(x * y) % 11 for x in range(width)] for width in [8193] for y in range(3)]
        self.assertEqual(json.loads(self.rewrite(json.dumps({"data": data}))), {"data": data})

    def test_short_rows_are_filled_up_with_a_warning(self):
        self.write("in.json", '{"data": [[1], [], [1,2,3]]}')
        self.assertIn("from 0 to 3", self.wowed("convert", "in.json", "out.json").err)
        self.assertEqual(json.loads(self.read("out.json"))["data"], [[1, 0, 0], [0] * 3, [1, 2, 3]])

    def test_as_other_editors_save_it(self):
        text = PLAYERS % '"data": [\n[1, 0],\n\t[0, 2]\n],'
        plain = self.rewrite(text + "\n")
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            self.assertEqual(self.rewrite(text.replace("\n", "\r\n").encode(encoding)), plain)

    def test_errors_name_the_place(self):
        for text, wanted in {
            '{"data": [[1,2],\n [3,4.5]]}': "2:5: expected a whole number",
            '{"data": [[1,"2"]]}': "1:14: expected a whole number",
            '{"data": [[1,2,]]}': "1:16: expected a whole number",
            '{"data": [[99999999999999999999]]}': "1:12: expected a whole number of at most 64",
            '{"data": [1,2]}': "1:11: expected a row",
            '{"é": 1, "data": "none"}': "1:18: expected a list of rows",
            '{"data": [[1,2] [3,4]]}': "1:17: expected ',' or ']'",
            '{"data": [[1,2': "1:15: expected ',' or ']', but the file ends",
            '{"data": [[1]], "data": [[2]]}': '1:24: expected "data" only once',
            '{"data": [\n[1],\n[2]], "a": ?}': "3:12: ",
            '[[1,2]]': "1:1: expected an object",
        }.items():
            self.write("in.json", text)
            self.assertIn("in.json:" + wanted,
                          self.wowed("convert", "in.json", "out.level", status=1).err)

    def test_short_rows_cannot_claim_a_huge_area(self):
        self.write("in.json", json.dumps({"data": [[0] * 10000] + [[]] * 10000}))
        self.assertIn("limit of 32 Mi", self.wowed("convert", "in.json", "out.json", status=1).err)

    def test_numbers_are_replaced(self):
        result = self.rewrite('{"data": [[1,2,3,5]], "a": 1}', "--map", "1=2", "--map", "2=1",
                              "--map", "3=0")
        self.assertEqual(json.loads(result), {"data": [[2, 1, 0, 5]], "a": 1})

    def test_a_game_of_ones_own_names_the_numbers(self):
        self.write("my.game", '{Game\nName=my\n{Group\nName=all\nTile=0:1,0 lava ~~\n'
                              'Tile=0:2,0 ice ==\n}\n}\n')
        result = self.rewrite('{"data": [[1,2,9]]}', "--game", "my.game", "--map", "lava=ice")
        self.assertEqual(json.loads(result), {"data": [[2, 2, 9]]})
