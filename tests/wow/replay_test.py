"""wowed replay, against runs of the game's own scripts and against the engine."""
import csv
import json
import random

from harness import SOURCE, Case, shared

KEYS = "left right right right up down jump dash roll".split()
TOLERANCE = 0.25
SAMPLE = SOURCE / "data/levels/tutorial.level"


def table(path):
    with open(path, encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class Traces(Case):
    def assert_same_run(self, ours, theirs):
        for mine, real in zip(table(ours), table(theirs)):
            for column in "x", "y":
                self.assertAlmostEqual(float(mine[column]), float(real[column]), delta=TOLERANCE,
                                       msg=f"{column} in frame {real['frame']}")
            for column in "frame", "floor", "dashes", "wind", "events":
                self.assertEqual(mine[column], real[column], f"{column} in frame {real['frame']}")
        self.assertEqual(len(table(ours)), len(table(theirs)))

    def test_every_recorded_run_is_reproduced(self):
        runs = table(shared("traces/index.tsv"))
        self.assertGreaterEqual(len(runs), 44)
        for run in runs:
            with self.subTest(run["name"]):
                level = shared(run["level"] if "/" in run["level"] else f"traces/{run['level']}")
                result = self.wowed("replay", level, shared(f"traces/{run['name']}.in"),
                                    "--trace", "run.tsv", status=int(run["outcome"] != "won"))
                self.assertEqual(json.loads(result.out)["outcome"], run["outcome"])
                if run["class"] != "extra":
                    self.assert_same_run(self.folder / "run.tsv",
                                         shared(f"traces/{run['name']}.tsv"))

    def test_random_keys_play_as_in_the_engine(self):
        chance = random.Random(1)
        self.write("keys.in", "".join(
            f"{chance.randint(1, 20)} {' '.join(chance.sample(KEYS, chance.randint(0, 3)))}\n"
            for _ in range(60)))
        level = shared("traces/maze-1.wowlv")
        real = self.godot_play(level, "keys.in", "--trace", "real.tsv")
        ours = json.loads(self.wowed("replay", level, "keys.in", "--trace", "ours.tsv",
                                     status=1).out)
        self.assert_same_run(self.folder / "ours.tsv", self.folder / "real.tsv")
        self.assertEqual(list(ours), list(real))
        self.assertEqual((ours["coins"], ours["carrots"]), (real["coins"], real["carrots"]))


class Inputs(Case):
    def test_no_inputs_leave_the_player_at_the_spawn(self):
        self.assertEqual(self.wowed("replay", SAMPLE, "-", status=1).out,
                         '{"outcome":"running","frame":0,"x":8,"y":-14,"coins":0,"carrots":0}\n')

    def test_a_file_as_editors_save_it_plays_the_same(self):
        clean = self.wowed("replay", SAMPLE, "-", stdin="9 right\n20 right jump\n", status=1).out
        text = "# a hop\r\n\r\n  9\tright # go\r\n0 left\r\n20\u00a0jump  right"
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            self.assertEqual(self.wowed("replay", SAMPLE, "-", stdin=text.encode(encoding),
                                        status=1).out, clean)

    def test_a_bad_line_is_named_with_its_cause(self):
        for line, cause in (("5 rigth", "2:3: there is no key 'rigth'; did you mean 'right'?"),
                            ("right", "2:1: expected a number of frames, not 'right'"),
                            ("-5 left", "2:1: expected a number of frames, not '-5'"),
                            ("216000", "2:1: more than the limit of 216000 frames"),
                            ("9" * 30, "2:1: more than the limit of 216000 frames")):
            self.write("bad.in", f"1\n{line}\n")
            self.assertIn(f"bad.in:{cause}", self.wowed("replay", SAMPLE, "bad.in", status=2).err)

    def test_the_trace_never_replaces_what_is_read(self):
        self.write("keys.in", "5 right\n")
        self.wowed("replay", SAMPLE, "keys.in", "--trace", "keys.in", status=2)
        self.assertEqual(self.read("keys.in"), "5 right\n")
