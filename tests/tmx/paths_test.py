"""Shapes, links and typed properties are edited by commands and keys, and Tiled reads them."""
import json

from screen import Screen
from tiled import TiledCase, document, layer, objects

ROUTE = ('<object id="1" type="route" x="16" y="16">'
         '<polyline points="0,0 64.50,0 64.5,48"/></object>')
SIGN = ('<object id="2" type="sign" x="16" y="128" width="96" height="16">'
        '<text wrap="1" color="#ff0000">Hi</text></object>')
SWITCH = '<object id="3" type="switch" x="136" y="24"><point/></object>'
DOOR = '<object id="4" type="door" x="136" y="104"><point/></object>'
GAME = """{Game
    Format=1
    Name=lifts
    Cell=16,16
    {Layer
        Name=things
        Type=objects
    }
    {Kind
        Name=lift
        {Field
            Name=stops
            Type=points
        }
        {Field
            Name=partner
            Type=link
        }
    }
}
"""


def points(found):
    own = found.get("polyline") or found["polygon"]
    return [(found["x"] + point["x"], found["y"] + point["y"]) for point in own]


def typed(owner):
    return {p["name"]: (p["type"], p["value"]) for p in owner.get("properties", [])}


class PathsTest(TiledCase):
    def setUp(self):
        super().setUp()
        cells = layer(",".join("0" * 144), width=12, height=12)
        self.write("m.tmx", document(cells + objects(ROUTE + SIGN + SWITCH + DOOR), 12, 12))

    def run_lines(self, commands, name="m.tmx", **options):
        return self.script(commands.replace("; ", "\n") + "\n", name, **options)

    def seen_by_tiled(self):
        return {found["type"]: found for found in self.tiled_json("m.tmx")["layers"][1]["objects"]}

    def edit(self, commands):
        self.run_lines(commands + "; save")
        return self.seen_by_tiled()

    def test_commands_add_shapes(self):
        found = self.edit("polygon pond 1 1 4 1 40px 50.5px depth=2; polyline way 2 3 5 3; "
                          "add-shape ellipse pool 1 1 2 3; add-shape text note 0 0 3 0; "
                          'set-text "a < b"')
        self.assertEqual(points(found["pond"]), [(16, 16), (64, 16), (40, 50.5)])
        self.assertEqual(typed(found["pond"]), {"depth": ("int", 2)})
        self.assertEqual(found["way"]["polyline"], [{"x": 0, "y": 0}, {"x": 48, "y": 0}])
        self.assertEqual([found["pool"][key] for key in ("ellipse", "width", "height")],
                         [True, 32, 48])
        self.assertEqual(found["note"]["text"]["text"], "a < b")

    def test_mistakes_are_explained(self):
        for commands, reason in [
                ("polygon a 1 1 2 2 3 x=1", "at least 3 points"),
                ("polyline a 1 1 2 2 3", "an X and a Y"),
                ("select route; delete-point 1; delete-point 1", "cannot have fewer"),
                ("select route; move-point 4 1 1", "3"),
                ("select door; add-point 1 1 1", "has no points"),
                ("select door; set-text a", "not a text"),
                ("select door; add-field integer a=1", "not one of the types"),
                ("select door; add-field int a=1.5", "its type is int"),
                ("select door; add-field int a; add-field bool a", "already"),
                ("add-field layer:nowhere int a", "nowhere")]:
            self.assertIn(reason, self.run_lines(commands, status=1).err)

    def test_points_of_a_rotated_path_land_where_they_are_put(self):
        found = self.edit("select route; set rotation=90; add-point last 0 1; delete-point 2")
        self.assertEqual([(p["x"], p["y"]) for p in found["route"]["polyline"]],
                         [(0, 0), (64.5, 48), (0, 16)])

    def test_keys_draw_a_path_and_edit_its_points(self):
        found = self.edit("goto 1 9; sketch polyline way; keys Space l l Space j Space x l Space "
                          "Space; keys s Space j Space [ [ l Space l l l Space [ [ x Esc")
        self.assertEqual(points(found["way"]), [(16, 144), (32, 144), (64, 176), (80, 144)])

    def test_the_mouse_drags_adds_and_deletes_points(self):
        screen = Screen(self, "--mouse", "m.tmx")
        screen.wait_for("route")
        screen.command("select route")
        screen.press("s")
        rows = screen.wait_for("other points").splitlines()
        y = next(number for number, row in enumerate(rows, 1) if "○" in row)
        x = rows[y - 1].index("○") + 1
        screen.type(f"\x1b[<0;{x};{y}M\x1b[<32;{x};{y + 1}M\x1b[<0;{x};{y + 1}m")
        screen.type(f"\x1b[<0;{x};{y + 5}M\x1b[<0;{x};{y + 5}m")
        screen.type(f"\x1b[<2;{x + 8};{y}M\x1b[<2;{x + 8};{y}m")
        screen.press("C-s", "q")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertEqual(points(self.seen_by_tiled()["route"]), [(16, 32), (80.5, 64), (16, 96)])

    def test_words_are_edited_in_a_level_of_format_1(self):
        self.wowed("convert", "m.tmx", "m.level")
        self.wowed("convert", "m.level", "old.level")
        self.run_lines(r'select sign; set-text "Keep\nout"; save', "m.level")
        self.assertIn("Format=1", str(self.read("m.level")))
        self.assertIn("Keep", self.wowed("diff", "old.level", "m.level", status=1).out)
        self.wowed("convert", "m.level", "m.tmx")
        self.assertEqual(self.seen_by_tiled()["sign"]["text"],
                         {"text": "Keep\nout", "wrap": True, "color": "#ff0000"})

    def test_a_link_is_made_by_pointing_drawn_and_followed(self):
        screen = self.run_lines("goto 8 1; aim opens; keys j j j j j Space; save; screen 80 24").out
        self.assertIn("↓", screen)
        self.assertEqual(typed(self.seen_by_tiled()["switch"]), {"opens": ("object", 4)})
        found = self.edit('goto 8 1; keys ";"; set there=1; keys ";"; set back=1')
        self.assertIn("there", typed(found["door"]))
        self.assertIn("back", typed(found["switch"]))

    def test_a_game_declares_points_and_links(self):
        self.write("lifts.game", GAME)
        self.script("new ./lifts.game\nadd lift 5 1\nadd lift 1 1\ngoto 1 1\nkeys @ l l l l Space\n"
                    "keys h h h h s j j Space l Space Esc\nsave a.level\n")
        first, second = json.loads(self.wowed("dump", "a.level").out)["layers"][0]["objects"]
        x, y = second["x"], second["y"]
        self.assertEqual(second["fields"]["stops"], [[x, y + 32], [x + 16, y + 32]])
        self.assertEqual(second["fields"]["partner"], first["id"])

    def test_enter_in_the_inspector_starts_the_gesture_of_a_row(self):
        self.write("lifts.game", GAME)
        self.script("new ./lifts.game\nadd lift 5 1\nadd lift 1 1\ngoto 1 1\n"
                    "keys Enter Enter j j Space Esc\ngoto 1 1\n"
                    "keys Enter Down Enter l l l l Space\nsave a.level\n")
        first, second = json.loads(self.wowed("dump", "a.level").out)["layers"][0]["objects"]
        self.assertEqual(second["fields"],
                         {"stops": [[second["x"], second["y"] + 32]], "partner": first["id"]})
        typed_over = self.script("goto 1 1\nkeys Enter Down 0 Enter\nlist\n", "a.level").out
        self.assertNotIn(f"partner={first['id']}", typed_over)

    def test_the_inspector_links_the_level_and_its_layers(self):
        self.run_lines("add-field level object exit; add-field layer:main object key; goto 8 6; "
                       "keys E Down Enter Space E End Enter Space; save")
        found = self.tiled_json("m.tmx")
        self.assertEqual(typed(found), {"exit": ("object", 4)})
        self.assertEqual(typed(found["layers"][0]), {"key": ("object", 4)})

    def test_every_type_is_added_to_every_owner(self):
        door = self.run_lines("list door").out.split()[0]
        fields = ["string s=12", "int i=3", "float f=2", "bool b=yes", "color c=#ff102030",
                  "file p=t.png", f"object o={door}", "int blank"]
        lines = [f"add-field {owner} {field}"
                 for owner in ("", "level", "layer:main") for field in fields]
        self.run_lines("; ".join(["select switch", *lines, "save"]))
        found = self.tiled_json("m.tmx")
        for owner in found, found["layers"][0], found["layers"][1]["objects"][2]:
            self.assertEqual(typed(owner), {
                "s": ("string", "12"), "i": ("int", 3), "f": ("float", 2), "b": ("bool", True),
                "c": ("color", "#ff102030"), "p": ("file", "t.png"), "o": ("object", 4),
                "blank": ("int", 0)})

    def test_the_inspector_adds_and_changes_a_field_of_a_layer(self):
        self.run_lines("keys E End Enter f l o a t Enter z = 2 Enter; "
                       "inspect level; keys End Enter Backspace 7 Enter Esc; "
                       "set layer:main z=8; undo; save")
        self.assertEqual(typed(self.tiled_json("m.tmx")["layers"][0]), {"z": ("float", 7)})
