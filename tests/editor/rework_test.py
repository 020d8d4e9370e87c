"""Reworking a finished level: seeing what changed, selecting what is meant, and reshaping."""
from editing import Editing
from harness import shared
from screen import Screen

ROOM = "rect 0 0 4 2 wall; rect 1 1 3 1 empty"


class FiveJobs(Editing):
    """Each job is done on a real level, in a few keys."""

    def setUp(self):
        super().setUp()
        self.level = self.copy(shared("corpus/wow/exports/icey-caves.wowlv"))

    def job(self, before, keys, after):
        return self.printed(f"{before}; keys {keys}; {after}", self.level)

    def hints(self, commands):
        return self.screen(commands, self.level, size="80 24").splitlines()[-1]

    def test_three_coins_move_without_the_ground(self):
        changes = self.job("goto 87 0", "v K K L L l o Space k k Space", "changes")
        self.assertEqual(len(changes), 3)
        for change in changes:
            self.assertRegex(change, "^~ coin at .*: moved to ")
        self.assertIn("o objects only", self.hints("keys v"))

    def test_three_coins_are_gathered_one_by_one(self):
        changes = self.job("goto 87 -9", "A n A n A Space l Space", "changes")
        self.assertEqual([change.split()[1] for change in changes], ["coin"] * 3)

    def test_a_marked_section_is_reskinned(self):
        cells = [(x, y) for x in range(-62, -37) for y in range(-6, 11)]
        gets = "; ".join(f"get {x} {y}" for x, y in cells)
        before = self.printed(gets, self.level)
        after = self.job("goto -62 -6", "v L L L J J T l Enter", gets)
        self.assertEqual([tile == "empty" for tile in after], [tile == "empty" for tile in before])
        pairs = set(zip(before, after))
        self.assertLessEqual({("1:27,4", "1:4,4"), ("1:27,6", "1:5,5"), ("1:27,7", "1:4,5")}, pairs)
        self.assertEqual([tile for tile in after if tile[:4] in ("1:26", "1:27", "1:28")], [])
        self.assertIn("T reskin", self.hints("keys v"))

    def test_an_arc_of_seven_coins(self):
        coins = self.job("goto -60 0", "5 e L l l l l Space", "list coin")[14:]
        self.assertEqual([" ".join(coin.split()[2:4]) for coin in coins],
                         ["-60 0", "-58 -2", "-56 -4", "-54 -4", "-52 -4", "-50 -2", "-48 0"])
        self.assertIn("e arc", self.hints("keys 5"))

    def test_a_typed_value_replaces_the_old_one_in_place(self):
        for keys in ("Enter j Enter 9 0 Enter", "Enter j 9 0 Enter"):
            self.assertEqual(self.job("select @17.1", keys, "changes"),
                             ["~ enemy at -47,5 (-745px,84px): speed 60 -> 90"])
        screen = self.screen("select @17.1; keys Enter j Enter 9 0", self.level)
        self.assertRegex(screen, r"▸speed +90")
        self.assertNotIn(":set", screen)

    def test_export_again(self):
        self.job("export out.wowlv; add coin 0 0", "C-e", "count")
        self.assertEqual(self.printed("count coin", "out.wowlv"), ["15"])


