"""A Godot scene's shapes, rotations and new kinds, and the objects that belong to other scenes."""
import json
import math
import random
import re

from harness import Case

HEADER = "[gd_scene format=3]\n\n"


def scene(*sections):
    return HEADER + "\n\n".join(sections) + "\n"


def node(name, kind, parent=None, **properties):
    header = f'[node name="{name}"'
    if kind:
        header += f' instance=ExtResource("{kind}")' if kind.islower() else f' type="{kind}"'
    header += f' parent="{parent}"]' if parent else "]"
    return "\n".join([header] + [f"{key} = {value}" for key, value in properties.items()])


def external(name):
    return f'[ext_resource type="PackedScene" path="res://{name}.tscn" id="{name}"]'


def shape(kind, body):
    return f'[sub_resource type="{kind}" id="{kind}"]\n{body}'


def zone(name, parent, kind, **properties):
    return node(name, "CollisionShape2D", parent, shape=f'SubResource("{kind}")', **properties)


BASE = scene(
    external("bat"), shape("RectangleShape2D", "size = Vector2(64, 32)"),
    node("Base", "Node2D"),
    node("Start", "Marker2D", ".", position="Vector2(16, 16)"),
    node("Boss", "bat", ".", position="Vector2(48, 16)"),
    node("Pit", "Area2D", "."),
    zone("Floor", "Pit", "RectangleShape2D", position="Vector2(32, 80)"),
    node("Water", "Area2D", "."))

HEIR = scene(
    external("base"), node("Level", "base"),
    node("Boss", None, ".", position="Vector2(80, 16)"),
    node("Exit", "Marker2D", ".", position="Vector2(112, 16)"))

# Each object has a kind of its own, and most lie in a space that is turned, scaled or mirrored.
SHAPES = scene(
    external("bat"),
    shape("RectangleShape2D", "size = Vector2(30, 12)"), shape("CircleShape2D", "radius = 7.0"),
    shape("CapsuleShape2D", "radius = 5.0\nheight = 40.0"),
    shape("Curve2D", '_data = {\n"points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 8)'
                     "\n}\npoint_count = 2"),
    node("Level", "Node2D"),
    node("Room", "Node2D", ".", position="Vector2(40, 8)", rotation=0.5, scale="Vector2(-2, 2)"),
    node("Box", "Area2D", "Room"),
    zone("Shape", "Room/Box", "RectangleShape2D", position="Vector2(3, 50)", rotation=0.25),
    node("Ball", "Area2D", "Room"), zone("Shape", "Room/Ball", "CircleShape2D"),
    node("Pill", "Area2D", "."), zone("Shape", "Pill", "CapsuleShape2D", rotation=1.5708),
    node("Cave", "Area2D", "Room", position="Vector2(9, 9)"),
    node("Shape", "CollisionPolygon2D", "Room/Cave",
         polygon="PackedVector2Array(0, 0, 20.333334, 0, 0, 30)"),
    node("Track", "Path2D", ".", position="Vector2(64, 64)", curve='SubResource("Curve2D")'),
    node("Bat", "bat", "Room", position="Vector2(5, 7)", scale="Vector2(1.5, -1)"),
    node("Tip", "Marker2D", "Room/Bat", position="Vector2(4, 0)"))

PATHS = {"Box": "Room/Box/Shape", "Ball": "Room/Ball/Shape", "Pill": "Pill/Shape",
         "Cave": "Room/Cave/Shape", "bat": "Room/Bat", "Tip": "Room/Bat/Tip", "Track": "Track"}


def landmarks(entry):
    """Points that fix where the engine has a node and its shape, in the scene's pixels."""
    points = [(0, 0)]
    polygon = entry["properties"].get("polygon")
    if polygon:
        numbers = [float(word) for word in re.findall(r"(?<!\w)-?[\d.]+(?:e-?\d+)?", str(polygon))]
        points = list(zip(numbers[::2], numbers[1::2]))
    elif "shape" in entry:
        width, height = entry["shape"]["size"]
        points = [(x * width / 2, y * height / 2) for x in (-1, 1) for y in (-1, 1)]
    elif entry.get("instance"):
        points = [(0, 0), (10, 0), (0, 20)]
    xx, xy, yx, yy, x0, y0 = entry["transform"]
    return [(x0 + x * xx + y * yx, y0 + x * xy + y * yy) for x, y in points]


