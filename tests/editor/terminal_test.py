"""The editor's main job and its settings, through real keys on a real terminal."""
import re

from editing import CONFIG, Editing, png
from harness import shared, wait_until
from screen import Screen

import godot
from godot import BACKGROUND, MAIN


class MainJob(Editing):
    def edit_by_keys(self, path):
        screen = Screen(self, path)
        screen.wait_for("Icey Caves")

        # From the spawn, which is at -63,2.
        screen.press("k", "k", "k", "t")
        screen.type("grass-top")
        screen.press("Enter", "r", "Space", "Right", "Right", "Right", "Space")
        screen.press("Up", "5", "Space")
        screen.press("Left", "6", "Space", "Enter", "Right", "Escape")
        screen.wait_for_absence("FIELDS")
        screen.press("h", "h", "1", "Space")
        screen.press("K", "4", "]", "Space", "l", "l", "j", "Space", "C-s")
        screen.wait_for("saved")

    def test_a_real_level_is_edited_by_keys_and_another_is_built_by_a_script(self):
        original = shared("corpus/wow/exports/icey-caves.wowlv")
        edited = self.copy(original)
        self.edit_by_keys(edited)

        wanted = godot.load(original)
        platform = [(x, -1, 1, 4, 15, 0) for x in range(-63, -59)]
        wanted[MAIN] = sorted({cell[:2]: cell for cell in wanted[MAIN] + platform}.values())
        wanted["player_spawn"] = godot.variant((-1000, -30))
        added = {
            "coin_locations": {"location": (-952, -24), "emits_light": 1, "coin_variant": 0,
                               "coin_size": 1.0},
            "enemy_locations": {"location": (-968, -24), "tank_variant": 1, "speed": 60.0,
                                "emits_light": True},
            "deathzone_locations": {"location": (-984, -144), "shape_size": (48, 32)},
        }
        for key, fields in added.items():
            wanted[key].body.append(godot.variant(fields))
        self.assertEqual(list(godot.load(edited).items()), list(wanted.items()))

        self.run_commands("new; terrain grass -2 1 9 3; spawn 0 0; add coin 3 0; "
                          "zone win 8 -1 9 0; save",
                          "new.wowlv")
        before, after, built = self.godot_check(original, edited, "new.wowlv")
        self.assertTrue(after["ok"] and built["ok"])
        self.assertEqual({key: count - before["objects"][key]
                          for key, count in after["objects"].items()
                          if count != before["objects"][key]},
                         {"coin_locations": 1, "enemy_locations": 1, "deathzone_locations": 1})
        self.assertEqual(after["layers"][BACKGROUND], before["layers"][BACKGROUND])
        self.assertEqual(after["layers"][MAIN]["cells"], len(wanted[MAIN]))
        self.assertEqual((built["layers"][MAIN]["cells"], built["layers"][MAIN]["rect"]),
                         (36, [-2, 1, 12, 3]))
        self.assertEqual((built["objects"]["coin_locations"], built["objects"]["winzone_location"]),
                         (1, 1))


class Settings(Editing):
    def test_bad_lines_are_reported_and_skipped_and_the_rest_apply(self):
        self.write(CONFIG, "\ufeff# mine\r\nmose = yes\r\nPanel = no\r\n[keys]\r\nF2 = nonsense\r\n"
                   "F3 = set level name=Rebound\r\nq =\r\n")
        screen = Screen(self, "a.level", size=(200, 24))
        self.assertNotIn("LAYERS", screen.wait_for("a.level"))
        screen.press("q", "F3", "~")
        wanted = "(?s)Rebound.*Log.*config.ini:5: no command.*config.ini:2: .*'mouse'"
        wait_until(lambda: re.search(wanted, screen.text()), screen.text)

    def test_the_ten_latest_levels_are_stored_among_the_users_own_lines(self):
        mine = "# mine\npanel=no\nnonsense\n\n[recent]\n# kept\n{}\n[keys]\nF2 = undo"
        self.write(CONFIG, mine.format("level = /oldest.level\n"))
        names = [f"{number}.{'level' if number % 2 else 'wowlv'}" for number in range(11)]
        self.run_commands("; ".join(f"save {name}" for name in names))
        Screen(self, *names).wait_for("@>")
        latest = "".join(f"level = {self.folder / name}\n" for name in names[:0:-1])
        self.assertEqual(self.read(CONFIG), mine.format(latest) + "\n")

    def test_zooming_in_shows_the_pixels_of_the_art_that_the_settings_name(self):
        self.write("art/World Tiles.png", png(*["#" * 512] * 512, ink=b"\xff\x00\xff"))
        self.write(CONFIG, f"tileset = {self.folder}/art\ncolours = 256\n")
        self.run_commands("tile 1 0 ice; save a.level")
        magenta = "8;5;201m"
        screen = Screen(self, "a.level")
        screen.wait_for("a.level")
        self.assertNotIn(magenta, screen.text(styled=True))
        screen.press("+", "+")
        wait_until(lambda: magenta in screen.text(styled=True), screen.text)

    def test_a_selected_zone_has_a_rim_of_another_colour(self):
        def bottom_rim():
            return re.search(r"\[38;5;\d+m(?:\x1b\[48;5;\d+m)?└─────", screen.text(styled=True))[0]

        self.run_commands("zone death 2 -5 8 -1; save a.level")
        screen = Screen(self, "a.level")
        screen.wait_for("└─────")
        plain = bottom_rim()
        screen.command("select death")
        screen.wait_for("DEATH")
        self.assertNotEqual(bottom_rim(), plain)

    def test_a_bracketed_paste_is_not_taken_for_keys(self):
        screen = Screen(self, "a.level")
        screen.wait_for("a.level")
        screen.tmux("set-buffer", "5 :save\rq")
        screen.tmux("paste-buffer", "-p")
        self.assertNotIn("●", screen.wait_for("pasted text was ignored").splitlines()[0])
        self.assertFalse((self.folder / "a.level").exists())
