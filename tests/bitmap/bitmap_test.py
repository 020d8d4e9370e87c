"""PNG bitmaps, in and out."""
import json

import pixels
from harness import Case, shared
from pixels import BLACK, WHITE


def is_tile(pixel):
    red, green, blue, alpha = pixel
    return alpha >= 128 and 299 * red + 587 * green + 114 * blue >= 127500


class Reading(Case):
    def grid(self, image, *options):
        result = self.wowed("convert", "-", "-", "--to", "grid", *options, stdin=image)
        return json.loads(result.out)["data"]

    def refusal(self, image):
        self.write("in.png", image)
        result = self.wowed("convert", "in.png", "out.json", status=1)
        self.assertFalse((self.folder / "out.json").exists())
        self.assertTrue(result.err.startswith("in.png: "), result.err)
        return result.err

    def test_writes_the_bytes_of_the_java_converter(self):
        self.write("cave.png", pixels.sketch("#.#", "..#"))
        self.assertEqual(self.wowed("convert", "cave.png", "cave.json").err, "")
        self.assertEqual(self.read("cave.json"),
                         '{\n  "data": [\n        [5,0,5],\n        [0,0,5]\n    ]\n}\n\n')

    def test_a_palette_that_starts_with_white_is_not_inverted(self):
        palette = pixels.chunk(b"PLTE", b"\xff\xff\xff\0\0\0")
        image = pixels.assemble(3, 1, 8, pixels.PALETTE, [b"\0\1\1"], palette)
        self.assertEqual(self.grid(image), [[5, 0, 0]])

    def test_brightness_counts_and_not_the_first_sample(self):
        row = [(0, 200, 255, 255), (1, 1, 1, 255), pixels.RED, pixels.GREEN, pixels.BLUE]
        self.assertEqual(self.grid(pixels.encode([row])), [[5, 0, 0, 5, 0]])

    def test_half_bright_and_half_opaque_is_a_tile(self):
        row = [(127, 127, 127, 255), (128, 128, 128, 255), (255, 255, 255, 127),
               (255, 255, 255, 128), (255, 255, 255, 0)]
        self.assertEqual(self.grid(pixels.encode([row])), [[0, 5, 0, 5, 0]])

    def test_threshold(self):
        image = pixels.encode([[(grey, grey, grey, 255) for grey in (0, 39, 40, 255)]])
        self.assertEqual(self.grid(image, "--threshold", "40"), [[0, 0, 5, 5]])
        self.assertEqual(self.grid(image, "--threshold", "0"), [[5, 5, 5, 5]])
        self.wowed("convert", "in.png", "out.json", "--threshold", "256", status=2)

    def test_invert_leaves_transparent_pixels_empty(self):
        self.assertEqual(self.grid(pixels.sketch("#. "), "--invert"), [[0, 5, 0]])

    def test_colours_become_any_number(self):
        grid = self.grid(pixels.sketch("#rb.g"), "--tile", "1", "--map", "#FF0000=-7",
                         "--map", "#0000ff=1000", "--map", "#00ff00=empty")
        self.assertEqual(grid, [[1, -7, 1000, 0, 0]])

    def test_every_colour_type_depth_and_interlace(self):
        images = {path.name: path.read_bytes() for path in shared("corpus/png").glob("*.png")}
        grids = {name: self.grid(image) for name, image in images.items()}
        self.assertEqual(len(grids), 161)
        for name, image in images.items():
            wanted = [[5 * is_tile(pixel) for pixel in row] for row in pixels.decode(image)]
            self.assertEqual(grids[name], wanted, name)
        twins = [(name, name[:3] + "n" + name[4:]) for name in grids if name[3] == "i"]
        twins = [(interlaced, plain) for interlaced, plain in twins if plain in grids]
        self.assertEqual(len(twins), 33)
        for interlaced, plain in twins:
            self.assertEqual(grids[interlaced], grids[plain], interlaced)

    def test_an_unreadable_file_fails(self):
        image = pixels.sketch("#.#", "..#")
        self.assertIn("not a PNG", self.refusal(b"GIF89a"))
        self.assertIn("ends early", self.refusal(image[:-20]))
        self.assertIn("ends early", self.refusal(image[:-12]))
        self.assertIn("damaged", self.refusal(image[:45] + bytes([image[45] ^ 1]) + image[46:]))
        self.assertIn("damaged", self.refusal(pixels.assemble(1, 2, 8, pixels.GREY, [b"\0"])))

    def test_a_small_file_cannot_claim_a_huge_size(self):
        def with_size(width, height):
            return self.refusal(pixels.assemble(width, height, 8, pixels.RGBA, [b"\0"]))

        self.assertIn("limit of 32 Mi", with_size(60000, 60000))
        self.assertIn("limit of 1000000", with_size(2 ** 31 - 1, 1))
        self.assertIn("too short", with_size(5000, 5000))


