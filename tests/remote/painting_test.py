"""What the editor sends, judged by the characters and colours that tmux makes of it."""
import re
import signal
import tempfile

from harness import SOURCE, wait_until
from link import CONTROL_C, LinkCase
from screen import Screen

SIZE = (100, 30)
PIECE = re.compile(r"\x1b\[([\d;]*)m|(.)")
BOLD, UNDERLINE, REVERSE = 1, 4, 7

# It scrolls every way, zooms, and leaves wide characters in the tab and the side panel.
TOUR = ["j" * 12, "j", "j", "k" * 28, "k", "l" * 30, "l", "+", "j" * 8, "-", "-", "l", "+",
        ":set level name=地面e\u0301地\r", ":set level name=a地面地\r", "?", CONTROL_C, "j"]


def restyled(style, codes):
    foreground, background, emphases = style
    while codes:
        code = codes.pop(0)
        value = code % 10
        if code in (38, 48):
            value = tuple(codes.pop(0) for _ in range(2 if codes[0] == 5 else 4))
        if code == 0:
            foreground, background, emphases = None, None, frozenset()
        elif code < 30:
            emphases |= {code}
        elif code < 40:
            foreground = None if code == 39 else value
        else:
            background = None if code == 49 else value
    return foreground, background, emphases


def cells_of(capture):
    """Rows of (character, foreground, background, emphases); a blank has only its background."""
    style, rows = (None, None, frozenset()), []
    for line in capture.splitlines():
        rows.append([])
        for codes, character in PIECE.findall(line):
            if not character:
                style = restyled(style, [int(code or 0) for code in codes.split(";")])
            elif character == " " and not style[2] & {UNDERLINE, REVERSE}:
                rows[-1].append((" ", None, style[1], frozenset()))
            else:
                rows[-1].append((character, *style))
    return rows


class Painting(LinkCase):
    def shown(self, sent):
        """The cells of a tmux pane that has been sent these bytes."""
        # A capture omits erased cells at the end of a row, so each row is given a last character.
        ends = "".join(f"\x1b[{row + 1};{SIZE[0] + 1}H\x1b[m|" for row in range(SIZE[1]))
        (self.folder / "sent").write_bytes(sent + f"{ends}\x1b]2;shown\a".encode())
        screen = Screen(self, size=(SIZE[0] + 1, SIZE[1]),
                        command=["sh", "-c", "stty raw -echo; cat sent; exec cat"])
        wait_until(lambda: "shown" in screen.tmux("display-message", "-p", "#{pane_title}"))
        return cells_of(screen.text(styled=True))

    def tour(self, term, *flags):
        """The cells that a tour of a level leaves, once a fresh paint has given the same."""
        level = self.copy(SOURCE / "data/levels/thaw.level")
        # An editor resumes where the last one that shared its state left off.
        state = tempfile.mkdtemp(dir=self.folder)
        link = self.edit(level, *flags, size=SIZE, env={"TERM": term, "XDG_STATE_HOME": state})
        for keys in TOUR:
            before = link.settle()
            link.send(keys)
            link.until(lambda: link.settle() > before, f"an answer to {keys!r}")
        toured = link.settle()
        link.process.send_signal(signal.SIGWINCH)
        link.until(lambda: link.settle() > toured, "a redraw")
        cells = self.shown(link.received[:toured])
        self.assertEqual(cells, self.shown(link.received[toured:]))
        link.command("quit!")
        self.assertEqual(link.finish(), 0)
        return cells

    def test_terminals_that_erase_and_move_differently_show_the_same(self):
        expected = self.tour("xterm-256color")
        self.assertEqual(expected[0][1], ("a", (5, 233), (5, 117), {BOLD}))
        self.assertNotIn(None, [cell[2] for row in expected for cell in row[:-1]])
        for term in ("screen-256color", "vt100"):
            self.assertEqual(self.tour(term, "--colours", "256"), expected, term)

    def test_every_depth_is_kept_up_to_date(self):
        for depth in ("direct", "8", "none"):
            self.tour("xterm-256color", "--colours", depth)
