"""Real levels, judged by the Godot engine and by the reader in godot.py."""
import json

import godot
from godot import BACKGROUND, LAYER_FILES, MAIN
from harness import Case, shared

PLUMBING = [godot.counted(name)
            for name in (b"resource_local_to_scene", b"resource_name", b"script")]
TYPED_BY_SCRIPT = godot.ARRAY | 3 << 16


def upgraded(value):
    """A list of Objects as today's list of Dictionaries; anything else as it is."""
    if getattr(value, "header", None) != TYPED_BY_SCRIPT:
        return value
    return godot.variant([{godot.Variant(godot.STRING, name): field
                           for name, field in item.body if name not in PLUMBING}
                          for item in value.body])


def hashes(report):
    return {key: layer["cells_sha256"] for key, layer in report["layers"].items()}


class RealLevels(Case):
    def setUp(self):
        super().setUp()
        self.corpus = shared("corpus/wow")
        self.projects = sorted(self.corpus.glob("projects/*"))
        self.exports = [path for path in sorted(self.corpus.glob("*/*.wowlv"))
                        if "fastlz" not in path.name]

    def through_text(self, source, target):
        self.wowed("convert", source, "between.level")
        self.wowed("convert", "between.level", target)
        return self.folder / target

    def test_every_file_comes_back_from_text_with_equal_values_types_and_order(self):
        self.assertGreater(min(len(self.exports), len(self.projects)), 7)
        for number, source in enumerate(self.exports + self.projects):
            with self.subTest(source.name):
                target = f"{number}/" if source.is_dir() else f"{number}.wowlv"
                wanted = [(key, upgraded(value)) for key, value in godot.load(source).items()]
                again = godot.load(self.through_text(source, target))
                self.assertEqual(list(again.items()), wanted)

    def test_the_engine_opens_what_is_written_and_finds_the_same_cells(self):
        lines = (self.corpus / "expected.jsonl").read_text().splitlines()
        expected = {report["file"]: report for report in map(json.loads, lines)}

        def cells_of(project):
            return {key: hashes(expected[f"projects/{project}/{name}"])["tiles"]
                    for key, name in LAYER_FILES.items()}

        wanted = {}
        for project in self.projects:
            wanted[self.through_text(project, f"p{project.name}.wowlv")] = cells_of(project.name)
        for number, old in enumerate(["exports/only-up.int32.wowlv", "projects-0.3/007OnlyUp",
                                      "exports/only-up.objects.wowlv"]):
            result = self.wowed("convert", self.corpus / old, f"old{number}.wowlv")
            self.assertIn("upgraded", result.err)
            wanted[self.folder / f"old{number}.wowlv"] = cells_of("007OnlyUp")
        for name in "icey-caves.gzip.wowlv", "unknown-keys.wowlv":
            result = self.wowed("convert", self.corpus / "exports" / name, name)
            self.assertEqual(result.err, "")
            wanted[self.folder / name] = hashes(expected[f"exports/{name}"])
        self.wowed("convert", self.corpus / "projects-0.3/007OnlyUp", "project/")
        wanted[self.folder / "project" / godot.DATA_FILE] = {}
        for key, name in LAYER_FILES.items():
            wanted[self.folder / "project" / name] = {"tiles": cells_of("007OnlyUp")[key]}
        wanted[self.export_of_whole_blocks()] = {}

        reports = self.godot_check(*wanted)
        self.assertEqual([hashes(report) for report in reports], list(wanted.values()))
        self.assertTrue(all(report["reencodes_same"] for report in reports[:len(self.projects)]))

    def export_of_whole_blocks(self):
        """One whose last block is empty, which the engine needs all the same."""
        room = 2**16 - len(godot.unpack(godot.export({"filler": b""})))
        self.write("filled.wowlv", godot.export({"filler": bytes(room)}))
        self.wowed("convert", "filled.wowlv", "whole.wowlv")
        _, _, block_size, total = godot.split((self.folder / "whole.wowlv").read_bytes())
        self.assertEqual(total % block_size, 0)
        return self.folder / "whole.wowlv"

    def test_equal_levels_give_equal_bytes(self):
        results = set()
        for name in "icey-caves.wowlv", "icey-caves.deflate.wowlv", "icey-caves.gzip.wowlv":
            source = self.corpus / "exports" / name
            results.add(self.wowed("convert", source, "-", "--to", "wowlv").stdout)
        results.add(self.through_text(source, "again.wowlv").read_bytes())
        self.assertEqual(len(results), 1)

    def test_six_integers_a_tile_are_written_on_request(self):
        source = self.corpus / "exports/only-up.int32.wowlv"
        written = self.wowed("convert", source, "-", "--to", "wowlv-int32").stdout
        level = godot.entries(godot.decode(godot.unpack(written)))
        for key in MAIN, BACKGROUND:
            self.assertEqual(level[key].header, godot.INTS)
            self.assertEqual(godot.records(level[key]), godot.load(source)[key])

    def test_a_project_keeps_machine_details_and_an_export_leaves_them_out(self):
        source = self.corpus / "projects/003IceyCaves"
        self.assertIn("last_device_processor", godot.load(self.through_text(source, "again/")))
        self.assertNotIn("last_device_processor", godot.load(self.through_text(source, "a.wowlv")))

    def test_objects_in_unknown_keys_stay_in_a_project_and_never_reach_an_export(self):
        objects = (self.corpus / "engine-cases/objects.dat").read_bytes()
        self.write("in/project_data.dat", objects)
        self.assertEqual((self.through_text("in", "out/") / godot.DATA_FILE).read_bytes(), objects)
        self.assertIn("'scripted' of the level: it holds an Object",
                      self.wowed("convert", "in", "out.wowlv", status=1).err)
        self.assertFalse((self.folder / "out.wowlv").exists())
        self.wowed("convert", "in", "out.wowlv", "--lossy")
        self.assertCountEqual(godot.load(self.folder / "out.wowlv"),
                              ["custom_environment", MAIN, BACKGROUND])

    def test_saving_an_export_of_six_integers_upgrades_it(self):
        old = self.copy(self.corpus / "exports/only-up.int32.wowlv")
        self.assertIn("upgraded", self.script("set level name=New\nsave\n", old).err)
        level = godot.entries(godot.decode(godot.unpack(old.read_bytes())))
        self.assertEqual(level[MAIN].header, godot.BYTES)
