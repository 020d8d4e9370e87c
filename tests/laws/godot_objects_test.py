"""Deleting, copying, adding and resizing the objects of a Godot scene."""
import json

from harness import Case

COIN = """[gd_scene format=3]

[node name="Coin" type="Area2D"]

[node name="Art" type="Sprite2D" parent="."]
"""

LEVEL = """[gd_scene load_steps=3 format=3 uid="uid://b1"]

[ext_resource type="PackedScene" path="res://coin.tscn" id="1"]

[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(32, 16)

[node name="Level" type="Node2D" unique_id=1]

[node name="Coin" parent="." instance=ExtResource("1") unique_id=2]
position = Vector2(16, 16)
z_index = 3

[node name="Art" parent="Coin" index="0"]
flip_h = true

[node name="Timer" type="Timer" parent="Coin" unique_id=3]

[node name="Coin2" parent="." instance=ExtResource("1") unique_id=4]
position = Vector2(48, 16)

[node name="Tip" type="Marker2D" parent="Coin2"]
position = Vector2(0, 16)

[node name="Pit" type="Area2D" parent="."]
scale = Vector2(2, 2)

[node name="Left" type="CollisionShape2D" parent="Pit"]
position = Vector2(16, 48)
shape = SubResource("box")

[node name="Right" type="CollisionShape2D" parent="Pit"]
position = Vector2(96, 48)
shape = SubResource("box")

[node name="Follow" type="RemoteTransform2D" parent="."]
remote_path = NodePath("../Coin/Art")

[connection signal="body_entered" from="Coin" to="." method="collect"]
[connection signal="timeout" from="Coin/Timer" to="Coin" method="hide"]

[editable path="Coin"]
"""

COPY = "select 1 1\ncopy\npaste 10 10\n"


class Objects(Case):
    def edit(self, script, **options):
        self.write("game/project.godot", "")
        self.write("game/coin.tscn", COIN)
        self.write("game/level.tscn", LEVEL)
        self.result = self.script(script + "save\n", "game/level.tscn", **options)
        return self.read("game/level.tscn")

    def test_deleting_takes_descendants_and_connections(self):
        start, end = LEVEL.index('[node name="Coin"'), LEVEL.index('[node name="Coin2"')
        self.assertEqual(self.edit("select 1 1\ndelete\n"),
                         LEVEL[:start] + LEVEL[end:LEVEL.index("\n[connection")])
        self.assertIn("remote_path of Follow still names ../Coin/Art", self.result.err)

    def test_an_object_is_not_silently_deleted_with_its_parent(self):
        self.assertEqual(self.edit("select 3 1\ndelete\n", status=1), LEVEL)
        self.assertIn("Tip, since its parent Coin2 is deleted", self.result.err)

    def test_a_copy_has_the_connections_of_its_original(self):
        text = self.edit(COPY)
        for line in ('from="Coin3" to="."', 'from="Coin3/Timer" to="Coin3"',
                     '[editable path="Coin3"]', 'parent="Coin3" index="0"]\nflip_h = true'):
            self.assertIn(line, text)
        self.assertEqual(text.count("unique_id"), LEVEL.count("unique_id"))

    def test_cutting_and_pasting_only_moves(self):
        text = self.edit("select 1 1\ncut\npaste 10 10\n")
        moved = LEVEL.replace("Vector2(16, 16)", "Vector2(160, 160)")
        self.assertCountEqual(text.split("\n\n"), moved.split("\n\n"))
        self.assertLess(text.index('name="Follow"'), text.index('name="Coin"'))

    def test_diff_shows_that_an_instance_is_renamed(self):
        self.edit("")
        self.write("game/new.tscn", LEVEL.replace("Coin2", "Prize"))
        self.assertIn("tscn/name Coin -> Prize",
                      self.wowed("diff", "game/level.tscn", "game/new.tscn", status=1).out)

    def test_a_second_save_adds_nothing_more(self):
        self.assertEqual(self.edit(COPY + "save\n"), self.edit(COPY))

    def test_only_a_copy_within_the_project_loses_the_uid(self):
        self.edit("")
        self.wowed("convert", "game/level.tscn", "game/copy.tscn")
        self.wowed("convert", "game/level.tscn", "backup.tscn")
        self.assertEqual(self.read("game/copy.tscn"), LEVEL.replace(' uid="uid://b1"', ""))
        self.assertEqual(self.read("game/level.tscn"), LEVEL)
        self.assertEqual(self.read("backup.tscn"), LEVEL)

    def test_the_engine_sees_the_edits(self):
        text = self.edit(COPY + "add coin 20 2\nzone Pit 0 20 2 20\nselect 1 5\nplace 0 5 5 8\n"
                         "select 3 2\ndelete\nselect 3 1\ndelete\n")
        self.assertIn("load_steps=5", text)
        result = self.godot(self.folder / "game/level.tscn", tool="godot4-scene")
        report = json.loads(result.out)
        self.assertTrue(report["ok"], report)
        nodes = {node["path"]: node for node in report["nodes"]}
        self.assertEqual(sorted(path for path in nodes if path.startswith("Coin")),
                         ["Coin", "Coin/Art", "Coin/Timer", "Coin3", "Coin3/Art", "Coin3/Timer",
                          "Coin4"])
        self.assertEqual(nodes["Coin3"]["position"], [160, 160])
        self.assertEqual(nodes["Coin4"]["position"], [320, 32])
        zones = {path: (node["position"], node["shape"]["size"])
                 for path, node in nodes.items() if "shape" in node}
        self.assertEqual(zones, {"Pit/Left": ([24, 56], [48, 32]),
                                 "Pit/Right": ([96, 48], [32, 16]),
                                 "Pit/CollisionShape2D": ([12, 164], [24, 8])})
