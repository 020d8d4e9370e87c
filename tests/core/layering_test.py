"""The shape of the source: includes go one way, and only the formats know a game's words."""
import re
import unittest

from harness import SOURCE

# From the bottom up. Folders on one storey may not include each other.
STOREYS = [["base"], ["syntax", "model", "input"], ["format"], ["change"], ["render", "canvas"],
           ["check", "diff", "journal"], ["merge"], ["editor", "term"], ["runner", "view"],
           ["mode"], ["command"], ["cli"]]
STOREY = {folder: number for number, folders in enumerate(STOREYS) for folder in folders}
GAME_WORDS = r"\b(carrots?|coins?|lava|tanks?|dash(es|_count)|world of wonders)\b"


def sources():
    for path in sorted((SOURCE / "src").rglob("*.[ch]")):
        name = path.relative_to(SOURCE / "src")
        yield name, name.parts[0], path.read_text(encoding="utf-8")


def without_prose(text):
    """Comments and the examples in --help may speak of a game."""
    text = re.sub(r'\.example = ".*', "", text)
    return re.sub(r'("(?:\\.|[^"\\\n])*")|/\*.*?\*/', lambda match: match[1] or "", text,
                  flags=re.DOTALL)


class Layering(unittest.TestCase):
    def test_no_include_leads_upward_or_sideways(self):
        includes = [(str(name), folder, other) for name, folder, text in sources()
                    for other in re.findall(r'^#\s*include "(\w+)/', text, re.MULTILINE)]
        self.assertEqual({folder for _, folder, _ in includes}, set(STOREY))
        self.assertEqual([(name, other) for name, folder, other in includes
                          if other != folder and STOREY[other] >= STOREY[folder]], [])

    def test_only_the_terminal_sees_curses(self):
        self.assertEqual({folder for _, folder, text in sources()
                          if re.search(r"#\s*include <(\w+/)?(n?curses|term)\.h>", text)}, {"term"})

    def test_only_the_formats_know_the_words_of_a_game(self):
        found = {(folder, str(name), match[0]) for name, folder, text in sources()
                 for match in re.finditer(GAME_WORDS, without_prose(text), re.IGNORECASE)}
        self.assertIn("format", {folder for folder, _, _ in found})
        self.assertEqual([place for place in sorted(found) if place[0] != "format"], [])