class SeeingChanges(Editing):
    def test_undo_and_redo_say_what_they_did_and_go_there(self):
        far = "new; add coin 500 -90; "
        self.assertIn("undid add: coin at 500,-90", self.screen(far + "keys u"))
        self.assertIn("redid add: coin at 500,-90", self.screen(far + "keys u C-r"))
        self.assertEqual(self.objects(far + "keys u 3 Space")[0].split()[:3],
                         ["carrot", "500", "-90"])

    def test_a_scripts_undo_leaves_the_cursor(self):
        placed = self.objects("new; goto 1 2; add coin 500 -90; undo; add carrot . .")
        self.assertEqual(placed[0].split()[:3], ["carrot", "1", "2"])

    def test_history_lists_the_steps_and_goes_to_one(self):
        steps = "new; rect 0 0 3 1; add-line coin 0 -1 4 -1; set level name=x; "
        self.assertEqual(self.printed(steps + "history 2; history"),
                         ["1 rect: tiles at 0,0 to 3,1",
                          "2 add-line: 3 coin objects at 0,-1 to 4,-1",
                          "3 set: the level's settings or layers (undone)"])
        self.assertEqual(self.printed(steps + "keys U Down Down Enter; count coin"), ["0"])
        self.assertEqual(self.printed(steps + "history 0; history 3; count coin"), ["3"])
        self.assert_fails(steps + "history 4", "3")

    def test_history_tells_of_an_object_that_has_since_moved_and_gone(self):
        self.assertEqual(self.printed("new; add coin 1 1; tile 5 5; move 2 0; delete; history"),
                         ["1 add: coin at 1,1", "2 tile: tiles at 5,5",
                          "3 move: coin at 1,1 to 3,1", "4 delete: coin at 3,1"])

    def test_each_change_is_reverted_alone(self):
        self.run_commands("new; add-line coin 0 0 8 0; add enemy 0 5; tile 0 9 ice; save a.level")
        edits = ("set level name=x environment=ice; rect 0 9 2 9 lava; select 2 0; delete; "
                 "select 6 0; delete; select enemy; move 1 0; add carrot 40 40; ")
        changes = self.printed(edits + "changes", "a.level")
        self.assertEqual(len(changes), 7)
        for index in range(len(changes)):
            self.assertEqual(self.printed(f"{edits}revert {index + 1}; changes", "a.level"),
                             changes[:index] + changes[index + 1:])
        self.run_commands(edits + "revert 5; " + "revert 1; " * 6 + "save b.level", "a.level")
        self.wowed("diff", "a.level", "b.level")

    def test_a_change_that_the_rest_depends_on_is_not_reverted(self):
        self.assert_fails("new; save a.level; add-layer more; revert 1", "'history'")

    def test_the_panel_marks_steps_and_reverts(self):
        edits = "new; tile 0 3 ice; save a.level; tile 0 3 empty; add coin 2 1; keys C"
        screen = self.screen(edits)
        self.assertIn("1 of 2  - tile on main at 0,3", screen)
        self.assertIn("+)", screen)
        self.assertEqual(self.printed(edits.replace("a.level", "b.level") + " j Tab; changes"),
                         ["- tile on main at 0,3: ice -> empty"])
        saved = self.screen(edits.replace("a.level", "c.level") + " C-s j")
        self.assertIn("nothing differs", saved)

    def test_the_question_on_quitting_sums_up(self):
        screen = self.screen("new; save a.level; rect 0 0 2 1; add coin 0 -1; keys q")
        self.assertIn("Changed: 6 tiles, 1 object.", screen)

    def test_a_level_reopens_as_it_was_left(self):
        self.run_commands("new; rect 0 1 4 2 snow; save a.level")
        first = Screen(self, "a.level")
        for line in ("goto 70 -30", "mark top", "learn drift 0 1 4 2", "goto 33 -7", "export out"):
            first.command(line)
        first.wait_for("exported")
        first.press("q")
        first.wait_for_exit()

        second = Screen(self, "a.level")
        second.wait_for("33,-7")
        second.command("goto top")
        second.wait_for("70,-30")
        second.command("terrain drift . . . .")
        second.press("C-e")
        second.wait_for("exported")
        self.assertEqual(self.printed("get 70 -30", "out.wowlv"), ["1:13,13"])
        self.assert_fails("goto top", "top", "a.level")


