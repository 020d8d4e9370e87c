"""The static program, alone in an empty root folder: no libraries, terminfo, locales or users."""
import os
import platform
import shutil
import sys
from pathlib import Path

from harness import SANITIZED, SOURCE, WOWED, missing, need

sys.path.append(str(SOURCE / "tests" / "remote"))
from link import LinkCase  # noqa: E402

BUILD = Path(WOWED).parent


class EmptyRoot(LinkCase):
    def setUp(self):
        if SANITIZED:
            self.skipTest("the sanitizers cannot be linked statically")
        super().setUp()
        # This only links the objects that the program under test was made from.
        linked = self.run_program("make", "-C", BUILD, "-o", "Makefile", "-o", "libwowed.a",
                                  "wowed-static", status=None)
        if "cannot find -l" in linked.err:
            missing("a library's static archive")
        self.assertEqual(linked.returncode, 0, linked.err)
        self.root = self.folder / "root"
        self.root.mkdir()
        shutil.copy(BUILD / "wowed-static", self.root / "wowed")
        as_root = [] if os.geteuid() == 0 else [need("unshare"), "--map-root-user"]
        if self.run_program(*as_root, need("chroot"), "/", "true", status=None).returncode != 0:
            missing("permission to change the root folder")
        self.static = [*as_root, need("chroot"), self.root, "/wowed"]
        self.env["HOME"] = "/"

    def test_it_is_stripped(self):
        self.assertNotIn(b".symtab", (self.root / "wowed").read_bytes())

    def test_it_edits_solves_and_exports_on_a_terminal(self):
        link = self.start(*self.static, "new.level", "--game", "wow")
        link.expect("LAYERS")
        link.command("terrain grass -3 1 20 4", "spawn 0 0", "zone win 8 -2 9 0", "add coin 2 -1",
                     "goto 4 0")
        link.send("\x1b[C")
        link.expect_position(5, 0)
        link.command("solve")  # which runs in a thread
        link.expect("frames")
        self.assertIn(b"38;5;", link.received)
        link.command("export ~/out.wowlv", "wq")
        self.assertEqual(link.finish(), 0)
        self.assertEqual(link.modes(), link.first_modes)
        self.assertEqual(self.wowed("root/out.wowlv", "-c", "count coin").out, "1\n")
        self.wowed("diff", "root/new.level", "root/out.wowlv")

    def test_it_draws_in_utf8_when_asked(self):
        self.write("root/a.level", self.original)
        link = self.start(*self.static, "a.level", "--glyphs", "utf-8")
        link.expect("│")
        link.command("rename-layer main café")
        link.expect("café")

    def test_it_names_utf16_if_the_c_library_has_no_converter_for_it(self):
        stored = self.original.encode("utf-16")
        level = self.write("root/a.level", stored)
        result = self.run_program(*self.static, "a.level", stdin="tile 1 1 wall\nsave\n",
                                  status=None)
        if platform.libc_ver()[0] == "glibc":
            self.assertIn("cannot convert UTF-16; save the file as UTF-8", result.err)
            self.assertEqual(level.read_bytes(), stored)
        else:
            self.assertEqual(self.walls(level), [1])