class Project(Case):
    def setUp(self):
        super().setUp()
        self.write("project.godot", "")
        self.write("bat.tscn", scene(node("Bat", "Node2D")))
        self.write("base.tscn", BASE)

    def edit(self, text, script, name="level.tscn", **options):
        self.write(name, text)
        self.result = self.script(script + "\nsave\n", name, **options)
        return self.read(name)

    def refusal(self, text, script):
        self.assertEqual(self.edit(text, script, status=1), text)
        return self.result.err

    def judge(self, *names):
        result = self.godot("--properties", *[self.folder / name for name in names],
                            tool="godot4-scene")
        reports = [json.loads(line) for line in result.out.splitlines()]
        self.assertEqual([report["ok"] for report in reports], [True] * len(names), reports)
        return [{entry["path"]: entry for entry in report["nodes"]} for report in reports]


class Zones(Project):
    def test_a_zone_fills_its_corners_whatever_shape_the_others_have(self):
        for kind in "Cave", "Ball", "Pill":
            with self.subTest(kind):
                text = self.edit(SHAPES, f"zone {kind} 1 1 4 2")
                self.assertEqual(text.count('type="RectangleShape2D"'), 2)
                self.assertIn(f" {kind} 1 1 4 2\n", self.script("list\n", "level.tscn").out)


class OtherLevels(Project):
    def paste(self, kind, target, **options):
        self.write("other.tscn", SHAPES.replace('"Bat"', '"Boss"').replace("Room/Bat", "Room/Boss"))
        return self.edit(target, f"open other.tscn\nselect {kind}\ncopy\nscene 1\npaste 1 1",
                         **options)

    def test_a_pasted_object_keeps_its_name_but_not_its_parent(self):
        empty = scene(node("Level", "Node2D"))
        self.assertIn('[node name="Boss" parent="." instance=', self.paste("bat", empty))

    def test_a_pasted_zone_needs_its_area(self):
        root = node("Level", "Node2D")
        self.assertIn('[node name="Shape" type="CollisionShape2D" parent="Box"]',
                      self.paste("Box", scene(root, node("Box", "Area2D", "."))))
        self.assertEqual(self.paste("Box", scene(root), status=1), scene(root))
        self.assertIn("this scene lacks the area or body", self.result.err)

    def test_it_is_no_copy_of_a_different_node_at_the_same_path(self):
        text = self.paste("bat", scene(
            external("bat"), node("Level", "Node2D"), node("Room", "Node2D", "."),
            node("Boss", "bat", "Room", modulate="Color(1, 0, 0, 1)")))
        self.assertIn('[node name="Boss2" parent="Room" instance=', text)
        self.assertEqual(text.count("modulate"), 1)


