"""What a save does to the file, to its folder and to the files around it."""
import json
import os
import re
import struct
import subprocess
import zlib
from pathlib import Path

from harness import DEADLINE, WOWED, Case, need, wait_until

ACL = "system.posix_acl_access"
NOBODY = 65534
LEVEL = "{Level\nFormat=1\nGame=wow\n%s\n}\n"
MAP = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
 %s
 <layer id="1" name="g" width="2" height="1"><data encoding="csv">1,4</data></layer>
</map>
"""
TILESET = """<tileset firstgid="1" name="rocks" tilewidth="8" tileheight="8" tilecount="4"
 columns="2"><image source="%s" width="16" height="16"/></tileset>"""


def black_png(width, height):
    def chunk(content):
        return (struct.pack(">I", len(content) - 4) + content
                + struct.pack(">I", zlib.crc32(content)))

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header)
            + chunk(b"IDAT" + zlib.compress(bytes((width + 1) * height))) + chunk(b"IEND"))


def acl_with_writer(user):
    """In Linux's layout: the owner and `user` may write, and the group may only read."""
    entries = ((1, 6, -1), (2, 6, user), (4, 4, -1), (16, 6, -1), (32, 0, -1))
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)


class Permissions(Case):
    def set_attribute(self, path, name, value):
        try:
            os.setxattr(path, name, value)
        except (AttributeError, OSError):
            self.skipTest(f"this file system does not take {name}")

    def test_the_acl_and_other_attributes_are_kept(self):
        path = self.write("a.level", LEVEL % "")
        self.set_attribute(path, "user.reviewed", b"yes")
        self.set_attribute(path, ACL, acl_with_writer(1234))
        self.script("set level name=New\nsave", "a.level")
        self.assertIn("New", self.read("a.level"))
        self.assertEqual(os.getxattr(path, "user.reviewed"), b"yes")
        self.assertEqual(os.getxattr(path, ACL), acl_with_writer(1234))

    def test_a_file_does_not_gain_its_folders_acl(self):
        path = self.write("a.level", LEVEL % "")
        self.set_attribute(self.folder, "system.posix_acl_default", acl_with_writer(1234))
        self.script("set level name=New\nsave", "a.level")
        self.assertNotIn(ACL, os.listxattr(path))

    def test_a_read_only_folder_is_named(self):
        self.write("locked/a.level", LEVEL % "").chmod(0o666)
        self.folder.chmod(0o755)
        (self.folder / "locked").chmod(0o555)
        self.addCleanup((self.folder / "locked").chmod, 0o755)
        program = self.copy(Path(WOWED))
        program.chmod(0o755)
        result = self.run_program(program, "convert", "locked/a.level", "locked/a.level",
                                  user=NOBODY if os.getuid() == 0 else None, status=1)
        self.assertIn(f"in the folder {self.folder}/locked: Permission denied", result.err)


class Interruptions(Case):
    def temporaries(self):
        return sorted((self.folder / "P").glob(".wowed-*.tmp"))

    def start_stalled_save(self):
        """The project's last file is a pipe, so the save waits with two temporary files made."""
        self.write("a.level", LEVEL % "name=Caves")
        (self.folder / "P").mkdir()
        os.mkfifo(self.folder / "P/tileset_bg.tlst")
        saver = subprocess.Popen([WOWED, "convert", "a.level", "P/"], cwd=self.folder,
                                 env=self.env, stderr=subprocess.PIPE, text=True)
        self.addCleanup(saver.communicate)
        self.addCleanup(saver.kill)
        wait_until(lambda: len(self.temporaries()) == 2)
        return saver

    def test_the_next_save_removes_what_a_killed_one_left(self):
        saver = self.start_stalled_save()
        self.wowed("convert", "a.level", "P/other.level")
        self.assertEqual(len(self.temporaries()), 2)
        saver.kill()
        saver.wait()
        unrelated = self.write("P/.wowed-notes.tmp", "mine")
        self.wowed("convert", "a.level", "P/other.level")
        self.assertEqual(self.temporaries(), [unrelated])

    def test_a_half_saved_project_says_so_and_is_mended_by_a_save(self):
        saver = self.start_stalled_save()
        self.temporaries()[1].unlink()
        pipe = self.folder / "P/tileset_bg.tlst"
        pipe.read_bytes()
        self.assertEqual(saver.wait(DEADLINE), 1)
        self.assertRegex(saver.stderr.read(), "half saved.*save again")
        pipe.unlink()
        self.script("save", "P")
        result = self.script("settings", "P")
        self.assertEqual(("Caves" in result.out, result.err), (True, ""))

    def test_a_folder_name_that_the_official_editor_cannot_open_is_a_warning(self):
        self.write("a.level", LEVEL % "")
        for name in ("Deep Mine/", "Höhle/project_data.dat"):
            self.assertIn("open it empty", self.wowed("convert", "a.level", name).err)
        self.assertEqual(self.wowed("convert", "a.level", "Deep_Mine-2/").err, "")


