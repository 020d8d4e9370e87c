"""What an export holds survives, and what it cannot hold is refused."""
import struct

import godot
from godot import BACKGROUND, MAIN, WIDE, Variant, tile_map_data, variant
from harness import Case

NEW_KEYS = """project_name project_version godot_version player_spawn carrot_locations
    coin_locations enemy_locations winzone_location deathzone_locations carrot_remover_locations
    cave_locations wind_locations camerazoom_locations custom_environment
    custom_environment_call_change_zone camera_zoom player_dashes ice_physics force_light
    is_cave_default custom_music_data custom_music_extension custom_music_name
    tilemap_array_main_packed tilemap_array_bg_packed""".split()


def string_name(text):
    return variant(text)._replace(header=godot.STRING_NAME)


def typed(container, *types):
    header = variant(container).header | (1 << 16 if len(types) == 1 else 5 << 16)
    return Variant(header, variant(container).body, godot.u32(*types))


ODDITIES = {
    "later": {"a": [1, None], 7: "seven"},
    "camera_zoom": Variant(godot.FLOAT | WIDE, struct.pack("<d", 2.0)),
    "player_dashes": Variant(godot.INT | WIDE, struct.pack("<q", 2)),
    "player_spawn": Variant(godot.VECTOR2 | WIDE, struct.pack("<2d", 0.1, 1 / 3)),
    string_name("project_name"): "Odd \x1b[2J\n{name}",
    3: "a number as a key",
    "=3": "and a String that looks like its name",
    "": "no name",
    "name": "not the level's",
    "language": "de",
    "custom_music_name": "left over.ogg",
    "time_when_saved": 1767225600,
    "coin_locations": typed([
        {"note": (0.1, -0.0), "coin_size": 1, "location": (550.34, -0.5), "emits_light": True},
        {string_name("location"): (8, 8), "At": 1, "Coin_Size": 2.5, (1, 2): b"\1"},
        {"location": (8, 8), "emits_light": 1, "coin_variant": 9, "coin_size": 0.1},
    ], godot.DICTIONARY),
    "deathzone_locations": [typed({"shape_size": (-16, 0.3), "location": (1e-3, 1e9)},
                                  godot.STRING, godot.VECTOR2)],
    MAIN: tile_map_data((-32768, 32767, 9, 200, 300, 0x7005), (-1, -1, 1, 0xFFFF, 4, 0x8001),
                        (32767, -32768, 0, 0, 0, 0xFFFF)),
}


def level_text(body):
    return f"{{Level\nFormat=1\nGame=wow\n{body}\n}}\n"


def layer_text(at, tile="1:4,15", name="main"):
    return f"{{Layer\nName={name}\n{{Legend\nTile=g {tile}\n}}\n{{Block\nAt={at}\nRow=g\n}}\n}}"


