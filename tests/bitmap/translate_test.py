"""From one game to another, with and without --map."""
import json

import pixels
from harness import Case, shared

ROCK = "1:26,19"

PLAIN = """{Level
Format=1
Game=plain
Name=Hop
{Layer
Name=main
{Legend
Tile=g grass
Tile=w wall/h
}
{Block
At=-1,2
Row=gw
}
}
{Spawn
At=-1,1
}
{Enemy
At=3,1
speed=7
}
{Item
At=4,1
}
{Goal
From=5,0
To=6,1
}
}
"""
PLAIN_TO_WOW = ["--map", "wall=rock", "--map", "item=coin", "--map", "goal=win"]


class Translating(Case):
    def ask(self, name, *commands):
        """The lines that the commands print, without the keys of objects."""
        lines = self.script("\n".join(commands), name).out.splitlines()
        return [line.split(" ", 1)[1] if line.startswith("@") else line for line in lines]

    def row(self, name, y, width, layer="main"):
        return self.ask(name, f"layer {layer}", *(f"get {x} {y}" for x in range(width)))

    def places(self, name, kind):
        return [" ".join(word for word in line.split()[1:] if "=" not in word)
                for line in self.ask(name, f"list {kind}")]

    def grid(self, source, *options):
        return json.loads(self.wowed("convert", source, "-", "--to", "grid", *options).out)["data"]


class FromBitmaps(Translating):
    def test_solid_pixels_and_numbers_become_ground(self):
        self.write("in.png", pixels.sketch("#.#"))
        self.write("in.json", '{"data": [[5,0,7]]}')
        for source in "in.png", "in.json":
            self.assertEqual(self.wowed("convert", source, "out.wowlv").err, "")
            self.assertEqual(self.row("out.wowlv", 0, 3), [ROCK, "empty", ROCK])
            self.wowed("convert", source, "out.level", "--game", "plain")
            self.assertEqual(self.row("out.level", 0, 3), ["0:0,0", "empty", "0:0,0"])

    def test_tile_and_layer_are_chosen(self):
        self.write("in.png", pixels.sketch("#."))
        self.wowed("convert", "in.png", "out.wowlv", "--tile", "1:4,15/h", "--layer", "background")
        self.assertEqual(self.row("out.wowlv", 0, 2, "background"), ["1:4,15/h", "empty"])
        self.assertEqual(self.row("out.wowlv", 0, 1), ["empty"])

    def test_terrain_gets_its_edges(self):
        self.write("in.png", pixels.sketch("###", "###", "###"))
        self.wowed("convert", "in.png", "out.wowlv", "--terrain", "grass")
        self.assertEqual(self.row("out.wowlv", 0, 3), ["1:3,15", "1:4,15", "1:3,15/h"])
        self.assertEqual(self.row("out.wowlv", 1, 3), ["1:3,16", "1:5,16", "1:3,16/h"])

    def test_colours_become_objects_zones_and_the_spawn(self):
        self.write("in.png", pixels.sketch("b.r.gg", "..r.gg", "####g."))
        self.wowed("convert", "in.png", "out.wowlv", "--map", "#0000ff=spawn",
                   "--map", "#ff0000=coin coin_variant=big", "--map", "#00ff00=win")
        self.assertEqual(self.places("out.wowlv", "spawn"), ["0 0"])
        self.assertEqual(self.places("out.wowlv", "coin"), ["2 0", "2 1"])
        self.assertIn("coin_variant=big", self.ask("out.wowlv", "list coin")[1])
        self.assertEqual(self.places("out.wowlv", "win"), ["4 0 5 1", "4 2 4 2"])
        self.assertEqual(self.row("out.wowlv", 2, 5), [ROCK] * 4 + ["empty"])

    def test_a_second_spawn_is_an_error_with_its_place(self):
        self.write("in.png", pixels.sketch("b..", "..b"))
        result = self.wowed("convert", "in.png", "out.wowlv", "--map", "#0000ff=spawn", status=1)
        self.assertIn("another at 2,1", result.err)

    def test_a_game_is_found_by_its_path(self):
        self.write("games/my.game", "{Game\nName=my\nCell=8,8\nGround=3:1,2\n}\n")
        self.write("in.png", pixels.sketch(".#"))
        self.wowed("convert", "in.png", "out.level", "--game", "games/my.game")
        self.assertEqual(self.row("out.level", 0, 2), ["empty", "3:1,2"])

    def test_a_grids_fields_are_a_loss(self):
        self.write("in.json", '{"data": [[5]], "name": "Cave", "gravity": 2}')
        result = self.wowed("convert", "in.json", "out.wowlv", status=1)
        self.assertIn("'gravity'", result.err)
        self.assertNotIn("'name'", result.err)


