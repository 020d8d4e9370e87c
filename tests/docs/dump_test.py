"""wowed dump keeps to its schema and its manual."""
import json
import re
import sys
import zlib
from pathlib import Path

from harness import SOURCE, WOWED, Case, missing

INPUTS = SOURCE / "tests/release/inputs"

# Debian installs the module for the system's Python, which need not be the one that runs this.
SYSTEM_PYTHON = "/usr/bin/python3"
VALIDATE = """
import json, sys, jsonschema
validator = jsonschema.Draft202012Validator(json.load(open(sys.argv[1])))
validator.check_schema(validator.schema)
print([validator.is_valid(dump) for dump in json.load(sys.stdin)])
"""

MAP = """<map version="1.10" orientation="orthogonal" width="2" height="1" tilewidth="8"
 tileheight="8">{tilesets}<layer id="1" name="ground" width="2" height="1">
 <data encoding="csv">{cells}</data></layer><objectgroup id="2" name="things">
 <object id="4" type="lever" x="1.5" y="2"><properties>
  <property name="opens" type="object" value="9"/>
  <property name="sound" type="file" value="../click.ogg"/></properties><point/></object>
 <object id="9" type="door" x="8" y="8"><polygon points="0,0 8,0 8,-4"/></object>
 </objectgroup></map>"""
TILESET = """<tileset firstgid="{}" name="{name}" tilewidth="8" tileheight="8" tilecount="4"
 columns="2"><image source="{name}.png" width="16" height="16"/></tileset>"""


def objects(dump):
    return [thing for layer in dump["layers"] for thing in layer.get("objects", [])]


def ids(dump):
    return {tile["name"]: tile["id"] for tile in dump["tiles"]}


class Dump(Case):
    def dump(self, level):
        return json.loads(self.wowed("dump", level).out)

    def tiled(self, first, second, cells):
        tilesets = TILESET.format(1, name=first) + TILESET.format(5, name=second)
        self.write("maps/a.tmx", MAP.format(tilesets=tilesets, cells=cells))
        return self.dump("maps/a.tmx")

    def test_levels_of_every_format_meet_the_schema(self):
        if not Path(SYSTEM_PYTHON).exists() or self.run_program(
                SYSTEM_PYTHON, "-c", "import jsonschema", status=None).returncode != 0:
            missing("python3-jsonschema")
        levels = [SOURCE / "data/levels/tutorial.level", self.write("a.csv", "1,0\n-1,200\n"),
                  *INPUTS.glob("*.tmx"), *INPUTS.glob("*.json"),
                  SOURCE / "tests/release/recorded/meadow.wowlv"]
        dumps = [self.dump(level) for level in levels]
        broken = self.dump(levels[0])
        del objects(broken)[0]["x"]
        result = self.run_program(SYSTEM_PYTHON, "-c", VALIDATE, SOURCE / "doc/dump.schema.json",
                                  stdin=json.dumps([*dumps, broken]))
        self.assertEqual(result.out, f"{[True] * len(levels) + [False]}\n")
        for dump in dumps:
            self.assertEqual(len({thing["id"] for thing in objects(dump)}), len(objects(dump)))

    def test_the_manuals_loader(self):
        shell, loader = re.findall(r"^```\w+\n(.*?)^```", (SOURCE / "doc/dump.md").read_text(),
                                   re.M | re.S)
        self.run_program("sh", "-ec", shell,
                         env={"PATH": f"{Path(WOWED).parent}:{self.env['PATH']}"})
        self.assertEqual(self.run_program(sys.executable, "-c", loader).out,
                         "[(0, 2), (1, 2), (2, 2), (3, 2)] ['spawn']\n")

    def test_ids_do_not_depend_on_the_order_of_painting(self):
        self.script("new plain\ntile 0 0 wall\ntile 1 0 grass\nsave a.level\n"
                    "new plain\ntile 0 0 grass/h\nsave b.level\n")
        self.assertEqual(ids(self.dump("a.level")), {"wall": 1, "grass": 3})
        self.assertEqual(ids(self.dump("b.level")), {"grass": 3})

    def test_ids_do_not_depend_on_the_order_of_tilesets(self):
        wanted = {name: 2**30 + zlib.crc32(name.encode()) % 2**30
                  for name in ("cave:1,0", "town:0,1")}
        for dump in (self.tiled("cave", "town", "2,7"), self.tiled("town", "cave", "6,3")):
            self.assertEqual(ids(dump), wanted)
            self.assertEqual(dump["layers"][0]["cells"], [list(wanted.values())])

    def test_flips_shapes_links_and_paths(self):
        dump = self.tiled("cave", "town", f"0,{2**31 + 1}")
        self.assertEqual(dump["layers"][0]["flips"], [[0, 1]])
        lever, door = objects(dump)
        self.assertEqual((lever["shape"], lever["x"], lever["fields"], lever["links"]),
                         ("point", 1.5, {"opens": 9, "sound": "../click.ogg"},
                          [{"field": "opens", "id": 9}]))
        self.assertEqual((door["id"], door["shape"], door["points"]),
                         (9, "polygon", [[0, 0], [8, 0], [8, -4]]))

    def test_defaults_are_filled_in_and_a_zone_starts_at_its_corner(self):
        self.script("new\nadd enemy 0 0 tank_variant=ice\nzone win 32px 16px 64px 80px\nsave\n",
                    "a.level")
        kinds = {thing["kind"]: thing for thing in objects(self.dump("a.level"))}
        self.assertEqual(kinds["enemy"]["fields"],
                         {"tank_variant": "ice", "speed": 60, "emits_light": True})
        self.assertEqual([kinds["win"][key] for key in ("x", "y", "width", "height")],
                         [32, 16, 32, 64])

    def test_tiles_too_far_apart_are_refused(self):
        self.script("new\ntile 0 0 ice\ntile 900000 900000 ice\nsave\n", "a.level")
        self.assertIn("limit", self.wowed("dump", "a.level", status=1).err)
