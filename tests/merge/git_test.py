"""A real repository, set up by wowed git-setup."""
import os

from harness import WOWED, Case, need
from level_text import FLOOR, level, node

LEVEL = "my levels/it's.wowlv"


class Repository(Case):
    def setUp(self):
        super().setUp()
        need("git")
        self.env.update(GIT_CONFIG_NOSYSTEM="1", GIT_CEILING_DIRECTORIES=str(self.folder.parent))
        self.write(".home/.gitconfig", "[user]\nname = Test\nemail = test@example.com\n")

    def git(self, *arguments, **options):
        return self.run_program("git", *arguments, **options)

    def start(self, program=WOWED):
        self.git("init", "-q", "-b", "ours")
        self.wowed("git-setup", "--program", program)
        (self.folder / LEVEL).parent.mkdir()

    def save(self, text):
        self.wowed("convert", "-", LEVEL, stdin=text)

    def commit(self, text):
        self.save(text)
        self.git("add", ".gitattributes", LEVEL)
        self.git("commit", "-q", "-m", "Edit the level")

    def merge(self, base, ours, theirs, status):
        self.commit(base)
        self.git("checkout", "-q", "-b", "theirs")
        self.commit(theirs)
        self.git("checkout", "-q", "ours")
        self.commit(ours)
        return self.git("merge", "-m", "Merge", "theirs", status=status)

    def test_the_engine_finds_both_edits_after_a_merge(self):
        self.start()
        coin, enemy = node("Coin", At="2,2"), node("Enemy", At="4,2")
        self.merge(level(), level(coin, rows=FLOOR + ["g"]),
                   level(enemy, node("Coin", At="3,2"), rows=FLOOR + [".t"]), status=0)
        self.wowed("convert", "-", "expected.wowlv", stdin=level(rows=FLOOR + ["gt"]))
        merged, expected = self.godot_check(LEVEL, "expected.wowlv")
        self.assertEqual(merged["layers"], expected["layers"])
        self.assertEqual(merged["objects"]["coin_locations"], 2)
        self.assertEqual(merged["objects"]["enemy_locations"], 1)

    def test_a_conflict_stops_the_merge_and_leaves_ours(self):
        self.start()
        result = self.merge(level(), level(rows=FLOOR + ["g"]), level(rows=FLOOR + ["tt"]),
                            status=1)
        self.assertIn(f"{LEVEL}: conflict: tile on main at 0,4: ours grass-top, theirs tuft",
                      result.err)
        self.assertIn("UU ", self.git("status", "--porcelain").out)
        self.assertIn("main: 0,4 grass-top\nmain: 1,4 tuft\n", self.wowed("text", LEVEL).out)

    def test_git_diff_reads_a_binary_level(self):
        self.start()
        self.commit(level())
        self.save(level(node("Coin", At="2,2")))
        changed = [line for line in self.git("diff").out.splitlines()[4:] if line[0] in "+-"]
        self.assertEqual(changed, ["+objects: coin at 2,2"])

    def test_a_program_with_an_awkward_path(self):
        link = self.folder / ".home" / "100%A it's $here"
        os.symlink(WOWED, link)
        self.start(link)
        self.merge(level(), level(Name="A"), level(camera_zoom=3), status=0)
        self.assertIn("+level: camera_zoom=3\n", self.git("diff", "HEAD^").out)

    def test_setting_up_twice_changes_nothing_more(self):
        self.git("init", "-q")
        self.write(".gitattributes", "*.png binary")
        inside = self.write("deep/er/file", "").parent
        self.wowed("git-setup", "my levels/*.json", cwd=inside)
        first = (self.read(".gitattributes"), self.read(".git/config"))
        self.wowed("git-setup", "my levels/*.json")
        self.assertEqual((self.read(".gitattributes"), self.read(".git/config")), first)
        self.assertTrue(first[0].startswith("*.png binary\n"))
        merges = self.git("check-attr", "merge", "my levels/a.json", "a.json", "x/a.level").out
        self.assertEqual([line.split(": ")[-1] for line in merges.splitlines()],
                         ["wowed", "unspecified", "wowed"])

    def test_outside_a_repository_nothing_is_written(self):
        self.assertIn("no repository", self.wowed("git-setup", status=1).err)
        self.assertEqual([each.name for each in self.folder.iterdir()], [".home"])
