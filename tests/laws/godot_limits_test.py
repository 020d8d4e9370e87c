"""Godot scenes that pass a limit, or that would have no end."""
import os

from harness import Case

ROOT = '[gd_scene format=3]\n[node name="Root" type="Node2D"]\n'


def instances(path, count=1):
    return ROOT.replace("\n", f'\n[ext_resource type="PackedScene" path="{path}" id="1"]\n', 1) + \
        "".join(f'[node name="N{n}" parent="." instance=ExtResource("1")]\n' for n in range(count))


class Limits(Case):
    def assert_refused(self, name, message):
        self.assertIn(message, self.wowed("info", name, status=1).err)

    def test_a_cycle_of_instances(self):
        self.write("a.tscn", instances("b.tscn"))
        self.write("b.tscn", instances("a.tscn"))
        self.assert_refused("a.tscn", "a.tscn:4: b.tscn is an instance within itself")

    def test_a_cycle_through_a_link(self):
        (self.folder / "again").symlink_to(".")
        self.write("a.tscn", instances("again/a.tscn"))
        self.assert_refused("a.tscn", "a.tscn:4: a.tscn is an instance within itself")

    def test_instances_nested_too_deep(self):
        for depth in range(130):
            self.write(f"{depth}.tscn", instances(f"{depth + 1}.tscn"))
        self.assert_refused("0.tscn", "128.tscn:4: scenes are nested more than 128 deep")

    def test_nodes_nested_too_deep(self):
        self.write("a.tscn", ROOT + f'[node name="N" type="Node" parent="{"a/" * 1000}a"]\n')
        self.assert_refused("a.tscn", "a.tscn:3: nodes are nested more than 128 deep")

    def test_brackets_nested_too_deep(self):
        self.write("a.tscn", ROOT + "list = " + "[" * 1000)
        self.assert_refused("a.tscn", "a.tscn:3:136: brackets are nested too deeply")

    def test_instances_that_multiply(self):
        for depth in range(20):
            self.write(f"{depth}.tscn", instances(f"{depth + 1}.tscn", 10))
        self.write("20.tscn", ROOT)
        self.wowed("info", "0.tscn")  # without a tile layer inside, they are not filled in
        self.write("20.tscn", ROOT.replace("Node2D", "TileMapLayer"))
        self.assert_refused("0.tscn", ".tscn:4: with its instances, the scene passes the limit of")

    def test_a_huge_file_is_not_read(self):
        os.truncate(self.write("huge.tscn", ROOT), 600 << 20)
        self.assert_refused("huge.tscn", "huge.tscn: larger than the limit of 512 MiB")
        self.write("a.tscn", instances("huge.tscn"))
        self.assertIn("huge.tscn: larger than the limit", self.wowed("info", "a.tscn").err)

    def test_godot_3(self):
        self.write("old.tscn", ROOT.replace("format=3", "format=2"))
        self.assert_refused("old.tscn", "old.tscn:1: this file is from Godot 3")
        self.write("a.tscn", instances("old.tscn"))
        self.assertIn("old.tscn:1: this file is from Godot 3", self.wowed("info", "a.tscn").err)
