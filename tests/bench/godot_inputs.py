"""Godot scenes of any size."""
import base64
import struct
from pathlib import Path

from inputs import Inputs

HEAD = """[gd_scene format=4]

[ext_resource type="PackedScene" path="coin.tscn" id="coin"]
"""
ROOT = '\n[node name="Level" type="Node2D"]\n'


def layer(side: int) -> str:
    records = b"".join(struct.pack("<6H", x, y, 0, (x + y) % 4, 0, 0)
                       for y in range(side) for x in range(side))
    return ('\n[node name="Ground" type="TileMapLayer" parent="."]\n'
            f'tile_map_data = PackedByteArray("{base64.b64encode(bytes(2) + records).decode()}")\n')


def shape(number: int) -> str:
    return (f'\n[sub_resource type="RectangleShape2D" id="shape{number}"]\n'
            "size = Vector2(32, 16)\n")


def thing(number: int) -> str:
    """A zone, an instance or a marker, in turn."""
    place = f"position = Vector2({number % 499 * 48}, {number // 499 * 48})\n"
    return (f'\n[node name="Zone{number}" type="CollisionShape2D" parent="."]\n'
            f'{place}shape = SubResource("shape{number}")\n',
            f'\n[node name="Coin{number}" parent="." instance=ExtResource("coin")]\n'
            f"{place}worth = 5\n",
            f'\n[node name="Start{number}" type="Marker2D" parent="."]\n{place}')[number % 3]


def godot_scene(inputs: Inputs, side: int, objects: int) -> Path:
    """A full layer of that many cells each way, and that many objects."""
    def content() -> bytes:
        return "".join([HEAD, *map(shape, range(0, objects, 3)), ROOT, layer(side),
                        *map(thing, range(objects))]).encode()

    inputs.file("coin.tscn", lambda: b'[gd_scene format=3]\n[node name="Coin" type="Area2D"]\n')
    return inputs.file(f"scene-{side}-{objects}.tscn", content)
