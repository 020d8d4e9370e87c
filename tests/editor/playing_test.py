"""playtest, reach and solve, through the real key map and without real time."""
import json
import re

from editing import Editing
from harness import SOURCE, shared

TUTORIAL = SOURCE / "data/levels/tutorial.level"

TOP_DOWN = "{Movement\nView=top\nBody=-6,-6,6,6\nSpeed=60\n}\n"


def gap(width):
    """The spawn is on the last cell before the gap, at 5,0, and the goal is beyond it."""
    far = 6 + width
    return (f"new wow; terrain grass -9 1 5 3; terrain grass {far} 1 {far + 14} 3; spawn 5 0; "
            f"zone win {far + 12} -9 {far + 14} 0; goto 5 0")


ROLL_JUMP = "keys G; advance 20; keys d r; advance 14; keys Space"


class Playtest(Editing):
    def status(self, commands, *arguments):
        return self.screen(commands, *arguments).splitlines()[-2]

    def player(self, commands):
        """The column and row of the player on the screen."""
        rows = self.screen(commands).splitlines()
        return next((row.index("@>"), y) for y, row in enumerate(rows) if "@>" in row)

    def test_the_player_moves_by_half_cells(self):
        x, y = self.player(f"{gap(0)}; keys G; advance 5")
        self.assertEqual(self.player(f"{gap(0)}; keys G; advance 5; keys d; advance 6"), (x + 1, y))

    def test_help_pauses_the_run_and_comes_back_to_it(self):
        helped = f"{gap(3)}; keys G; advance 30; keys p ?"
        self.assertIn("WHILE PLAYTESTING", self.screen(helped))
        self.assertRegex(self.status(f"{helped} Esc"), "PLAY.*paused at frame 30")
        self.assertNotIn("PLAY", self.status(f"{helped} Esc Esc"))
        self.assertIn("REGION", self.status(f"{helped}; type \"select a region\"; keys Enter"))

    def test_the_hints_say_that_controls_latch_and_fit_80_columns(self):
        hints = self.screen(f"{gap(3)}; keys G", size="80 24").splitlines()[-1]
        for hint in ("latched", "s stop", "Space jump", "r roll", "q dash", "e dash up", "Esc"):
            self.assertIn(hint, hints)

    def test_the_way_to_the_other_keys_shows_until_the_player_steers(self):
        def last_lines(keys):
            return self.screen(f"{gap(3)}; keys {keys}", size="80 24").splitlines()[-2:]
        self.assertIn("p pauses, and shows more keys", last_lines("G")[0])
        self.assertNotIn("pauses", last_lines("G d")[0])
        for hint in ("p go on", "step", "rewind", "speed", "from the spawn", "Esc"):
            self.assertIn(hint, last_lines("G p")[1])

    def test_a_latched_roll_jump_crosses_what_a_jump_does_not(self):
        self.assertIn("You won", self.status(f"{gap(6)}; {ROLL_JUMP}; advance 300"))
        self.assertIn("deaths 1", self.status(
            f"{gap(6)}; keys G; advance 20; keys d; advance 14; keys Space; advance 300"))

    def test_a_diagonal_dash_ends_the_roll_and_uses_a_dash(self):
        dashed = f"{gap(12)}; {ROLL_JUMP}; advance 25; keys e"
        self.assertIn("dashes ●○", self.status(f"{dashed}; advance 2"))
        self.assertIn("You won", self.status(f"{dashed}; advance 400"))

    def test_rewinding_goes_back_to_before_a_death(self):
        died = f"{gap(6)}; zone death 6 3 11 4; keys G d; advance 70"
        self.assertIn("deaths 1", self.status(died))
        before = self.status(f"{died}; rewind 10")
        self.assertRegex(before, r"paused at frame 17  →")

    def test_steps_forward_and_back_cancel_out(self):
        start = f"{gap(6)}; {ROLL_JUMP}; advance 5"
        self.assertNotEqual(self.screen(f"{start}; keys . >"), self.screen(start))
        self.assertEqual(self.screen(f"{start}; keys . > < ,"), self.screen(start))

    def test_enemies_move_and_coins_go(self):
        level = f"{gap(0)}; add coin 7 0; add enemy 9 -4; keys G"
        first, later = (self.screen(f"{level}; {keys}")
                        for keys in ("advance 1", "keys d; advance 40"))
        self.assertIn("coins 0/1", first)
        self.assertIn("coins 1/1", later)
        self.assertEqual((first.count("()"), later.count("()")), (1, 0))
        columns = [re.search(r"^(.*)E>", self.screen(f"{level}; advance {frames}"), re.MULTILINE)[1]
                   for frames in (4, 44)]
        self.assertEqual(len(columns[1]) - len(columns[0]), 5)

    def test_escape_leaves_the_cursor_a_trail_and_no_change(self):
        self.run_commands(f"{gap(6)}; save a.level")
        played = f"{ROLL_JUMP}; advance 50; keys s; advance 20; keys Esc"
        screen = self.screen(played, "a.level")
        self.assertRegex(screen.splitlines()[-2], r"SELECT  1[2-8],0 ")
        self.assertIn("°°", screen)
        self.assertNotIn("●", screen.splitlines()[0])
        self.assertNotIn("°", self.screen(f"{played} Esc", "a.level"))
        self.assertIn("nothing to undo", self.run_commands(f"{played}; undo", "a.level").err)

    def test_play_goes_on_from_the_last_footing_after_an_edit(self):
        fell = f"{gap(9)}; spawn -5 0; add coin 0 0; keys G d; advance 230; keys Esc"
        mended = f"{fell}; terrain grass 6 1 14 3; keys G"
        self.assertIn("coins 1/1", self.status(mended))
        self.assertRegex(self.status(f"{mended} Esc"), r"SELECT  [56],0 ")
        self.run_commands(f"{mended} d; advance 400; save-run a.inputs; save a.level")
        result = json.loads(self.wowed("replay", "a.level", "a.inputs").out)
        self.assertEqual(result["outcome"], "won")
        self.assertIn("You won", self.status("watch a.inputs; advance 1000", "a.level"))

    def test_a_run_from_the_cursor_is_not_saved(self):
        from_cursor = f"{gap(6)}; goto 14 2; keys C-g; advance 9"
        self.assertIn("SELECT  14,0", self.status(f"{from_cursor}; keys Esc"))
        self.assert_fails(f"{from_cursor}; save-run a.inputs", "did not begin at the spawn")

    def test_the_level_may_be_replaced_during_play(self):
        self.assertIn("SELECT", self.status(
            f"{gap(6)}; save a.level; solve; reach; keys G; advance 9; reload"))

    def test_a_latched_jump_is_not_cut_short(self):
        step = "new plain; rect -9 1 9 1 wall; rect 1 -2 9 0 wall; spawn 0 0"
        self.assertRegex(self.status(f"{step}; keys G; advance 9; keys d Space; advance 40; "
                                     "keys Esc"), r"SELECT  \d,-3 ")

    def test_a_game_seen_from_above(self):
        plain = (SOURCE / "data/games/plain.game").read_text()
        side_on = re.search(r"(?s)\{Movement.*?\n    \}\n", plain)[0]
        self.write("above.game", plain.replace(side_on, TOP_DOWN).replace("=plain", "=above"))
        level = "new ./above.game; frame -9 -9 9 9 wall; spawn 0 0; goto 0 0"
        self.assertIn("SELECT  0,-2", self.status(
            f"{level}; keys G w; advance 32; keys Space; advance 32; keys Esc"))
        self.assertRegex("\n".join(self.printed(f"{level}; reach")), r"\n-[34],0 to [34],0: walk")

    def test_a_run_is_not_read_from_or_written_to_a_pipe(self):
        for command in ("watch -", "save-run -"):
            self.assert_fails(f"{gap(3)}; playtest; advance 5; {command}", "the name of a file")

    def test_a_game_without_movement_says_what_to_add(self):
        for command in ("playtest", "reach", "solve"):
            self.assert_fails(f"new grid; {command}", "Movement")

    def test_only_an_orthogonal_level_is_played(self):
        self.run_commands("new plain; rect 0 1 9 1 wall; spawn 0 0; export square.tmx")
        for shape in ("isometric", "staggered", "hexagonal"):
            self.write("a.tmx", self.read("square.tmx").replace("orthogonal", shape))
            for command in ("playtest", "reach", "solve"):
                self.assert_fails(command, f"this level is {shape}", "a.tmx")
            self.assertIn(f"this level is {shape}", self.wowed("solve", "a.tmx", status=2).err)

    def test_a_replay_warns_if_no_tile_is_solid(self):
        for floor, warns in (("", True), ("tile 0 1 wall; ", False)):
            self.run_commands(f"new plain; {floor}spawn 0 0; export a.level")
            said = self.wowed("replay", "a.level", "-", stdin="5\n", status=1).err
            self.assertEqual("a.level: warning: no tile blocks the player" in said, warns)