class Ownership(Project):
    def test_an_edit_names_the_owner(self):
        for edit in ("move 1 0", "place 5 5", "set a=1", "delete", "copy", "cut", "change-kind x",
                     "turn-objects mirror"):
            with self.subTest(edit):
                self.assertIn("the Start belongs to base.tscn",
                              self.refusal(HEIR, "select Start\n" + edit))

    def test_an_override_is_edited_but_not_deleted(self):
        self.assertEqual(self.edit(HEIR, "select bat\nmove 1 0"), HEIR.replace("80, 16", "96, 16"))
        self.assertIn("cannot be deleted", self.refusal(HEIR, "select bat\ndelete"))

    def test_what_an_edit_leaves_out_is_counted(self):
        region = "select -1 -1 20 20\n"
        for script, warnings in (
                (region + "cut", ["3 objects of another file"]),
                (region + "copy", ["3 objects of another file"]),
                (region + "delete", ["3 objects of another file"]),
                (region + "move 1 0", ["2 locked objects"]),
                (region + "turn h", ["2 locked objects"]),
                ("select all\ndelete", ["2 locked objects", "1 object of another file"]),
                ("select Exit\ncut", [])):
            with self.subTest(script):
                self.edit(HEIR, script)
                self.assertEqual(re.findall("left out (.*)", self.result.err), warnings)

    def test_a_node_that_its_own_file_overrides_is_kept(self):
        twice = HEIR + "\n" + node("Exit", None, ".", visible="false") + "\n"
        self.assertEqual(self.edit(twice, ""), twice)

    def test_edits_of_many_pass_over_what_is_locked(self):
        moved = HEIR.replace("80, 16", "96, 16").replace("112, 16", "128, 16")
        for script in ("select all\nmove 1 0", "select -1 -1 20 20\nmove 1 0",
                       "insert-columns 1 0"):
            with self.subTest(script):
                self.assertEqual(self.edit(HEIR, script), moved)
                self.assertNotIn("stays as", self.result.err)
        for select in ("select all", "select -1 -1 20 20"):
            self.assertEqual(self.edit(HEIR, select + "\ndelete"),
                             HEIR[:HEIR.index('\n[node name="Exit"')])
            self.assertEqual(self.edit(HEIR, select + "\ncopy\npaste 0 30").count("[node"), 4)

    def test_a_level_keeps_the_lock_and_outlives_a_change_of_the_owner(self):
        self.write("level.tscn", HEIR)
        self.wowed("convert", "level.tscn", "a.level")
        self.assertIn("Format=1", self.read("a.level"))
        self.assertIn("base.tscn", self.script("select Pit\nmove 1 0\n", "a.level", status=1).err)
        self.write("base.tscn", BASE.replace("16, 16", "0, 0"))
        self.assertIn("Start stays as", self.wowed("convert", "a.level", "back.tscn").err)
        self.assertEqual(self.read("back.tscn"), HEIR)


