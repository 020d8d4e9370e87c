"""Reading the screen at a glance: the whole level, zones, lists, pictures, names and help."""
import json
import re

from editing import CONFIG, Editing, png, typed
from harness import shared
from screen import Screen

BLOCKS = "[▀▄█]"

# A floor of 200 by 40 tiles, with the spawn, a coin and the goal standing on it.
LONG = ("new; screen 80 24; rect 0 1 199 40 rock; spawn 2 0; add coin 100 0; "
        "zone win 196 -1 198 0; rect 0 -30 199 -30 rock; select none; goto 2 0; ")


def map_rows(screen, columns=68):
    return [row[:columns] for row in screen.splitlines()[-23:-2]]


class Looking(Editing):
    def small(self, commands, *arguments):
        return "\n".join(self.screen(commands, *arguments, size="80 24").splitlines()[-24:])


class WholeLevel(Looking):
    def test_it_fills_the_view_and_shows_what_matters(self):
        rows = map_rows(self.small(LONG + "keys Z"))
        filled = [number for number, row in enumerate(rows) if re.search(BLOCKS + "{66}", row)]
        self.assertEqual((filled[0], filled[-1]), (0, 20))
        self.assertRegex("\n".join(rows), "(?s)@.*•.*⚑")

    def test_a_wall_of_one_tile_shows_wherever_it_stands(self):
        for x in 50, 51, 52:
            self.assertIn("█", map_rows(self.small(f"{LONG}rect {x} -29 {x} 0 rock; keys Z"))[4])

    def test_a_second_z_restores_the_view(self):
        for view in "keys > > j", "keys + l l", "keys - L":
            self.assertEqual(self.small(f"{LONG}{view} Z Z"), self.small(LONG + view))

    def test_the_spawn_and_the_goal_show_among_any_number_of_objects(self):
        coins = "".join(f"add coin {x % 190} {-5 - x // 190}; " for x in range(320))
        self.assertRegex("\n".join(map_rows(self.small(LONG + coins + "keys Z"))), "(?s)@.*⚑")

    def test_the_minimap_shows_them_too_and_takes_clicks(self):
        start = LONG + "screen 160 45; goto 50 30; "
        rows = self.screen(start + "select none", size="160 45").splitlines()[-45:]
        minimap = "\n".join(row[130:] for row in rows[31:43])
        self.assertRegex(minimap, "(?s)@.*•.*⚑")
        row = 31 + minimap[:minimap.index("•")].count("\n")
        clicked = self.screen(f"{start}mouse down {rows[row].index('•', 130)} {row}", size="160 45")
        x, y = map(int, re.findall(r"SELECT +(-?\d+),(-?\d+)", clicked)[-1])
        self.assertAlmostEqual(x, 100, delta=7)
        self.assertAlmostEqual(y, 0, delta=7)


