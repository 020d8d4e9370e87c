"""Putting tiles on a level, by command and by key."""
from editing import Editing, png


class Shapes(Editing):
    def test_corners_come_in_any_order_and_are_both_included(self):
        self.assert_draws("rect 3 2 1 1 wall", "..... .###. .###. .....")
        self.assert_draws("frame 3 0 0 2 wall", "#### #..# ####")
        for ends in "0 0 5 2", "5 2 0 0":
            self.assert_draws(f"line {ends} wall", "##.... ..##.. ....##")

    def test_an_ellipse_touches_its_box_and_a_ring_is_its_outline(self):
        self.assert_draws("ellipse 0 0 6 4 wall", ".#####. ####### ####### ####### .#####.")
        self.assert_draws("ring 0 0 6 4 wall", ".#####. #.....# #.....# #.....# .#####.")

    def test_a_tile_is_named_or_numbered_and_may_be_turned(self):
        self.assertEqual(self.printed("tile 0 0 grass-top/h; tile -1 -1 1:4,15/tv; get 0 0; "
                                      "get -1 -1; tile 0 0 empty; get 0 0; "
                                      "layer background; get -1 -1"),
                         ["1:4,15/h", "1:4,15/vt", "empty", "empty"])

    def test_a_fill_passes_through_sides_but_not_corners(self):
        self.assert_draws("line 0 2 2 0 wall; fill 0 0 ground", "oo#. o#.. #... ....")

    def test_a_fill_in_open_air_stops_at_the_box_around_all_layers_and_says_so(self):
        setup = "tile 1 1 wall; layer background; tile 3 2 wall; layer main; fill 2 2 ground"
        self.assert_draws(setup, "..... .#oo. .ooo. .....")
        self.assertIn("stopped at the level's bounds, 1,1 to 3,2",
                      self.run_commands("new plain; " + setup).err)
        self.assert_fails("new plain; tile 1 1 wall; fill 0 0 wall", "outside")
        self.assert_fails("fill 0 0 ice", "outside")

    def test_replace_keeps_turnings_and_stays_within_the_region(self):
        row = "line 0 0 3 0 ground; tile 1 0 ground/h; "
        self.assert_draws(row + "replace ground wall", "#h##.")
        self.assert_draws(row + "replace ground/h platform", "o=oo.")
        self.assert_draws(row + "select 2 0 4 0; replace ground wall; replace empty grass",
                          "o?##^.")

    def test_a_bitmap_is_imported_at_the_cursor_as_tiles_or_terrain(self):
        self.write("a.png", png("#.", "##"))
        self.assert_draws("goto 1 0; import a.png wall", ".#. .##")
        self.assert_draws("import a.png wall invert", ".# ..")
        self.assert_draws("import a.png terrain:ground", "^. o^")
        self.assert_fails("import -", "standard input")


