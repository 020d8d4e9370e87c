"""What is measured, against what, and the ratio that each must reach."""
import functools
import os
import random
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Optional, Sequence

from godot_inputs import godot_scene
from growth import WORKS, Work
from inputs import GROUND, ICEY_CAVES, SOURCE, Inputs, places
from ldtk_inputs import ldtk_project
from meters import Cost, Editor, Script, Word, Sandbox, in_turn, median

MEBIBYTE = 1024 * 1024
SCALE_TARGET = 12
FRAME_RATE_TARGET = 2_000_000
HOUR_OF_FRAMES = 216_000

SCREEN = (120, 40)
WALK = "l" * 24 + "j" * 24 + "h" * 24 + "k" * 24

# A run of a few milliseconds is cheap and noisy, so it is repeated this many times as often.
SHORT = 10


@dataclass(frozen=True)
class Result:
    work: str
    ours: str
    theirs: str
    ratio: float
    target: float
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.ratio >= self.target if self.at_least else self.ratio <= self.target


def milliseconds(cost: Cost) -> str:
    return f"{cost.seconds * 1000:.{2 if cost.seconds < 0.01 else 0}f} ms"


def speed_up(work: str, ours: Cost, theirs: Cost, target: float) -> Result:
    return Result(f"{work}: speed", milliseconds(ours), milliseconds(theirs),
                  theirs.seconds / ours.seconds, target, at_least=True)


def time_ratio(work: str, ours: Cost, theirs: Cost, target: float) -> Result:
    return Result(f"{work}: time", milliseconds(ours), milliseconds(theirs),
                  ours.seconds / theirs.seconds, target)


def size_ratio(work: str, ours: int, theirs: int, target: float) -> Result:
    return Result(work, f"{ours / MEBIBYTE:.1f} MiB", f"{theirs / MEBIBYTE:.1f} MiB",
                  ours / theirs, target)


def growth(work: str, small: Cost, large: Cost) -> Iterator[Result]:
    yield time_ratio(work, large, small, SCALE_TARGET)
    yield size_ratio(f"{work}: memory", large.peak, small.peak, SCALE_TARGET)


