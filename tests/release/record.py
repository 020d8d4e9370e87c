"""Has a released wowed write the files in recorded/, which are never edited afterwards.

usage: WOWED=RELEASED-PROGRAM PYTHONPATH=tests/support:tests/remote \
           python3 tests/support/tap.py tests/release/record.py
"""
import json
import shlex

from fixtures import (CONVERSIONS, FOLDER_MARK, INPUTS, JOURNALS, RECORDED, folder_within,
                      level_name, relocated, renamed)
from harness import WOWED
from link import LinkCase

MEADOW = """new
set level name=Meadow environment=ice
terrain grass 0 1 12 3
tile 2 0 1:26,4/h
spawn 1 0
add coin 3 -1 coin_variant=big
add coin 80.5px -24px
add enemy 8 0 tank_variant=ice speed=45
zone win 11 -2 12 0
save meadow.level
export meadow.tmx
export meadow.wowlv
select enemy
move 1 0
set speed=50
save ours.level
reload
open meadow.level
tile 0 -3 1:4,15
add coin 5 -2
save theirs.level
"""

# Arguments, and the script on standard input.
RUNS = [
    *((name, "list\nsettings\ncount\n") for name in (
        "meadow.level", "meadow.tmx", "meadow.wowlv", "typed.level", "odd.tmx",
        "odd.level", "cellar.json", "cellar.level", "odd-ogmo.level", "odd-wow.level")),
    # Not the chest, whose class the release did not inherit from its tile.
    *((name, "".join(f"list {kind}\n" for kind in (
        "slope", "patrol", "pond", "text", "beam", "door", "lever", "polygon"))
        + "count\ncount bat\nsettings\nlayer ground\nget 1 2\nget 7 2\nget 6 1\nget 0 0\n")
      for name in ("shapes.tmx", "shapes.level")),
    ("isometric.level", "count\nget 1 0\nget 2 1\n"),
    ("hexagonal.level", "get -3 1\nget -1 3\n"),
    # Not the other objects, whose places the release printed 2^-16 pixels off.
    ("lost.level", "get 3 1\nlist miner\nsettings\ncount\ncount gem\n"),
    ("typed.level", "terrain stone 10 0 11 1\nget 10 0\nget 10 1\nadd cart 1 1\nlist cart\n"),
    ("meadow.level", "select 2 -2 4 3\ncopy\nturn h\npaste 20 0\ninsert-columns 2 1\nundo\nredo\n"
                     "get 6 0\nlist\ncount coin\nexpect 3\n"),
    ("meadow.level", "count coin\nexpect 9\ncount\n"),
    ("meadow.level -c 'select enemy' -c 'set speed=fast'", ""),
    ("meadow.level -c 'get 2 0' -c nonsense", ""),
    ("--game mine.game new.level -c new -c 'add gem 1 1' -c list", ""),
    ("--nonsense", ""),
    *((f"info --json {name}", "") for name in ("meadow.wowlv", "typed.level", "cellar.level")),
    ("info absent.level", ""),
    ("check --json meadow.level", ""),
    ("check --json typed.level", ""),
    ("check --json --strict --skip field-range typed.level", ""),
    ("diff --json meadow.level meadow.wowlv", ""),
    ("diff --json ours.level theirs.level", ""),
    ("diff meadow.level absent.level", ""),
    ("merge meadow.level ours.level theirs.level -o merged.level", ""),
    ("merged.level -c list -c 'get 0 -3'", ""),
    ("convert meadow.level - --to grid --layer main --lossy", ""),
    ("convert shapes.level lossy.wowlv", ""),
    ("convert meadow.level", ""),
    ("render meadow.level meadow.png --scale 1/4 --region 0,0,3,3 --background '#203040'", ""),
    ("recover meadow.level", ""),
]


class Record(LinkCase):
    def keep(self, *names):
        for name in names:
            (RECORDED / name).write_bytes((self.folder / name).read_bytes())

    def record_levels(self):
        for name, target in CONVERSIONS.items():
            self.wowed("convert", name, level_name(name))
            self.wowed("convert", level_name(name), renamed(name, "back"), "--to", target)
            self.keep(level_name(name), renamed(name, "back"))
        self.script(MEADOW)
        self.keep("meadow.level", "meadow.tmx", "meadow.wowlv", "ours.level", "theirs.level")
        self.write("lost.level", self.read("typed.level").replace("mine.game", "lost.game"))
        self.script("add gem 7 0\nadd gem 16px 48px\nsave\n", "lost.level")
        self.keep("lost.level")

    def record_journal(self, name, edits):
        self.script("\n".join([*edits, "save " + renamed(name, "edited")]), name)
        self.keep(renamed(name, "edited"))
        link = self.start(WOWED, name)
        link.expect(name)
        link.command(*edits, "goto 3 2")
        link.expect(" 3,2 ")
        link.process.kill()
        link.process.wait()
        journal, = self.home.rglob("*.journal")
        (RECORDED / f"{name}.journal").write_bytes(
            relocated(journal.read_bytes(), self.folder, FOLDER_MARK))
        journal.unlink()

    def record_run(self, arguments, script):
        result = self.script(script, *shlex.split(arguments), status=None)
        return {"arguments": arguments, "script": script.splitlines(), "status": result.returncode,
                "output": result.out.replace(str(self.folder), "FOLDER").splitlines()}

    def test_record(self):
        RECORDED.mkdir()
        self.folder = self.copy(INPUTS, folder_within(self.folder))
        self.record_levels()
        for name, edits in JOURNALS.items():
            self.record_journal(name, edits)
        runs = [self.record_run(*run) for run in RUNS]
        (RECORDED / "runs.json").write_text(json.dumps(runs, indent=1) + "\n")