class Keys(Editing):
    def test_the_pencil_paints_and_erases_one_cell(self):
        self.assert_draws("keys 2 Space l Space l Space h x", "#.#.")

    def test_the_pen_draws_as_it_moves_and_a_stroke_is_one_step(self):
        stroke = "tile 0 1 ground; keys 2 d l l j d l"
        self.assert_draws(stroke, "###. o.#.")
        self.assert_draws(stroke + " u", ".... o...")
        self.assert_draws(stroke + " u C-r k D h D", "##.. o.#.")

    def test_edits_after_a_stroke_that_was_cut_short_are_steps_of_their_own(self):
        self.assert_draws("zone goal 5 5 6 6; keys d; select goal; keys s Esc; "
                          "tile 1 0 wall; tile 2 0 wall; undo", "##.")

    def test_each_shape_takes_a_space_for_each_corner(self):
        corners = " Space l l l j j Space"
        self.assert_draws("keys r" + corners, "#### #### ####")
        self.assert_draws("keys r r" + corners, "#### #..# ####")
        self.assert_draws(r"keys \ Space l l j j Space", "#.. .#. ..#")
        self.assert_draws("keys e Space l l l l j j j j Space", ".###. ##### ##### ##### .###.")
        self.assert_draws("frame 0 0 3 2 ground; keys f l j Space", "oooo o##o oooo")

    def test_a_shape_shows_before_it_lands_and_escape_leaves_nothing(self):
        for key in "r", "e", "\\":
            start = f"new plain; panel no; keys {key} Space L"
            self.assertIn("#" * 12, self.screen(start))
            self.assertNotIn("##", self.screen(start + " Esc").replace("##", "", 1))
            self.assert_draws(f"keys {key} Space L Esc", "...")

    def test_the_eyedropper_takes_the_tile_and_its_layer(self):
        self.assert_draws("layer background; tile 0 0 wall/h; layer main; keys i l Space", "hh.")
        self.assert_fails("pick", "no tile here")

    def test_the_brush_mirrors_and_rotates(self):
        self.assertEqual(self.printed("new plain; goto 0 0; keys 2 m Space m l R Space; get 0 0; "
                                      "get 1 0"),
                         ["0:0,0/h", "0:0,0/ht"])

    def test_a_count_repeats_a_key_as_one_step(self):
        self.assert_draws("keys 2 # 3 l Space", "...#.")
        self.assert_draws("keys 2 # 1 2 l # 1 0 h Space # 3 Esc", "..#..")
        self.assertEqual(self.objects("new plain; add item 0 0; move 1 0; keys # 4 ."),
                         ["item 5 0 value=1"])
        self.assertEqual(self.objects("new plain; add item 0 0; move 1 0; keys # 4 . u"),
                         ["item 1 0 value=1"])

    def test_repeat_does_the_last_edit_at_the_cursor(self):
        self.assert_draws("keys r Space l Space l l l j .", "##.... ...##.")
        self.assert_fails("repeat", "no edit")

    def test_the_mouse_drags_a_stroke_and_its_right_button_erases(self):
        drag = "new plain; keys 2; mouse down 10 5; mouse drag 14 5; mouse up 16 5; "
        here = "; ".join(f"get .{-back:+} ." for back in range(5))
        self.assertEqual(self.printed(drag + here), ["0:0,0"] * 4 + ["empty"])
        self.assertEqual(self.printed(drag + "undo; " + here), ["empty"] * 5)
        self.assertEqual(self.printed(drag + "mouse down 16 5 right; mouse up 16 5 right; "
                                      "" + here)[:2],
                         ["empty", "0:0,0"])

    def test_a_misspelt_choice_is_refused_rather_than_taken_for_the_only_one(self):
        self.assert_fails("pen down", "expected: pen [erase]")


class Terrain(Editing):
    def test_ground_gets_corners_tops_and_sides(self):
        gets = "; ".join(f"get {x} {y}" for y in (0, 1) for x in range(3))
        self.assertEqual(self.printed("terrain grass 0 0 2 3; " + gets),
                         ["1:3,15", "1:4,15", "1:3,15/h", "1:3,16", "1:5,16", "1:3,16/h"])

    def test_every_shipped_terrain_paints(self):
        names = "lava", "sand", "ice", "grass", "rock"
        tiles = self.printed("; ".join(f"terrain {name} 0 0 4 4; get 2 2; tile 9 9 {name}; "
                                       "get 9 9" for name in names))
        self.assertEqual(tiles[::2], tiles[1::2])
        self.assertEqual(len(set(tiles)), len(names))

    def test_neighbours_are_mended_on_paint_and_on_erase(self):
        ground = "terrain ground 0 1 2 2; "
        self.assert_draws(ground + "terrain ground 1 0 1 0", ".^. ^o^ ooo")
        self.assert_draws(ground + "terrain empty 1 1 1 1", "... ^.^ o^o")
        self.assert_draws(ground + "ground ground; keys Space l j x", "^.. o.^ o^o")

    def test_a_terrain_is_learned_from_drawn_tiles(self):
        self.assert_draws("rect 10 0 14 3 wall; line 10 0 14 0 platform; learn mine 10 0 14 3; "
                          "terrain mine 0 0 2 2", "===. ###. ###.")
        self.assert_fails("learn mine 0 0 3 3", "no tiles")

    def test_variation_mixes_tiles_the_same_way_each_time(self):
        gets = "; ".join(f"get {x} 0" for x in range(1, 40))
        for brush, wanted in [("brush grass-top; vary yes", {"1:4,15", "1:5,15", "1:6,15"}),
                              ("ground grass; vary yes", {"1:4,15", "1:5,15", "1:6,15"}),
                              ("brush 1:0,14 1:1,14", {"1:0,14", "1:1,14"})]:
            commands = f"{brush}; rect 0 0 40 2; {gets}"
            tiles = self.printed(commands)
            self.assertEqual(set(tiles), wanted)
            self.assertEqual(self.printed(commands), tiles)


