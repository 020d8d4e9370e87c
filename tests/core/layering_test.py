"""The shape of the source: includes go one way, and only the formats know a game's words."""
import re
import unittest

from harness import SOURCE, Case, need

# From the bottom up. Folders on one storey may not include each other.
STOREYS = [["base"], ["syntax", "model", "input"], ["format"], ["change", "play"],
           ["render", "canvas"], ["check", "diff", "journal"], ["merge"], ["editor", "term"],
           ["runner", "view"], ["mode"], ["command"], ["cli"]]
STOREY = {folder: number for number, folders in enumerate(STOREYS) for folder in folders}
GAME_WORDS = r"\b(carrots?|coins?|lava|tanks?|player_dashes|dash_count|world of wonders)\b"

# The folders of format/ that serve every format. Each of the others is a format's own.
SHARED_BY_FORMATS = {"game", "translate"}
# The list of formats, and the layout of a .level and a journal, in which TMX's residue is fixed.
MAY_NAME_FORMATS = {"format/formats.c", "format/stored.c"}
FORMAT_WORDS = r"wowlv|ogmo|tmx|tmj|tiled|godot|tscn|ldtk|\bwow\b|\*?\.level\b|\.png\b"
CHARACTER = r"'(?:\\.|[^'\\])'"
STRING = r'"(?:\\.|[^"\\\n])*"'


def sources():
    for path in sorted((SOURCE / "src").rglob("*.[ch]")):
        name = path.relative_to(SOURCE / "src")
        yield name, name.parts[0], path.read_text(encoding="utf-8")


def without_prose(text):
    """Comments and the examples in --help may speak of a game."""
    text = re.sub(r'\.example = ".*', "", text)
    return re.sub(r'("(?:\\.|[^"\\\n])*")|/\*.*?\*/', lambda match: match[1] or "", text,
                  flags=re.DOTALL)


def includes(text):
    return re.findall(r'^#\s*include "(.*)"', text, re.MULTILINE)


def code(text):
    """Without comments and literals."""
    return re.sub(rf"{CHARACTER}|{STRING}|/\*.*?\*/", "", text, flags=re.DOTALL)


def is_in_a_format(name):
    parts = str(name).split("/")
    return parts[0] == "format" and len(parts) > 2 and parts[1] not in SHARED_BY_FORMATS


def must_be_neutral(name):
    """All that is above format/, and all in it that is shared, with two exceptions."""
    if name.parts[0] == "format":
        return not is_in_a_format(name) and str(name) not in MAY_NAME_FORMATS
    return STOREY[name.parts[0]] > STOREY["format"]


def is_help_text(string):
    """Words with spaces between them, unlike a key, a path or a pattern."""
    return " " in string and not string.startswith('"*')


def format_words(text):
    """The names and the strings, help text aside, that speak of a particular format."""
    text = re.sub(r"^#\s*include.*", "", without_prose(text), flags=re.MULTILINE)
    strings = [token for token in re.findall(f"{CHARACTER}|{STRING}", text)
               if not is_help_text(token)]
    names = re.findall(r"\w+", code(text))
    return {word for word in strings + names if re.search(FORMAT_WORDS, word, re.IGNORECASE)}


def circles(calls):
    """The sets of files that can each reach all the others."""
    reach = {name: set(callees) for name, callees in calls.items()}
    for middle in reach:
        for reached in reach.values():
            if middle in reached:
                reached |= reach[middle]
    return sorted({tuple(sorted(other for other in reached if name in reach[other]))
                   for name, reached in reach.items() if name in reached})


def calls_between_files():
    files = {str(name): code(text) for name, _, text in sources() if name.suffix == ".c"}
    definition = re.compile(r"^(static )?\w[^(;{=\n]*?\b(\w+)\([^;{]*\)\n\{", re.MULTILINE)
    defined = {name: definition.findall(text) for name, text in files.items()}
    homes = {function: name for name in files for static, function in defined[name] if not static}
    calls = {}
    for name, text in files.items():
        called = set(re.findall(r"(?<![.>\w])(\w+)\(", text)) - {own for _, own in defined[name]}
        calls[name] = {homes[function] for function in called if function in homes}
    return calls


class Headers(Case):
    def test_all_compile_in_one_file(self):
        headers = [name for name, _, _ in sources() if name.suffix == ".h"]
        self.write("all.c", "".join(f'#include "{name}"\n' for name in headers))
        self.run_program(need("cc"), "-std=c11", "-D_XOPEN_SOURCE=700", "-Werror", "-fsyntax-only",
                         "-I", SOURCE / "src", "all.c")


class Layering(unittest.TestCase):
    maxDiff = None

    def test_no_include_leads_upward_or_sideways(self):
        edges = [(str(name), folder, other) for name, folder, text in sources()
                 for other in re.findall(r'^#\s*include "(\w+)/', text, re.MULTILINE)]
        self.assertEqual({folder for _, folder, _ in edges}, set(STOREY))
        self.assertEqual([(name, other) for name, folder, other in edges
                          if other != folder and STOREY[other] >= STOREY[folder]], [])

    def test_only_the_terminal_sees_curses(self):
        self.assertEqual({folder for _, folder, text in sources()
                          if re.search(r"#\s*include <(\w+/)?(n?curses|term)\.h>", text)}, {"term"})

    def test_only_the_formats_know_the_words_of_a_game(self):
        found = {(folder, str(name), match[0]) for name, folder, text in sources()
                 for match in re.finditer(GAME_WORDS, without_prose(text), re.IGNORECASE)}
        self.assertIn("format", {folder for folder, _, _ in found})
        self.assertEqual([place for place in sorted(found) if place[0] != "format"], [])

    def test_a_private_header_stays_in_its_folder(self):
        private = {str(name): name.parent for name, _, text in sources()
                   if re.match(r"/\*[\s*]*Private to ", text)}
        self.assertIn("format/game/definition.h", private)
        self.assertEqual([(str(name), header) for name, _, text in sources()
                          for header in includes(text)
                          if private.get(header, name.parent) != name.parent], [])

    def test_no_files_call_each_other_in_a_circle(self):
        self.assertEqual(circles({"a": "b", "b": "c", "c": "ad", "d": ""}), [("a", "b", "c")])
        calls = calls_between_files()
        self.assertIn("format/registry.c", calls["format/game/game_load.c"])
        self.assertEqual(circles(calls), [])


class Formats(unittest.TestCase):
    """struct format is all that the rest of the program knows of a format."""

    maxDiff = None

    def test_shared_code_includes_no_format(self):
        self.assertEqual({str(name) for name, _, text in sources()
                          if must_be_neutral(name) or str(name) in MAY_NAME_FORMATS
                          if any(map(is_in_a_format, includes(text)))}, MAY_NAME_FORMATS)

    def test_no_format_includes_another(self):
        self.assertEqual([(str(name), header) for name, _, text in sources() if is_in_a_format(name)
                          for header in includes(text) if is_in_a_format(header)
                          and header.split("/")[1] != name.parts[1]], [])

    def test_no_name_or_string_singles_out_a_format(self):
        sample = 'tmx_f("ogmo.style", "*.wowlv -text merge=wowed", "Open a .tmx file"); /* Tiled */'
        self.assertEqual(format_words(sample),
                         {"tmx_f", '"ogmo.style"', '"*.wowlv -text merge=wowed"'})
        self.assertEqual([(str(name), word) for name, _, text in sources() if must_be_neutral(name)
                          for word in sorted(format_words(text))], [])
