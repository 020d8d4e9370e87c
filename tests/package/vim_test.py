"""Vim recognises Data Files, and colours each part as what it is."""
from harness import SOURCE, Case, need

# A line, a part of it, and the group that the part should be in.
SAMPLES = (
    ("{Level", "{Level", "Structure"),
    ("  # Key=1 {", "# Key=1 {", "Comment"),
    ("  ; note", "; note", "Comment"),
    ("  Name = A # {1", "Name", "Identifier"),
    ("  Name=A # b", "# b", "wowedValue"),
    ('  Row=#"12..', '#"12', "wowedRow"),
    ("  row=##..", "..", "NonText"),
    ("  At=3,-20.5px", "-20.5px", "Number"),
    ("  Tile=t tuft-2", "tuft-2", "wowedValue"),
    ("  Colour=#203040", "#203040", "Constant"),
    ("  Hidden=yes", "yes", "Boolean"),
    ('  Name="a b"', '"a b"', "String"),
    ('  Name="a\\nb"', "\\n", "SpecialChar"),
    ("  music=@(path)a.ogg", "@(path)", "PreProc"),
    ("}", "}", "Structure"),
)

REPORT = r"""
let report = [&filetype]
for row in range(1, line('$'))
  let ids = map(range(1, col([row, '$']) - 1), 'synID(row, v:val, 1)')
  let names = map(ids, 'synIDattr(v:val, "name")')
  call add(report, join(map(names, 'v:val == "" ? "-" : get(hlget(v:val)[0], "linksto", v:val)')))
endfor
call writefile(report, 'report')
quit
"""


class Vim(Case):
    def open_in_vim(self, name):
        """Returns the file type, and for each line the group of each character."""
        self.write(name, "".join(line + "\n" for line, _, _ in SAMPLES))
        self.write("vimrc", f"set nocompatible runtimepath+={SOURCE}/data/vim\nsyntax on\n")
        self.write("report.vim", REPORT)
        self.run_program(need("vim"), "-es", "-n", "-i", "NONE", "-u", "vimrc", name,
                         "-S", "report.vim")
        file_type, *lines = self.read("report").splitlines()
        return file_type, [line.split() for line in lines]

    def test_levels_and_games_are_recognised(self):
        self.assertEqual(self.open_in_vim("a.level")[0], "wowed")
        self.assertEqual(self.open_in_vim("a.game")[0], "wowed")

    def test_each_part_has_its_colour(self):
        _, lines = self.open_in_vim("a.level")
        self.assertEqual(len(lines), len(SAMPLES))
        for (line, part, group), groups in zip(SAMPLES, lines):
            with self.subTest(line):
                start = line.index(part)
                self.assertEqual(set(groups[start:start + len(part)]), {group})
