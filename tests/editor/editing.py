"""What the editor's tests share: short ways to run commands and to look at the result."""
import struct
import sys
import zlib

from harness import SOURCE, Case

# The readers that are not ours live with the tests of their formats.
sys.path += [str(SOURCE / "tests" / folder) for folder in ("wow", "ogmo")]

CONFIG = ".home/.config/wowed/config.ini"

# The game `plain`, as pictures show it: air, wall, ground, grass, platform and a mirrored wall.
LEGEND = {"empty": ".", "0:0,0": "#", "0:1,0": "o", "0:2,0": "^", "0:3,0": "=", "0:0,0/h": "h"}


def png(*rows, ink=b"\xff\xff\xff"):
    """A picture in which # is ink, and the rest is black."""
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(
            ">I", zlib.crc32(name + data))
    pixels = b"".join(b"\0" + b"".join(ink
                                       if dot == "#" else bytes(3) for dot in row) for row in rows)
    return (b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(pixels)) + chunk(b"IEND", b""))


def typed(text):
    """The names of the keys that type a text."""
    return " ".join({" ": "Space", '"': r'"\""'}.get(character, character) for character in text)


class Editing(Case):
    """Commands are given in one string, separated by "; "."""

    def run_commands(self, commands, *arguments, **options):
        return self.script(commands.replace("; ", "\n") + "\n", *arguments, **options)

    def printed(self, commands, *arguments):
        return self.run_commands(commands, *arguments).out.splitlines()

    def objects(self, commands, *arguments):
        """What `list` prints afterwards, without the keys and the spawn."""
        lines = self.printed(commands + "; list", *arguments)
        return [line.split(" ", 1)[1] for line in lines if " spawn " not in line]

    def screen(self, commands, *arguments, size="100 30"):
        return self.run_commands(f"{commands}; screen {size}", *arguments).out

    def assert_fails(self, commands, reason, *arguments):
        """The last command, and no other, must fail. Returns the messages."""
        messages = self.run_commands(commands, *arguments, status=1).err
        last = messages.splitlines()[-1]
        self.assertRegex(last, f"^stdin:{commands.count('; ') + 1}: ")
        self.assertIn(reason, last)
        return messages

    def assert_draws(self, commands, picture):
        """On a new `plain` level, from 0,0. The picture's rows are separated by spaces."""
        rows = picture.split()
        gets = [f"get {x} {y}" for y, row in enumerate(rows) for x in range(len(row))]
        tiles = iter(self.printed("; ".join(["new plain", "goto 0 0", commands, *gets])))
        self.assertEqual(["".join(LEGEND.get(next(tiles), "?") for _ in row) for row in rows], rows,
                         commands)