class Palette(Editing):
    def test_tiles_are_searched_by_name_and_the_recent_ones_come_first(self):
        self.assertEqual(self.printed("keys t v i n e Enter Space; get . ."), ["1:2,16"])
        self.assertRegex(self.screen("brush vine; brush stump; keys t"),
                         "(?is)recent.*stump.*vine.*grass.*pine")
        self.assertNotIn("pine", self.screen("keys t l a v a"))

    def test_a_tile_or_a_block_is_taken_from_the_atlas(self):
        self.assert_draws("keys a l Enter Space", "o.")
        self.assert_draws("keys a l Space l l Space Space j l Space", "o^=. .o^=")


class Regions(Editing):
    SHAPE = "line 0 0 2 0 wall; tile 0 1 ground; select 0 0 2 1; "

    def test_a_region_moves_copies_and_cuts(self):
        self.assert_draws(self.SHAPE + "move 1 1", ".... .### .o..")
        self.assert_draws(self.SHAPE + "copy; tile 5 1 grass; paste 4 0", "###.### o...o^.")
        self.assert_draws(self.SHAPE + "cut; paste 2 0", "..### ..o..")
        self.assert_draws(self.SHAPE + "keys Esc v l l j X p l Space", "...... ...###")
        self.assert_draws(self.SHAPE + "keys Space l Space", ".### .o..")

    def test_a_region_mirrors_and_rotates_with_its_tiles(self):
        self.assert_draws(self.SHAPE + "keys m", "hhh ..?")
        self.assert_draws(self.SHAPE + "keys R", "??. .?. .?.")
        self.assert_draws(self.SHAPE + "keys R R R R", "### o..")

    def test_a_region_takes_every_layer_and_object_but_the_locked(self):
        setup = ("new plain; tile 0 0 wall; layer background; tile 0 0 ground; add item 1 0; "
                 "zone goal 0 0 1 1; zone hazard 0 0 9 9; select 0 0 3 1; ")
        self.assertEqual(self.printed(setup + "turn h; move 0 5; get 3 5; layer main; get 3 5"),
                         ["0:1,0/h", "0:0,0/h"])
        self.assertEqual(self.objects(setup + "turn h; move 0 5"),
                         ["item 2 5 value=1", "goal 2 5 3 6", "hazard 0 0 9 9"])
        self.assertEqual(self.printed(setup + "lock main; delete; get 0 0; layer main; get 0 0; "
                                      "count item"),
                         ["empty", "0:0,0", "0"])

    def test_the_clipboard_passes_between_levels(self):
        self.assertEqual(
            self.printed("add coin 1 1 coin_size=3; tile 0 0 vine; select 0 0 1 1; copy; new; "
                         "paste 10 10; get 10 10; list coin; count spawn"),
            ["1:2,16", "@1.1 coin 11 11 emits_light=yes coin_variant=normal coin_size=3", "1"])

    def test_a_stamp_is_an_ordinary_level(self):
        self.run_commands("new plain; " + self.SHAPE + "move 7 7; save-stamp s.level")
        self.assertEqual(self.printed("get 0 1", "s.level"), ["0:1,0"])
        self.assert_draws("stamp s.level; paste 1 0", ".### .o..")
        self.assert_fails("select 0 0 1 1; save-stamp s.level", "exists")

    def test_everything_beyond_follows_rows_and_columns(self):
        self.assert_draws(self.SHAPE + "insert-columns 2 1", "#..## o....")
        self.assert_draws(self.SHAPE + "insert-rows 1 1", "### ... o..")
        self.assert_draws(self.SHAPE + "delete-columns 1 0", "##. ...")
        self.assert_draws(self.SHAPE + "delete-rows 1 0", "o.. ...")
        things = "new plain; add item 1 0; add item 3 0; add item 5 0; zone goal 0 0 5 0; "
        self.assertEqual(self.objects(things + "insert-columns 2 3"),
                         [f"item {x} 0 value=1" for x in (1, 5, 7)] + ["goal 0 0 7 0"])
        self.assertEqual(self.objects(things + "delete-columns 2 3"),
                         [f"item {x} 0 value=1" for x in (1, 3)] + ["goal 0 0 3 0"])

    def test_a_locked_or_hidden_layer_is_safe_from_every_edit(self):
        for guard, reason in ("lock", "locked"), ("hide", "hidden"):
            for edit in "tile 0 0 empty", "paste 0 0", "delete-rows 1 0", "remove-layer main":
                self.assert_fails(f"tile 0 0 ice; select 0 0 0 0; copy; {guard} main; {edit}",
                                  reason)
        self.assert_fails("add coin 0 0; lock objects; delete", "locked")
        self.assert_draws("lock; hide; unlock; show; tile 0 0 wall", "#")
