"""A damaged or oversized export is refused, with its cause, in little memory."""
import resource
import struct

import godot
from godot import ARRAY, BYTES, DICTIONARY, MAIN, ZSTD, Variant, encode, u32, variant
from harness import SANITIZED, Case

MEBI = 2**20
LEVEL = {MAIN: godot.tile_map_data(*[(x, x % 7, 1, x % 30, 4, 0) for x in range(900)])}


def limit_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (100 * MEBI, 100 * MEBI))


def flooded(key, start, mebibytes, filler=b"\0"):
    """A small, sound container around a level whose one value is `start` and then much filler."""
    head = u32(DICTIONARY, 1) + encode(variant(key)) + start
    block = filler * (MEBI // len(filler))
    total = 4 + len(head) + mebibytes * MEBI
    first = (u32(total - 4) + head + block)[:MEBI]
    blocks = [godot.compress(first)] + [godot.compress(block)] * (mebibytes - 1)
    return godot.container(blocks + [godot.compress(block[:total % MEBI])], ZSTD, MEBI, total)


def nested(depth):
    return u32(ARRAY, 1) * (depth - 1) + u32(ARRAY, 0)


def export_with(key, encoded):
    return godot.pack(godot.stored(u32(DICTIONARY, 1) + encode(variant(key)) + encoded))


class Damage(Case):
    def assert_refused(self, data, cause):
        self.write("bad.wowlv", data)
        # The sanitizer's own maps would pass any limit.
        result = self.wowed("convert", "bad.wowlv", "out.wowlv", status=1,
                            preexec_fn=None if SANITIZED else limit_memory)
        self.assertRegex(result.err, rf"\Abad\.wowlv: .*{cause}.*\n\Z")
        self.assertFalse((self.folder / "out.wowlv").exists())

    def test_compressions_that_are_not_read_are_named(self):
        for mode, cause in (godot.FASTLZ, "FastLZ"), (godot.BROTLI, "Brotli"), (9, "mode 9"):
            self.assert_refused(b"GCPF" + u32(mode) + godot.export({})[8:], cause)

    def test_every_block_must_unpack_to_its_length(self):
        for mode in ZSTD, godot.DEFLATE, godot.GZIP:
            blocks, *header = godot.split(godot.export(LEVEL, mode=mode))
            wrong_blocks = [bytes(len(blocks[1])), blocks[1][:-1], blocks[1] + b"junk", b"",
                            godot.compress(bytes(4095), mode), godot.compress(bytes(4097), mode)]
            for wrong in wrong_blocks:
                self.assert_refused(godot.container([blocks[0], wrong, blocks[2]], *header),
                                    "block 2 of 3")

    def test_written_blocks_carry_checksums(self):
        self.write("in.wowlv", godot.export(LEVEL))
        written = self.wowed("convert", "in.wowlv", "-", "--to", "wowlv").stdout
        blocks, *header = godot.split(written)
        self.assertTrue(all(block[4] & 4 for block in blocks))  # zstd's Content_Checksum_flag
        blocks[-1] = blocks[-1][:-1] + bytes([blocks[-1][-1] ^ 1])
        self.assert_refused(godot.container(blocks, *header), "checksum")

    def test_huge_claims_are_refused(self):
        small = [godot.compress(u32(500 * MEBI - 4, DICTIONARY, 0))]
        self.assert_refused(godot.container(small, ZSTD, 2**32 - 1, 2**32 - 2), "limit of 512 MiB")
        self.assert_refused(godot.container(small, ZSTD, 2**30, 500 * MEBI), "block 1 of 1")
        self.assert_refused(godot.container(small, ZSTD, 1, 500 * MEBI), "ends within the sizes")
        self.assert_refused(godot.container(small, ZSTD, 0, 12), "block size of 0")
        for kind in ARRAY, DICTIONARY, BYTES, godot.STRING, godot.STRINGS, 38:
            self.assert_refused(export_with("x", u32(kind, 2**31 - 1)), "limit of 512 MiB")
        self.assert_refused(export_with("x", u32(ARRAY, 1000)), "runs past the end")

    def test_small_files_that_really_unpack_past_a_limit_are_refused(self):
        self.assert_refused(flooded("x", u32(ARRAY, 100 * MEBI), 400), "limit of 1 Mi values")
        self.assert_refused(flooded("x", u32(godot.STRINGS, 100 * MEBI), 400), "1 Mi values")
        self.assert_refused(flooded("coin_locations", u32(ARRAY, 10**6 + 1), 8),
                            "limit of 1000000 objects")
        self.assert_refused(flooded(MAIN, u32(BYTES, 400 * MEBI - 2), 400), "limit of 32 Mi cells")

    def test_many_lists_that_are_each_small_meet_the_limit_together(self):
        for item in None, (0, 0):
            thousand = u32(ARRAY, 1000) + encode(variant(item)) * 1000
            self.assert_refused(export_with("x", u32(ARRAY, 1100) + thousand * 1100),
                                "limit of 1 Mi values")

    def test_nesting_has_a_limit(self):
        self.write("deep.wowlv", export_with("x", nested(127)))
        self.wowed("convert", "deep.wowlv", "deep.level")
        self.wowed("convert", "deep.level", "deep.wowlv")
        self.assertIn(nested(127), godot.unpack((self.folder / "deep.wowlv").read_bytes()))
        for depth in 128, 100000:
            self.assert_refused(export_with("x", nested(depth)), "limit of 128 levels")

    def test_what_cannot_be_understood_is_refused_with_its_place(self):
        one_cell = godot.tile_map_data((0, 0, 1, 2, 3, 0))
        huge_id = Variant(godot.INTS, godot.counted(struct.pack("<6i", 3, 4, 70000, 0, 0, 0), 4))
        cases = [
            ({MAIN: one_cell[:-1]}, "main_packed: damaged: the layer ends in the middle of a cell"),
            ({MAIN: b"\1" + one_cell[1:]}, "version 1"),
            ({MAIN: b"\0"}, "single byte"),
            ({MAIN: "tiles"}, "expected a layer of tiles, not String"),
            ({MAIN: [{"source_id": 1}]}, "tile 1: it has no usable local_coords"),
            ({MAIN: huge_id}, "cell 3,4 has the tile number 70000"),
            ({"coin_locations": 3}, "coin_locations: expected Array, not int"),
            ({"coin_locations": [{"location": (0, 0)}, None]}, "item 2: expected Dictionary"),
            ({"winzone_location": [{"location": (0, 0)}]}, "item 1: it has no shape_size"),
            ({"player_spawn": (float("inf"), 0)}, "player_spawn: .* finite"),
            ({"custom_music_data": "tune"}, "expected PackedByteArray"),
            ({"\x1b[2J": Variant(39, b"")}, r"\\u001b\[2J: damaged: Godot 4 has no type 39"),
            ({"x": Variant(godot.STRING, godot.counted(b"\xff"))}, "not UTF-8"),
        ]
        for entries, cause in cases:
            self.assert_refused(godot.export(entries), cause)
        self.assert_refused(godot.pack(godot.stored([])), "not a level: it holds Array")

    def test_bytes_after_the_level_bring_a_warning(self):
        self.write("a.wowlv", godot.pack(godot.unpack(godot.export(LEVEL)) + bytes(70000)))
        self.assertIn("70000 stray bytes", self.wowed("convert", "a.wowlv", "b.wowlv").err)
