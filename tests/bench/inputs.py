"""The files that are measured. Each is made when first asked for, and is the same every time."""
import functools
import math
import random
import struct
import zlib
from pathlib import Path
from typing import Callable, Iterator, Sequence

from meters import Sandbox

SOURCE = Path(__file__).resolve().parents[2]
ICEY_CAVES = SOURCE.parent / "shared/corpus/wow/exports/icey-caves.wowlv"

# Larger maps repeat one patch. Its sides are prime, so that no chunk or zoom falls in step.
PATCH_WIDTH, PATCH_HEIGHT = 263, 257
TILE_PIXELS, ATLAS_TILES = 16, 16

# Tiles of World of Wonders for the patch's numbers from 1: surfaces, then what lies below.
GROUND = ["1:2,15", "1:3,15", "1:4,15", "1:5,15", "1:2,16", "1:3,16", "1:4,16", "1:5,16"]
SCENERY = ["1:4,0", "1:5,0", "1:3,1", "1:4,1", "1:5,1", "1:6,1", "1:4,2", "1:5,2"]
SYMBOLS = bytes.maketrans(bytes(range(9)), b".abcdefgh")


def is_rock(x: int, y: int) -> bool:
    across, down = math.tau * x / PATCH_WIDTH, math.tau * y / PATCH_HEIGHT
    return (math.sin(11 * down + 2 * math.sin(5 * across))
            + math.sin(7 * across + 2 * math.sin(3 * down))) > 0.3


@functools.cache
def patch(full: bool) -> list[bytes]:
    """Winding caves, two fifths rock, or a wall without gaps. 0 is air, and 1 to 8 are tiles."""
    chance = random.Random(1)
    return [bytes(chance.randint(1, 4) + 4 * is_rock(x, y - 1) if full or is_rock(x, y) else 0
                  for x in range(PATCH_WIDTH)) for y in range(PATCH_HEIGHT)]


