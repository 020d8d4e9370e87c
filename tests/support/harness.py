"""What the tests that drive the built program share."""
import fcntl
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(os.environ.get("WOWED_SOURCE", Path(__file__).resolve().parents[2])).resolve()
WOWED = os.environ.get("WOWED", str(SOURCE / "build" / "wowed"))
SHARED = SOURCE.parent / "shared"
IN_CI = "CI" in os.environ
SANITIZED = "ASAN_OPTIONS" in os.environ

# Seconds. Only a guard against hanging: no test may depend on being quick.
DEADLINE = 120


def missing(what):
    """Skips the test, or fails it in CI, which must have everything."""
    if IN_CI:
        raise AssertionError(f"{what} is missing")
    raise unittest.SkipTest(f"{what} is missing")


def shared(name):
    path = SHARED / name
    if not path.exists():
        missing(f"../shared/{name}")
    return path


def need(program):
    found = shutil.which(program, path=os.environ["PATH"] + ":/usr/sbin")
    return found or missing(program)


def wait_until(condition, describe=lambda: "the condition never held"):
    """Polls until the condition gives something true, and returns that."""
    give_up = time.monotonic() + DEADLINE
    while not (result := condition()):
        if time.monotonic() > give_up:
            raise AssertionError(describe())
        time.sleep(0.01)
    return result


class Case(unittest.TestCase):
    """A test with a folder of its own, which is also where programs run and what ~ means."""

    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="wowed-")).resolve()
        self.addCleanup(shutil.rmtree, self.folder, ignore_errors=True)
        self.home = self.folder / ".home"
        self.home.mkdir()
        kept = ("PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS")
        self.env = {name: os.environ[name] for name in kept if name in os.environ}
        # Without SHELL, tmux would use the account's, which for a build account refuses to run.
        self.env.update(HOME=str(self.home), LC_ALL="C.UTF-8", SHELL="/bin/sh")

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.folder / name).read_bytes().decode()

    def copy(self, source, name=None):
        """A writable copy of a file or a folder."""
        target = self.folder / (name or source.name)
        if source.is_dir():
            for child in source.iterdir():
                self.copy(child, target / child.name)
        else:
            self.write(target, source.read_bytes())
        return target

    def run_program(self, *command, stdin=b"", status=0, env=None, **options):
        """Runs to the end and checks the status, unless that is None. Adds .out and .err."""
        command = [str(word) for word in command]
        options.setdefault("cwd", self.folder)
        options.setdefault("timeout", DEADLINE)
        result = subprocess.run(
            command, input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True, env={**self.env, **(env or {})}, **options)
        result.out = result.stdout.decode(errors="replace")
        result.err = result.stderr.decode(errors="replace")
        self.assertNotRegex(result.err, "Sanitizer|runtime error:")
        if status is not None:
            self.assertEqual(result.returncode, status, f"{command}\n{result.err}")
        return result

    def wowed(self, *arguments, **options):
        return self.run_program(WOWED, *arguments, **options)

    def script(self, text, *arguments, **options):
        """Feeds commands to standard input; `arguments` is usually the level to open."""
        return self.wowed(*arguments, stdin=text, **options)

    def godot(self, *arguments, status=0, tool="godot4-check"):
        """Runs the engine. It takes seconds to start, so give it many files at once."""
        need("node")
        tool = shared(f"tools/godot/{tool}")
        cache = Path(os.environ.get("GODOT4_CHECK_CACHE", Path(WOWED).parent / "godot-cache"))
        # The first use installs the engine through npm, which needs the user's npm settings.
        env = {**os.environ, "GODOT4_CHECK_CACHE": str(cache),
               "npm_config_cache": str(self.home / "npm")}
        cache.mkdir(parents=True, exist_ok=True)
        with open(cache / "lock", "w") as lock:
            # Whoever installs it keeps the lock meanwhile, so that it is fetched only once.
            fcntl.flock(lock, fcntl.LOCK_EX)
            if any(cache.glob("*/index.wasm")):
                fcntl.flock(lock, fcntl.LOCK_UN)
            return self.run_program(tool, *arguments, env=env, status=status)

    def godot_play(self, level, inputs, *arguments):
        """How the inputs end when the engine plays them."""
        result = self.godot(level, inputs, *arguments, status=None, tool="godot4-play")
        self.assertIn(result.returncode, (0, 1), result.err)
        return json.loads(result.out)

    def godot_check(self, *files, status=0):
        """The engine's report on each file, in order."""
        return [json.loads(line) for line in self.godot(*files, status=status).out.splitlines()]
