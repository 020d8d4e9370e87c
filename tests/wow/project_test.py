"""The official editor's folders: naming them, saving them, and failing to."""
import resource
import signal

import godot
from godot import BACKGROUND, DATA_FILE, LAYER_FILES, MAIN
from harness import Case

FILES = [DATA_FILE, *LAYER_FILES.values()]
BUNDLE_MAGIC = b"\0\0\0\0wowed was saving this project; open it with wowed\n"


def project_files(name, cell_count):
    layers = [godot.tile_map_data(*[(x, y, 1, 4, 15, 0) for x in range(cell_count)])
              for y in (0, 1)]
    values = [{"project_name": name, "custom_environment": 1}, *layers]
    return {file: godot.stored(godot.variant(value)) for file, value in zip(FILES, values)}


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))


class Projects(Case):
    def make(self, folder, name, cell_count):
        files = project_files(name, cell_count)
        for file, data in files.items():
            self.write(f"{folder}/{file}", data)
        return files

    def files_in(self, folder):
        return {path.name: path.read_bytes() for path in (self.folder / folder).iterdir()}

    def test_the_folder_or_any_file_names_the_whole_project(self):
        files = self.make("in", "Caves", 3)
        for number, name in enumerate(["", *FILES]):
            self.wowed("convert", f"in/{name}", f"out{number}/{name}")
            self.assertEqual(self.files_in(f"out{number}"), files)
        self.wowed("convert", "../in", FILES[2], cwd=self.home)
        self.wowed("convert", FILES[1], "../again/", cwd=self.home)
        self.assertEqual(self.files_in("again"), files)

    def test_a_missing_layer_is_empty_but_missing_data_is_an_error(self):
        self.make("in", "Caves", 3)
        (self.folder / "in" / LAYER_FILES[BACKGROUND]).unlink()
        self.wowed("convert", "in", "a.wowlv")
        level = godot.load(self.folder / "a.wowlv")
        self.assertEqual((len(level[MAIN]), len(level[BACKGROUND])), (3, 0))
        (self.folder / "in" / DATA_FILE).unlink()
        for name in "in", f"in/{LAYER_FILES[MAIN]}":
            self.assertIn("has no project_data.dat",
                          self.wowed("convert", name, "b.wowlv", status=1).err)

    def test_damage_names_the_file_that_has_it(self):
        for file, data in project_files("Caves", 3).items():
            for kept in 0, len(data) - 4:
                self.make("in", "Caves", 3)
                self.write(f"in/{file}", data[:kept])
                result = self.wowed("convert", "in", "a.wowlv", status=1)
                self.assertRegex(result.err, f"^in/{file}: damaged")

    def test_a_file_under_another_name_opens_alone_with_a_warning(self):
        self.write("backup", project_files("Caves", 3)[DATA_FILE])
        self.assertIn("other two were not read", self.wowed("convert", "backup", "a.wowlv").err)
        level = godot.load(self.folder / "a.wowlv")
        self.assertEqual(level["project_name"], godot.variant("Caves"))

    def test_a_project_is_not_written_as_one_file(self):
        self.make("in", "Caves", 3)
        self.write("notes", "mine")
        for target in "-", "notes", "other.dat":
            result = self.wowed("convert", "in", target, "--to", "project", status=1)
            self.assertIn("a project is a folder", result.err)
        self.assertEqual(self.read("notes"), "mine")
        self.assertEqual({path.name for path in self.folder.iterdir()}, {".home", "in", "notes"})

    def test_a_failed_write_leaves_the_old_project_and_nothing_else(self):
        old = self.make("old", "Old", 3)
        for cell_count in 100, 1000:  # too large for the three together, and for one alone
            self.make("new", "New", cell_count)
            for target in "old/", "fresh/":
                self.wowed("convert", "new", target, status=1, preexec_fn=limit_file_size)
            self.assertEqual(self.files_in("old"), old)
            self.assertFalse((self.folder / "fresh").exists())

    def test_an_interrupted_save_opens_whole_here_and_not_at_all_in_the_engine(self):
        self.make("p", "Old", 3)
        new = project_files("New", 5)
        self.write(f"p/{DATA_FILE}", BUNDLE_MAGIC + b"".join(map(godot.counted, new.values())))
        [report] = self.godot_check(self.folder / "p" / DATA_FILE, status=1)
        self.assertEqual(report["type"], "Nil")
        self.assertIn("interrupted", self.wowed("convert", f"p/{LAYER_FILES[MAIN]}", "p/").err)
        self.assertEqual(self.files_in("p"), new)

    def test_an_edit_is_saved_to_the_project_by_whichever_name_it_was_opened(self):
        self.make("p", "Caves", 0)
        for x, name in enumerate(["", *FILES]):
            self.script(f"tile {x} 0 1:4,15\nlayer background\ntile {x} 1 1:4,15\n"
                        f"set level name=Edit{x}\nsave\n", f"p/{name}")
            self.assertEqual(self.files_in("p"), project_files(f"Edit{x}", x + 1))
