"""The movement of a user's own game, and the warnings that follow from movement."""
import json

from harness import Case

GAME = """{Game
Name=mine
{Group
Name=tiles
Tile=0:0,0 rock ## solid
Tile=0:1,0 shelf == one-way
Tile=0:2,0 thorn ^^
}
{Kind
Name=start
Role=spawn
}
{Kind
Name=exit
Role=goal
}
{Kind
Name=spring
{Effect
Type=bounce
Amount=500
}
}
%s
}
"""
SIDE = """{Movement
Body=-4,-4,4,7
Speed=100
Gravity=900
{Surface
Type=hazard
Tile=thorn
}
%s
}"""
JUMP = "{Jump\nSpeed=260\n%s\n}"
TOP = "{Movement\nView=top\nBody=-4,-4,4,4\nSpeed=60\n}"
OBJECTS = {"@": "Start", "E": "Exit", "s": "Spring"}


class OwnGame(Case):
    def build(self, movement, *rows):
        self.write("mine.game", GAME % movement)
        objects = "".join(f"{{{OBJECTS[symbol]}\nAt={x},{y}\n}}\n" for y, row in enumerate(rows)
                          for x, symbol in enumerate(row) if symbol in OBJECTS)
        tiles = "".join("Row=" + "".join("." if symbol in OBJECTS else symbol for symbol in row)
                        + "\n" for row in rows)
        self.write("a.level", "{Level\nGame=@(path)mine.game\n{Layer\nName=main\n{Legend\n"
                   "Tile=# rock\nTile=- shelf\nTile=^ thorn\n}\n"
                   f"{{Block\n{tiles}}}\n}}\n{objects}}}\n")

    def play(self, inputs):
        return json.loads(self.wowed("replay", "a.level", "-", stdin=inputs, status=None).out)

    def ending(self):
        return json.loads(self.wowed("solve", "a.level", "--json", "--seconds", "100",
                                     status=None).out)["ending"]

    def findings(self, movement, *rows):
        rules = "".join(f"\n{{Rule\nName={name}\n}}" for name in ("goal-unreachable", "no-floor"))
        self.build(movement + rules, *rows)
        report = json.loads(self.wowed("check", "--json", "a.level", status=None).out)
        return [finding["rule"] for finding in report["files"][0]["findings"]]

    def test_only_what_blocks_from_every_side_walls_a_goal_off(self):
        def shaft(tile):
            return ["###", "#E#", "#.#", f"#{tile}#", "#@#", "###"]
        self.assertEqual(self.findings(SIDE % "", *shaft("#")), ["goal-unreachable"])
        self.assertEqual(self.findings(SIDE % "", *shaft("-")), [])
        self.assertEqual(self.findings("", *shaft("-")), [])
        self.assertEqual(self.findings(SIDE % "{Surface\nType=one-way\nTile=rock\n}", *shaft("#")),
                         [])

    def test_a_one_way_tile_is_a_floor(self):
        self.assertEqual(self.findings(SIDE % "", "@E", "-."), [])
        self.assertEqual(self.findings(SIDE % "", "@E", ".-"), ["no-floor"])

    def test_a_double_jump_reaches_what_one_jump_does_not(self):
        rows = ["E", ".", ".", ".", ".", "@", "#"]
        self.build(SIDE % (JUMP % ""), *rows)
        self.assertEqual(self.play("5\n60 jump")["outcome"], "running")
        self.build(SIDE % (JUMP % "AirJumps=1"), *rows)
        self.assertEqual(self.play("5\n16 jump\n1\n40 jump")["outcome"], "won")
        self.assertEqual(self.ending(), "found")

    def test_letting_go_cuts_a_jump_short(self):
        self.build(SIDE % (JUMP % "Cut=0.3"), "@", "#")
        self.assertLess(self.play("5\n12 jump")["y"], self.play("5\n3 jump\n9")["y"] - 10)

    def test_a_one_way_tile_is_passed_from_below_and_stood_on(self):
        self.build(SIDE % (JUMP % ""), "-", "@", "#")
        self.assertAlmostEqual(self.play("5\n90 jump")["y"], -7, delta=0.1)

    def test_a_dash_goes_forward_without_falling(self):
        self.build(SIDE % "{Dash\nSpeed=300,0\nFrames=10\n}", "@", "#")
        end = self.play("5\n10 dash")
        self.assertAlmostEqual(end["x"], 58, delta=0.1)
        self.assertAlmostEqual(end["y"], 9, delta=0.1)

    def test_a_hazard_tile_kills_and_a_spring_lifts(self):
        self.build(SIDE % "", "@.^", "###")
        self.assertEqual(self.play("60 right")["outcome"], "died")
        self.build(SIDE % "", "..E", "...", "...", "...", "@.s", "###")
        self.assertEqual(self.ending(), "found")

    def test_a_top_down_maze_is_solved_unless_it_is_closed(self):
        self.build(TOP, "#####", "#@#E#", "#.#.#", "#...#", "#####")
        self.assertEqual(self.ending(), "found")
        self.build(TOP, "#####", "#@#E#", "#####")
        self.assertEqual(self.ending(), "exhausted")

    def test_a_tiled_map_is_played_by_a_game_that_names_its_solid_layer(self):
        self.write("mine.game", GAME % (SIDE % "{Surface\nType=solid\nLayer=Ground\n}"))
        self.write("a.tmx", """<map orientation="orthogonal" width="4" height="2" tilewidth="16"
            tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16"
            tilecount="8" columns="8"/><layer name="Ground" width="4" height="2">
            <data encoding="csv">0,0,0,0,8,8,8,8</data></layer><objectgroup name="things">
            <object id="1" type="start" x="8" y="8"><point/></object>
            <object id="2" type="exit" x="56" y="0" width="8" height="16"/></objectgroup></map>""")
        self.assertIn("{Movement", self.wowed("solve", "a.tmx", status=2).err)
        self.wowed("replay", "a.tmx", "-", "--game", "mine.game", stdin="60 right")

    def test_absurd_values_are_refused_with_their_line(self):
        for good, bad in (("Speed=100", "Speed=1e9"), ("Gravity=900", "Gravity=-1"),
                          ("Gravity=900", "Gravity=nan"), ("Body=-4,-4,4,7", "Body=4,4,0,0")):
            self.build((SIDE % "").replace(good, bad), "@")
            line = self.read("mine.game").splitlines().index(bad) + 1
            self.assertIn(f"mine.game:{line}:",
                          self.wowed("solve", "a.level", "--game", "mine.game", status=2).err)


