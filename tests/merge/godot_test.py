"""Comparing and merging Godot scenes."""
import json

from harness import WOWED, Case, need
from screen import Screen

ROOM = """[gd_scene format=3]

[node name="Room" type="Node2D"]

[node name="Floor" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, \
1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
"""

BASE = """[gd_scene load_steps=5 format=3]

[ext_resource type="PackedScene" path="res://coin.tscn" id="1"]
[ext_resource type="PackedScene" path="res://room.tscn" id="2"]

[sub_resource type="RectangleShape2D" id="box"]
size = Vector2(32, 16)

[sub_resource type="GDScript" id="code"]
script/source = "extends Node2D
var speed = 1
var name
var lives = 3
"

[node name="Level" type="Node2D"]
script = SubResource("code")

[node name="Ground" type="TileMapLayer" parent="."]
tile_map_data = PackedByteArray("AAAAAAUAAAAAAAAAAAA=")

[node name="Room" parent="." instance=ExtResource("2")]

[node name="Camera" type="Camera2D" parent="."]
zoom = Vector2(2, 2)
limit_top = 0

[node name="Pit" type="Area2D" parent="."]

[node name="Shape" type="CollisionShape2D" parent="Pit"]
shape = SubResource("box")

[node name="Coin" parent="." instance=ExtResource("1")]
position = Vector2(24, 24)

[connection signal="body_entered" from="Pit" to="." method="fall"]
"""
COIN = BASE[BASE.index('[node name="Coin"'):BASE.index("[connection")]
PIT = BASE[BASE.index('[node name="Pit"'):BASE.index(COIN)]
BOX = BASE[BASE.index("[sub_resource"):BASE.index('[sub_resource type="GD')]
CONNECTION = BASE[BASE.index("\n[connection"):]
WITHOUT_PIT = {PIT: "", BOX: "", CONNECTION: "", "load_steps=5": "load_steps=4"}


def edit(*changes):
    text = BASE
    for old, new in (pair for change in changes for pair in change.items()):
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def before(place, text):
    return {place: text + place}


SHARED = edit(before(COIN, '[node name="Twin" type="CollisionShape2D" parent="Pit"]\n'
                           'position = Vector2(160, 168)\nshape = SubResource("box")\n\n'))


class Scenes(Case):
    def setUp(self):
        super().setUp()
        self.write("project.godot", "")
        self.write("room.tscn", ROOM)
        self.write("coin.tscn", '[gd_scene format=3]\n\n[node name="Coin" type="Area2D"]\n')