class Rows:
    def __init__(self, sandbox: Sandbox, runs: int, large: bool) -> None:
        self.sandbox = sandbox
        self.inputs = Inputs(sandbox)
        self.runs = runs
        # The second of each pair has ten times the cells, or the objects, of the first.
        self.sides = (1296, 4096) if large else (648, 2048)
        self.counts = (100_000, 1_000_000) if large else (10_000, 100_000)

    def by_name(self) -> dict[str, Callable[[], Iterator[Result]]]:
        return {"tmx": self.tmx, "tmj": self.tmj, "render": self.render, "start": self.start,
                "keys": self.keys, "ldtk": self.ldtk, "godot": self.godot,
                "sizes": self.sizes, "files": self.files, "ogmo": self.ogmo, "edits": self.edits,
                "analysis": self.analysis, "memory": self.memory, "script": self.script,
                "dump": self.dump, "each": self.each,
                "replay": self.replay, "solve": self.solve,
                "reach": self.reach, "playtest": self.playtest,
                "growth": self.repeated_work}

    def program(self, *command: Word) -> Callable[[], Cost]:
        return functools.partial(self.sandbox.run, *command)

    def wowed(self, *arguments: Word, stdin: Optional[Path] = None,
              statuses: Sequence[int] = (0,)) -> Callable[[], Cost]:
        return functools.partial(self.sandbox.run, self.sandbox.wowed, *arguments,
                                 stdin=stdin, statuses=statuses)

    def tmx(self) -> Iterator[Result]:
        def race(side: int, runs: int) -> list[Cost]:
            source = self.inputs.map(side)
            return in_turn(runs, self.wowed("convert", source, "ours.tmx"),
                           self.program("tiled", "--export-map", "tmx", source, "theirs.tmx"))

        ours, theirs = race(100, SHORT * self.runs)
        yield speed_up("TMX to TMX, 100x100, against Tiled", ours, theirs, 15)
        ours, theirs = race(1024, self.runs)
        yield speed_up("TMX to TMX, 1024x1024, against Tiled", ours, theirs, 10)
        yield size_ratio("TMX to TMX, 1024x1024: memory", ours.peak, theirs.peak, 1 / 3)

    def tmj(self) -> Iterator[Result]:
        self.wowed("convert", self.inputs.map(1024), "map.tmj")()
        ours, theirs = in_turn(
            self.runs, self.wowed("convert", "map.tmj", "ours.tmj"),
            self.program("tiled", "--export-map", "json", "map.tmj", "theirs.tmj"))
        yield speed_up("JSON to JSON, 1024x1024, against Tiled", ours, theirs, 8)
        yield size_ratio("JSON to JSON, 1024x1024: memory", ours.peak, theirs.peak, 1 / 3)

    def render(self) -> Iterator[Result]:
        source = self.inputs.map(256)
        pictures = [self.sandbox.folder / name for name in ("ours.png", "theirs.png")]
        ours, theirs = in_turn(self.runs, self.wowed("render", source, pictures[0]),
                               self.program("tmxrasterizer", "--no-smoothing", source, pictures[1]))
        yield speed_up("Render 256x256, against tmxrasterizer", ours, theirs, 5)
        yield size_ratio("Render 256x256: memory", ours.peak, theirs.peak, 1 / 4)
        yield size_ratio("Render 256x256: file", pictures[0].stat().st_size,
                         pictures[1].stat().st_size, 1)

    def start(self) -> Iterator[Result]:
        level = self.inputs.small_level()
        for source, copy in ((level, "copy.wowlv"), (level, "copy.level"),
                             (self.inputs.bitmap(256), "copy.json")):
            ours, bare = in_turn(SHORT * self.runs, self.wowed("convert", source, copy),
                                 self.program(self.sandbox.bare))
            yield time_ratio(f"{source.name} to {copy}, against a bare start", ours, bare, 4)

    def keys(self) -> Iterator[Result]:
        """The small level cannot zoom out as far, and then stays at the zoom that shows it all."""
        levels = (self.inputs.world(4096, 100_000), self.inputs.small_level())
        with Editor(self.sandbox, levels[0], *SCREEN) as large, \
                Editor(self.sandbox, levels[1], *SCREEN) as small:
            def race(work: str, keys: str, then: str = "") -> Result:
                def turn(editor: Editor) -> Cost:
                    editor.await_idle()
                    cost = editor.press(keys)
                    for key in then:
                        editor.press(key)
                    return cost

                ours, theirs = in_turn(self.runs, lambda: turn(large), lambda: turn(small))
                return time_ratio(f"{work}, 4096x4096 against {levels[1].stem}", ours, theirs, 2)

            def prepare(keys: str) -> None:
                large.press(keys)
                small.press(keys)

            prepare("5")
            yield race("The first edit after a save", " ", then="u")
            prepare(" ")
            yield race("Placing a coin, or undoing it", "l " * 12 + "u" * 12)
            prepare(":brush pine\r2")
            yield race("Painting at zoom 0", "l " * 12 + "h" * 12, then="u" * 12)
            prepare("-" * 7)
            yield race("Painting at zoom -7", "l " * 6 + "h" * 6, then="u" * 6)
            prepare(":zoom normal\r0++++")
            for zoom in range(4, -8, -1):
                yield race(f"A cursor key at zoom {zoom}", WALK)
                prepare("-")

    def sizes(self) -> Iterator[Result]:
        """The same keys on two levels that look alike, so that only their sizes differ."""
        with Editor(self.sandbox, self.inputs.world(4096, 100_000), *SCREEN) as large, \
                Editor(self.sandbox, self.inputs.world(1024, 6_250), *SCREEN) as small:
            for zoom, keys in ((4, "++++"), (0, "----"), (-4, "----")):
                large.press(keys)
                small.press(keys)
                ours, theirs = in_turn(self.runs, lambda: large.press(WALK),
                                       lambda: small.press(WALK))
                yield time_ratio(f"A cursor key at zoom {zoom}, 4096x4096 against 1024x1024",
                                 ours, theirs, 2)

    def steps(self, levels: Sequence[Path], commands: dict[str, str]) -> Iterator[Result]:
        """How each of the named commands grows, in one script. The first includes the load."""
        def run(level: Path) -> list[Cost]:
            # A format that patches the existing file would read what the other size had saved.
            (self.sandbox.folder / f"saved{level.suffix}").unlink(missing_ok=True)
            with Script(self.sandbox, level) as script:
                return [script.do(command) for command in commands.values()]

        rounds = [[run(level) for level in levels] for _ in range(self.runs)]
        small, large = ([median(step) for step in zip(*runs)] for runs in zip(*rounds))
        for work, *costs in zip(commands, small, large):
            if work:
                yield from growth(work, *costs)

    def files(self) -> Iterator[Result]:
        caves = [self.inputs.caves(side) for side in self.sides]
        objects = [self.inputs.objects(count) for count in self.counts]
        # These two formats have limits that the largest sizes would pass.
        few_cells = [self.inputs.caves(side) for side in (324, 1024)]
        few_objects = [self.inputs.objects(count) for count in (6_000, 60_000)]
        for what, sources, formats in (("cells", caves, "level wowlv tmx grid png"),
                                       ("cells", few_cells, "ogmo"),
                                       ("objects", objects, "level tmx"),
                                       ("objects", few_objects, "wowlv ogmo")):
            for format in formats.split():
                levels = [self.inputs.converted(source, format) for source in sources]
                yield from self.steps(levels, {
                    f"Load {format}, 10 times the {what}": "",
                    f"Save {format}, 10 times the {what}": f"save! saved{levels[0].suffix}"})

    def ldtk(self) -> Iterator[Result]:
        for what, sizes in (("cells", ((324, 0), (1024, 0))),
                            ("entities", ((64, 6_000), (64, 60_000)))):
            yield from self.steps([ldtk_project(self.inputs, *size) for size in sizes], {
                f"Load ldtk, 10 times the {what}": "",
                "": "layer Walls",
                f"Resize ldtk, 10 times the {what}": "insert-rows 1 1",
                f"Save ldtk, 10 times the {what}": "export! saved.ldtk"})

    def godot(self) -> Iterator[Result]:
        for what, sizes, ours, theirs in (
                ("cells", ((324, 0), (1024, 0)),
                 ["replace 0:0,0 0:4,0"], ["replace 0:1,0 0:5,0"]),
                ("objects", ((8, 6_000), (8, 60_000)),
                 ["select coin", "move 0 1"], ["select coin", "set worth=6"])):
            scenes = [godot_scene(self.inputs, *size) for size in sizes]
            yield from self.steps(scenes, {
                f"Load tscn, 10 times the {what}": "",
                "": "\n".join(ours),
                f"Save tscn, 10 times the {what}": "save! saved.tscn"})
            merges = [self.wowed("merge", base, self.inputs.edited(base, "ours", ours),
                                 self.inputs.edited(base, "theirs", theirs), "-o", "both.tscn")
                      for base in scenes]
            yield from growth(f"Merge tscn, 10 times the {what}", *in_turn(self.runs, *merges))

    def ogmo(self) -> Iterator[Result]:
        """Loading the largest Ogmo levels, against fixed budgets."""
        for what, source, budget in (
                ("1024x1024", self.inputs.caves(1024), Cost(0.15, 60 * MEBIBYTE)),
                ("60,000 entities", self.inputs.objects(60_000), Cost(0.6, 120 * MEBIBYTE))):
            level = self.inputs.converted(source, "ogmo")
            cost, = in_turn(self.runs, self.wowed(level))
            work = f"Load Ogmo, {what}, against its budget"
            yield time_ratio(work, cost, budget, 1)
            yield size_ratio(f"{work}: memory", cost.peak, budget.peak, 1)

    def edits(self) -> Iterator[Result]:
        walls = [self.inputs.edited(self.inputs.cells(side), "even",
                                    [f"rect 0 0 {side - 1} {side - 1} {GROUND[0]}"])
                 for side in self.sides]
        yield from self.steps(walls, {"": "", "Fill, 10 times the cells": f"fill 0 0 {GROUND[1]}",
                                      "Undo, 10 times the cells": "undo"})
        yield from self.steps([self.inputs.objects(count) for count in self.counts], {
            "": "", "Select and move, 10 times the objects": "select coin\nmove 1 0",
            "Delete, 10 times the objects": "delete", "Undo, 10 times the objects": "undo 2"})

    def analysis(self) -> Iterator[Result]:
        """Whole runs, so each includes loading its levels."""
        for what, bases, ours, theirs in (
                ("cells", [self.inputs.caves(side) for side in self.sides],
                 [f"replace {GROUND[0]} {GROUND[1]}"], [f"replace {GROUND[4]} {GROUND[5]}"]),
                ("objects", [self.inputs.objects(count) for count in self.counts],
                 ["select enemy", "set speed=10"], ["select coin", "move 0 1"])):
            trios = [(base, self.inputs.edited(base, "ours", ours),
                      self.inputs.edited(base, "theirs", theirs)) for base in bases]
            for work, programs in (
                    ("Check", [self.wowed("check", base, statuses=[0, 1]) for base in bases]),
                    ("Diff", [self.wowed("diff", *trio[1:], statuses=[1]) for trio in trios]),
                    ("Merge", [self.wowed("merge", *trio, "-o", "both.level") for trio in trios])):
                yield from growth(f"{work}, 10 times the {what}", *in_turn(self.runs, *programs))

    def repeated_work(self) -> Iterator[Result]:
        """Whole runs, of ten times as many small steps on ten times as much."""
        def prepare(work: Work, name: str) -> Callable[[], Cost]:
            folder = self.sandbox.folder / name
            folder.mkdir(exist_ok=True)
            for file, text in {**work.files, "script": "\n".join(work.script)}.items():
                (folder / file).write_text(text)
            return functools.partial(Sandbox(self.sandbox.build, folder).run, self.sandbox.wowed,
                                     *work.arguments, stdin=folder / "script",
                                     statuses=[work.status])

        for what, make, size in WORKS:
            small, large = in_turn(self.runs, *(prepare(make(count), f"{make.__name__}-{count}")
                                                for count in (size, 10 * size)))
            yield time_ratio(f"10 times the {what}", large, small, SCALE_TARGET)

    def dump(self) -> Iterator[Result]:
        for what, levels in (("cells", [self.inputs.caves(side) for side in self.sides]),
                             ("objects", [self.inputs.objects(count) for count in self.counts])):
            programs = [self.wowed("dump", level) for level in levels]
            yield from growth(f"Dump, 10 times the {what}", *in_turn(self.runs, *programs))

    def each(self) -> Iterator[Result]:
        """The script does not save, since the disk would then set the pace."""
        level = self.inputs.objects(1_000)
        script = ("-c", "select enemy where speed>1", "-c", "set speed*=1.1", "-c", "undo")
        programs = [self.wowed("--each", *[level] * count, *script) for count in (20, 200)]
        yield from growth("--each, 10 times the files", *in_turn(self.runs, *programs))

    def replay(self) -> Iterator[Result]:
        """An hour of random keys in a closed room, against no keys, which only loads the level."""
        room = self.sandbox.folder / "room.level"
        self.sandbox.run(self.sandbox.wowed, stdin=self.inputs.script("room", [
            "new wow", "terrain rock -2 -12 30 2", "rect 0 -10 28 0 empty",
            "terrain rock 8 -1 12 0", "spawn 1 0", "add coin 5 -2", "add carrot 20 -3",
            f"save! {room.name}"]))
        chance = random.Random(1)
        keys = "left right up down jump dash roll".split()
        hour = self.inputs.script("hour", [" ".join(["10", *chance.sample(keys, 2)])
                                           for _ in range(HOUR_OF_FRAMES // 10)])
        full, empty = in_turn(self.runs, *(self.wowed("replay", room, inputs, statuses=(1,))
                                           for inputs in (hour, os.devnull)))
        rate = HOUR_OF_FRAMES / (full.seconds - empty.seconds)
        yield Result("Replay: frames a second", f"{rate:,.0f}", f"{FRAME_RATE_TARGET:,}",
                     rate / FRAME_RATE_TARGET, 1, at_least=True)

    def solve(self) -> Iterator[Result]:
        budget = Cost(0.5, 100 * MEBIBYTE)
        for each in filter(Path.exists, (ICEY_CAVES, ICEY_CAVES.with_name("rightwards.wowlv"))):
            cost, = in_turn(self.runs, self.wowed("solve", each))
            yield time_ratio(f"Solving {each.stem}, against its budget", cost, budget, 1)
            yield size_ratio(f"Solving {each.stem}: memory", cost.peak, budget.peak, 1)

    def reach(self) -> Iterator[Result]:
        """From a lone tile in open air, where no wall ends a flight early, and among caves."""
        budget = Cost(0.1, 0)
        for level in (self.inputs.small_level(), self.inputs.world(4096, 100_000)):
            with Script(self.sandbox, level) as script:
                script.do("reach 0 0", until="arc ")
                for where, x, y in (("open air", -900, -900), ("the level", 20, 20)):
                    script.do(f"tile {x} {y + 1} {GROUND[0]}\ntile {x} {y} empty\ngoto {x} {y}")
                    cost, = in_turn(self.runs, lambda: script.do("reach 0 0", until="arc "))
                    yield time_ratio(f"Reach in {where}, {level.stem}, against its budget",
                                     cost, budget, 1)

    def playtest(self) -> Iterator[Result]:
        """The bytes that are sent while a route is played back in real time."""
        budget = 20_000
        for level in (self.inputs.small_level(), SOURCE / "data/levels/thaw.level"):
            self.sandbox.run(self.sandbox.wowed, "solve", level, "-o", "route.inputs")
            with Editor(self.sandbox, level, *SCREEN) as editor:
                rate = editor.output_rate(":watch route.inputs\r")
            yield Result(f"Playing {level.stem}: bytes a second", f"{rate:,.0f}", f"{budget:,}",
                         rate / budget, 1)

    def memory(self) -> Iterator[Result]:
        """All that the process holds once the level is open, against one byte for each cell."""
        side = 4096
        for format in ("level", "tmx", "wowlv"):
            level = self.inputs.converted(self.inputs.cells(side), format)
            with Script(self.sandbox, level) as script:
                script.do()
                held = script.memory("VmRSS")
            yield size_ratio(f"A full layer from {format}: bytes a cell", held, side ** 2, 6)

    def script(self) -> Iterator[Result]:
        cells = places(512, 100_000)
        for name, lines in (
                ("tile", [f"tile {x} {y} {GROUND[(x + y) % len(GROUND)]}" for x, y in cells]),
                ("add", [f"add coin {x} {y}" for x, y in cells])):
            script = self.inputs.script(name, ["new wow", *lines])
            ours, awk = in_turn(SHORT * self.runs,
                                self.wowed(stdin=script),
                                self.program("awk", "{n+=$2}", script))
            yield time_ratio(f"100,000 {name} commands, against awk", ours, awk, 5)


def missing_program(row: str) -> str:
    """The peer that a row needs and this system lacks, or ""."""
    peer = {"tmx": "tiled", "tmj": "tiled", "render": "tmxrasterizer"}.get(row, "")
    return peer if peer and not shutil.which(peer) else ""