class Map(Looking):
    def test_the_level_has_34_tiles_beside_the_panel(self):
        screen = self.small("new; rect -50 1 50 1 rock")
        self.assertIn("#" * 68 + "│", screen)
        self.assertIn("background", screen)

    def test_ground_stays_solid_while_the_background_is_painted(self):
        self.assertIn("#" * 10, self.small("new; rect 1 1 5 1 rock; layer background"))

    def test_a_solid_tile_on_the_background_looks_solid(self):
        self.assertIn("#" * 10, self.small("new; layer background; rect 1 1 5 1 rock; layer main"))

    def test_a_rim_crosses_the_ground_without_hiding_it(self):
        screen = self.small("new; rect -9 1 9 8 ice; zone cave -5 3 5 6; select none")
        self.assertRegex(screen, "#└(#─){9}")

    def test_labels_keep_clear_of_each_other(self):
        screen = self.small("new; zone environment 3 -4 3 4 environment_type=lava-dark; "
                            "zone environment 4 -4 4 4 environment_type=grass; select none")
        self.assertRegex("\n".join(map_rows(screen)), r"(?s)lava-dark .*grass ")

    def test_variants_differ_and_objects_grow(self):
        self.assertIn("E>Ei", self.small("new; add enemy 2 0; add enemy 3 0 tank_variant=ice"))
        sizes = [self.small("new; add coin 1 0; select none; keys" + " +" * zoom).count("░")
                 for zoom in (1, 2)]
        self.assertGreater(sizes[0], 0)
        self.assertGreater(sizes[1], 3 * sizes[0])

    def test_the_status_line_names_the_tile_that_shows(self):
        start = "new; layer background; tile 3 0 ice-wall; tile 4 0 ice-wall; layer main; "
        self.assertIn("background: ice-wall", self.small(start + "goto 3 0"))
        self.assertIn("main: empty", self.small(start + "hide background; goto 3 0"))
        self.assertIn("main: ice ", self.small(start + "tile 4 0 ice; layer background; goto 4 0"))

    def test_each_place_of_a_finding_is_visited_and_marked(self):
        start = "new plain; rect -2 1 12 4 wall; add item 3 2; add item 6 2; add item 9 3; "
        messages = self.run_commands(start + "; ".join(["keys !; screen 120 3"] * 8)).out
        buried = [line for line in messages.splitlines() if "buried" in line]
        self.assertEqual([re.findall(r"at (\S+)\)", line)[0] for line in buried[:3]],
                         ["3,2", "6,2", "9,3"])
        self.assertEqual(self.small(start + "select none; keys ! k").count("(!#"), 3)

    def test_esc_clears_the_marks_of_findings_and_keeps_the_place_among_them(self):
        start = "new plain; rect -2 1 12 4 wall; add item 3 2; add item 6 2; add item 9 3; "
        self.assertNotIn("(!#", self.small(start + "select none; keys ! k Esc"))
        self.assertEqual(self.small(start + "select none; keys ! Esc !"),
                         self.small(start + "select none; keys ! !"))

    def test_the_first_page_of_help_has_the_region_key(self):
        self.assertRegex(self.small("new; keys ?"), "v +select a region")

    def test_every_unknown_tile_of_a_real_level_is_visited(self):
        level = shared("corpus/wow/exports/rightwards.wowlv")
        messages = self.run_commands("keys F End Enter" + "; screen 120 3; keys !" * 62, level).out
        self.assertEqual(len(set(re.findall(r"62 like it.* at (\S+)\)", messages))), 62)


class Lists(Looking):
    def test_no_list_covers_the_cursor(self):
        for key in "t T o O V ' F S".split():
            rows = map_rows(self.small(f"new; screen 80 24; add coin 13 6; goto 13 6; keys {key}"))
            self.assertTrue(any(re.search(r"\[(\(\)|@>)\]", row) for row in rows), key)

    def test_the_fields_do_not_cover_their_object(self):
        screen = self.small("new; screen 80 24; add enemy 12 0; goto 12 0; keys Enter")
        self.assertRegex(screen, "(?s)tank_variant.*E>")

    def test_the_rows_of_a_tiled_class_stay_in_place_when_they_are_overridden(self):
        def numbers(*names):
            return [{"name": name, "type": "int", "value": 1} for name in names]
        stats = {"name": "stats", "type": "class", "propertyType": "Stats", "value": {}}
        self.write("game.tiled-project", json.dumps({"propertyTypes": [
            {"name": "Stats", "type": "class", "members": numbers("health", "armour")},
            {"name": "hero", "type": "class", "members": [*numbers("age", "luck"), stats]}]}))
        self.run_commands("new tiled; add hero 1 1; save a.tmx")
        screen = self.screen("select hero; keys Enter Down Down Right Right Down Down Right Right",
                             "a.tmx")
        self.assertEqual(re.findall(r"(age|luck|health|armour) +‹?(\d)", screen),
                         [("age", "1"), ("luck", "3"), ("health", "1"), ("armour", "3")])

    def test_the_choice_is_previewed_and_the_view_comes_back(self):
        start = "new; screen 80 24; add enemy 300 0; select none; goto 3 0"
        self.assertIn("[|!]", self.small(f"{start}; keys t {typed('sign-warning')}"))
        self.assertIn("[()]", self.small(f"{start}; keys o {typed('coin')}"))
        self.assertIn("[E>]", self.small(f"{start}; keys O {typed('enemy')}"))
        self.assertEqual(self.small(start + "; keys O Down Esc"), self.small(start + "; keys Esc"))

    def test_default_values_are_left_out(self):
        screen = self.small("new; add enemy 2 0 speed=90 emits_light=yes; keys O")
        self.assertRegex(screen, r"enemy +2,0 speed=90 +│")

    def test_help_has_no_internals_and_cuts_nothing_off(self):
        pages = self.run_commands("new; keys ?" + "; screen 80 24; keys PageDown" * 30).out
        rows = [row for row in pages.splitlines() if row.startswith("│")]
        self.assertIn("go to the first or the last", pages)
        self.assertNotIn("YOUR OWN KEYS", pages, "a default key has no topic in editor/guide.c")
        self.assertNotRegex("\n".join(rows), r"…|step -?\d|:other|  other ")

    def test_no_two_hints_read_the_same(self):
        self.assertIn("Tab close the level  Esc close", self.small("new; keys S"))


