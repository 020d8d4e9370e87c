"""The editor on terminals of every sort: their colours, character sets, keys and sizes."""
import re
import time
import unicodedata

from harness import WOWED, missing, need, wait_until
from link import BACKSPACE, CONTROL_C, CONTROL_S, ESCAPE, LinkCase
from screen import Screen

DIRECT = re.compile(rb"\x1b\[[34]8[;:]2[;:]")
INDEXED = re.compile(rb"\x1b\[[34]8;5;")
BASIC = re.compile(rb"\x1b\[[34][0-7]m")


def depth_of(output):
    depths = {"direct": DIRECT, "256": INDEXED, "8": BASIC}
    return next((name for name, pattern in depths.items() if pattern.search(output)), "none")


class Colours(LinkCase):
    def depth(self, term, *flags, **env):
        return depth_of(self.open_and_quit(*flags, TERM=term, **env))

    def test_depth_follows_terminfo(self):
        depths = {"xterm-256color": "256", "tmux-256color": "256", "xterm": "8", "screen": "8",
                  "linux": "8", "vt100": "none"}
        self.assertEqual({term: self.depth(term) for term in depths}, depths)

    def test_colorterm_gives_direct_colour_unless_colour_is_refused(self):
        self.assertEqual(self.depth("xterm-256color", COLORTERM="truecolor"), "direct")
        self.assertEqual(self.depth("xterm", COLORTERM="24bit"), "direct")
        self.assertEqual(self.depth("xterm", COLORTERM="yes"), "8")
        self.assertEqual(self.depth("vt100", COLORTERM="truecolor"), "none")
        self.assertEqual(self.depth("xterm", COLORTERM="truecolor", NO_COLOR="1"), "none")
        self.assertEqual(self.depth("xterm", "--colours", "256", COLORTERM="truecolor"), "256")

    def test_direct_colour_is_used_where_terminfo_has_it(self):
        self.write("direct.ti", "direct|xterm with direct colour,\n"
                   "\tRGB, colors#0x1000000, initc@, ccc@,\n"
                   "\tsetab=\\E[48;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                   "\tsetaf=\\E[38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                   "\tuse=xterm-256color,\n")
        self.run_program(need("tic"), "-x", "-o", "terminfo", "direct.ti")
        terminfo = str(self.folder / "terminfo")
        self.assertEqual(self.depth("direct", TERMINFO=terminfo), "direct")
        self.assertEqual(self.depth("direct", "--colours", "256", TERMINFO=terminfo), "256")

    def test_a_forced_depth_overrides_terminfo_and_no_color(self):
        for term in ("xterm-256color", "vt100"):
            for depth in ("direct", "256", "8", "none"):
                self.assertEqual(self.depth(term, "--colours", depth, NO_COLOR="1"), depth)

    def test_no_color_is_honoured_unless_empty(self):
        self.assertEqual(self.depth("xterm-256color", NO_COLOR="1"), "none")
        self.assertEqual(self.depth("xterm-256color", NO_COLOR=""), "256")

    def test_without_colour_glyphs_tell_ground_from_air_and_scenery(self):
        self.script("rect 2 -2 4 -2 scenery\nsave\n", "a.level")
        rows = self.edit(env={"TERM": "vt100", "LC_ALL": "C"}).screen().splitlines()
        spawn_y = next(y for y, row in enumerate(rows) if "@>" in row)
        x = rows[spawn_y].index("@>") + 6
        scenery, air, ground = (rows[spawn_y + down][x:x + 2] for down in (-2, -1, 3))
        self.assertEqual(len({scenery, air, ground}), 3, "\n".join(rows))


class Terminfo(LinkCase):
    def test_a_terminal_that_terminfo_lacks_is_taken_for_xterm(self):
        for term in ("xterm-from-the-future", ""):
            self.assertEqual(depth_of(self.open_and_quit(TERM=term)), "256")

    def test_a_dumb_terminal_is_refused_with_a_pointer_to_scripts(self):
        link = self.start(WOWED, "a.level", env={"TERM": "dumb"})
        self.assertEqual(link.finish(), 1)
        self.assertIn(b"-c COMMAND", link.received)
        self.assertNotIn(ESCAPE.encode(), link.received)


class CharacterSets(LinkCase):
    def setUp(self):
        super().setUp()
        self.script("set level name=地面\nsave\n", "a.level")

    def test_a_locale_without_utf8_gets_ascii(self):
        for locale in ("C", "xx_XX.UTF-8"):
            self.assertTrue(self.open_and_quit(LC_ALL=locale).isascii())

    def test_either_can_be_forced(self):
        self.assertTrue(self.open_and_quit("--glyphs", "ascii").isascii())
        self.assertIn("地面".encode(), self.open_and_quit("--glyphs", "utf-8", LC_ALL="C"))

    def test_a_decimal_comma_locale_changes_no_file(self):
        built = self.run_program(need("localedef"), "-i", "de_DE", "-f", "ISO-8859-1",
                                 "./de_DE", status=None)
        if built.returncode != 0:
            missing("the source of the locale de_DE")
        german = {"LOCPATH": str(self.folder), "LC_ALL": "de_DE"}
        self.assertEqual(self.run_program("locale", "decimal_point", env=german).out, ",\n")

        def commands(name):
            return ["spawn 12.5px 3", f"export! {name}.tmx", f"save {name}.level"]

        self.script("\n".join(commands("c")), "a.level", env={"LC_ALL": "C"})
        self.script("\n".join(commands("script")), "a.level", env=german)
        link = self.edit(env=german)
        link.command(*commands("screen"), "quit")
        self.assertEqual(link.finish(), 0)
        for extension in ("level", "tmx"):
            self.assertIn("12.5", self.read(f"c.{extension}"))
            for way in ("script", "screen"):
                self.assertEqual(self.read(f"{way}.{extension}"), self.read(f"c.{extension}"))


class Keys(LinkCase):
    def open_prompt(self, **env):
        link = self.edit(env=env)
        link.send(":unfinished")
        link.expect(":unfinished")
        return link

    def test_a_lone_escape_cancels(self):
        link = self.open_prompt()
        link.send(ESCAPE)
        link.expect_position(0, 0)

    def test_escape_and_a_letter_together_cancel_and_then_move(self):
        link = self.open_prompt()
        link.send(ESCAPE + "j")
        link.expect_position(0, 1)

    def test_an_arrow_split_within_escdelay_is_one_arrow(self):
        link = self.open_prompt(ESCDELAY="60000")
        link.send(ESCAPE)
        time.sleep(0.3)  # three times the usual delay
        link.send("[D!")
        link.expect(":unfinishe!d")

    def test_keys_follow_terminfo_and_the_common_dialects(self):
        link = self.edit(env={"TERM": "linux"})
        link.send("\x1b[C\x1bOC\x1b[?1;2c\x1b[B\x1b[6~")
        link.expect_position(2, 9)

    def test_control_keys_are_keys_and_stop_nothing(self):
        link = self.edit()
        self.paint(link, 1)
        link.send(CONTROL_C + CONTROL_S)
        link.expect("saved")
        self.assertEqual(self.walls("a.level"), [1])

    def test_a_paste_is_text_and_never_keys(self):
        link = self.edit()
        self.assertIn("2004", link.emulator.modes)
        link.send("\x1b[200~jj:q!\r\x1b[201~" + CONTROL_C + "l")
        link.expect_position(1, 0)
        link.send(":\x1b[200~tile 3 1 wall\r\x1b[201~")
        link.expect(":tile 3 1 wall")

    def test_a_burst_of_mouse_reports_is_one_drag_under_tmux(self):
        link = self.edit("a.level", "--mouse", env={"TERM": "tmux-256color"})
        self.assertLessEqual({"1002", "1006"}, link.emulator.modes)
        rows = link.screen().splitlines()
        row = next(y for y, text in enumerate(rows) if "@>" in text)
        columns = [rows[row].index("@>") + 2 * x + 1 for x in range(2, 7)]
        drags = "".join(f"\x1b[<32;{column};{row + 2}M" for column in columns[1:])
        link.send(f"2\x1b[<0;{columns[0]};{row + 2}M{drags}\x1b[<0;{columns[-1]};{row + 2}m")
        link.command("wq")
        self.assertEqual(link.finish(), 0)
        self.assertEqual(self.walls("a.level"), [2, 3, 4, 5, 6])

    def test_undoing_a_stroke_leaves_an_earlier_field_alone(self):
        link = self.edit()
        link.command("set level name=kept", "export before.level")
        link.send("2dlll ")
        link.command("export painted.level")
        link.send("u")
        link.command("wq")
        self.assertEqual(link.finish(), 0)
        self.assertNotEqual(self.read("painted.level"), self.read("before.level"))
        self.assertEqual(self.read("a.level"), self.read("before.level"))


class Sizes(LinkCase):
    def test_any_size_and_back_keeps_what_was_typed(self):
        link = self.edit()
        link.send(":set level name=x")
        link.expect("name=x")
        for size in ((120, 40), (10, 3), (1, 1), (2, 1), (1, 30), (80, 24)):
            before = link.settle()
            link.resize(*size)
            link.until(lambda: link.settle() > before, "a redraw")
        link.expect(":set level name=x")
        link.send("y\r:wq\r")
        self.assertEqual(link.finish(), 0)
        self.assertIn("name=xy", self.read("a.level"))

    def test_it_starts_on_a_single_cell(self):
        link = self.start(WOWED, "a.level", size=(1, 1))
        link.until(lambda: link.screen() and "2004" in link.emulator.modes, "the screen")
        link.resize(80, 24)
        link.expect_position(0, 0)

    def test_backspace_takes_one_character_of_a_wide_name(self):
        link = self.edit()
        link.send(f":set level name=地面é{BACKSPACE}\r:wq\r")
        self.assertEqual(link.finish(), 0)
        self.assertIn("name=地面\n", self.read("a.level"))

    def test_borders_line_up_beside_wide_and_combining_characters(self):
        def width(text):
            wide = sum(unicodedata.east_asian_width(character) == "W" for character in text)
            return len(text) + wide - text.count("\u0301")

        def is_straight(rows, columns):
            borders = {width(row.partition("│")[0]) for row in rows[1:-2]}
            name, = [row for row in rows if "│ name" in row] or [""]
            return len(borders) == 1 and "地e\u0301" in name and 0 <= columns - width(name) <= 2

        self.script("set level name=" + "地e\u0301面" * 30 + "\nsave\n", "a.level")
        screen = Screen(self, "a.level", size=(96, 24))
        for columns in (96, 101, 106, 111):
            screen.resize(columns, 24)
            wait_until(lambda: is_straight(screen.text().splitlines(), columns), screen.text)