class BetweenGames(Translating):
    def setUp(self):
        super().setUp()
        self.write("in.level", PLAIN)

    def test_what_has_no_counterpart_is_listed_and_refused(self):
        result = self.wowed("convert", "in.level", "out.wowlv", status=1)
        for lost in "wall/h, in 1 cell", "item", "goal", "--lossy":
            self.assertIn(lost, result.err)
        for kept in "grass", "enemy", "spawn":
            self.assertNotIn(kept, result.err)
        self.assertFalse((self.folder / "out.wowlv").exists())
        self.wowed("convert", "in.level", "out.wowlv", "--lossy")
        self.assertEqual(self.ask("out.wowlv", "get -1 2", "get 0 2"), ["1:5,16", "empty"])

    def test_names_and_pairs_carry_everything(self):
        for target in ["out.wowlv"], ["out.level", "--game", "wow"]:
            self.assertEqual(self.wowed("convert", "in.level", *target, *PLAIN_TO_WOW).err, "")
            name = target[0]
            self.assertEqual(self.ask(name, "get -1 2", "get 0 2"), ["1:5,16", ROCK + "/h"])
            self.assertEqual([self.places(name, kind) for kind in ("spawn", "coin", "win")],
                             [["-1 1"], ["4 1"], ["5 0 6 1"]])
            self.assertIn("speed=7", self.ask(name, "list enemy")[0])

    def test_a_value_out_of_the_new_range_is_a_loss(self):
        self.write("in.level", PLAIN.replace("speed=7", "speed=900"))
        result = self.wowed("convert", "in.level", "out.wowlv", *PLAIN_TO_WOW, status=1)
        self.assertIn("'speed' of enemy", result.err)

    def test_dropping_on_purpose_is_no_loss(self):
        self.wowed("convert", "in.level", "out.wowlv", "--map", "layer:main=empty",
                   "--map", "item=empty", "--map", "goal=empty")
        self.assertEqual(self.ask("out.wowlv", "get -1 2", "count coin"), ["empty", "0"])

    def test_a_layer_moves(self):
        self.wowed("convert", "in.level", "out.wowlv", *PLAIN_TO_WOW, "--map", "main=background")
        self.assertEqual(self.row("out.wowlv", 2, 1, "background"), [ROCK + "/h"])

    def test_a_game_with_edges_and_other_cells(self):
        self.write("small.game", "{Game\nName=small\nCell=8,8\nSize=80,80\nGround=0:1,1\n"
                                 "{Kind\nName=hero\nRole=spawn\n}\n"
                                 "{Kind\nName=goal\nShape=zone\n}\n}\n")
        self.wowed("convert", "in.level", "out.level", "--game", "small.game", "--tile", "0:2,0",
                   "--lossy")
        self.assertEqual(self.row("out.level", 2, 3), ["0:2,0", "0:2,0", "empty"])
        self.assertEqual(self.places("out.level", "hero"), ["0 1"])
        self.assertEqual(self.places("out.level", "goal"), ["6 0 7 1"])

    def test_within_one_game_the_rest_is_untouched(self):
        self.write("in.level", "# Keep me.\n" + PLAIN.replace("{Item", "# And me.\n{Item"))
        self.wowed("convert", "in.level", "out.level", "--map", "grass=water",
                   "--map", "enemy=empty")
        self.assertEqual(self.ask("out.level", "get -1 2", "get 0 2", "count enemy", "count item"),
                         ["0:5,0", "0:0,0/h", "0", "1"])
        self.assertIn("# Keep me.", self.read("out.level"))
        self.assertRegex(self.read("out.level"), r"# And me.\s+{Item")

    def test_what_is_not_mapped_is_kept_in_any_format(self):
        self.copy(shared("corpus/tiled/rs-tiled"))
        self.copy(shared("corpus/ogmo/made-up-gaps"))
        self.copy(shared("corpus/wow/exports/unknown-keys.wowlv"))
        for name in "rs-tiled/tiled_csv.tmx", "made-up-gaps/level.json", "unknown-keys.wowlv":
            plain, mapped = (name.replace(".", f"-{word}.") for word in ("plain", "mapped"))
            self.wowed("convert", name, plain)
            self.wowed("convert", name, mapped, "--map", "9:9,9=9:9,9")
            self.assertEqual((self.folder / mapped).read_bytes(),
                             (self.folder / plain).read_bytes())

    def test_a_pair_that_matches_nothing_is_never_silent(self):
        def complaint(pair, status):
            return self.wowed("convert", "in.level", "out.wowlv", *PLAIN_TO_WOW, "--map", pair,
                              status=status).err

        self.assertIn("water=ice matches nothing", complaint("water=ice", 0))
        self.assertIn("#ff0000=coin matches nothing", complaint("#ff0000=coin", 0))
        self.assertIn("did you mean 'enemy'", complaint("enemyy=coin", 1))
        self.assertIn("did you mean 'coin'", complaint("enemy=coinn", 1))
        self.assertIn("no field 'size'", complaint("enemy=coin size=2", 1))
        self.assertIn("expected FROM=TO", complaint("enemy", 2))

    def test_an_option_without_effect_is_never_silent(self):
        for option in ["--invert"], ["--threshold", "9"], ["--layer", "main"], ["--tile", "wall"]:
            self.assertIn(option[0], self.wowed("convert", "in.level", "out.level", *option).err)
        result = self.wowed("convert", "in.level", "out.png", "--game", "wow")
        self.assertIn("--game has no effect", result.err)

    def test_an_ogmo_project_is_a_target(self):
        project = self.copy(shared("corpus/ogmo/made-up-gaps")) / "gaps.ogmo"
        self.write("in.json", '{"data": [[5,0],[0,2]]}')
        out = project.with_name("new.json")
        self.wowed("convert", "in.json", out, "--game", project, "--layer", "shifted",
                   "--map", "2=enemy")
        layers = {layer["name"]: layer for layer in json.loads(out.read_text())["layers"]}
        self.assertEqual(layers["shifted"]["data"], [0, -1, -1, -1])
        self.assertEqual([entity["name"] for entity in layers["ents"]["entities"]], ["enemy"])