class Merges(Scenes):
    def merge(self, ours, theirs, *flags, base=BASE, status=0):
        """The merged text. What wowed said is left in `self.said`."""
        for name, text in (("base", base), ("ours", ours), ("theirs", theirs)):
            self.write(f"{name}.tscn", text)
        self.said = self.wowed("merge", "base.tscn", "ours.tscn", "theirs.tscn", *flags,
                               status=status).err
        return self.read("ours.tscn")

    def assert_both_kept(self, first, second):
        self.assertEqual(self.merge(edit(first), edit(second)), edit(first, second))
        self.assertEqual(self.merge(edit(second), edit(first)), edit(first, second))

    def assert_conflict(self, first, second, message):
        ours, theirs = edit(first), edit(second)
        self.assertEqual(self.merge(ours, theirs, status=1), ours)
        self.assertIn(f"conflict: {message}\nours.tscn: 1 conflict;", self.said)
        self.assertEqual(self.merge(ours, theirs, "--prefer", "theirs"), theirs)
        self.assertEqual(self.merge(theirs, ours, "--prefer", "theirs"), ours)

    def test_diff_names_the_node_and_the_property(self):
        self.write("old.tscn", BASE)
        self.write("new.tscn", edit({"limit_top = 0": "limit_top = 9", CONNECTION: ""}))
        self.assertEqual(self.wowed("diff", "old.tscn", "new.tscn", status=1).out, (
            '~ level: tscn/"node: Camera:limit_top" 0 -> 9\n'
            '~ level: tscn/"connection: Pit:body_entered to .:fall" "" -> (unset)\n'))

    def test_adjacent_properties_and_lines_of_a_script(self):
        self.assert_both_kept({"(2, 2)": "(3, 3)", "speed = 1": "speed = 2"},
                              {"limit_top = 0\n": "", "lives = 3": "lives = 5\nvar keys"})

    def test_their_comments_and_order_are_kept(self):
        self.assert_both_kept(
            {"(2, 2)": "(3, 3)"},
            {"limit_top = 0": "limit_top = 0 ; why", COIN: "", **before(PIT, COIN),
             **before('[node name="Camera"', "; Follows the player.\n")})

    def test_a_child_and_a_sibling_added_at_one_place(self):
        self.assert_both_kept(
            before("[connection", '[node name="A" type="Node" parent="Coin"]\n\n'),
            before("[connection", '[node name="B" type="Node" parent="."]\n\n'))

    def test_a_resource_stays_if_the_other_side_starts_to_use_it(self):
        added = before('[node name="Camera"', COIN.replace("Coin", "Prize").replace("24", "8"))
        line = '[ext_resource type="PackedScene" path="res://coin.tscn" id="1"]\n'
        self.assertEqual(self.merge(edit({COIN: "", line: "", "steps=5": "steps=4"}), edit(added)),
                         edit(added, {COIN: ""}))

    def test_one_property_changed_twice(self):
        self.assert_conflict({"top = 0": "top = 1"}, {"limit_top = 0\n": ""},
                             "node Camera: limit_top: ours 1, theirs not set")

    def test_a_removal_conflicts_with_a_change_to_anything_that_it_takes_along(self):
        for change in ({"(32, 16)": "(48, 16)"}, before("shape = ", "disabled = true\n"),
                       before(COIN, '[node name="Sign" type="Label" parent="Pit/Shape"]\n\n'),
                       {'"fall"]\n': '"fall"]\n[connection signal="ready" from="." to="Pit" '
                                     'method="show"]\n'}):
            with self.subTest(change):
                self.assert_conflict(WITHOUT_PIT, change, "node Pit: ours removed, theirs changed")

    def test_a_renamed_node(self):
        self.assert_both_kept({'"Camera"': '"Eye"'}, {"top = 0": "top = 1"})
        both = edit({'"Camera"': '"Eye"', "(2, 2)": "(3, 3)"})
        self.assertEqual(self.merge(edit({'"Camera"': '"Eye"'}), both), both)
        self.assert_conflict({'"Camera"': '"Eye"'}, {'"Camera"': '"Lens"'},
                             "node Camera: ours now Eye, theirs now Lens")
        self.assert_conflict({'"Camera"': '"Eye"'},
                             before(PIT, '[node name="Fog" type="Node" parent="Camera"]\n\n'),
                             "node Camera: ours now Eye, theirs changed")

    def test_one_name_chosen_for_two_nodes(self):
        sun = '[node name="Sun" type="Node2D" parent="."]\n'
        ours, theirs = before(PIT, sun + "z_index = 1\n\n"), before(PIT, sun + "\n")
        self.assert_conflict(ours, theirs, "node Sun: z_index: ours 1, theirs not set")

    def test_a_path_that_the_merge_breaks_is_warned_of(self):
        self.assert_both_kept({COIN: ""}, before("zoom", 'target = NodePath("../Coin")\n'))
        self.assertIn("a NodePath needs the node Coin, which is missing", self.said)

    def test_overrides_of_a_missing_scene_are_not_guessed_at(self):
        (self.folder / "room.tscn").unlink()
        override = '[node name="Floor" parent="Room"]\ntile_map_data = PackedByteArray({})\n\n'
        self.assert_conflict(
            before('[node name="Camera"', override.format("")),
            before('[node name="Camera"', override.format('"AAAAAAUAAAAAAAAAAAA="')),
            'node Room/Floor: tile_map_data: ours PackedByteArray(), '
            'theirs PackedByteArray("AAAAAAUAAAAAAAAAAAA=")')

    def test_a_scene_that_cannot_be_read_is_merged_by_lines(self):
        old = {"format=3": "format=2"}
        ours, theirs = {"(2, 2)": "(3, 3)"}, {"(24, 24)": "(8, 8)"}
        self.assertEqual(self.merge(edit(old, ours), edit(old, theirs), base=edit(old)),
                         edit(old, ours, theirs))
        self.assertIn("merged as plain text", self.said)

    def test_lines_that_conflict_in_such_a_scene_are_marked_as_git_marks_them(self):
        old = {"format=3": "format=2"}
        for line_end, last in ("\n", "\n"), ("\r\n", "\r\n"), ("\n", ""):
            changes = {"base": {}, "ours": {"(2, 2)": "(3, 3)"},
                       "theirs": {"(2, 2)": "(4, 4)", "(24, 24)": "(8, 8)"}}
            for name, change in changes.items():
                text = edit(old, change).replace("\n", line_end) + f"; {name}{last}"
                self.write(name, text.encode())
            expected = self.run_program("sh", "-c", "! git merge-file -p ours base theirs >by_git")
            self.assertEqual(expected.err, "")
            result = self.wowed("merge", "base", "ours", "theirs", "--path", "a.tscn", status=1)
            self.assertIn("Godot 3", result.err)
            self.assertIn("with markers", result.err)
            self.assertEqual(self.read("ours"), self.read("by_git"))


