"""Saving when something else has a say: another editor, another writer, limits, permissions."""
import itertools
import os
import resource
import shutil
import subprocess

from harness import DEADLINE, WOWED
from link import CONTROL_S, LinkCase

NOBODY = 65534


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))


class OtherWriters(LinkCase):
    def test_a_second_editor_and_a_script_are_told_of_the_first(self):
        first = self.edit()
        (self.folder / "link.level").symlink_to("a.level")
        notice = f"another wowed (process {first.process.pid})"
        self.assertIn(notice, self.script("get 0 0\n", "a.level").err)
        self.start(WOWED, "link.level").expect(notice)

    def save_after_another_writer(self):
        link = self.edit()
        self.paint(link, 1)
        self.script("tile 2 1 wall\nsave\n", "a.level")
        link.send(CONTROL_S)
        link.expect("changed on disk")
        self.assertEqual(self.walls("a.level"), [2])
        return link

    def test_a_changed_file_can_be_overwritten(self):
        link = self.save_after_another_writer()
        link.send("o")
        link.expect("saved")
        self.assertEqual(self.walls("a.level"), [1])

    def test_a_changed_file_can_be_reloaded(self):
        link = self.save_after_another_writer()
        link.send("r")
        link.command("wq b.level")
        self.assertEqual(link.finish(), 0)
        self.assertEqual(self.walls("b.level"), [2])

    def test_a_changed_file_can_be_left_for_another_name(self):
        link = self.save_after_another_writer()
        link.send("sb.level\r")
        link.expect("saved")
        self.assertEqual((self.walls("a.level"), self.walls("b.level")), ([2], [1]))


class Failures(LinkCase):
    def setUp(self):
        super().setUp()
        (self.folder / "levels").mkdir()
        self.script("rect -5 4 999 99 wall\nsave levels/big.level\n", "a.level")
        self.original = self.read("levels/big.level")

    def check_untouched(self):
        self.assertEqual(self.read("levels/big.level"), self.original)
        self.assertEqual(os.listdir(self.folder / "levels"), ["big.level"])

    def check_stays_open(self, link, command, cause):
        self.paint(link, 1)
        link.command(command)
        link.expect(cause)
        self.check_untouched()
        link.send("q")
        link.expect("has unsaved changes")

    def test_a_size_limit_fails_a_script_and_harms_nothing(self):
        result = self.script("tile 1 1 wall\nsave\n", "levels/big.level", status=1,
                             preexec_fn=limit_file_size)
        self.assertIn("File too large", result.err)
        self.check_untouched()

    def test_a_size_limit_leaves_the_editor_open_and_modified(self):
        link = self.edit("levels/big.level", prepare=limit_file_size)
        self.check_stays_open(link, "wq", "big.level: cannot write: File too large")

    def test_a_full_disk_leaves_the_editor_open_and_modified(self):
        (self.folder / "full.level").symlink_to("/dev/full")
        self.check_stays_open(self.edit("levels/big.level"), "wq! full.level", "No space left")

    def test_a_read_only_folder_leaves_the_editor_open_and_modified(self):
        options = {}
        if os.geteuid() == 0:
            options = {"program": shutil.copy(WOWED, self.folder), "user": NOBODY, "group": NOBODY}
            for path in (self.folder, *self.folder.rglob("*")):
                os.chown(path, NOBODY, NOBODY)
        (self.folder / "levels").chmod(0o555)
        self.addCleanup((self.folder / "levels").chmod, 0o755)
        self.check_stays_open(self.edit("levels/big.level", **options), "wq", "Permission denied")

    def test_links_and_modes_survive_a_save(self):
        level = self.folder / "levels/big.level"
        level.chmod(0o640)
        (self.folder / "link.level").symlink_to("levels/big.level")
        link = self.edit("link.level")
        self.paint(link, 1)
        link.command("wq")
        self.assertEqual(link.finish(), 0)
        self.assertEqual(os.readlink(self.folder / "link.level"), "levels/big.level")
        self.assertEqual(level.stat().st_mode & 0o777, 0o640)
        self.assertEqual(self.walls(level), [1])

    def test_a_closed_pipe_ends_a_subcommand_quietly(self):
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        commands = (["show", "a.level"], ["info", "a.level"], ["a.level", "-c", "list"],
                    ["convert", "a.level", "-", "--to", "level"], ["--help"])
        # Python ignores SIGPIPE, and so does a child unless its signals are restored.
        for command, restored in itertools.product(commands, (True, False)):
            result = subprocess.run([WOWED, *command], stdout=writing, stderr=subprocess.PIPE,
                                    env=self.env, cwd=self.folder, timeout=DEADLINE,
                                    restore_signals=restored)
            self.assertEqual(result.stderr, b"", command)
            self.assertNotEqual(result.returncode, 0, command)
