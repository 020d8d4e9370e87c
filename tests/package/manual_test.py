"""--help and the man pages: they are complete, they render, and their examples run."""
import os
import re
import signal
import textwrap
from pathlib import Path

from harness import SOURCE, WOWED, need, wait_until
from screen import Screen
from usage import UsageCase

PROGRAM_PAGE = Path(WOWED).parent / "wowed.1"
FORMAT_PAGE = SOURCE / "doc" / "man" / "wowed-data-file.5"


class ManualCase(UsageCase):
    def shell(self, text):
        path = f"{Path(WOWED).parent}:{self.env['PATH']}"
        return self.run_program(need("bash"), "-eo", "pipefail", "-c", text, env={"PATH": path})


class Help(ManualCase):
    def example(self, *subcommand):
        example = "\n".join(self.help_section("Example", *subcommand))
        self.assertRegex(example, "^" + " ".join(["wowed", *subcommand]))
        return example

    def test_every_example_runs(self):
        level = self.folder / "caves.wowlv"
        self.wowed("convert", SOURCE / "data" / "levels" / "thaw.level", level)
        self.wowed("convert", level, "caves.level")
        for name in "old.wowlv", "mine.wowlv", "yours.wowlv", "levels/one.wowlv":
            self.copy(level, name)
        self.wowed("solve", level, "-o", "caves.in")
        self.run_program(need("git"), "init", "-q")
        for name in self.subcommands():
            if name != "recover":
                with self.subTest(name):
                    self.shell(self.example(name))
        self.shell(self.example())

    def test_the_example_of_recover_runs_after_a_crash(self):
        self.wowed("caves.level", "-c", "new wow", "-c", "save")
        screen = Screen(self, "caves.level")
        screen.wait_for("caves")
        screen.command("add coin 3 -2")
        screen.command("export reached.level")
        wait_until((self.folder / "reached.level").exists, screen.text)
        wait_until(lambda: any(path.stat().st_size for path in self.home.rglob("journal/*")))
        os.kill(screen.pid(), signal.SIGKILL)
        wait_until(lambda: self.wowed("recover").out)
        self.shell(self.example("recover"))
        self.assertEqual(self.wowed("rescued.level", "-c", "count coin").out, "1\n")


class ManPages(ManualCase):
    def render(self, page, width=2000):
        result = self.run_program(need("groff"), "-man", "-ww", "-Tascii", "-P-cbou",
                                  f"-rLL={width}n", page)
        self.assertEqual(result.err, "")
        return result.out

    def section(self, page, title):
        return re.search(rf"^{title}\n(.*?)^\S", self.render(page), re.M | re.S)[1]

    def examples(self, page):
        blocks = re.findall(r"(?:^ {14}.*\n)+", self.section(page, "EXAMPLES"), re.M)
        return [textwrap.dedent(block) for block in blocks]

    def test_they_render_without_warnings_in_80_columns(self):
        for page in PROGRAM_PAGE, FORMAT_PAGE:
            text = self.render(page, 78)
            self.assertIn("SEE ALSO", text)
            self.assertNotRegex(text, r"@\w+@")
            self.assertEqual([line for line in text.splitlines() if len(line) > 80], [])

    def test_every_subcommand_and_option_is_described(self):
        parts = re.split(r"^   wowed ", self.section(PROGRAM_PAGE, "SUBCOMMANDS"), flags=re.M)
        texts = {(part.split()[0],): part for part in parts[1:]}
        self.assertEqual([name for name, in texts], self.subcommands())
        texts[()] = self.section(PROGRAM_PAGE, "OPTIONS")
        for subcommand, text in texts.items():
            for line in self.help_section("Options", *subcommand):
                self.assertIn(" ".join(line.split()), " ".join(text.split()))

    def test_every_command_is_described(self):
        text = " ".join(self.section(PROGRAM_PAGE, "COMMANDS").split())
        self.assertIn("tile X Y", text)
        for line in self.wowed("-c", "help").out.splitlines():
            usage, _, description = line.split("\t")
            self.assertIn(f"{usage} {description}", text)

    def test_every_format_is_described(self):
        text = self.section(PROGRAM_PAGE, "FORMATS")
        for name in self.formats():
            self.assertRegex(text, rf"(?m)^ {{7}}(\S+, )?{name}\b")

    def test_every_key_in_the_manuals_tables_is_named(self):
        manual = "".join((SOURCE / "doc" / page).read_text()
                         for page in ("data-files.md", "games.md"))
        first_column = " ".join(re.findall(r"^\| (.*?) \|", manual, re.M))
        keys = set(re.findall(r"`({?[A-Z]\w+)`", first_column))
        self.assertIn("Anchor", keys)
        self.assertEqual(keys - set(re.findall(r"{?\w+", self.render(FORMAT_PAGE))), set())

    def test_the_shell_examples_run(self):
        build, ask = self.examples(PROGRAM_PAGE)
        self.shell(build)
        self.assertRegex(self.shell(ask).out, r"^@\S+ win 10 -2 11 -1")

    def test_the_example_game_and_level_open(self):
        game, level = self.examples(FORMAT_PAGE)
        self.write("cave.game", game)
        self.write("pit.level", level)
        result = self.wowed("pit.level", "-c", "get 0 2", "-c", "list gem")
        self.assertRegex(result.out, r"^0:0,0\n@\S+ gem 3 0 worth=5\n$")
        self.assertEqual(result.err, "")
