"""Data Files as people type them: what is forgiven, and how the rest is reported."""
import codecs
import re

from harness import Case, shared

LEVEL = """\
{Level
    Format=1
    Game=@(path)rules/my.game
    name=Café
    {Layer
        Name=main
        {Legend
            Tile=# wall
            Tile=> 0:1,0/h
        }
        {Block
            At=-2,0
            Row=..#>
            Row=###
        }
    }
    {Coin
        At=40.5px,-24px
        sort=big
        scale=1.5
        lit=yes
    }
}
"""

GAME = """\
{Game
    Format=1
    Name=my
    Cell=16,16
    {Field
        Name=name
    }
    {Group
        Name=all
        Tile=0:0,0 wall ## #808080 solid
    }
    {Kind
        Name=coin
        Role=pickup
        {Field
            Name=sort
            Choice=small 0
            Choice=big 1
        }
        {Field
            Name=scale
            Type=float
            Max=9.5
        }
        {Field
            Name=lit
            Type=bool
            Default=no
        }
    }
}
"""


def swap_case(text):
    text = re.sub(r"(?m)^ *\{?\w+", lambda key: key[0].swapcase(), text)
    return re.sub(r"=(big|yes|no|float|bool|pickup)$", lambda m: m[0].upper(), text, flags=re.M)


