"""A whole map is made by keys alone, from a new file to a saved one, and Tiled reads all of it."""
import xml.etree.ElementTree as ET

from harness import shared
from screen import Screen
from tiled import FLAGS, TiledCase


class WholeMapTest(TiledCase):
    def choose(self, key, title, words):
        self.screen.press(key)
        self.screen.wait_for(title)
        self.answer(words)

    def answer(self, words):
        self.screen.type(words)
        self.screen.press("Enter")

    def go(self, x, y):
        self.answer(f"g{x} {y}")

    def paint(self, terrain, first, second):
        self.choose("T", "Ground", terrain)
        for corner in first, second:
            self.go(*corner)
            self.screen.press("Space")

    def place(self, kind, x, y):
        self.choose("o", "Place", "new point")
        self.answer(kind)
        self.go(x, y)
        self.screen.press("Space")

    def make_map(self):
        """Ends with the level on the screen, saved as templates/yard.tmx."""
        self.copy(shared("corpus/tiled/rs-tiled/templates"))
        self.copy(shared("corpus/tiled/rs-tiled/tilesheet.png"))
        self.screen = screen = Screen(self, "templates/example.tmx", size=(100, 30))
        screen.wait_for("example")
        self.choose("S", "like this one", "like this")
        self.answer("yard")
        screen.wait_for("created")

        screen.press("r")
        self.paint("grass", (1, 1), (30, 16))
        self.paint("walls", (20, 3), (27, 7))

        self.choose("o", "Place", "new path")
        self.answer("patrol")
        self.go(3, 3)
        screen.press("Space", "L", "Space", "j", "j", "j", "Space", "Space")
        screen.wait_for("PATROL")

        self.place("door", 23, 9)
        self.place("switch", 6, 13)
        self.choose("@", "Link", "new link")
        self.answer("opens")
        screen.wait_for("point at the target")
        self.go(23, 9)
        screen.press("Space")
        screen.wait_for("door at 23,9")

        self.choose("o", "Place", "edge.tx")
        self.go(14, 5)
        screen.press("Space", "C-s")
        screen.wait_for("saved")

    def test_terrains_a_path_a_link_and_a_template(self):
        self.make_map()
        self.assertRegex(self.screen.text(), "○───+○")
        self.assertIn("→", self.screen.text())

        tiles, things = self.tiled_json("templates/yard.tmx")["layers"]
        tileset = ET.parse(self.folder / "templates/grass_walls.tsx")
        wang_ids = {int(tile.get("tileid")) + 1: set(tile.get("wangid").split(",")[1::2])
                    for tile in tileset.iter("wangtile")}
        colours = [wang_ids[tiles["data"][y * tiles["width"] + x] & ~FLAGS]
                   for x, y in [(23, 5), (10, 10)]]
        self.assertEqual(colours, [{"1"}, {"2"}])

        patrol, door, switch, wall = things["objects"]
        self.assertEqual((patrol["type"], patrol["x"], patrol["y"]), ("patrol", 96, 96))
        self.assertEqual([(point["x"], point["y"]) for point in patrol["polyline"]],
                         [(0, 0), (256, 0), (256, 96)])
        self.assertEqual((switch["type"], door["type"]), ("switch", "door"))
        self.assertEqual(switch["properties"],
                         [{"name": "opens", "type": "object", "value": door["id"]}])
        self.assertEqual((wall["template"], wall["x"], wall["y"]), ("edge.tx", 448, 160))
