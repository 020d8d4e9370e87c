"""The rows for the simulation of movement, and for the search that is built on it."""
import os
import random
from pathlib import Path
from typing import Callable, Iterator

from inputs import ICEY_CAVES
from meters import Cost, in_turn
from rows import MEBIBYTE, Result, Rows, size_ratio, time_ratio

HOUR_OF_FRAMES = 216_000
FRAME_RATE_TARGET = 2_000_000


class RowsWithSimulation(Rows):
    def by_name(self) -> dict[str, Callable[[], Iterator[Result]]]:
        return {**super().by_name(), "replay": self.replay, "solve": self.solve}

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