class Preservation(Case):
    def payload(self, name):
        return godot.unpack((self.folder / name).read_bytes())

    def load(self, name):
        return godot.load(self.folder / name)

    def test_odd_keys_widths_orders_and_tiles_are_written_back_bit_for_bit(self):
        self.write("in.wowlv", godot.export(ODDITIES))
        for between in "between.wowlv", "between.level":
            self.wowed("convert", "in.wowlv", between)
            self.wowed("convert", between, "out.wowlv")
            self.assertEqual(self.payload("out.wowlv"), self.payload("in.wowlv"))

    def test_a_save_warns_of_what_will_be_back_as_the_game_has_it(self):
        for edit, warning in (("move-layer background top", "back in the game's order"),
                              ("layer zones\nadd coin 1 1", "coin will be back on layer objects")):
            self.assertIn(warning, self.script(f"new\n{edit}\nexport! out.wowlv").err)
        self.assertNotIn("will be back", self.script("new\nadd coin 1 1\nexport! out.wowlv").err)

    def test_a_position_that_is_stored_twice_keeps_all_of_its_last_value(self):
        exact = ODDITIES["player_spawn"]
        self.write("in.wowlv",
                   godot.export({"player_spawn": (1, 2), string_name("player_spawn"): exact}))
        for between in "between.wowlv", "between.level":
            self.wowed("convert", "in.wowlv", between)
            self.wowed("convert", between, "out.wowlv")
            self.assertEqual(self.load("out.wowlv")["player_spawn"], exact)

    def test_any_block_size_is_read_in_each_compression(self):
        size = len(godot.unpack(godot.export(ODDITIES)))
        for mode in godot.ZSTD, godot.DEFLATE, godot.GZIP:
            for block_size in 1, 1000, size // 2, size, size + 1, 2**26:
                self.write("in.wowlv", godot.export(ODDITIES, mode=mode, block_size=block_size))
                self.wowed("convert", "in.wowlv", "out.wowlv")
                self.assertEqual(self.payload("out.wowlv"),
                                 godot.unpack(godot.export(ODDITIES)), (mode, block_size))

    def test_a_fractional_position_is_unchanged_after_ten_saves(self):
        coins = [{"location": (550.34, -0.5)}]
        self.write("a.wowlv", godot.export({"coin_locations": coins}))
        for _ in range(10):
            self.wowed("convert", "a.wowlv", "a.level")
            self.wowed("convert", "a.level", "a.wowlv")
        self.assertIn("550.34px,-0.5px", self.read("a.level"))
        self.assertEqual(self.load("a.wowlv")["coin_locations"], variant(coins))

    def test_cells_are_written_sorted_without_erased_or_repeated_records(self):
        self.write("in.wowlv", godot.export({MAIN: tile_map_data(
            (17, 0, 1, 1, 1, 0), (2, 20, 1, 2, 2, 0), (2, -20, 1, 3, 3, 0), (5, 5, 1, 4, 4, 0),
            (17, 0, 1, 5, 5, 0), (5, 5, *[0xFFFF] * 4))}))
        self.wowed("convert", "in.wowlv", "out.wowlv")
        layer = godot.entries(godot.decode(self.payload("out.wowlv")))[MAIN]
        self.assertEqual(godot.records(layer),
                         [(2, -20, 1, 3, 3, 0), (2, 20, 1, 2, 2, 0), (17, 0, 1, 5, 5, 0)])

    def test_of_a_repeated_key_the_last_wins(self):
        pairs = [("camera_zoom", 1.0), ("x", 1), ("custom_environment", 2), ("x", 2),
                 ("camera_zoom", 2.4)]
        level = Variant(godot.DICTIONARY, [(variant(key), variant(item)) for key, item in pairs])
        self.write("in.wowlv", godot.pack(godot.stored(level)))
        self.wowed("convert", "in.wowlv", "out.wowlv")
        self.assertEqual(self.payload("out.wowlv"), godot.stored(dict(pairs)))

    def test_a_level_typed_by_hand_exports_every_key_and_field_in_order(self):
        self.write("a.level", level_text("{Coin\nAt=1,2\n}\n{Wind\nFrom=0,0\nTo=3,1\n}"))
        self.wowed("convert", "a.level", "a.wowlv")
        level = self.load("a.wowlv")
        self.assertEqual(list(level), NEW_KEYS)
        self.assertEqual(level["project_version"], variant("wowed"))
        self.assertEqual(level["godot_version"], variant({"major": 4, "minor": 6, "string": "4.6"}))
        self.assertEqual(level["camera_zoom"], variant(2.4))
        self.assertEqual(level["coin_locations"], variant(
            [{"location": (24, 40), "emits_light": 1, "coin_variant": 0, "coin_size": 1.0}]))
        self.assertEqual(level["wind_locations"], variant(
            [{"location": (32, 16), "shape_size": (64, 32), "wind_type": "Wind - Activate Left"}]))
        self.wowed("convert", "a.wowlv", "b.level")
        self.assertNotIn("wow.style", self.read("b.level"))

    def test_cells_at_the_ends_of_16_bits_are_exact(self):
        for x in -32768, -1, 32767:
            self.write("a.level", level_text(layer_text(f"{x},{-1 - x}", name="background")))
            self.wowed("convert", "a.level", "a.wowlv")
            self.assertEqual(self.load("a.wowlv")[BACKGROUND], [(x, -1 - x, 1, 4, 15, 0)])

    def test_a_cell_or_tile_outside_16_bits_is_refused_by_name(self):
        cases = [("32768,5", "1:4,15"), ("5,-32769", "1:4,15"), ("1,2", "1:65536,0"),
                 ("1,2", "65535:0,0"), ("1,2", "1:0,0#4096")]
        for at, tile in cases:
            self.write("a.level", level_text(layer_text(at, tile)))
            for target in "wowlv", "wowlv-int32", "project":
                result = self.wowed("convert", "a.level", "out", "--to", target, "--lossy",
                                    status=1)
                self.assertIn(f"cell {at} of layer main", result.err)
                self.assertFalse((self.folder / "out").exists())

    def test_a_setting_that_the_game_cannot_use_opens_but_is_not_exported(self):
        self.write("a.wowlv", godot.export({"custom_environment": "lava"}))
        self.wowed("convert", "a.wowlv", "a.level")
        self.assertIn("environment: 'lava' is not stored in the way that the game stores it",
                      self.wowed("convert", "a.level", "b.wowlv", status=1).err)

    def test_music_lies_beside_the_text_and_is_missed_when_it_is_gone(self):
        tune = b"OggS" + bytes(range(255))
        self.write("a.wowlv", godot.export({"custom_music_data": tune,
                                            "custom_music_extension": "ogg",
                                            "custom_music_name": "../../escape.ogg"}))
        (self.folder / "a/b").mkdir(parents=True)
        self.wowed("convert", "a.wowlv", "a/b/a.level")
        copies = [path for path in self.folder.rglob("*")
                  if path.is_file() and path.read_bytes() == tune]
        self.assertEqual([path.parent for path in copies], [self.folder / "a/b"])
        self.wowed("convert", "a/b/a.level", "b.wowlv")
        self.assertEqual(self.payload("b.wowlv"), self.payload("a.wowlv"))

        copies[0].unlink()
        self.assertIn("the music, whose file is missing",
                      self.wowed("convert", "a/b/a.level", "c.wowlv", status=1).err)
        self.wowed("convert", "a/b/a.level", "c.wowlv", "--lossy")
        self.assertEqual(self.load("c.wowlv")["custom_music_data"], variant(b""))

    def test_edits_change_only_what_was_edited(self):
        self.write("a.wowlv", godot.export(ODDITIES))
        before = self.load("a.wowlv")
        self.script("tile 0 0 1:4,15/h\nselect 34 -1\nset coin_size=3\nadd enemy 1 2\n"
                    "set level force_light=yes\nsave\n", "a.wowlv")
        first, *other_coins = before["coin_locations"].body
        edited = first._replace(body=[(key, variant(3.0) if key == variant("coin_size") else value)
                                      for key, value in first.body])
        enemy = {"location": (24, 40), "tank_variant": 0, "speed": 60.0, "emits_light": True}
        wanted = {**before, "enemy_locations": variant([enemy]), "force_light": variant(True),
                  "coin_locations": before["coin_locations"]._replace(body=[edited, *other_coins]),
                  MAIN: sorted(before[MAIN] + [(0, 0, 1, 4, 15, 0x1000)])}
        self.assertEqual(list(self.load("a.wowlv").items()), list(wanted.items()))

    def test_music_is_embedded_and_removed(self):
        keys = ["custom_music_data", "custom_music_extension", "custom_music_name"]
        self.write("a.wowlv", godot.export({}))
        self.write("Tune.MP3", b"ID3 and so on")
        for typed_path, wanted in (("Tune.MP3", [b"ID3 and so on", "mp3", "Tune.MP3"]),
                                   ("", [b"", "", ""])):
            self.script(f"set level music={typed_path}\nsave\n", "a.wowlv")
            self.assertEqual([self.load("a.wowlv")[key] for key in keys], variant(wanted).body)
