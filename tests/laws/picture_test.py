"""The law that a mirrored level's picture is the mirror of its picture; see laws/trial.h."""
import json
import sys

from harness import SOURCE, Case

sys.path.append(str(SOURCE / "tests" / "bitmap"))
import pixels  # noqa: E402

SAMPLES = SOURCE / "tests" / "laws" / "samples"


class Pictures(Case):
    def picture(self, address, layer, corners):
        self.wowed("render", address, "picture.png", "--layers", layer,
                   "--region", ",".join(corners))
        return pixels.decode((self.folder / "picture.png").read_bytes())

    def check_mirror(self, address):
        """Tries the layer that is chosen at the start. Objects have a law of their own."""
        info = json.loads(self.wowed("info", "--json", address).out)
        names = [layer["name"] for layer in info["layers"] if layer["type"] == "tiles"]
        layer = "main" if "main" in names else names[-1]
        box = info["bounds"]
        corners = [str(number) for number in (
            box["x"], box["y"], box["x"] + box["width"] - 1, box["y"] + box["height"] - 1)]
        before = self.picture(address, layer, corners)
        self.assertNotEqual(before, [row[::-1] for row in before], "the sample is symmetric")
        self.script(f'show "{layer}"\nunlock "{layer}"\nselect {" ".join(corners)}\nturn h\nsave\n',
                    address)
        self.assertTrue(self.picture(address, layer, corners) == [row[::-1] for row in before])

    def test_each_format(self):
        for folder in sorted(SAMPLES.iterdir()):
            with self.subTest(folder.name):
                copy = self.copy(folder)
                sample = min(path for path in copy.iterdir() if path.stem == "sample")
                self.check_mirror(sample)
