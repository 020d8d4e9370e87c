"""Completion: what is offered, and that Tab gives it in each real shell."""
import os
import re
from pathlib import Path

from harness import SOURCE, WOWED, need
from screen import Screen
from usage import UsageCase

COMPLETION = SOURCE / "data" / "completion"


class Candidates(UsageCase):
    def offered(self, *words):
        result = self.run_program(COMPLETION / "candidates", WOWED, *words)
        self.assertEqual(result.err, "")
        return [line.split("\t")[0] for line in result.out.splitlines()]

    def test_only_the_first_word_may_be_a_subcommand(self):
        self.assertEqual(self.offered(""), self.subcommands() + [":files"])
        self.assertEqual(self.offered("a.level", ""), [":files"])

    def test_each_subcommand_has_its_own_options(self):
        self.assertEqual(self.offered("-"), self.flags() + ["--help"])
        for name in self.subcommands():
            self.assertEqual(self.offered(name, "-"), self.flags(name) + ["--help"])

    def test_a_switch_or_the_end_of_options_is_followed_by_files(self):
        self.assertEqual(self.offered("convert", "--lossy", ""), [":files"])
        self.assertEqual(self.offered("convert", "--", "-"), [":files"])
        self.assertEqual(self.offered("convert", "--threshold", ""), [])

    def test_an_option_that_takes_a_file_is_followed_by_files(self):
        for words in ("solve", "-o"), ("render", "--route"), ("replay", "--trace"), ("merge", "-o"):
            self.assertEqual(self.offered(*words, ""), [":files"], words)

    def test_the_formats_offered_can_be_written(self):
        self.assertEqual(self.offered("convert", "--from", ""), self.formats())
        self.wowed("a.level", "-c", "new wow", "-c", "save")
        for name in self.offered("recover", "--to", ""):
            result = self.wowed("convert", "a.level", f"to-{name}", "--to", name, status=None)
            self.assertNotEqual(result.returncode, 2, result.err)

    def test_the_rules_offered_are_the_manuals_and_are_accepted(self):
        manual = (SOURCE / "doc" / "check.md").read_text()
        tables = "".join(re.findall(r"^\| Rule .*?\n\n", manual, re.M | re.S))
        rules = self.offered("check", "--skip", "")
        self.assertCountEqual(rules, re.findall(r"^\| `(.+?)`", tables, re.M))
        self.wowed("a.level", "-c", "new wow", "-c", "save")
        self.wowed("check", "a.level", *(f"--skip={rule}" for rule in rules))

    def test_the_games_offered_include_the_users_and_start_a_level(self):
        self.write(".home/.local/share/wowed/games/mine.game", "{Game\nName=mine\n}\n")
        self.assertEqual(self.offered("--game", ""),
                         ["wow", "plain", "tiled", "grid", "mine", ":files"])
        self.script("new wow\nnew plain\nnew tiled\nnew grid\nnew mine\n")


class InShell:
    """A subclass's start() gives the command of a shell whose prompt is 'ready>'."""

    def install(self, template, name):
        text = (COMPLETION / template).read_text()
        return self.write(name, text.replace("@candidates@", str(COMPLETION / "candidates")))

    def test_tab_completes(self):
        self.write("deep caves.level", "")
        self.write("worlds/mine.game", "")
        path = f"{Path(WOWED).parent}:{os.environ['PATH']}"
        screen = Screen(self, command=self.start(), env={"PATH": path})
        screen.wait_for("ready>")
        for typed, completed in (
            ("conv", "convert"),
            ("dee", r"deep\ caves.level"),
            ("convert --thr", "convert --threshold"),
            ("convert --to og", "convert --to ogmo"),
            ("convert --to=og", "convert --to=ogmo"),
            ("info dee", r"info deep\ caves.level"),
            ("info --game pla", "info --game plain"),
            ("info --game=worlds/m", "info --game=worlds/mine.game"),
            ("show --glyphs as", "show --glyphs ascii"),
            ("a.level -c elli", "a.level -c ellipse"),
        ):
            screen.type(f"wowed {typed}")
            screen.press("Tab")
            screen.wait_for(f"ready>wowed {completed}")
            screen.press("C-u")
            screen.wait_for_absence("ready>wowed")


class Bash(InShell, UsageCase):
    def start(self):
        self.install("wowed.bash.in", ".wowed.bash")
        settings = self.write(".bashrc", "PS1='ready>'\nunset HISTFILE\n. ./.wowed.bash\n")
        return [need("bash"), "--rcfile", settings]


class Zsh(InShell, UsageCase):
    def start(self):
        self.install("wowed.zsh.in", ".home/functions/_wowed")
        self.write(".home/.zshrc", "PS1='ready>'\nbindkey -e\nfpath=(~/functions $fpath)\n"
                   "autoload compinit\ncompinit -u -D\n")
        return [need("zsh"), "--no-globalrcs"]


class Fish(InShell, UsageCase):
    def start(self):
        self.install("wowed.fish.in", ".home/.config/fish/completions/wowed.fish")
        # A suggestion in grey would pass for a completion.
        self.write(".home/.config/fish/config.fish", "set fish_autosuggestion_enabled 0\n"
                   "function fish_prompt; echo -n 'ready>'; end\n")
        # Without this folder, fish sets about reading every man page in the background.
        (self.home / ".local/share/fish/generated_completions").mkdir(parents=True)
        return [need("fish")]