class ToOneLayer(Translating):
    def setUp(self):
        super().setUp()
        self.write("in.level", PLAIN)

    def test_every_tile_is_solid_and_the_rest_is_no_loss(self):
        self.assertRegex(self.wowed("convert", "in.level", "out.json").err,
                         r"\A.*: warning: 2 different tiles .*\n\Z")
        self.assertEqual(json.loads(self.read("out.json")), {"data": [[5, 5]]})

    def test_one_layer_does_not_replace_a_whole_level_unasked(self):
        self.wowed("convert", "in.level", "ogmo.json", "--to", "ogmo", "--lossy")
        for name, *options in (["ogmo.json"], ["in.level", "--to", "png"]):
            before = self.read(name)
            refusal = self.wowed("convert", "in.level", name, *options, status=1).err
            self.assertIn("that is in this file now", refusal)
            self.assertEqual(self.read(name), before)
        self.wowed("convert", "in.level", "ogmo.json", "--lossy")
        self.assertRegex(self.wowed("convert", "in.level", "ogmo.json").err,
                         r"\A.*: warning: 2 different tiles .*\n\Z")

    def test_an_empty_layer_is_written_with_a_word_about_a_full_one(self):
        self.script("add-layer cave\ntile 0 0 wall\nlayer main\nrect -1 2 0 2 empty\nsave",
                    "in.level")
        self.assertRegex(self.wowed("convert", "in.level", "out.json").err,
                         "layer 'main' is written, and has no tiles; .* 'cave'")

    def test_layers_line_up(self):
        self.script("layer background\ntile 1 1 water\nsave", "in.level")
        self.assertEqual(self.grid("in.level"), [[0, 0, 0], [5, 5, 0]])
        self.assertEqual(self.grid("in.level", "--layer", "background"), [[0, 0, 5], [0, 0, 0]])
        self.assertEqual(self.grid("in.level", "--layer", "objects", "--map", "spawn=1"),
                         [[0, 0, 0, 0, 0, 0, 5, 5], [1, 0, 0, 0, 5, 5, 5, 5], [0] * 8])

    def test_tiles_get_their_own_numbers(self):
        self.assertEqual(self.grid("in.level", "--map", "wall=2", "--tile", "1"), [[1, 2]])

    def test_objects_with_a_number_are_in_front_and_widen_the_grid(self):
        self.write("in.level", PLAIN.replace("At=4,1", "At=0,2"))
        self.assertEqual(self.grid("in.level", "--map", "spawn=1", "--map", "item=7"),
                         [[1, 0], [5, 7]])

    def test_a_missing_layer_is_an_error(self):
        result = self.wowed("convert", "in.level", "out.png", "--layer", "mian", status=1)
        self.assertIn("did you mean 'main'", result.err)
