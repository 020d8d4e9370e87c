"""The far end of a terminal line, where every byte, mode and signal can be seen."""
import fcntl
import os
import re
import select
import struct
import subprocess
import termios
from pathlib import Path

from emulator import Emulator
from harness import DEADLINE, WOWED, Case, wait_until

ESCAPE, CONTROL_C, CONTROL_S, CONTROL_Z, BACKSPACE = "\x1b", "\x03", "\x13", "\x1a", "\x7f"

# The cursor's cell, which follows the tool's name on the status line.
POSITION = re.compile(r"^ [A-Z][A-Za-z]+  (-?\d+),(-?\d+) ", re.MULTILINE)


class Link:
    """A program in a session of its own, on a pseudo-terminal."""

    def __init__(self, command, size, prepare=None, **options):
        def take_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if prepare:
                prepare()

        self.master, self.slave = os.openpty()
        self.emulator = Emulator(*size)
        self.received = b""
        self.resize(*size)
        self.first_modes = self.modes()
        self.process = subprocess.Popen(
            [str(word) for word in command], stdin=self.slave, stdout=self.slave,
            stderr=self.slave, start_new_session=True, preexec_fn=take_terminal, **options)

    def close(self):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        if self.slave is not None:
            os.close(self.slave)
        self.slave = None

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
        self.master = None

    def modes(self):
        return termios.tcgetattr(self.slave)

    def resize(self, columns, rows):
        self.emulator.resize(columns, rows)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, text):
        os.write(self.master, text.encode())

    def command(self, *lines):
        self.send("".join(f":{line}\r" for line in lines))

    def receive(self):
        """Takes in what has arrived, and returns it."""
        data = b""
        while self.master is not None and select.select([self.master], [], [], 0)[0]:
            data += os.read(self.master, 65536)
        self.received += data
        self.emulator.feed(data)
        return data

    def screen(self):
        self.receive()
        return self.emulator.text()

    def position(self):
        found = POSITION.search(self.screen())
        return found and (int(found[1]), int(found[2]))

    def until(self, condition, what):
        def check():
            ended = self.process.poll() is not None
            result = condition()
            if ended and not result:
                raise AssertionError(f"it ended with {self.process.returncode}; {describe()}")
            return result

        def describe():
            return f"expected {what} in:\n{self.screen()}"

        return wait_until(check, describe)

    def expect(self, text):
        self.until(lambda: text in self.screen(), repr(text))

    def expect_no(self, text):
        self.until(lambda: text not in self.screen(), f"no {text!r}")

    def expect_position(self, x, y):
        self.until(lambda: self.position() == (x, y), f"the cursor at {x},{y}")

    def status(self, name):
        text = Path(f"/proc/{self.process.pid}/status").read_text()
        return re.search(rf"^{name}:\s*(\S+)", text, re.MULTILINE)[1]

    def settle(self):
        """Waits for the rest of a frame that has begun, and returns the count of bytes so far."""
        self.until(lambda: self.status("State") == "S" and not self.receive(), "an end of output")
        return len(self.received)

    def finish(self):
        """Waits for the end, and returns the status."""
        self.until(lambda: self.screen() and self.process.poll() is not None, "it to end")
        self.receive()
        assert not re.search(b"Sanitizer|runtime error:", self.received), self.received[-4000:]
        return self.process.wait(DEADLINE)


class LinkCase(Case):
    """Its folder holds a.level: a floor, and the cursor's starting place at 0,0."""

    def setUp(self):
        super().setUp()
        self.env["TERM"] = "xterm-256color"
        self.script("new plain\nrect -5 2 20 3 ground\nsave a.level\n")
        self.original = self.read("a.level")

    def start(self, *command, size=(100, 24), env=None, **options):
        link = Link(command, size, cwd=self.folder, env={**self.env, **(env or {})}, **options)
        self.addCleanup(link.close)
        return link

    def edit(self, *arguments, program=WOWED, **options):
        """Returns once the editor shows the level, which is a.level unless another is named."""
        link = self.start(program, *(arguments or ["a.level"]), **options)
        link.until(link.position, "a level")
        link.settle()
        return link

    def open_and_quit(self, *flags, **env):
        """All that is sent in opening a.level and quitting."""
        link = self.edit("a.level", *flags, env=env)
        link.send("q")
        self.assertEqual(link.finish(), 0)
        return link.received

    def paint(self, link, x):
        """Puts a wall at x,1, and returns once the screen shows that."""
        link.command(f"tile {x} 1 wall", f"goto {x} 1")
        link.expect_position(x, 1)

    def walls(self, name):
        """Where in a level's row 1 the first ten cells hold anything."""
        tiles = self.script("".join(f"get {x} 1\n" for x in range(10)), name).out.split()
        return [x for x, tile in enumerate(tiles) if tile != "empty"]

    def recovered_walls(self, name="a.level"):
        self.wowed("recover", name, "-o", "recovered.level")
        return self.walls("recovered.level")
