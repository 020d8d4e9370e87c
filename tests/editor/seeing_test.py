"""Finding one's way: the camera, the panels, the prompt and help."""
from editing import Editing, png, typed

# An item far from the spawn and its wall.
FAR = "new plain; panel no; rect 0 1 5 1 wall; add item 200 0; tile 200 1 grass; select none; "


class Camera(Editing):
    def test_the_camera_follows_the_cursor_and_pans_and_centres(self):
        self.assertNotIn("()", self.screen(FAR + "goto 0 0"))
        self.assertIn("()", self.screen(FAR + f"keys g {typed('199,3')} Enter"))
        self.assertNotIn("()", self.screen(FAR + "goto 199 3; keys > > > >"))
        rows = self.screen(FAR + "screen 100 30; goto 190 -8; goto 200 0; "
                           "keys z").splitlines()[-30:]
        row = next(number for number, text in enumerate(rows) if "()" in text)
        self.assertAlmostEqual(row, 15, delta=2)
        self.assertAlmostEqual(rows[row].index("()"), 50, delta=2)

    def test_marks_and_objects_are_jumped_to(self):
        self.assertEqual(self.printed(FAR + "goto 200 1; mark far; goto 0 0; goto far; get . .; "
                                      "goto 0 0; keys ' f Enter; get . .; "
                                      "goto 9 0; keys n; get . .+1; keys n; get . .+1; keys N; "
                                      "get . .+1"),
                         ["0:2,0", "0:2,0", "0:2,0", "0:0,0", "0:2,0"])

    def test_a_level_opens_on_its_spawn_unless_that_is_far_from_the_tiles(self):
        self.run_commands("new plain; tile 50 51 wall; spawn 50 50; save a.level; spawn 900 0; "
                          "save b.level")
        self.assertEqual(self.printed("get . .+1; open b.level; get . .", "a.level"), ["0:0,0"] * 2)

    def test_the_wheel_scrolls(self):
        self.assertEqual(self.printed("new plain; goto 0 0; tile 0 3 wall; mouse wheel-down 5 5; "
                                      "get . ."),
                         ["0:0,0"])

    def test_zooming_out_fits_the_whole_level_in_half_blocks(self):
        wide = "new plain; panel no; rect 0 1 299 1 wall; screen 100 30; "
        self.assertRegex(self.screen(wide + "keys Z").split("\n", 30)[-1], r"\n.[▀▄█]{99}\n")
        self.assertRegex(self.screen(wide + "keys Z Z").split("\n", 30)[-1], "#{40}")

    def test_the_minimap_shows_the_whole_level_and_can_be_hidden(self):
        wide = "new plain; rect 0 5 299 20 wall; "
        self.assertRegex(self.screen(wide + "minimap yes"), "[▀▄█]{10}")
        self.assertNotRegex(self.screen(wide + "minimap no"), "[▀▄█]")

    def test_the_side_panel_folds_away_on_a_narrow_screen(self):
        self.assertIn("LAYERS", self.screen("new", size="80 24"))
        self.assertNotIn("LAYERS", self.screen("new", size="60 24"))