class Selecting(Editing):
    def test_one_kind_of_a_regions_objects(self):
        self.assertEqual(
            self.printed("new; tile 1 1 ice; add coin 1 0; add enemy 2 0; add coin 9 0; "
                         "select 1 0 3 3; only coin; delete; count coin; count enemy; get 1 1"),
            ["1", "1", "1:27,6"])

    def test_an_object_is_taken_out_of_the_selection(self):
        left = self.objects("new; add-line coin 2 0 6 0; goto 4 0; keys A x")
        self.assertEqual([line.split()[:3] for line in left], [["coin", "4", "0"]])

    def test_connected_ground(self):
        shapes = "line 0 0 0 2 wall; line 0 2 2 2 ground; tile 2 0 wall; select-ground 0 0; "
        self.assert_draws(shapes + "delete", "..# ... ...")
        self.assert_draws(shapes + "move 1 0", ".##. .#.. .ooo")
        self.assert_draws(shapes + "replace wall grass", "^.# ^.. ooo")
        self.assert_draws(shapes + "copy; paste 3 0", "#.##.. #..#.. oooooo")
        self.assert_draws(shapes + "turn t; delete", "... ... ...")

    def test_all_of_one_tile(self):
        self.assert_draws("rect 0 0 4 0 wall; tile 1 0 ground; tile 3 0 wall/h; keys % x", ".o...")

    def test_the_tile_that_is_seen_is_selected_on_any_layer(self):
        self.assertEqual(self.printed("new; layer background; rect 2 2 4 2 sky; layer main; "
                                      "goto 2 2; keys & x; layer background; get 4 2"), ["empty"])

    def test_painting_stays_inside_a_selection(self):
        region = "brush wall; tool 0; goto 1 0; keys v l j "
        self.assert_draws(region + "f Space", ".##. .##. ....")
        self.assert_draws(region + "r Space L J Space", ".... ..#. ....")
        self.assert_draws(region + "2 l Space Esc l Space", "..... ....#")
        self.assert_draws("rect 0 0 3 0 wall; " + region + "2 k D l l", "##.#")

    def test_a_script_paints_inside_a_selection_only_when_it_asks_to(self):
        self.assert_draws("select 1 0 2 0; rect 0 0 3 0 wall", "####")
        self.assert_draws("select 1 0 2 0; confine; rect 0 0 3 0 wall", ".##.")

    def test_a_zone_is_taken_by_its_rim(self):
        cave = "new; zone cave 2 -9 12 -1; select none; "
        self.assertEqual(self.printed(cave + "goto 6 -5; keys x; count cave"), ["1"])
        self.assertEqual(self.printed(cave + "goto 2 -5; keys x; count cave"), ["0"])
        self.assertEqual(self.printed(cave + "goto 6 -5; keys c x; count cave"), ["0"])
        self.assertEqual(self.printed(cave + "goto 6 -5; erase; count cave"), ["0"])

    def test_a_drag_inside_a_zone_selects_a_region(self):
        cave = "new; zone cave -40 -40 40 40; select none; "
        self.assertEqual(self.objects(cave + "mouse down 6 6; mouse drag 12 8; mouse up 12 8"),
                         ["cave -40 -40 40 40 cave_type=cave"])

    def test_a_mixed_selection_offers_the_fields_of_each_kind(self):
        mixed = ("new; add enemy 2 0 speed=10; add enemy 3 0 speed=500; add coin 4 0; "
                 "select 2 0 4 0; keys Enter")
        screen = self.screen(mixed)
        for row in ("ENEMY +2", "COIN +1", "speed +mixed", "tank_variant +normal", "coin_size +1",
                    "emits_light +yes"):
            self.assertRegex(screen, row)
        speeds = [line.split()[4] for line in self.objects(mixed + " j j l l")[:2]]
        self.assertEqual(speeds, ["speed=12", "speed=500"])
        self.assertEqual(self.printed(mixed + " j j Enter 7 Enter; "
                                      "count enemy where speed=7"), ["2"])

    def test_a_value_that_is_refused_can_be_corrected(self):
        enemy = self.objects("new; add enemy 2 0; keys Enter j 9 0 0 Enter Backspace Enter")
        self.assertIn("speed=90 ", enemy[0])