class Geometry(Scenes):
    def save(self, name, text, script):
        self.write(name, text)
        self.script(script + "\nsave\n", name)
        return self.read(name)

    def zones(self, name):
        return [line.split(" ", 1)[1] for line in self.script("list\n", name).out.splitlines()
                if "Coin" not in line and "coin" not in line]

    def merge(self, *flags, status=0):
        self.said = self.wowed("merge", "base.tscn", "ours.tscn", "theirs.tscn", "-o", "out.tscn",
                               *flags, status=status).err
        return self.zones("out.tscn")

    def assert_whole_from_one_side(self):
        self.assertEqual(self.merge(status=1), self.zones("ours.tscn"))
        self.assertRegex(self.said, r"conflict: node Pit/\w+: geometry: .*\n.*: 1 conflict;")
        self.assertEqual(self.read("out.tscn"), self.read("ours.tscn"))
        self.merge("--prefer", "theirs")
        self.assertEqual(self.read("out.tscn"), self.read("theirs.tscn"))

    def test_geometry_comes_whole_from_one_side(self):
        capsule = "select Pit\ndelete\nadd-shape capsule Pit 1 1 2 6"
        polygon = "select Pit\ndelete\npolygon Pit 1 1 5 1 1 3"
        for setup, ours, theirs in (("", "move 10 0", "place 1 1 9 9"),
                                    ("", "move 10 0", "place -2 -2 1 1"),
                                    (capsule, "place -1 1 4 6", "place 1 2 2 5"),
                                    (polygon, "move 3 0", "turn-objects mirror")):
            for first, second in (ours, theirs), (theirs, ours):
                with self.subTest((setup, first, second)):
                    base = self.save("base.tscn", BASE, setup)
                    self.save("ours.tscn", base, "select Pit\n" + first)
                    self.save("theirs.tscn", base, "select Pit\n" + second)
                    self.assert_whole_from_one_side()

    def test_a_shape_that_only_the_loser_used_is_dropped(self):
        base = self.save("base.tscn", SHARED, "")
        self.save("ours.tscn", base, "select 10 10\nmove 10 0")
        self.save("theirs.tscn", base, "select 10 10\nplace 1 1 9 9")
        self.assert_whole_from_one_side()

    def test_each_zone_of_a_shared_shape_has_the_size_of_its_own_side(self):
        self.write("base.tscn", SHARED)
        self.save("ours.tscn", SHARED, "select 10 10\nmove 10 0")
        self.write("theirs.tscn", SHARED.replace("(32, 16)", "(64, 32)"))
        self.assertEqual(self.merge(status=1),
                         [self.zones("theirs.tscn")[0], self.zones("ours.tscn")[1]])

    def test_a_field_merges_with_geometry(self):
        self.write("base.tscn", BASE)
        self.save("ours.tscn", BASE, "select Pit\nset disabled=yes")
        self.save("theirs.tscn", BASE, "select Pit\nplace 1 1 9 9")
        self.assertEqual(self.merge(), ["Pit 1 1 9 9 disabled=yes"])

    def test_a_copy_is_not_resized_with_their_original(self):
        self.save("ours.tscn", BASE, "select Pit\nplace 0 0 1 0\ncopy\npaste 20 3")
        self.save("base.tscn", BASE, "select Pit\nplace 0 0 1 0")
        self.save("theirs.tscn", BASE, "select Pit\nplace 1 1 9 9")
        self.assertEqual(self.merge(), ["Pit 1 1 9 9", "Pit 20 3 21 3"])