HABITS = {
    "a UTF-8 mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "a mark, CRLF, no final newline": lambda text: "\ufeff" + text.strip().replace("\n", "\r\n"),
    "blank lines and comments": lambda text: text.replace("\n", "\n\n  # {a=\n;}\n"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "no indentation": lambda text: text.replace("    ", ""),
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "spaces": lambda text: text.replace("=", " = ").replace(",", " , "),
    "non-breaking spaces": lambda text: text.replace("=", " = ").replace(",", ", ").replace(
        " ", "\xa0"),
    "letter case": swap_case,
    "true and false": lambda text: text.replace("=yes", "=true").replace("=no", "=false"),
    "on and off": lambda text: text.replace("=yes", "=on").replace("=no", "=off"),
    "1 and 0": lambda text: text.replace("=yes", "=1").replace("=no", "=0"),
    "a decimal comma": lambda text: text.replace("=1.5", "=1,5").replace("=9.5", "=9,5"),
    "backslashes": lambda text: text.replace("rules/", "rules\\"),
}

LEVEL_MISTAKES = [
    ("Format=1", "Format=3\nNovelty=yes", "2:12: this file has format 3, .* up to format 2"),
    ("Game=@(path)rules/my.game", "Game=wwo", "3:10: .*did you mean 'wow'"),
    ("    Game=@(path)rules/my.game\n", "", "1:1: expected Game"),
    ("Café", "é @(home)", r"4:12: unknown variable @\(home\)"),
    ("Café", "@(path)x", r"4:10: expected @\(path\) only at the start of a path; put quotes"),
    ("Name=main", "Name=a@(Path)", r"6:14: expected @\(path\) only"),
    ("Café", r'"a\qb"', "4:10: unknown escape"),
    ("name=", "nmae=", "4:5: unknown key 'nmae' in {Level; did you mean 'name'"),
    ("name=Café", "name=a\nNAME=b", "5:1: NAME was given on line 4 already"),
    ("name=Café", "name=a\nField.name=1", "5:1: Field.name was given on line 4 already"),
    ("name=Café", "name Café", "4:5: expected Key=Value"),
    ("name=Café", "Field.x=big", "4:13: .*text needs double quotes"),
    ("name=Café", "Residue.tmx=3", "4:5: expected a map"),
    ("name=Café", "Size=-1,4", "4:10: expected a size"),
    ("{Legend", "{Legnd", "7:9: .*did you mean '{Legend'"),
    ("# wall", "# wal", "8:20: no tile is named 'wal'; did you mean 'wall'"),
    ("Tile=>", "Tile=#", "9:18: the symbol '#' was given on line 8"),
    ("Tile=>", "Tile=.", "9:18: '.' is always an empty cell"),
    ("Tile=>", "Tile=>>", "9:18: expected a symbol of 1 character"),
    ("At=-2,0", "At=-2px,0", "12:16: expected a cell"),
    ("At=-2,0", "At=100000000,0", "13:17: .*limit of 100000000"),
    ("..#>", "..#x", "13:20: unknown symbol 'x'"),
    ("..#>", "  #>", r"13:17: .*shift the row.*use '\.' for an empty cell"),
    ("Row=###", "Row=# #", r"14:18: .*shift.*use '\.' for an empty cell"),
    ("Row=###", "Row=###\n}\n{Block\nRow=>", "17:5: an earlier block has another tile in cell 0,0"),
    ("{Coin", "{Con", "17:5: unknown node '{Con' in {Level; did you mean '{coin'"),
    ("40.5px,", "40.5,", "18:12: expected whole cells, or pixels"),
    ("40.5px,", "40,5px,", "18:12: expected X,Y"),
    ("-24px", "-24px # high", "18:12: .*a comment needs a line of its own"),
    ("At=40.5px,-24px", "From=1,1", "17:5: expected either At"),
    ("sort=big", "Layer=objetcs", "19:15: .*did you mean 'objects'"),
    ("sort=big", "sort=bgi", "19:14: sort: 'bgi' is not one of small, big"),
    ("1.5", "1,000", "20:15: scale: '1,000' is ambiguous"),
    ("lit=yes", "lit=maybe", "21:13: lit: expected yes or no"),
    ("    }\n}\n", "", "17:5: {Coin is never closed"),
    ("    }\n}\n", "    }\n}\n}\n", "24:1: this '}' closes nothing"),
    ("    }\n}\n", "    }\n}\n{Level\n}\n", "24:1: {Level was given on line 1 already"),
    ("name=Café", "{Field.x\n" * 200, "131:1: nested past the limit of 128"),
]

GAME_MISTAKES = [
    ("Format=1", "Format=3\nNovelty=yes", "2:12: this file has format 3, .* up to format 1"),
    ("Name=my", "Name=@(me)", r"3:10: unknown variable @\(me\)"),
    ("Cell=16,16", "Cel=16,16", "4:5: .*did you mean 'Cell'"),
    ("Cell=16,16", "Cell=0,16", "4:10: expected whole pixels"),
    ("Name=name", "Help=none", "5:5: expected Name in {Field"),
    ("solid", "slid", "10:14: expected .*not 'slid'"),
    ("Role=pickup", "Role=treasure", "14:14: 'treasure' is not one of: none spawn"),
    ("Role=pickup", "Layer=things", "14:15: no {Layer with Type=objects is named 'things'"),
    ("Name=scale", "Name=Sort", "21:18: expected a name that no other field has"),
    ("Max=9.5", "Max=9,500", "23:17: '9,500' is ambiguous"),
    ("Max=9.5", "Max=9.5\nMin=10", "23:17: Max is below Min"),
    ("Max=9.5", "Max=9.5\nDefault=10", "24:9: 10 is out of range"),
    ("    {Group", "{Rule\nName=a\nField=nmae\nValue=x\nMessage=m\n}\n{Group",
     "10:7: there is no field 'nmae'; did you mean 'name'"),
]


class Typing(Case):
    def setUp(self):
        super().setUp()
        self.write("a.level", LEVEL)
        self.write("rules/my.game", GAME)

    def refusal(self):
        error = self.wowed("convert", "a.level", "b.level", status=1).err
        self.assertFalse((self.folder / "b.level").exists())
        return error

    def test_habits_do_not_change_a_level_and_are_kept(self):
        self.write("plain.level", LEVEL)
        for name, habit in HABITS.items():
            with self.subTest(name):
                typed = self.write("a.level", habit(LEVEL))
                self.assertEqual(self.wowed("diff", "plain.level", "a.level").err, "")
                self.wowed("convert", "a.level", "b.level")
                self.assertEqual((self.folder / "b.level").read_bytes(), typed.read_bytes())

    def test_habits_do_not_change_a_game(self):
        expected = self.wowed("text", "a.level", "--game", "rules/my.game").out
        self.assertIn("sort=big", expected)
        for name, habit in HABITS.items():
            with self.subTest(name):
                self.write("rules/my.game", habit(GAME))
                self.assertEqual(self.wowed("text", "a.level", "--game", "rules/my.game").out,
                                 expected)

    def test_a_mistake_in_a_level_is_reported_at_its_place(self):
        for old, new, message in LEVEL_MISTAKES:
            with self.subTest(message):
                self.write("a.level", LEVEL.replace(old, new, 1))
                self.assertRegex(self.refusal(), r"a\.level:" + message)

    def test_a_mistake_in_a_game_is_reported_at_its_place(self):
        for old, new, message in GAME_MISTAKES:
            with self.subTest(message):
                self.write("rules/my.game", GAME.replace(old, new, 1))
                self.assertRegex(self.refusal(), r"my\.game:" + message)

    def test_a_zone_with_only_a_place_is_one_cell(self):
        self.write("a.level", "{Level\nGame=wow\n{Win\nAt=3,-2\n}\n"
                   "{Death\nAt=8px,8px\nSize=0px,0px\n}\n}\n")
        self.wowed("convert", "a.level", "a.wowlv")
        again = re.sub(r"\n *", " ", self.wowed("convert", "a.wowlv", "-", "--to", "level").out)
        self.assertIn("{Win From=3,-2 To=3,-2 }", again)
        self.assertIn("{Death At=8px,8px Size=0px,0px }", again)

    def test_a_layer_named_nearly_as_the_games_warns_unless_it_is_quoted(self):
        for name, warning in (("mian", "line 6: the game has no layer 'mian', so it is a new one; "
                                       "did you mean 'main'?"), ('"mian"', ""), ("clouds", "")):
            self.write("a.level", LEVEL.replace("Name=main", f"Name={name}"))
            said = self.wowed("convert", "a.level", "b.level").err
            self.assertEqual(said.partition("warning: ")[2].strip(), warning)

    def test_what_is_valid_but_looks_like_a_slip_warns(self):
        for old, new, warning in (
                ("Row=###", "###", "line 14 is a comment; start it with 'Row='"),
                ("Row=..#>", "#.#>", "line 13 is a comment"),
                ("Name=main", "Name=main # the ground", "a comment needs a line of its own"),
                ("At=40.5px,", "At=40,", "line 18: the first number of '40,-24px' is in cells"),
                ("Row=###", "# the floor\nRow=###\n#Row=..#", ""),
                ("At=40.5px,", "At=0,", "")):
            for encoding in "utf-8", "utf-16":
                self.write("a.level", LEVEL.replace(old, new).encode(encoding))
                said = self.wowed("convert", "a.level", "b.level").err
                self.assertIn(warning, said)
                self.assertEqual(said.count("warning"), bool(warning), said)

    def test_another_encoding_is_refused_at_its_first_bad_byte(self):
        self.write("a.level", LEVEL.encode("latin-1"))
        self.assertIn("a.level:4:13: this is not UTF-8", self.refusal())

    def test_control_codes_do_not_reach_the_terminal(self):
        self.write("a.level", LEVEL.replace("sort=big", "sort=\x1b[2J"))
        self.assertNotIn("\x1b", self.refusal())

    def test_the_reference_example_loads_as_it_stands(self):
        page = shared("spec/data-file.md").read_text()
        example = re.search(r"^    # A first level.*?^    }\n", page, re.M | re.S)[0]
        self.write("a.level", example)
        self.wowed("convert", "a.level", "b.level")
        self.assertEqual(self.read("b.level"), example)
        self.wowed("convert", "a.level", "a.wowlv")
        again = re.sub(r"\n *", " ", self.wowed("convert", "a.wowlv", "-", "--to", "level").out)
        for part in ("name=First Hop environment=grass",
                     "Tile=# grass Tile=G grass-top Tile=R grass-corner/h",
                     "At=-2,0 Row=......GGR Row=GGGG..### Row=#### }",
                     "{Spawn At=-1,0 }", "{Coin At=40.5px,-24px coin_variant=big }",
                     "{Win From=5,-2 To=6,-1 }"):
            self.assertIn(part, again)