class Reshaping(Editing):
    def test_a_reskin_equals_painting_the_other_terrain(self):
        shape = "new; terrain {0} 0 0 6 3; terrain {0} 2 -2 2 -1; terrain empty 5 0 5 1; "
        self.run_commands(shape.format("lava") + "save painted.level")
        self.run_commands(shape.format("ice") + "replace terrain:ice terrain:lava; save a.level")
        self.wowed("diff", "painted.level", "a.level")

    def test_a_reskin_keeps_variants_turned_edges_and_other_tiles(self):
        self.assertEqual(
            self.printed("new; rect 0 0 6 2 ice; tile 1 1 ice-pebble; tile 2 1 ice-2; "
                         "tile 3 2 ice-top/v; tile 4 1 rock; select 0 0 4 2; "
                         "replace terrain:ice terrain:lava; "
                         "get 1 1; get 2 1; get 3 2; get 4 1; get 5 1"),
            ["1:6,5", "1:4,5", "1:4,4/v", "1:26,19", "1:27,6"])

    def test_the_ground_stretches_and_keeps_its_ends(self):
        ledge = "rect 1 0 3 0 ground; tile 1 0 wall; tile 3 0 wall/h; "
        for column in (1, 2, 3):
            self.assert_draws(ledge + f"stretch-columns 2 {column}", ".#oooh.")
        self.assert_draws(ledge + "stretch-columns 2 0", "...#oh.")
        self.assert_draws(ROOM + "; stretch-rows 1 1", "##### #...# #...# #####")

    def test_a_gap_in_some_rows_only(self):
        self.assert_draws(ROOM + "; insert-columns 1 2 0 1", "##.### #....# #####.")
        self.assert_draws(ROOM + "; goto 2 0; keys v j I", "###### #....# #####.")
        self.assert_draws(ROOM + "; select 0 0 0 0; insert-columns 1 2", "##.### #....# ##.###")
        coins = self.objects("new; add coin 5 0; add coin 5 3; delete-columns 2 1 0 1")
        self.assertEqual([coin.split()[1] for coin in coins], ["3", "5"])

    def test_an_opaque_paste_keeps_a_rooms_air(self):
        copied = ROOM + "; select 0 0 4 2; copy; rect 0 0 5 2 ground; "
        self.assert_draws(copied + "paste 0 0", "#####o #ooo#o")
        self.assert_draws(copied + "keys p o Space", "#####o #...#o")

    def test_objects_along_a_line(self):
        def places(commands):
            return [",".join(line.split()[1:3]) for line in self.objects("new; " + commands)]
        self.assertEqual(places("add-line coin 0 0 6 3 4"), ["0,0", "2,1", "4,2", "6,3"])
        self.assertEqual(places("goto 1 0; keys 5 \\ L [ [ Space"), ["1,0", "5,0", "9,0"])
        self.assertEqual(places("goto 1 0; keys 5 d l l h Space"), ["1,0", "2,0", "3,0"])
        self.assertEqual(places("goto 1 0; keys 5 d l l Space u"), [])
        self.assertEqual(places("goto 1 0; keys 5 d l l Space D h Space"), ["1,0"])
        self.assertEqual(places("add-arc coin 0 0 4 0; undo"), [])

    def test_moving_by_the_ground(self):
        ground = "new; rect 0 5 9 5 ice; rect 12 3 14 3 ice; rect 20 6 22 8 ice; goto 3 0; keys "
        for keys, place in (("_", "3 4"), ("_ }", "9 4"), ("_ {", "0 4"), ("_ w", "12 2"),
                            ("_ w w", "20 5"), ("_ w w W", "12 2")):
            self.assertIn(f"coin {place} ", self.objects(ground + keys + "; add coin . .")[0])
