"""What record.py, which runs a release, and release_test.py, which runs this build, agree on."""
import struct
import zlib
from pathlib import Path

HERE = Path(__file__).resolve().parent
INPUTS, RECORDED = HERE / "inputs", HERE / "recorded"

# Each input becomes NAME.level, and that becomes NAME.back.EXTENSION in the format named here.
CONVERSIONS = {
    "shapes.tmx": "tmx", "isometric.tmx": "tmx", "hexagonal.tmx": "tmx", "odd.tmx": "tmx",
    "cellar.json": "ogmo", "odd-ogmo.json": "ogmo", "odd-wow.wowlv": "wowlv",
}

# A level, and the edits that its journal holds. The release also saved them, as NAME.edited.*.
JOURNALS = {
    "shapes.tmx": ["layer ground", "tile 2 2 1:1,1", "select slope", "move 1 0", "select crate",
                   "set count=4", "select pond", "delete", "undo", "add coin 3 1 worth=2"],
    "shapes.level": ["select lever", "move 0 -1", "select patrol", "delete"],
    "cellar.json": ["select bat", "move 1 0", "set awake=yes", "layer tiles", "tile 0 0 0:1,1"],
    "typed.level": ["tile 0 1 moss", "add gem 5 0 worth=7", "set level depth=5"],
    "lost.level": ["add gem 5 0", "add gem 32px 16px", "select cart", "move 1 0",
                   "zone exit 8 0 9 1"],
}

# A journal holds absolute paths. This stands for their folder, and is as long as the real one.
FOLDER_MARK = "/" + "x" * 159
JOURNAL_HEADER_BYTES = len("wowed journal\n") + 4


def renamed(name, infix):
    """shapes.tmx becomes shapes.INFIX.tmx."""
    return name.replace(".", f".{infix}.")


def level_name(name):
    return Path(name).stem + ".level"


def folder_within(parent):
    """A folder whose path is as long as FOLDER_MARK."""
    return Path(f"{parent}/".ljust(len(FOLDER_MARK), "x"))


def relocated(journal, old, new):
    """The journal with one folder replaced by another of the same length, and its CRCs to match."""
    result, rest = journal[:JOURNAL_HEADER_BYTES], journal[JOURNAL_HEADER_BYTES:]
    while rest:
        end = 8 + struct.unpack_from("<I", rest)[0]
        content = rest[8:end].replace(str(old).encode(), str(new).encode())
        result += struct.pack("<2I", len(content), zlib.crc32(content)) + content
        rest = rest[end:]
    return result
