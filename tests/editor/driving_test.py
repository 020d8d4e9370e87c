"""--json, --keep-going and --each."""
import json

from harness import Case


class Json(Case):
    def answers(self, script, *flags, status=0):
        result = self.script(script, "--json", *flags, status=status)
        return [json.loads(line) for line in result.out.splitlines()]

    def test_every_command_gets_one_line(self):
        self.assertEqual(self.answers('new\n\n# no\ncount\necho "a\\"\\nb"\necho\n'),
                         [{"ok": True, "lines": lines} for lines in ([], ["1"], ['a"', "b"], [""])])

    def test_an_error_ends_the_script_unless_it_keeps_going(self):
        script = b"cuont\necho \xff\necho \xfe\ncount\n"
        first, = self.answers(script, status=1)
        self.assertEqual(set(first), {"ok", "error"})
        self.assertIn("did you mean 'count'", first["error"])
        answers = self.answers(script, "--keep-going", status=1)
        self.assertEqual([answer["ok"] for answer in answers], [False, False, False, True])

    def test_warnings_are_part_of_the_answer(self):
        self.assertEqual(self.answers("undo\n")[0]["messages"], ["nothing to undo"])

    def test_a_level_that_does_not_open_is_answered(self):
        self.write("bad.level", "nonsense")
        answer, = self.answers("count\n", "bad.level", status=1)
        self.assertIn("bad.level", answer["error"])


class KeepGoing(Case):
    def test_each_error_names_its_line(self):
        result = self.script("oops\necho a\nget\necho b\n", "--keep-going", status=1)
        self.assertEqual(result.out, "a\nb\n")
        self.assertRegex(result.err, r"^stdin:1: .*\nstdin:3: .*\n$")

    def test_a_missing_file_is_still_made_only_by_new(self):
        result = self.script("count\nnew plian\nnew plain\nsave\n", "a.level", "--keep-going",
                             status=1)
        self.assertEqual(result.out, "")
        self.assertIn("plain", self.read("a.level"))


class Each(Case):
    def setUp(self):
        super().setUp()
        self.script("new\nsave a.level\nadd coin 1 1\nsave b.level\n")

    def test_it_goes_on_past_bad_files_and_names_each(self):
        self.write("bad.level", "nonsense")
        result = self.script("count coin\nexpect 1\nadd coin 2 2\nsave\n", "--each", "bad.level",
                             "a.level", "absent.level", "b.level", status=1)
        self.assertEqual(result.out, "a.level: 0\nb.level: 1\n")
        self.assertEqual([line.split(":")[0] for line in result.err.splitlines()],
                         ["bad.level", "a.level", "absent.level"])
        self.assertEqual(self.wowed("b.level", "-c", "count coin").out, "2\n")

    def test_nothing_carries_over(self):
        result = self.wowed("--each", "b.level", "a.level", "--json", "-c", "expect fails paste",
                            "-c", "select all", "-c", "copy", "-c", "quit")
        self.assertEqual([json.loads(line)["file"] for line in result.out.splitlines()],
                         ["b.level"] * 4 + ["a.level"] * 4)

    def test_it_needs_files(self):
        self.wowed("--each", "-c", "count", status=2)
        (self.folder / "empty").mkdir()
        self.assertIn("no level", self.wowed("--each", "empty", "-c", "count", status=1).err)

    def test_without_it_skipped_files_are_a_warning(self):
        result = self.wowed("a.level", "b.level", "-c", "count coin")
        self.assertEqual(result.out, "0\n")
        self.assertIn("--each", result.err)
        self.assertEqual(self.wowed("a.level", "b.level", "-c", "scene next").err, "")
