"""Finding, keeping and trying levels: the start screen, scenes, projects and play."""
import json
import sys

from editing import CONFIG, Editing, typed

import godot

PROJECTS = ".home/.local/share/wowed/projects"


class Finding(Editing):
    def test_the_start_screen_offers_beginnings_recent_levels_samples_and_projects(self):
        self.run_commands("add coin 0 0; save lately.level; project hills; create first")
        self.write(CONFIG, f"[recent]\nlevel = {self.folder}/lately.level\nlevel = /gone.level\n")
        start = self.screen("start")
        self.assertRegex(start, "(?s)new level.*open a file.*lately.level.*tutorial.*hills")
        self.assertNotIn("gone", start)
        self.assertEqual(self.printed(f"start; keys {typed('lately')} Enter; count coin"), ["1"])
        self.assertEqual(self.printed(f"start; keys {typed('tutorial')} Enter; count win"), ["1"])

    def test_the_browser_enters_folders_previews_a_level_and_opens_it(self):
        self.write("deep/notes.txt", "")
        self.run_commands("rect 0 1 7 1 rock; add coin 3 0; save deep/cave.level")
        browsing = f"browse; keys {typed('deep')} Enter"
        self.assertRegex(self.screen(browsing), "(?s)cave.level.*#{16}")
        self.assertNotIn("notes.txt", self.screen(browsing))
        self.assertEqual(self.printed(browsing + " Enter; count coin"), ["1"])

    def test_a_failed_load_leaves_the_current_level_as_it_was(self):
        self.write("bad.wowlv", b"GCPF broken")
        attempt = f"add coin 0 0; keys : {typed('open bad.wowlv')} Enter"
        self.assertIn("bad.wowlv:", self.screen(attempt))
        self.assertEqual(self.printed(attempt + "; count coin; undo; count coin"), ["1", "0"])


class Scenes(Editing):
    def levels(self, folder):
        return sorted(path.name for path in (self.folder / folder).iterdir())

    def test_each_open_level_has_its_own_history(self):
        self.assertEqual(self.printed("add coin 0 0; new; undo; count coin; keys (; count coin; "
                                      "keys S Down Enter; count coin"), ["0", "1", "0"])

    def test_a_project_is_a_folder_of_levels_that_are_created_renamed_and_deleted(self):
        self.run_commands("project hills; create one; create two; rename three; add coin 0 0; save")
        self.assertEqual(self.levels(PROJECTS + "/hills"), ["one.level", "three.level"])
        opened = f"project hills; keys {typed('three')} Enter; count coin; expect 1; "
        self.assert_fails(opened + "rename one", "exists")
        self.assert_fails(opened + "create ../four", "plain name")
        self.assert_fails(opened + "remove", "'remove!'")
        asking = opened + f"keys S {typed('delete')} Enter "
        self.run_commands(asking + "Enter Esc")
        self.assertEqual(self.levels(PROJECTS + "/hills"), ["one.level", "three.level"])
        self.run_commands(asking + "y")
        self.assertEqual(self.levels(PROJECTS + "/hills"), ["one.level"])

    def test_unsaved_work_is_not_closed_or_reloaded_by_accident(self):
        edited = "save! a.level; add coin 0 0; "
        self.assert_fails(edited + "close", "'close!'")
        self.assert_fails(edited + "reload", "'reload!'")
        self.assertEqual(self.printed(edited + "open a.level; count coin; reload!; count coin"),
                         ["1", "0"])

    def test_closing_a_level_can_save_it_first(self):
        self.assertEqual(self.printed("new; new; save a.level; add coin 0 0; keys S Tab s; "
                                      "count coin; " "open a.level; count coin"),
                         ["0", "1"])


class Play(Editing):
    def test_the_export_is_one_argument_and_no_shell_reads_anything(self):
        self.write("game.py", "import json, sys\njson.dump(sys.argv[1:], open('played', 'w'))\n")
        self.write(CONFIG, f'play = "{sys.executable}" game.py "two words" $HOME\n')
        self.run_commands('tile 3 4 vine; save "$(touch x) y.level"; keys P')
        *arguments, path = json.loads(self.read("played"))
        self.assertEqual(arguments, ["two words", "$HOME"])
        self.assertTrue(path.endswith("/$(touch x) y.wowlv"))
        self.assertEqual(godot.load(self.folder / path)[godot.MAIN], [(3, 4, 1, 2, 16, 0)])
        self.assertFalse((self.folder / "x").exists())

    def test_only_the_users_own_command_is_run_and_its_failure_is_told(self):
        self.assert_fails('new grid; set level "play=touch x"; play', "config.ini")
        self.write(CONFIG, "play = false\n")
        self.assert_fails("play", "status 1")
        self.write(CONFIG, "play = ./absent\n")
        self.assert_fails("play", "./absent")
