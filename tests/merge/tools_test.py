"""The mergetool and the difftool, as git runs them."""
import json

from harness import WOWED, Case, need
from level_text import FLOOR, level, node
from screen import Screen

LEVEL = "my levels/it's.wowlv"


class Tools(Case):
    def setUp(self):
        super().setUp()
        need("git")
        self.env.update(GIT_CONFIG_NOSYSTEM="1", GIT_CEILING_DIRECTORIES=str(self.folder.parent))
        self.write(".home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")
        self.git("init", "-q", "-b", "ours")
        self.wowed("git-setup", "--program", WOWED, "*.json")
        (self.folder / LEVEL).parent.mkdir()

    def git(self, *arguments, **options):
        return self.run_program("git", *arguments, **options)

    def commit(self, text):
        self.wowed("convert", "-", LEVEL, stdin=text)
        self.git("add", ".gitattributes", LEVEL)
        self.git("commit", "-q", "-m", "Edit the level")

    def conflict(self):
        self.commit(level())
        self.git("checkout", "-q", "-b", "theirs")
        self.commit(level(rows=FLOOR + ["t"]))
        self.git("checkout", "-q", "ours")
        self.commit(level(rows=FLOOR + ["g"]))
        self.git("merge", "theirs", status=1)

    def status(self):
        return self.git("status", "--porcelain", LEVEL).out[:2]

    def test_git_is_told_whether_the_conflicts_were_settled(self):
        self.conflict()
        self.git("mergetool", stdin="save\n", status=1)
        self.assertEqual(self.status(), "UU")
        self.git("mergetool", stdin="take theirs 1\nsave\n")
        self.assertEqual(self.status(), "M ")
        self.assertIn("+main: 0,4 tuft\n", self.git("diff", "--cached").out)

    def test_marks_stay_while_the_place_is_edited_by_hand(self):
        self.conflict()
        screen = Screen(self, "mergetool", command=["git"])
        screen.wait_for("1 of 1, 1 unsettled")
        screen.press("Escape")
        screen.wait_for("1 unsettled (B)")
        screen.command("tile 0 4 rock")
        screen.press("B", "c", "w")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertIn("+main: 0,4 rock\n", self.git("diff", "--cached").out)

    def test_the_difftool_marks_the_changes_between_two_commits(self):
        self.commit(level())
        self.commit(level(node("Coin", At="2,2")))
        self.commit(level())
        screen = Screen(self, "difftool", "-y", "HEAD~2", "HEAD~1", command=["git"])
        self.assertIn("it's.wowlv", screen.wait_for("1 of 1  + coin at 2,2"))

    def test_the_difftool_reverts_one_change_in_the_working_file(self):
        self.commit(level())
        self.script("add coin 2 2\nsave\n", LEVEL)
        screen = Screen(self, "difftool", "-y", command=["git"])
        screen.wait_for("+ coin at 2,2")
        screen.press("Tab")
        screen.wait_for("reverted + coin at 2,2")
        screen.command("wq")
        self.assertEqual(screen.wait_for_exit(), 0)
        self.assertEqual(self.git("diff").out, "")

    def test_setting_up_again_adds_the_tools_and_keeps_the_users_choice(self):
        self.git("config", "--remove-section", "mergetool.wowed")
        self.git("config", "merge.tool", "vimdiff")
        self.wowed("git-setup")
        self.assertIn("merge --edit", self.git("config", "mergetool.wowed.cmd").out)
        self.assertEqual(self.git("config", "merge.tool").out, "vimdiff\n")

    def test_git_diff_names_tiles_by_the_ogmo_project(self):
        (self.folder / "game").mkdir()
        self.script("new\nrect 0 0 47 31 rock\nexport! game/art.png")  # three tiles by two
        self.write("game/game.ogmo", json.dumps({
            "name": "game", "ogmoVersion": "3.4.0", "levelDefaultSize": {"x": 32, "y": 16},
            "tilesets": [{"label": "art", "path": "art.png", "tileWidth": 16, "tileHeight": 16}],
            "entities": [],
            "layers": [{"definition": "tile", "name": "ground", "exportID": "1",
                        "gridSize": {"x": 16, "y": 16}, "defaultTileset": "art"}]}))
        self.wowed("convert", "game/game.ogmo", "game/a.json")
        self.script("tile 0 0 0:1,1\nsave\n", "game/a.json")
        self.git("add", "game", ".gitattributes")
        self.script("tile 0 0 0:2,1\nsave\n", "game/a.json")
        changed = [line for line in self.git("diff").out.splitlines()[4:] if line[0] in "+-"]
        self.assertEqual(changed, ["-ground: 0,0 0:1,1", "+ground: 0,0 0:2,1"])