def cell_rows(side: int, full: bool) -> Iterator[bytes]:
    for y in range(side):
        yield (patch(full)[y % PATCH_HEIGHT] * (side // PATCH_WIDTH + 1))[:side]


def places(side: int, count: int) -> list[tuple[int, int]]:
    """Scattered cells, no two the same."""
    return [(n % side, n // side) for n in random.Random(2).sample(range(side * side), count)]


def png(width: int, channels: int, rows: Sequence[bytes]) -> bytes:
    def chunk(content: bytes) -> bytes:
        size, checksum = len(content) - len(b"TYPE"), zlib.crc32(content)
        return struct.pack(">I", size) + content + struct.pack(">I", checksum)

    header = struct.pack(">IIBBBBB", width, len(rows), 8, {1: 0, 3: 2, 4: 6}[channels], 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


def atlas_png() -> bytes:
    """Pixel art: each tile is speckled with five shades, and every other one has holes."""
    chance = random.Random(3)
    side = TILE_PIXELS * ATLAS_TILES
    shades = [[chance.randbytes(3) + b"\xff" for _ in range(5)] + [bytes(4)] * (tile % 2)
              for tile in range(ATLAS_TILES ** 2)]
    return png(side, 4, [
        b"".join(chance.choice(shades[y // TILE_PIXELS * ATLAS_TILES + x // TILE_PIXELS])
                 for x in range(side)) for y in range(side)])


def tmx_layer(number: int, side: int, full: bool) -> str:
    """The full layer uses the atlas's opaque tiles, and the other those with holes."""
    gids = ["0"] + [str(30 * tile + (1 if full else 2)) for tile in range(8)]
    cells = ",\n".join(",".join(map(gids.__getitem__, row)) for row in cell_rows(side, full))
    return (f' <layer id="{number}" name="layer{number}" width="{side}" height="{side}">\n'
            f'  <data encoding="csv">\n{cells}\n</data>\n </layer>\n')


def tmx_text(side: int) -> str:
    pixels = TILE_PIXELS * ATLAS_TILES
    tile = f'tilewidth="{TILE_PIXELS}" tileheight="{TILE_PIXELS}"'
    return ('<?xml version="1.0" encoding="UTF-8"?>\n'
            '<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" '
            f'renderorder="right-down" width="{side}" height="{side}" {tile} infinite="0" '
            'nextlayerid="3" nextobjectid="1">\n'
            f' <tileset firstgid="1" name="atlas" {tile} tilecount="{ATLAS_TILES ** 2}" '
            f'columns="{ATLAS_TILES}">\n'
            f'  <image source="atlas.png" width="{pixels}" height="{pixels}"/>\n </tileset>\n'
            + tmx_layer(1, side, True) + tmx_layer(2, side, False) + "</map>\n")


def level_layer(name: str, tiles: Sequence[str], side: int, full: bool) -> Iterator[str]:
    yield from ("{Layer", f"Name={name}", "{Legend")
    yield from (f"Tile={symbol} {tile}" for symbol, tile in zip("abcdefgh", tiles))
    yield from ("}", "{Block", "At=0,0")
    yield from ("Row=" + row.translate(SYMBOLS).decode() for row in cell_rows(side, full))
    yield from ("}", "}")


def level_objects(side: int, count: int) -> Iterator[str]:
    """Of every twenty, one is a zone, three are enemies and the rest are coins."""
    yield f"{{Spawn\nAt={side // 2},{side // 2}\n}}"
    yield "{Win\nFrom=0,0\nTo=3,3\n}"
    for number, (x, y) in enumerate(places(side, count)):
        if number % 20 == 0:
            yield f"{{Death\nFrom={x},{y}\nTo={x + 3},{y + 1}\n}}"
        elif number % 20 < 4:
            yield f"{{Enemy\nAt={x},{y}\nspeed={40 + number % 50}\n}}"
        else:
            yield f"{{Coin\nAt={x},{y}\n}}"


class Inputs:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox

    def file(self, name: str, content: Callable[[], bytes]) -> Path:
        path = self.sandbox.folder / name
        if not path.exists():
            path.write_bytes(content())
        return path

    def map(self, side: int) -> Path:
        """A Tiled map of two CSV layers: a full one, and caves."""
        self.file("atlas.png", atlas_png)
        return self.file(f"map-{side}.tmx", lambda: tmx_text(side).encode())

    def bitmap(self, side: int) -> Path:
        white = bytes.maketrans(bytes(range(1, 9)), b"\xff" * 8)
        return self.file(f"bitmap-{side}.png", lambda: png(
            side, 1, [row.translate(white) for row in cell_rows(side, False)]))

    def level(self, name: str, *parts: Iterator[str]) -> Path:
        def content() -> bytes:
            lines = (line for part in parts for line in part)
            return "\n".join(["{Level", "Format=1", "Game=wow", *lines, "}\n"]).encode()

        return self.file(f"{name}.level", content)

    def cells(self, side: int) -> Path:
        """One full layer."""
        return self.level(f"cells-{side}", level_layer("main", GROUND, side, True))

    def caves(self, side: int) -> Path:
        return self.level(f"caves-{side}", level_layer("main", GROUND, side, False),
                          level_objects(side, 0))

    def objects(self, count: int) -> Path:
        """No tiles, and one object for every sixteen cells."""
        return self.level(f"objects-{count}", level_layer("main", GROUND, 1, True),
                          level_objects(4 * math.isqrt(count), count - 2))

    def world(self, side: int, count: int) -> Path:
        """A full background, caves and objects."""
        return self.level(f"world-{side}-{count}", level_layer("background", SCENERY, side, True),
                          level_layer("main", GROUND, side, False), level_objects(side, count))

    def converted(self, level: Path, format: str) -> Path:
        suffix = {"ogmo": "json", "grid": "json"}.get(format, format)
        path = self.sandbox.folder / f"{level.stem}-{format}.{suffix}"
        if not path.exists():
            self.sandbox.run(self.sandbox.wowed, "convert", level, path, "--to", format, "--lossy")
        return path

    def edited(self, level: Path, name: str, commands: Sequence[str]) -> Path:
        path = level.with_stem(f"{level.stem}-{name}")
        if not path.exists():
            script = self.script(path.stem, [*commands, f"save {path.name}"])
            self.sandbox.run(self.sandbox.wowed, level, stdin=script)
        return path

    def script(self, name: str, commands: Sequence[str]) -> Path:
        return self.file(f"{name}.txt", lambda: "\n".join([*commands, ""]).encode())

    def small_level(self) -> Path:
        """A copy of a real level, or the sample where there is none."""
        if ICEY_CAVES.exists():
            return self.file(ICEY_CAVES.name, ICEY_CAVES.read_bytes)
        return self.converted(SOURCE / "data/levels/thaw.level", "wowlv")
