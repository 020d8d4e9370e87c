"""Godot's binary files in Python, sharing no code with wowed, so that each can judge the other.

A Variant is its header and a body: bytes, or the Variants within a container. Two are equal only
if their types, widths and bits are.
"""
import ctypes
import ctypes.util
import gzip
import io
import struct
import zlib
from collections import namedtuple

NIL, BOOL, INT, FLOAT, STRING, VECTOR2, VECTOR2I = range(7)
STRING_NAME, NODE_PATH, RID, OBJECT, CALLABLE, SIGNAL, DICTIONARY, ARRAY = range(21, 29)
BYTES, INTS, STRINGS = 29, 30, 34
WIDE = 1 << 16
FASTLZ, DEFLATE, ZSTD, GZIP, BROTLI = range(5)
MAIN, BACKGROUND = "tilemap_array_main_packed", "tilemap_array_bg_packed"
DATA_FILE = "project_data.dat"
LAYER_FILES = {MAIN: "tileset_main.tlst", BACKGROUND: "tileset_bg.tlst"}

# 32-bit words in a value, and bytes in an item of a packed array. WIDE doubles both.
WORDS = {0: 0, 1: 1, 2: 1, 3: 1, 5: 2, 6: 2, 7: 4, 8: 4, 9: 3, 10: 3, 11: 6, 12: 4, 13: 4, 14: 4,
         15: 4, 16: 6, 17: 9, 18: 12, 19: 16, 20: 4, 23: 2, 25: 0}
ITEM_BYTES = {29: 1, 30: 4, 31: 8, 32: 4, 33: 8, 35: 8, 36: 12, 37: 16, 38: 16}

# `types` is what a typed container or an Object has between its header and its count.
Variant = namedtuple("Variant", "header body types", defaults=[b""])

libzstd = ctypes.CDLL(ctypes.util.find_library("zstd"))
libzstd.ZSTD_compress.restype = libzstd.ZSTD_decompress.restype = ctypes.c_size_t


def u32(*numbers):
    return struct.pack(f"<{len(numbers)}I", *numbers)