class Pictures(Looking):
    def write_map(self, tileset):
        self.write("bars.png", png(*["#" * 16 + "." * 16 if y % 16 < 8 else "." * 32
                                     for y in range(16)]))
        self.write("gate.png", png(*["#" * 16] * 16))
        return self.write("a.tmx", f"""<map version="1.10" orientation="orthogonal" width="2"
            height="1" tilewidth="16" tileheight="16">{tileset}<layer id="1" name="ground" width="2"
            height="1"><data encoding="csv">1,2</data></layer></map>""")

    def test_the_atlas_and_the_palette_show_pixels_and_zoom(self):
        level = self.write_map("""<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"
            tilecount="2" columns="2"><image source="bars.png" width="32" height="16"/>
            </tileset>""")
        for keys, width in ("a", 16), ("a -", 8), ("a +", 32):
            self.assertIn("[" + "█" * width + "]", self.small("keys " + keys, level))
        for keys, width in ("t", 4), ("t +", 8):
            self.assertIn(f"▸{'█' * width} 1:0,0", self.small(f"keys {keys} 1 : 0 , 0", level))

    def test_a_collection_is_a_grid_of_names(self):
        tiles = "".join(f'<tile id="{number}"><image source="{name}.png" width="16" height="16"/>'
                        "</tile>" for number, name in enumerate(["bars"] * 5 + ["gate"]))
        level = self.write_map('<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" '
                               f'tilecount="6" columns="0">{tiles}</tileset>')
        self.assertRegex(self.small("keys a", level), r"(?s)\n( +bars){4}\n.*\n +bars +gate\n")
        self.assertIn("1:5,0  gate", self.small("keys a l j", level))


class Names(Looking):
    def test_every_tile_that_real_levels_use_has_a_name(self):
        table = shared("spec/wow-tiles.tsv").read_text()
        rows = [row.split("\t") for row in table.splitlines()[1:]]
        used = [f"{row[0]}:{row[1]},{row[2]}" for row in rows if int(row[-2]) + int(row[-1]) > 0]
        screens = self.run_commands(
            "new; goto 5 5" + "".join(f"; tile 5 5 {tile}; screen 70 3" for tile in used)).out
        self.assertEqual(len(re.findall("main: [a-z]", screens)), len(used))

    def test_a_level_gives_a_later_name_by_its_place(self):
        self.run_commands("new; tile 1 1 lava-tree-1; tile 2 1 pine; save a.level")
        text = (self.folder / "a.level").read_text()
        self.assertRegex(text, r"Tile=\S+ 1:3,0\n")
        self.assertRegex(text, r"Tile=\S+ pine\n")

    def test_common_words_find_tiles(self):
        for word, tile in ("tree", "pine"), ("platform", "grass-ledge"), ("back", "cave-wall"):
            self.assertIn(tile, self.screen(f"new; keys t {typed(word)}"))


class Background(Looking):
    def test_the_terminal_s_own_can_be_kept(self):
        painted = {}
        for setting in "own", "terminal":
            self.write(CONFIG, f"background = {setting}\n")
            screen = Screen(self, f"{setting}.level")
            screen.wait_for("TOOLS")
            painted[setting] = "48;5;" in "".join(screen.text(styled=True).splitlines()[2:8])
        self.assertEqual(painted, {"own": True, "terminal": False})

    def test_nothing_is_white_on_what_may_be_a_light_background(self):
        self.write(CONFIG, "background = terminal\n")
        self.run_commands("new wow; rect -9 1 9 3 rock; spawn 0 0; goto 3 -2; save a.level")
        for depth, white in ("256", r"[34]8;5;231m"), ("8", r"\[37m"):
            screen = Screen(self, "a.level", "--colours", depth)
            screen.wait_for("TOOLS")
            for key, shown in ("Up", "0,-1"), ("G", "PLAY"):
                screen.press(key)
                screen.wait_for(shown)
                self.assertNotRegex("".join(screen.text(styled=True).splitlines()[1:-2]), white)
