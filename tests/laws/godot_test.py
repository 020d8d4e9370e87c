"""Godot scenes from the corpus: saved unchanged, and judged by the engine after seeded edits."""
import json
import os
import random
import shutil
import signal

from harness import SOURCE, Case, shared, wait_until
from screen import Screen


class Scenes(Case):
    def corpus(self):
        """The scenes of Godot 4, copied. A few of the others were left over from Godot 3."""
        shutil.copytree(shared("corpus/godot"), self.folder / "godot")
        scenes = [scene for scene in sorted((self.folder / "godot").rglob("*.tscn"))
                  if b"format=2]" not in scene.read_bytes()]
        self.assertTrue(scenes)
        return scenes

    def judge(self, scenes):
        result = self.godot("--cells", *scenes, status=None, tool="godot4-scene")
        return [json.loads(line) for line in result.out.splitlines()]

    def test_every_scene_comes_back_byte_for_byte(self):
        for scene in self.corpus():
            with self.subTest(scene.name):
                self.wowed("convert", scene, "same.tscn")
                self.wowed("convert", scene, "between.level")
                self.wowed("convert", "between.level", "back.tscn")
                for name in ("same.tscn", "back.tscn", "between.level"):
                    if name.endswith(".tscn"):
                        self.assertTrue((self.folder / name).read_bytes() == scene.read_bytes())
                    (self.folder / name).unlink()

    def assert_objects_moved(self, old, new, shift):
        """Markers, polygons and coins have moved, and any other node likewise or not at all."""
        moved = {node["path"]: node for node in new["nodes"]}
        for node in old["nodes"]:
            if "transform" in node:
                by = [round(b - a, 2) for a, b in
                      zip(node["transform"], moved[node["path"]]["transform"])]
                allowed = [[0, 0, 0, 0, *shift]]
                if (node["type"] not in ("Marker2D", "CollisionPolygon2D")
                        and "coin" not in node.get("instance", "").lower()):
                    allowed.append([0] * 6)
                self.assertIn(by, allowed, node["path"])
        self.assertEqual([layer["transform"] for layer in new["layers"]],
                         [layer["transform"] for layer in old["layers"]])

    def test_the_engine_sees_exactly_the_edits(self):
        dice = random.Random(1)
        scenes = [scene for scene in self.corpus()
                  if b"tile_map_data" in scene.read_bytes() or b"/tile_data" in scene.read_bytes()]
        before = self.judge(scenes)
        expected, shifts = [], []
        # The edits go to copies, since one scene may be an instance in another.
        copies = [scene.with_name("edited " + scene.name) for scene in scenes]
        for scene, copy, report in zip(scenes, copies, before):
            layers = [cells_of(layer) for layer in report["layers"]]
            info = json.loads(self.wowed("info", "--json", scene).out)
            names = [layer["name"] for layer in info["layers"] if layer["type"] == "tiles"]
            self.assertEqual(len(names), len(layers), scene.name)
            script = ""
            for name, cells in zip(names, layers):
                if cells and names.count(name) == 1:
                    x, y = dice.choice(sorted(cells))
                    del cells[x, y]
                    script += f'layer "{name}"\ntile {x} {y} empty\n'
                    if len(layers) == 1 and cells:
                        source = min(tile[0] for tile in cells.values())
                        cells[-300, 301] = (source, 0, 0, 0)
                        script += f"tile -300 301 {source}:0,0\n"
            shifts.append((dice.randint(1, 99), dice.randint(-99, -1)))
            if info["objects"]:
                script += "select all\nmove {}px {}px\n".format(*shifts[-1])
            if scene.name == "dungeon.tscn":
                # Objects move along the axes of its diamonds, which are twice as wide as high.
                x, y = shifts[-1]
                shifts[-1] = (x - y, (x + y) / 2)
            shutil.copyfile(scene, copy)
            self.script(script + "save\n", copy)
            expected.append(layers)
        after = self.judge(copies)
        self.assertEqual(len(after), len(scenes))
        for scene, old, new, layers, shift in zip(scenes, before, after, expected, shifts):
            with self.subTest(scene.name):
                self.assert_objects_moved(old, new, shift)
                self.assertEqual(len(new["layers"]), len(layers))
                for layer, cells in zip(new["layers"], layers):
                    wrong = cells_of(layer).items() ^ cells.items()
                    self.assertEqual(sorted(wrong)[:5], [], layer["path"])
                self.assertEqual(new["ok"], old["ok"])
                self.assertEqual(new.get("faults"), old.get("faults"))

    def test_a_scene_of_the_game_converts_to_a_level_that_it_plays(self):
        scene = shared("corpus/godot/wow/Scenes + Scripts/Levels/005_Rightwards.tscn")
        self.wowed("convert", scene, "a.wowlv", "--lossy", "--map", "Ground=main",
                   "--map", "BG Objects=background", "--map", "WinArea=win",
                   "--map", "Enemy - ICE SLIME=enemy")
        level, = self.godot_check("a.wowlv")
        layers = self.judge([scene])[0]["layers"]
        self.assertEqual({layer["cells_sha256"] for layer in level["layers"].values()},
                         {layer["cells_sha256"] for layer in layers})
        self.assertEqual((level["objects"]["coin_locations"], level["objects"]["enemy_locations"]),
                         (1, 2))
        self.assertIn("coin at 84,10 (1353px,162px)", self.wowed("text", "a.wowlv").out)

    def test_the_player_of_such_a_scene_becomes_the_spawn(self):
        scene = shared("corpus/godot/wow/Scenes + Scripts/Levels/003_Icey Caves.tscn")
        self.wowed("convert", scene, "a.wowlv", "--lossy", "--map", "Ground=main",
                   "--map", "Player_Scene=spawn")
        # It stands at -999,34, and keeps its place among cells that are offset by -1,0.
        self.assertIn("spawn at -63,2 (-998px,34px)", self.wowed("text", "a.wowlv").out)

    def test_unsaved_edits_are_recovered(self):
        self.copy(SOURCE / "tests/laws/samples/tscn", "game")
        script = "layer Ground\ntile 3 1 0:1,0\nadd Start 5 5\n"
        self.script(script + "save expected.tscn\n", "game/sample.tscn")
        screen = Screen(self, "game/sample.tscn")
        screen.wait_for("sample.tscn")
        for line in script.splitlines() + ["goto 77 88"]:
            screen.command(line)
        screen.wait_for("77,88")
        os.kill(screen.pid(), signal.SIGKILL)
        wait_until(lambda: "sample.tscn" in self.wowed("recover").out)
        self.wowed("recover", "game/sample.tscn", "-o", "recovered.tscn")
        self.assertEqual(self.read("recovered.tscn"), self.read("expected.tscn"))


def cells_of(layer):
    rows = [[int(word) for word in line.split()] for line in layer["cell_list"]]
    return {(row[0], row[1]): tuple(row[2:]) for row in rows}