class Warnings(Case):
    def rules(self, commands):
        self.script("new\nset level environment=grass\nterrain rock 0 0 9 0\nspawn 0 -1\n"
                    f"zone win 1 -3 1 -3\nzone death 0 5 9 5\n{commands}\nsave! a.level\n")
        report = json.loads(self.wowed("check", "--json", "a.level").out)
        return [finding["rule"] for finding in report["files"][0]["findings"]]

    def test_an_enemy_needs_a_wall_on_each_side(self):
        enemy = "add enemy 5 -1\nterrain rock 8 -1 8 -1\n"
        self.assertEqual(self.rules(enemy), ["endless-patrol"])
        self.assertEqual(self.rules(enemy + "terrain rock 2 -1 2 -1"), [])

    def test_a_carrot_with_fewer_dashes_than_the_start(self):
        self.assertEqual(self.rules("add carrot 3 -1"), ["fewer-dashes"])
        self.assertEqual(self.rules("add carrot 3 -1 dash_count=2"), [])

    def test_a_thin_hazard_under_a_long_drop(self):
        self.assertEqual(self.rules("zone death 20 120 29 120"), ["thin-hazard"])
        self.assertEqual(self.rules("zone death 20 120 29 121"), [])

    def test_a_field_that_the_game_ignores(self):
        self.assertEqual(self.rules("add coin 3 -1 coin_variant=big"), ["ignored-field"])
        self.assertEqual(self.rules("add coin 3 -1 coin_size=2"), [])
