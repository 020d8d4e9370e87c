"""Three ways to measure a program: a whole run, one command of a script, and one key press.

Times are CPU times, user and system together. The last two ways need Linux's /proc.
"""
import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import tempfile
import termios
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Sequence, Union

Word = Union[str, Path]

# Longer than the editor waits before it starts its background work.
PAUSE_SECONDS = 0.2


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak: int  # bytes


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(statistics.median(cost.seconds for cost in costs),
                statistics.median_low(cost.peak for cost in costs))


def in_turn(runs: int, *programs: Callable[[], Cost]) -> list[Cost]:
    """The median of each. They take turns, so that other load affects all alike."""
    rounds = [[program() for program in programs] for _ in range(runs)]
    return [median(costs) for costs in zip(*rounds)]


@dataclass(frozen=True)
class Sandbox:
    """The built programs, and the folder in which they run, which is also their home."""

    build: Path
    folder: Path

    @property
    def wowed(self) -> Path:
        return self.build / "wowed"

    @property
    def bare(self) -> Path:
        return self.build / "tests/bench/bare"

    @property
    def env(self) -> dict[str, str]:
        return {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LC_ALL": "C.UTF-8",
                "TERM": "xterm-256color", "QT_QPA_PLATFORM": "offscreen",
                "XDG_RUNTIME_DIR": str(self.folder)}

    def run(self, *command: Word, stdin: Optional[Path] = None,
            statuses: Sequence[int] = (0,)) -> Cost:
        with open(stdin or os.devnull, "rb") as source:
            result = subprocess.run([self.build / "tests/bench/measure", *command], stdin=source,
                                    capture_output=True, cwd=self.folder, env=self.env, check=True)
        ended, microseconds, kibibytes = map(int, result.stdout.split())
        if ended not in statuses:
            raise RuntimeError(f"{' '.join(map(str, command))} ended with status {ended}\n"
                               + result.stderr.decode(errors="replace"))
        return Cost(microseconds / 1e6, kibibytes * 1024)


class Process(ExitStack):
    """A running wowed, which is ended on leaving the `with` block."""

    def __init__(self, sandbox: Sandbox, level: Path, stdin: int, stdout: int) -> None:
        super().__init__()
        # A journal that an earlier run left would be offered for recovery.
        state = self.enter_context(tempfile.TemporaryDirectory(dir=sandbox.folder))
        self.child = self.enter_context(subprocess.Popen(
            [sandbox.wowed, level], stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, bufsize=0,
            cwd=sandbox.folder, env={**sandbox.env, "XDG_STATE_HOME": state},
            start_new_session=True))
        self.callback(self.child.kill)

    def read_proc(self, name: str) -> str:
        return Path(f"/proc/{self.child.pid}/{name}").read_text()

    def memory(self, name: str) -> int:
        return int(self.read_proc("status").split(f"{name}:")[1].split()[0]) * 1024

    def seconds(self) -> float:
        """Exact only while it sleeps."""
        return int(self.read_proc("schedstat").split()[0]) / 1e9

    def is_asleep(self) -> bool:
        if self.child.poll() is not None:
            assert self.child.stderr
            raise RuntimeError(self.child.stderr.read().decode(errors="replace"))
        return self.read_proc("stat").rsplit(")", 1)[1].split()[0] == "S"


class Script(Process):
    """wowed under a script that is fed one command at a time."""

    def __init__(self, sandbox: Sandbox, level: Path) -> None:
        super().__init__(sandbox, level, subprocess.PIPE, subprocess.PIPE)
        self.spent = 0.0

    def do(self, command: str = "", until: str = "") -> Cost:
        """The time since the last command, or the start, and the peak so far.

        If the command prints anything, `until` is how its last line starts."""
        assert self.child.stdin and self.child.stdout
        self.child.stdin.write(f"{command}\nget 0 0\n".encode())
        while until and not (self.child.stdout.readline().decode() or until).startswith(until):
            pass
        self.child.stdout.readline()
        while not self.is_asleep():
            time.sleep(0.001)
        before, self.spent = self.spent, self.seconds()
        return Cost(self.spent - before, self.memory("VmHWM"))


class Editor(Process):
    """wowed on a pseudo-terminal."""

    def __init__(self, sandbox: Sandbox, level: Path, columns: int, rows: int) -> None:
        self.terminal, device = pty.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        super().__init__(sandbox, level, device, device)
        os.close(device)
        self.callback(os.close, self.terminal)
        self.await_idle()

    def await_sleep(self) -> None:
        """Reads its output meanwhile, so that it never sleeps because the terminal is full."""
        while True:
            asleep = self.is_asleep()
            if select.select([self.terminal], [], [], 0 if asleep else 0.001)[0]:
                os.read(self.terminal, 1 << 16)
            elif asleep:
                return

    def await_idle(self) -> None:
        """Lets it finish what it does in a pause, such as checking the level."""
        spent = None
        while spent != self.seconds():
            spent = self.seconds()
            time.sleep(PAUSE_SECONDS)
            self.await_sleep()

    def output_rate(self, keys: str) -> float:
        """Bytes a second by the clock, from sending the keys until the output stops."""
        os.write(self.terminal, keys.encode())
        start = end = time.monotonic()
        size = 0
        while select.select([self.terminal], [], [], 1)[0]:
            size += len(os.read(self.terminal, 1 << 16))
            end = time.monotonic()
        return size / (end - start)

    def press(self, keys: str) -> Cost:
        """The mean for a key. Each is drawn before the next is sent."""
        start = self.seconds()
        for key in keys:
            before = self.seconds()
            os.write(self.terminal, key.encode())
            while self.is_asleep() and self.seconds() == before:
                select.select([self.terminal], [], [], 0.001)
            self.await_sleep()
        return Cost((self.seconds() - start) / len(keys), self.memory("VmHWM"))
