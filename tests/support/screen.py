"""Drives the editor's real screen through a private tmux server."""
import itertools
import shlex

from harness import WOWED, need, wait_until

NUMBERS = itertools.count()


class Screen:
    """One wowed in one pane. The pane outlives the program, so that its status can be read."""

    def __init__(self, case, *arguments, size=(80, 24), env=None, command=None):
        self.case = case
        self.socket = case.folder / f".tmux{next(NUMBERS)}"
        settings = case.write(".tmux.conf", "set -g status off\nset -g remain-on-exit on\n"
                              "set -s escape-time 0\nset -g default-terminal xterm-256color\n")
        variables = [f"{name}={value}" for name, value in (env or {}).items()]
        words = ["env", *variables, *(command or [WOWED]), *arguments]
        self.tmux("-u", "-f", settings, "new-session", "-d", "-x", size[0], "-y", size[1],
                  "exec " + shlex.join(str(word) for word in words))
        case.addCleanup(self.tmux, "kill-server", status=None)

    def tmux(self, *arguments, status=0):
        return self.case.run_program(need("tmux"), "-S", self.socket, *arguments,
                                     status=status).out

    def press(self, *keys):
        """Keys by tmux's names: a, Space, Enter, Escape, Up, C-s."""
        self.tmux("send-keys", "--", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def command(self, line):
        self.type(f":{line}")
        self.press("Enter")

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def text(self, styled=False):
        return self.tmux("capture-pane", "-p", *(["-e", "-N"] if styled else []))

    def wait_for(self, part):
        """Returns the screen once it shows `part`."""
        return wait_until(lambda: part in (text := self.text()) and text,
                          lambda: f"{part!r} never appeared on:\n{self.text()}")

    def wait_for_absence(self, part):
        wait_until(lambda: part not in self.text(), lambda: f"{part!r} stayed on:\n{self.text()}")

    def pid(self):
        return int(self.tmux("display-message", "-p", "#{pane_pid}"))

    def wait_for_exit(self):
        """Returns the exit status."""
        def status():
            # tmux can miss a child's end; running another makes it look again. It can miss that
            # one's too, so -b keeps it from waiting.
            self.tmux("run-shell", "-b", "true")
            return self.tmux("display-message", "-p", "#{pane_dead_status}").strip()
        return int(wait_until(status, lambda: f"still running:\n{self.text()}"))