def counted(data, item_bytes=1):
    return u32(len(data) // item_bytes) + data + bytes(-len(data) % 4)


def zstd(function, data, room, *more):
    out = ctypes.create_string_buffer(room)
    size = function(out, ctypes.c_size_t(room), data, ctypes.c_size_t(len(data)), *more)
    if size > room:
        raise ValueError("zstd failed")
    return out.raw[:size]


def compress(data, mode=ZSTD):
    if mode == ZSTD:
        return zstd(libzstd.ZSTD_compress, data, 2 * len(data) + 99, 3)
    return zlib.compress(data) if mode == DEFLATE else gzip.compress(data)


def container(blocks, mode, block_size, total):
    return (b"GCPF" + u32(mode, block_size, total, *map(len, blocks)) + b"".join(blocks) + b"GCPF")


def pack(payload, mode=ZSTD, block_size=4096):
    starts = range(0, len(payload) + 1, block_size)
    blocks = [compress(payload[at:at + block_size], mode) for at in starts]
    return container(blocks, mode, block_size, len(payload))


def split(data):
    """A container's blocks, mode, block size and total."""
    mode, block_size, total = struct.unpack_from("<3I", data, 4)
    count = total // block_size + 1
    rest = io.BytesIO(data[16 + 4 * count:])
    blocks = [rest.read(size) for size in struct.unpack_from(f"<{count}I", data, 16)]
    assert data[:4] == rest.read() == b"GCPF"
    return blocks, mode, block_size, total


def unpack(data):
    blocks, mode, block_size, total = split(data)
    payload = b"".join(zstd(libzstd.ZSTD_decompress, block, block_size) if mode == ZSTD
                       else zlib.decompress(block, 47) for block in blocks)
    assert len(payload) == total
    return payload


class Decoder(io.BytesIO):
    def number(self):
        return struct.unpack("<I", self.read(4))[0]

    def sized(self, item_bytes=1):
        """A count and its items, with any padding zeroed."""
        data = self.read(self.number() * item_bytes)
        self.read(-len(data) % 4)
        return counted(data, item_bytes)

    def item_type(self, typing):
        return b"" if typing == 0 else self.read(4) if typing == 1 else self.sized()

    def flat_body(self, kind, scale):
        if kind in WORDS or kind == OBJECT:
            return self.read(4 * WORDS.get(kind, 1) * scale)
        if kind in ITEM_BYTES:
            return self.sized(ITEM_BYTES[kind] * scale)
        if kind in (STRING, STRING_NAME, SIGNAL):
            return self.sized() + self.read(8 if kind == SIGNAL else 0)
        counts = [self.number() for _ in range(3 if kind == NODE_PATH else 1)]
        return u32(*counts) + b"".join(self.sized() for _ in range(sum(counts[:2]) % 2**31))

    def variant(self):
        header = self.number()
        kind = header & 0xFF
        if kind in (ARRAY, DICTIONARY):
            types = self.item_type(header >> 16 & 3) + self.item_type(header >> 18 & 3)
            item = self.variant if kind == ARRAY else lambda: (self.variant(), self.variant())
        elif header == OBJECT:
            types, item = self.sized(), lambda: (self.sized(), self.variant())
        else:
            return Variant(header, self.flat_body(kind, 2 if header & WIDE else 1))
        return Variant(header, [item() for _ in range(self.number())], types)


def decode(payload):
    decoder = Decoder(payload)
    assert decoder.number() == len(payload) - 4
    value = decoder.variant()
    assert decoder.read() == b""
    return value


def encode(part):
    """The bytes of a Variant, of a pair, or of bytes."""
    if not isinstance(part, Variant):
        return part if isinstance(part, bytes) else b"".join(map(encode, part))
    count = u32(len(part.body)) if isinstance(part.body, list) else b""
    return u32(part.header) + part.types + count + encode(part.body)


def variant(value):
    """A Python value as the engine would store its like. A pair of numbers is a Vector2."""
    if isinstance(value, Variant):
        return value
    if isinstance(value, dict):
        return Variant(DICTIONARY, [(variant(key), variant(item)) for key, item in value.items()])
    if isinstance(value, list):
        return Variant(ARRAY, [variant(item) for item in value])
    if isinstance(value, tuple):
        return Variant(VECTOR2, struct.pack("<2f", *value))
    if isinstance(value, str):
        return Variant(STRING, counted(value.encode()))
    if isinstance(value, bytes):
        return Variant(BYTES, counted(value))
    if isinstance(value, float):
        narrow = struct.pack("<f", value)
        exact = struct.unpack("<f", narrow)[0] == value
        return Variant(FLOAT, narrow) if exact else Variant(FLOAT | WIDE, struct.pack("<d", value))
    if value is None:
        return Variant(NIL, b"")
    return Variant(BOOL if isinstance(value, bool) else INT, struct.pack("<i", value))


def stored(value):
    """What store_var writes. Bytes are taken as an encoded Variant."""
    return counted(value if isinstance(value, bytes) else encode(variant(value)))


def export(entries, **options):
    return pack(stored({"custom_environment": 1, **entries}), **options)


def content(value):
    """The bytes of a String or a PackedByteArray."""
    return value.body[4:4 + struct.unpack_from("<I", value.body)[0]]


def entries(dictionary):
    """A Dictionary as a dict, in order. Keys that are no Strings stay encoded."""
    return {content(key).decode() if key.header == STRING else encode(key): value
            for key, value in dictionary.body}


def tile_map_data(*cells):
    return b"\0\0" + b"".join(struct.pack("<2h4H", *cell) for cell in cells)


def records(layer):
    """Each is x, y, source, atlas x, atlas y, alternative; in file order."""
    if layer.header == INTS:
        return list(struct.iter_unpack("<6i", layer.body[4:]))
    return list(struct.iter_unpack("<2h4H", content(layer)[2:]))


def cells(layer):
    last = {record[:2]: record for record in records(layer)}
    return sorted(record for record in last.values() if record[2] != 0xFFFF)


def load(path):
    """The entries of an export or a project, with each layer as its sorted cells."""
    if path.is_dir():
        level = entries(decode((path / DATA_FILE).read_bytes()))
        level.update({key: decode((path / name).read_bytes()) for key, name in LAYER_FILES.items()})
    else:
        level = entries(decode(unpack(path.read_bytes())))
    return {key: cells(value) if key in LAYER_FILES else value for key, value in level.items()}