class InGit(Scenes):
    def git(self, *arguments, **options):
        return self.run_program("git", *arguments, **options)

    def commit(self, text, script):
        self.write("level.tscn", text)
        self.script(script + "\nsave\n", "level.tscn")
        self.git("add", "*.tscn", ".gitattributes")
        self.git("commit", "-q", "-m", "Edit the level")

    def merge(self, ours, theirs, status):
        """Each side is a text, and the commands that are run on it."""
        need("git")
        self.env.update(GIT_CONFIG_NOSYSTEM="1", GIT_CEILING_DIRECTORIES=str(self.folder.parent))
        self.write(".home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
        self.git("init", "-q", "-b", "ours")
        self.wowed("git-setup", "--program", WOWED)
        self.commit(BASE, "")
        self.git("checkout", "-q", "-b", "theirs")
        self.commit(*theirs)
        self.git("checkout", "-q", "ours")
        self.commit(*ours)
        return self.git("merge", "-m", "Merge", "theirs", status=status)

    def test_the_engine_finds_the_edits_of_both(self):
        def work(x, size):
            return (f"layer Ground\ntile {x} 7 0:{x},0\nlayer Floor\ntile {x} 0 empty\n"
                    f"tile {x} 9 0:0,0\nadd Coin {x} 4\nzone Pit {x} 10 {size} 10")

        self.merge((edit({"(2, 2)": "(3, 3)"}), work(0, 2)),
                   (edit({"top = 0": "top = 1"}), work(1, 5)), status=0)
        scene = json.loads(self.godot("--cells", "--properties", "level.tscn",
                                      tool="godot4-scene").out)
        self.assertEqual({layer["path"]: sorted(layer["cell_list"]) for layer in scene["layers"]}, {
            "Ground": ["0 5 0 0 0 0", "0 7 0 0 0 0", "1 7 0 1 0 0"],
            "Room/Floor": ["0 9 0 0 0 0", "1 9 0 0 0 0"]})
        nodes = {node["path"]: node for node in scene["nodes"]}
        self.assertEqual(nodes["Camera"]["properties"], {"zoom": "Vector2(3, 3)", "limit_top": "1"})
        self.assertEqual(nodes["Coin3"]["position"][0] - nodes["Coin2"]["position"][0], 16)
        shapes = "Shape", "CollisionShape2D", "CollisionShape2D2"
        self.assertEqual([nodes[f"Pit/{name}"]["shape"]["size"] for name in shapes],
                         [[32, 16], [48, 16], [80, 16]])

    def test_their_whole_geometry_is_taken_by_one_key(self):
        self.merge((BASE, "select Pit\nmove 10 0"), (BASE, "select Pit\nplace 1 1 9 9"), status=1)
        screen = Screen(self, "mergetool", command=["git"])
        screen.wait_for("node Pit/Shape: geometry")
        screen.press("t")
        screen.press("w")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertIn(" Pit 1 1 9 9\n", self.script("list\n", "level.tscn").out)

    def test_conflicts_are_settled_by_keys(self):
        self.merge((edit({"top = 0": "top = 1", **WITHOUT_PIT}), "layer Ground\ntile 0 5 0:1,0"),
                   (edit({"top = 0": "top = 2", "(32, 16)": "(48, 16)"}),
                    "layer Ground\ntile 0 5 0:2,0\ntile 3 3 0:2,0"), status=1)
        screen = Screen(self, "mergetool", command=["git"])
        for conflict, key in (("node Pit", "t"), ("tile on Ground at 0,5", "o"),
                              ("node Camera: limit_top", "t")):
            screen.wait_for(conflict)
            screen.press(key)
        screen.press("w")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertEqual(self.git("status", "--porcelain", "level.tscn").out[:2], "M ")
        self.write("expected.tscn", edit({"top = 0": "top = 2", "(32, 16)": "(48, 16)"}))
        self.script("layer Ground\ntile 0 5 0:1,0\ntile 3 3 0:2,0\nsave\n", "expected.tscn")
        self.assertEqual(self.read("level.tscn"), self.read("expected.tscn"))