class OtherFiles(Case):
    def exported_music(self, path):
        self.wowed("convert", path, "out.wowlv", "--lossy")
        self.wowed("convert", "out.wowlv", "back/out.level")
        return [file.read_bytes() for file in (self.folder / "back").iterdir()
                if file.suffix != ".level"]

    def setUp(self):
        super().setUp()
        (self.folder / "back").mkdir()

    def test_a_file_outside_the_folder_is_embedded_only_if_it_is_of_the_fields_types(self):
        self.write("private/diary", "secret")
        self.write("private/tune.ogg", "music")
        self.write("levels/a.level", "")
        (self.folder / "levels/disguised.ogg").symlink_to("../private/diary")
        for music in ("../private/diary", "disguised.ogg"):
            self.write("levels/a.level", LEVEL % f"music=@(path){music}")
            self.assertIn("outside the level's folder", self.wowed("info", "levels/a.level").err)
            self.assertEqual(self.exported_music("levels/a.level"), [])
        self.write("levels/a.level", LEVEL % "music=@(path)../private/tune.ogg")
        self.assertEqual(self.exported_music("levels/a.level"), [b"music"])

    def test_paths_start_from_the_real_file(self):
        self.write("real/deep/a.level", LEVEL % "music=@(path)../tune.ogg")
        self.write("real/tune.ogg", "music")
        (self.folder / "link.level").symlink_to("real/deep/a.level")
        (self.folder / "shortcut").symlink_to("real/deep")
        for name in ("link.level", "shortcut/a.level"):
            self.assertEqual(self.script("set level name=New\nsave", name).err, "")
            self.assertIn("music=@(path)../tune.ogg\n", self.read("real/deep/a.level"))
            self.assertEqual(self.exported_music(name), [b"music"])

    def test_no_output_replaces_a_file_that_the_level_needs(self):
        self.write("art.png", black_png(16, 16))
        self.write("sky.png", black_png(4, 4))
        self.write("set.json", '{"name": "other", "tilewidth": 8, "tileheight": 8}')
        self.write("a.tmx", MAP % (TILESET % "art.png" + '<tileset firstgid="5" source="set.json"/>'
                                   '<imagelayer name="sky"><image source="sky.png"/></imagelayer>'))
        for name in ("art.png", "sky.png", "set.json"):
            before = (self.folder / name).read_bytes()
            results = [self.wowed("convert", "a.tmx", name, "--lossy", status=1),
                       self.script(f"export! {name}", "a.tmx", status=1)]
            if name.endswith("png"):
                results.append(self.wowed("render", "a.tmx", name, status=1))
            for result in results:
                self.assertIn(f"{name}: not written: the level's", result.err)
            self.assertEqual((self.folder / name).read_bytes(), before)

    def test_huge_json_is_refused_by_its_size_and_unread(self):
        """Reading it would meet the higher limit of other files first."""
        for name in ("huge.json", "huge.tmj", "huge.ldtk"):
            os.truncate(self.write(name, '{"layers": ['), 600 << 20)
            for command in (["convert", name, "a.wowlv"], ["convert", name, "a.level"], [name],
                            ["info", name], ["check", name], ["diff", name, name],
                            ["render", name, "a.png"], ["merge", name, name, name, "-o", "b"]):
                with self.subTest(command):
                    result = self.wowed(*command, status=None)
                    self.assertRegex(result.out + result.err,
                                     f"{name}: .*larger than the limit of 64 MiB")

    def test_a_huge_tileset_or_image_is_refused_by_its_size(self):
        for name in ("huge.tsx", "huge.png"):
            os.truncate(self.write(name, ""), 300 << 20)
        self.write("a.tmx", MAP % '<tileset firstgid="1" source="huge.tsx"/>')
        self.assertIn("larger than the limit of 64 MiB", self.wowed("info", "a.tmx").err)
        self.write("a.tmx", MAP % (TILESET % "huge.png"))
        self.assertIn("larger than the limit of 128 MiB",
                      self.wowed("render", "a.tmx", "out.png").err)

    def test_the_image_decides_which_tiles_exist(self):
        self.write("a.tmx", (MAP % (TILESET % "art.png")).replace("1,4", "3,6"))
        for width, height, unknown in ((16, 24, []), (24, 16, []), (16, 16, ["1:1,2"]),
                                       (16, 8, ["1:0,1"])):
            self.write("art.png", black_png(width, height))
            result = self.wowed("check", "a.tmx")
            self.assertEqual(re.findall(r"unknown-tile: tile (\S+)", result.out), unknown)


