"""Just enough of an ANSI terminal to know what text is on the screen after each byte."""
import codecs
import re
import unicodedata

TOKEN = re.compile(r"\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\a]*\a|\x1b[()].|\x1b[^][()]|[^\x1b]",
                   re.DOTALL)


class Emulator:
    def __init__(self, columns, rows):
        self.decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.pending = ""
        self.modes = set()
        self.last = " "
        self.resize(columns, rows)

    def resize(self, columns, rows):
        self.columns = columns
        self.rows = [self.blank() for _ in range(rows)]
        self.x = self.y = self.top = 0
        self.bottom = rows - 1

    def blank(self):
        return [" "] * self.columns

    def text(self):
        return "\n".join("".join(row) for row in self.rows)

    def feed(self, data):
        self.pending += self.decoder.decode(data)
        at = 0
        while token := TOKEN.match(self.pending, at):
            at = token.end()
            if token[2] and token[1].startswith(("?", "<", ">")):
                self.set_modes(token[1][1:].split(";"), token[2])
            elif token[2]:
                self.run_sequence(token[2], *[int(part or 0) for part in token[1].split(";")])
            elif token[0] < " ":
                self.control(token[0])
            else:
                self.put(token[0])
        self.pending = self.pending[at:]

    def set_modes(self, numbers, final):
        if final == "h":
            self.modes.update(numbers)
        elif final == "l":
            self.modes.difference_update(numbers)
        if "1049" in numbers:
            self.resize(self.columns, len(self.rows))

    def put(self, character):
        if unicodedata.combining(character):
            self.rows[self.y][max(self.x - 1, 0)] += character
            return
        cells = [character, ""] if unicodedata.east_asian_width(character) in "WF" else [character]
        if self.x + len(cells) > self.columns:
            self.x = 0
            self.control("\n")
        self.rows[self.y][self.x:self.x + len(cells)] = cells
        self.x += len(cells)
        self.last = character

    def scroll(self, top, up):
        for _ in range(abs(up)):
            del self.rows[top if up > 0 else self.bottom]
            self.rows.insert(self.bottom if up > 0 else top, self.blank())

    def control(self, code):
        if code == "\r":
            self.x = 0
        elif code == "\b":
            self.move(min(self.x, self.columns - 1) - 1, self.y)
        elif code == "\t":
            self.move(self.x // 8 * 8 + 8, self.y)
        elif code in ("\n", "\x1bM"):
            down, edge = (1, self.bottom) if code == "\n" else (-1, self.top)
            if self.y == edge:
                self.scroll(self.top, down)
            else:
                self.move(self.x, self.y + down)

    def move(self, x, y):
        self.x = max(0, min(x, self.columns - 1))
        self.y = max(0, min(y, len(self.rows) - 1))

    def splice(self, start, removed, blanks):
        row = self.rows[self.y]
        row[start:start + removed] = [" "] * blanks
        row[:] = (row + self.blank())[:self.columns]

    def run_sequence(self, final, first, second=0, *_):
        count, x, y = max(first, 1), self.x, self.y
        moves = {"A": (x, y - count), "B": (x, y + count), "C": (x + count, y),
                 "D": (x - count, y), "G": (count - 1, y), "d": (x, count - 1),
                 "H": (second - 1, count - 1)}
        scrolls = {"S": (self.top, count), "T": (self.top, -count),
                   "M": (y, count), "L": (y, -count)}
        splices = {"X": (x, count, count), "P": (x, count, 0), "@": (x, 0, count),
                   "K": (0, x + 1, x + 1) if first == 1 else (x, self.columns, 0),
                   "J": (x, self.columns, 0)}
        if final in moves:
            self.move(*moves[final])
        elif final in scrolls:
            self.scroll(*scrolls[final])
        elif final in splices:
            self.splice(*splices[final])
        elif final == "r":
            self.top, self.bottom = count - 1, min(second or len(self.rows), len(self.rows)) - 1
            self.move(0, 0)
        elif final == "b":
            for _ in range(count):
                self.put(self.last)
        if final == "J":
            for below in range(0 if first == 2 else y + 1, len(self.rows)):
                self.rows[below] = self.blank()