class Writing(Case):
    def image(self, name):
        return pixels.decode((self.folder / name).read_bytes())

    def test_a_grid_becomes_black_and_white(self):
        self.write("in.json", '{"data": [[5,0,7,0,0,0,0,0,1],[0,0,0,0,0,0,0,0,0]], "name": "x"}')
        self.wowed("convert", "in.json", "out.png")
        self.assertEqual(self.image("out.png"),
                         [[WHITE, BLACK, WHITE] + [BLACK] * 5 + [WHITE], [BLACK] * 9])

    def test_invert_applies_once(self):
        self.write("in.png", pixels.sketch("#.."))
        self.write("in.json", '{"data": [[5,0,0]]}')
        for source in "in.png", "in.json":
            self.wowed("convert", source, "out.png", "--invert")
            self.assertEqual(self.image("out.png"), [[BLACK, WHITE, WHITE]])

    def test_a_copy_does_not_land_on_the_colour_art_itself(self):
        art = pixels.sketch("#rg")
        path = self.write("art.png", art)
        self.assertIn("colours", self.wowed("convert", "art.png", "art.png", status=1).err)
        self.assertEqual(path.read_bytes(), art)
        self.wowed("convert", "art.png", "mask.png")
        self.wowed("convert", "art.png", "art.png", "--lossy")
        self.assertEqual(self.image("art.png"), [[WHITE, BLACK, WHITE]])

    def test_an_empty_image_is_never_written(self):
        self.write("in.json", '{"data": []}')
        self.assertIn("cannot be empty", self.wowed("convert", "in.json", "out.png", status=1).err)

    def test_a_bitmap_comes_back_from_every_format(self):
        self.write("in.png", pixels.sketch("#.#.", "..##", "#..."))
        for name in "x.level", "x.wowlv", "x/", "x.tmx", "x.json":
            self.wowed("convert", "in.png", name)
            self.wowed("convert", name, "out.png")
            self.assertEqual(self.image("out.png"), self.image("in.png"), name)
        self.wowed("convert", "in.png", "ogmo.json", "--to", "ogmo")
        self.wowed("convert", "ogmo.json", "out.png")
        self.assertEqual(self.image("out.png"), self.image("in.png"))


class Editing(Case):
    def test_black_and_white_is_saved_in_place(self):
        path = self.write("cave.png", pixels.sketch("#.."))
        self.script("tile 2 0 5\nsave", path)
        self.assertEqual(pixels.decode(path.read_bytes()), [[WHITE, BLACK, WHITE]])

    def test_colour_art_is_saved_over_only_by_insisting_once(self):
        art = pixels.sketch("#r.")
        path = self.write("art.png", art)
        self.assertIn("colours", self.script("tile 2 0 5\nsave", path, status=1).err)
        self.assertEqual(path.read_bytes(), art)
        self.script("tile 2 0 5\nsave!\ntile 0 0 empty\nsave", path)
        self.assertEqual(pixels.decode(path.read_bytes()), [[BLACK, BLACK, WHITE]])