class OgmoProjects(Case):
    def export(self, source):
        self.wowed("convert", source, "out.json", "--to", "ogmo", "--lossy")
        return json.loads(self.read("out.ogmo"))

    def test_a_tileset_without_art_gets_a_file_that_holds_its_tiles(self):
        self.write("a.tmx", (MAP % '<tileset firstgid="1" source="gone.tsx"/>')
                   .replace("1,4", f"{1 << 31 | 1},4"))
        tileset, = self.export("a.tmx")["tilesets"]
        image = (self.folder / tileset["path"]).read_bytes()
        self.assertEqual(struct.unpack(">II", image[16:24]), (32, 8))

    def test_a_file_that_is_no_image_is_not_embedded(self):
        self.write("diary", "secret")
        self.write("a.tmx", MAP % (TILESET % "diary"))
        tileset, = self.export("a.tmx")["tilesets"]
        self.assertEqual(tileset["path"], "diary")
        self.assertTrue(tileset["image"].startswith("data:image/png;base64,iVBOR"))

    def test_a_legend_has_a_symbol_to_paint_with(self):
        self.write("a.tmx", (MAP % '<tileset firstgid="1" source="gone.tsx"/>')
                   .replace("1,4", "0,0"))
        self.assertEqual(list(self.export("a.tmx")["layers"][0]["legend"]), ["0", "1"])


class GitSetup(Case):
    def setUp(self):
        super().setUp()
        self.run_program(need("git"), "init", "-q")
        self.below = self.write("game/maps/a.json", "{}").parents[1]

    def test_a_program_and_patterns_are_taken_from_the_current_folder(self):
        self.wowed("git-setup", "--program", "./w", "maps/*.json", "../top.json", cwd=self.below)
        self.assertIn(f"{self.below}/w", self.read(".git/config"))
        for path, driver in (("game/maps/a.json", "wowed"), ("top.json", "wowed"),
                             ("maps/a.json", "unspecified"), ("game/top.json", "unspecified")):
            self.assertEqual(self.run_program("git", "check-attr", "merge", path).out,
                             f"{path}: merge: {driver}\n")

    def test_a_pattern_that_git_would_ignore_is_refused(self):
        for pattern, cause in (("!b.json", "negative"), ("maps/", "folder"),
                               ("../../*.json", "outside")):
            self.assertIn(cause, self.wowed("git-setup", pattern, cwd=self.below, status=1).err)
        self.assertFalse((self.folder / ".gitattributes").exists())
