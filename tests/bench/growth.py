"""Work that must cost about ten times as much when there is ten times as much of it.

Each function takes a size and gives wowed's arguments and its script, and the files to make first.
"""
import math
from dataclasses import dataclass, field
from typing import Callable, Sequence


@dataclass(frozen=True)
class Work:
    arguments: Sequence[str] = ()
    script: Sequence[str] = ()
    files: dict[str, str] = field(default_factory=dict)
    status: int = 0


def tiled_map(content: str) -> str:
    return ('<map version="1.8" orientation="orthogonal" width="4000" height="4000" '
            f'tilewidth="16" tileheight="16">\n{content}\n</map>\n')


def properties(count: int, changed: range = range(0)) -> str:
    return "<properties>\n" + "".join(
        f'<property name="field{n}" value="{"new" if n in changed else "old"}"/>\n'
        for n in range(count)) + "</properties>"


def object_layer(name: str, numbers: range, kind: Callable[[int], str] = lambda n: "coin") -> str:
    return f'<objectgroup name="{name}">\n' + "".join(
        f'<object id="{n + 1}" type="{kind(n)}" x="{n % 499 * 48}" y="{n // 499 * 48}"/>\n'
        for n in numbers) + "</objectgroup>"


def on_map(content: str, script: Sequence[str]) -> Work:
    return Work(["a.tmx"], script, {"a.tmx": tiled_map(content)})


def fills(count: int) -> Work:
    side = math.isqrt(count)
    corners = [(n % side * 20, n // side * 20) for n in range(count)]
    return Work(script=["new wow", *(
        f"rect {x} {y} {x + 2} {y + 2} 1:2,15\nfill {x} {y} 1:3,15" for x, y in corners)])


def level_fields(count: int) -> Work:
    return on_map("", [f"set level field{n}=1" for n in range(count)])


def object_fields(count: int) -> Work:
    return on_map(object_layer("things", range(1)),
                  ["select coin", *(f"set field{n}=1" for n in range(count))])


def versions(count: int) -> dict[str, str]:
    return {"base.tmx": tiled_map(properties(count)),
            "ours.tmx": tiled_map(properties(count, range(0, count, 4))),
            "theirs.tmx": tiled_map(properties(count, range(1, count, 4)))}


def diff_of_fields(count: int) -> Work:
    return Work(["diff", "ours.tmx", "theirs.tmx"], files=versions(count), status=1)


def merge_of_fields(count: int) -> Work:
    return Work(["merge", "base.tmx", "ours.tmx", "theirs.tmx", "-o", "both.tmx"],
                files=versions(count))


def keys_with_layers(count: int) -> Work:
    layers = (object_layer(f"layer{n}", range(20 * n, 20 * n + 20)) for n in range(count))
    return on_map("\n".join(layers), ["keys l", "screen"] * 20)


def kinds_in_a_map(count: int) -> Work:
    return on_map(object_layer("things", range(20 * count), lambda n: f"kind{n % count}"), [])


def kinds_in_a_game(count: int) -> Work:
    kinds = "".join(f"{{Kind\nName=kind{n}\n}}\n" for n in range(count))
    objects = "".join(f"{{Object\nKind=kind{n % count}\nAt={n},0\n}}\n" for n in range(20 * count))
    return Work(["a.level"], files={
        "a.game": f"{{Game\nName=many\n{{Layer\nName=things\nType=objects\n}}\n{kinds}}}\n",
        "a.level": f"{{Level\nFormat=1\nGame=@(path)a.game\n{objects}}}\n"})


def visits(count: int) -> Work:
    return on_map(object_layer("things", range(10 * count)), ["next"] * count)


def counts(count: int) -> Work:
    return on_map(object_layer("things", range(10 * count)), ["count coin"] * count)


def stack(count: int) -> Work:
    return Work(script=["new wow", *["add coin 9 9"] * count, *["select 9 9\ndelete"] * count])


# What is counted, the function, and the smaller of the two sizes.
WORKS: list[tuple[str, Callable[[int], Work], int]] = [
    ("small fills", fills, 500),
    ("new fields of the level", level_fields, 200),
    ("new fields of an object", object_fields, 200),
    ("fields in a diff", diff_of_fields, 1000),
    ("fields in a merge", merge_of_fields, 1000),
    ("object layers, under the same keys", keys_with_layers, 200),
    ("kinds in a map", kinds_in_a_map, 400),
    ("kinds in a game", kinds_in_a_game, 400),
    ("objects and steps to the next", visits, 500),
    ("objects and counts of them", counts, 500),
    ("objects deleted from one cell", stack, 500),
]