class Panels(Editing):
    def test_layers_are_hidden_dimmed_and_locked_from_their_list(self):
        self.assertIn("######", self.screen(FAR + "show main"))
        self.assertNotIn("##", self.screen(FAR + "hide main"))
        self.assertRegex(self.screen(FAR + "keys V Tab"), "main +tiles, dim")
        self.assert_fails(FAR + "keys V Tab Tab Esc; tile 0 0 wall", "locked")
        self.assertEqual(self.printed(FAR + "keys Tab; get 0 1; keys Tab; get 0 1"),
                         ["empty", "0:0,0"])

    def test_a_png_is_viewed_and_traced_without_entering_the_level(self):
        self.write("art.png", png(*["#" * 12] * 4))
        self.assertRegex(self.screen("view art.png"), "(?s)█{12}.*art.png")
        traced = self.run_commands("new plain; panel no; underlay art.png 1 1; screen")
        self.assertRegex(traced.out, r"(\S)\1{23}")
        self.assertEqual(traced.err, "")
        self.assertNotRegex(self.screen("new plain; panel no; underlay art.png 1 1; underlay"),
                            r"(\S)\1{23}")
        self.assert_fails("view nothing.png", "nothing.png")

    def test_the_log_keeps_messages_that_have_left_the_status_line(self):
        trouble = "keys i u l"
        self.assertNotIn("no tile here", self.screen(trouble))
        self.assertRegex(self.screen(trouble + " ~"), "(?s)nothing to undo.*no tile here")

    def test_help_is_searched_and_shows_the_current_bindings(self):
        search = f"keys ? {typed('redo')}"
        self.assertRegex(self.screen(search), "(?i)C-r +(undo, )?redo")
        rebound = self.screen("bind C-r; bind F5 redo; " + search)
        self.assertRegex(rebound, "(?i)F5 +(undo, )?redo")
        self.assertNotIn("u C-r", rebound)

    def test_quitting_asks_before_work_is_dropped(self):
        self.assertIn("unsaved changes", self.screen("tile 0 0 ice; keys q"))
        self.assertEqual(self.printed("tile 0 0 vine; keys q Esc; get 0 0; keys q d; get 0 0"),
                         ["1:2,16"])
        self.run_commands("save a.level; tile 0 0 vine; keys q s; nonsense")
        self.assertEqual(self.printed("get 0 0", "a.level"), ["1:2,16"])


class Prompt(Editing):
    def assert_line(self, keys, line, setup="new"):
        rows = self.screen(f"{setup}; keys : {keys}").splitlines()
        self.assertEqual([row for row in rows if row.startswith(":")], [":" + line])

    def test_the_line_is_edited_as_in_a_shell(self):
        self.assert_line("a c Left b Home x Delete End d e Backspace", "xbcd")
        self.assert_line("a Space b c C-w é C-a C-f C-k z", "az")
        self.assert_line("a b Left C-u", "b")

    def test_earlier_lines_are_recalled(self):
        earlier = f"keys : {typed('undo')} Enter : {typed('redo')} Enter"
        self.assert_line("Up Up Up", "undo", earlier)
        self.assert_line("Up Up Down", "redo", earlier)

    def test_words_are_completed_by_what_the_command_expects(self):
        self.write("my levels/cave.level", "")
        for start, line in [("elli", "ellipse"), ("tile 0 0 grass-peb", "tile 0 0 grass-pebble"),
                            ("zone dea", "zone death"),
                            ("add enemy 0 0 tan", "add enemy 0 0 tank_variant="),
                            ("set level environment=de", "set level environment=desert"),
                            ("layer b", "layer background"), ("terrain s", "terrain sand")]:
            self.assert_line(typed(start) + " Tab", line)
        self.assert_line(typed("open m") + " Tab Tab", 'open "my levels/cave.level"')
        self.assert_line(typed("insert-") + " Tab Tab", "insert-rows")

    def test_a_near_miss_gets_a_suggestion(self):
        for command, meant in [("recct 0 0 1 1", "rect"), ("tile 0 0 gras-top", "grass-top"),
                               ("add coim 0 0", "coin"), ("layer mian", "main"),
                               ("terrain grss 0 0 1 1", "grass"), ("keys Entr", "Enter")]:
            self.assert_fails(command, f"did you mean '{meant}'")

    def test_pasted_text_never_runs(self):
        self.assertEqual(self.objects(r'new; type "5 :add coin 0 0\n"'), [])
        self.assertEqual(self.objects(r'keys :; type "add coin 0 0\n"'), [])
        self.assert_line(r'a; type "b\r\nc\u001bd\n"', "ab cd")


class Previews(Editing):
    def test_a_hidden_or_locked_layer_stays_out_of_the_preview_of_a_move(self):
        start = "new plain; panel no; goto 0 0; rect 1 1 4 1 wall; "
        moving = "select 0 0 5 2; keys Space J"
        for switch, rows in ("show", 2), ("lock", 1), ("hide", 0):
            self.assertEqual(self.screen(f"{start}{switch}; {moving}").count("########"), rows)