class Shapes(Project):
    def test_an_edit_replaces_one_value(self):
        for script, old, new in (
                ("select Pill\nplace -20px -6px 20px 6px", "radius = 5.0", "radius = 6.0"),
                ("select Track\nmove-point 2 7 5", "32, 8)", "48, 16)"),
                ("select Cave\nadd-point 4 0 0\ndelete-point 4\nset z_index=2", "0, 30)",
                 "0, 30)\nz_index = 2"),
                ("select Pill\nset rotation=10", "1.5708", "1.7453293")):
            with self.subTest(script):
                text = self.edit(SHAPES, script)
                if "rotation" in script:
                    text = re.sub(r'(parent="Pill"\]\n)position.*\n', r"\1", text)
                self.assertEqual(text, SHAPES.replace(old, new))

    def test_what_godot_lacks_is_refused(self):
        self.assertIn("no ellipses", self.refusal(SHAPES, "select Ball\nplace 0 0 3 1"))
        curved = SHAPES.replace("0, 0, 0, 0, 32", "5, 0, 0, 0, 32")
        self.assertIn("curved", self.refusal(curved, "select Track\nmove-point 2 7 5"))

    def test_only_what_the_edit_orphans_is_removed(self):
        text = SHAPES.replace("format", "load_steps=7 format").replace(
            external("bat"), external("bat") + "\n" + external("base"))
        text = self.edit(text, "select Ball\ndelete\nselect bat\ndelete\nselect Tip\ndelete")
        self.assertTrue(text.startswith("[gd_scene load_steps=5 format=3]\n\n" + external("base")))
        self.assertNotIn("CircleShape2D", text)

    def test_a_copied_child_goes_under_the_copy(self):
        signal = '\n[connection signal="ready" from="Room/{0}/Tip" to="Room/{0}" method="hide"]'
        text = self.edit(SHAPES + signal.format("Bat") + "\n",
                         "select all\ncopy\npaste 40 0\npaste 80 0")
        for name in ("Bat2", "Bat3"):
            self.assertIn(node("Tip", "Marker2D", "Room/" + name, position="Vector2(4, 0)"), text)
            self.assertIn(signal.format(name), text)

    def test_a_scene_that_cannot_be_an_object_is_refused(self):
        self.write("outer.tscn", scene(external("level"), node("Outer", "level")))
        self.write("menu.tscn", scene(node("Menu", "Control")))
        self.write("map.tscn", scene(node("Map", "TileMapLayer")))
        for kind, cause in (("res://outer.tscn", "within itself"), ("res://menu.tscn", "Node2D"),
                            ("res://level.tscn", "within itself"), ("res://map.tscn", "layers"),
                            ("res://none.tscn", "does not exist"), ("bat.tscn", "res://")):
            with self.subTest(kind):
                self.assertIn(cause, self.refusal(HEIR, f"add {kind} 0 0"))

    def assert_same_points(self, actual, expected, label):
        self.assertEqual(len(actual), len(expected), label)
        for point in expected:
            self.assertLess(min(math.dist(point, other) for other in actual), 0.02,
                            (label, actual, expected))

    def seeded_edits(self, dice):
        """A script, and for each kind the steps that take its points to their new places."""
        script, steps = "", {kind: [] for kind in PATHS}
        for kind in dice.choices(sorted(PATHS), k=12):
            dx, dy = dice.randint(-40, 40), dice.randint(-40, 40)
            script += f"select {kind}\nmove {dx}px {dy}px\n"
            steps[kind].append(lambda x, y, dx=dx, dy=dy: (x + dx, y + dy))
        flip = dice.choice("hv")
        script += f"select -50 -50 49 49\nturn {flip}\n"
        for kind in PATHS:
            steps[kind].append(lambda x, y: (-x, y) if flip == "h" else (x, -y))
        return script, steps

    def test_the_engine_sees_the_edits(self):
        edits = [self.seeded_edits(random.Random(seed)) for seed in range(6)]
        for number, (script, _) in enumerate(edits):
            self.edit(SHAPES, script, f"{number}.tscn")
        self.write("before.tscn", SHAPES)
        self.write("foes/imp.tscn", scene(node("Imp", "Sprite2D", position="Vector2(9, 9)")))
        self.edit(HEIR, "add Key 1 2\nadd bat 2 2\nadd res://foes/imp.tscn 0 0\n"
                  "zone Water 0 0 1 0\nzone Pit 0 1 1 1\nadd-shape ellipse Bubble 0 0 1 1\n"
                  "add-shape capsule Log 0 0 2 0\npolygon Bubble 1 1 2 1 1 3\npolyline Way 1 1 4 4")
        before, added, *results = self.judge("before.tscn", "level.tscn",
                                             *[f"{number}.tscn" for number in range(len(edits))])
        for (script, steps), after in zip(edits, results):
            for kind, path in PATHS.items():
                points = landmarks(before[path])
                for step in steps[kind]:
                    points = [step(*point) for point in points]
                self.assert_same_points(landmarks(after[path]), points, (kind, script))
        for path, kind, points in (
                ("Key", "Marker2D", [(16, 32)]),
                ("Way", "Path2D", [(16, 16)]),
                ("Boss2", "Node2D", [(32, 32), (42, 32), (32, 52)]),
                ("imp", "Sprite2D", [(0, 0), (10, 0), (0, 20)]),
                ("Water/CollisionShape2D", "RectangleShape2D", corners(0, 0, 32, 16)),
                ("Pit/CollisionShape2D", "RectangleShape2D", corners(0, 16, 32, 32)),
                ("Bubble/CollisionShape2D", "CircleShape2D", corners(0, 0, 32, 32)),
                ("Log/CollisionShape2D", "CapsuleShape2D", corners(0, 0, 48, 16)),
                ("Bubble/CollisionPolygon2D", "CollisionPolygon2D",
                 [(16, 16), (32, 16), (16, 48)])):
            self.assertEqual(added[path].get("shape", added[path])["type"], kind)
            self.assert_same_points(landmarks(added[path]), points, path)


def corners(left, top, right, bottom):
    return [(x, y) for x in (left, right) for y in (top, bottom)]