class Reach(Editing):
    def arc(self, commands):
        return self.printed(commands)[-1].split(": ")[1]

    def test_gaps_need_what_was_measured_in_the_game(self):
        for width, effort in ((3, "jump"), (4, "roll"), (7, "roll"), (9, "1 dash"), (15, "1 dash"),
                              (17, "2 dashes"), (22, "2 dashes"), (25, "no way found")):
            self.assertEqual(self.arc(f"{gap(width)}; reach {6 + width} 0"), effort, width)

    def test_ledges_need_what_was_measured_in_the_game(self):
        for height, effort in ((2, "jump"), (3, "1 dash"), (10, "1 dash"), (11, "2 dashes"),
                               (18, "2 dashes"), (19, "no way found")):
            ledge = f"{gap(0)}; terrain grass 6 {1 - height} 9 0"
            self.assertEqual(self.arc(f"{ledge}; reach 6 {-height}"), effort, height)

    def test_half_a_target_is_refused(self):
        self.assert_fails(f"{gap(3)}; reach 9", "both X and Y")

    def test_a_landing_that_kills_is_not_one(self):
        self.assertEqual(self.arc(f"{gap(3)}; zone death 9 0 10 0; reach 9 0"), "no way found")

    def test_the_overlay_follows_edits_and_the_cursor(self):
        shown = f"{gap(5)}; keys ^"
        self.assertRegex(self.screen(shown), r"\W +(rr)+d1")
        self.assertNotIn("rrd1", self.screen(f"{shown}; reach yes; terrain empty 11 1 16 3"))
        self.assertIn("nowhere to stand", self.screen(f"{shown}; goto 8 0"))
        self.assertNotIn("d1", self.screen(f"{shown} ^"))

    def test_the_arc_goes_to_a_mark(self):
        screen = self.screen(f"{gap(5)}; goto 11 0; mark far; goto 5 0; keys ^")
        self.assertIn("to 11,0: roll", screen)
        self.assertIn("•••", screen)

    def test_patrols_and_the_camera_are_drawn(self):
        pen = "terrain grass -8 0 -8 0; terrain grass -1 0 -1 0; add enemy -4 0"
        screen = self.screen(f"{gap(5)}; {pen}; goto 5 0; keys ^", size="200 50")
        self.assertRegex(screen, r"←-{9,10}→")
        self.assertRegex(screen, r"┌─{30,}")


class Solve(Editing):
    def test_a_script_is_told_the_result(self):
        self.assertRegex(self.printed("solve", TUTORIAL)[0], r"^found a route of \d+ frames")
        self.assert_fails(f"{gap(40)}; solve 1", "no route found")
        self.run_commands("new wow; expect fails solve")

    def test_a_time_is_refused_where_there_is_no_search(self):
        for words in (("check", TUTORIAL), ("render", TUTORIAL, "a.png")):
            self.assertIn("needs --solve", self.wowed(*words, "--seconds", "1", status=2).err)

    def test_the_route_is_drawn_and_played_back(self):
        level = shared("corpus/wow/exports/rightwards.wowlv")
        self.assertRegex(self.screen("keys Y", level), r"(?s)•••.*route \d+\.\d s")
        self.assertIn("You won", self.screen("keys Y; screen; keys Y; advance 9999", level))

    def test_it_searches_again_after_an_edit_until_escape(self):
        walled = f"{gap(3)}; keys Y; screen; frame 3 -3 7 1 grass"
        self.assertIn("no route found", self.screen(walled).splitlines()[-2])
        self.assertNotIn("route", self.screen(f"{walled}; keys Esc").splitlines()[-2])
