"""wowed check: each rule where it should fire, and in the nearest level where it should not."""
import json

from harness import SOURCE, Case, shared
from level_text import layer, level, node, tmx, zone

WIN = zone("Win", "6,1", "6,2")
DEATH = zone("Death", "-9,9", "19,9")
VAULT = ["....#####", "....#...#", "....#...#", "#########"]
CRACKED = [".....####", "....#...#", "....#...#", "#########"]

# movement_test.py covers these, and the bare objects here would set them off.
MOVEMENT_RULES = {"endless-patrol", "fewer-dashes", "thin-hazard", "ignored-field"}


def sound(*children, **options):
    """Without further children it has no fault."""
    return level(WIN, DEATH, *children, **options)


class Unfit(Case):
    def test_a_level_without_its_game_does_not_pass(self):
        self.write("a.level", "{Level\nGame=@(path)gone.game\n}\n")
        self.assertIn("without the definition", self.wowed("check", "a.level", status=1).err)

    def test_a_second_spawn_is_an_error(self):
        self.write("a.level", "{Level\nGame=wow\n{Spawn\nAt=0,0\n}\n{Spawn\nAt=3,0\n}\n}\n")
        self.assertIn("error: over-limit", self.wowed("check", "a.level", status=1).out)


class CheckCase(Case):
    def findings(self, name, *flags):
        report = json.loads(self.wowed("check", "--json", *flags, name, status=None).out)
        self.assertIsNone(report["files"][0]["failure"])
        return report["files"][0]["findings"]

    def found(self, text, name="a.level"):
        self.write(name, text)
        return [(each["severity"], each["rule"], each["cell"]) for each in self.findings(name)
                if each["rule"] not in MOVEMENT_RULES]

    def rule(self, finding, fires, quiet, name="a.level"):
        self.assertEqual(self.found(fires, name), [finding])
        self.assertEqual(self.found(quiet, name), [])


class Rules(CheckCase):
    def test_no_goal(self):
        self.rule(("error", "no-goal", None), level(DEATH), sound())

    def test_no_hazard(self):
        self.rule(("warning", "no-hazard", None), level(WIN), sound())

    def test_spawn_in_ground(self):
        self.rule(("error", "spawn-in-ground", [1, 3]), sound(spawn="1,3"),
                  sound(rows=["", "", "tttt", "####"]))

    def test_spawn_in_hazard(self):
        self.rule(("error", "spawn-in-hazard", [1, 2]), sound(zone("Death", "0,2", "1,2")),
                  sound(zone("Death", "2,2", "3,2"), zone("Cave", "0,0", "3,3")))

    def test_a_gap_at_a_corner_reaches_the_goal(self):
        self.rule(("error", "goal-unreachable", [6, 2]), sound(rows=VAULT), sound(rows=CRACKED))

    def test_one_goal_within_reach_is_enough(self):
        self.assertEqual(self.found(sound(zone("Win", "2,3", "2,3"), rows=VAULT)), [])

    def test_a_wall_on_the_background_blocks_too(self):
        self.assertIn(("error", "goal-unreachable", [6, 2]),
                      self.found(sound(layer("background", ["#"], at="4,0"), rows=CRACKED)))

    def test_no_floor(self):
        self.rule(("warning", "no-floor", [9, 2]), sound(spawn="9,2"), sound(spawn="7,-900"))

    def test_buried(self):
        self.rule(("warning", "buried", [3, 3]), sound(node("Enemy", At="3,3")),
                  sound(node("Enemy", At="3,2")))

    def test_walled_off(self):
        things = (zone("Win", "2,2", "2,2"), node("Coin", At="5,1"))
        self.rule(("warning", "walled-off", [5, 1]), sound(*things, rows=VAULT),
                  sound(*things, rows=CRACKED))

    def test_field_range(self):
        self.rule(("error", "field-range", [3, 2]), sound(node("Enemy", At="3,2", speed=501)),
                  sound(node("Enemy", At="3,2", speed=500)))

    def test_duplicate(self):
        coin = node("Coin", At="3,2")
        self.rule(("warning", "duplicate", [3, 2]), sound(coin, coin),
                  sound(coin, node("Carrot", At="3,2")))

    def test_unknown_tile(self):
        self.rule(("warning", "unknown-tile", [5, 3]), sound(rows=["", "", "", "#####?"]), sound())

    def test_solid_backdrop(self):
        self.rule(("warning", "solid-backdrop", [3, 0]), sound(layer("background", ["ttt#"])),
                  sound(layer("background", ["tttt"])))

    def test_settings_that_do_not_do_what_they_say(self):
        for rule, setting in (("no-environment", {"Environment": "none"}),
                              ("zero-dashes", {"player_dashes": 0}),
                              ("ice-physics", {"ice_physics": "yes"})):
            self.rule(("warning", rule, None), sound(**setting), sound(player_dashes=1))
        self.rule(("warning", "lava-dark-zone", [2, 1]),
                  sound(zone("Environment", "2,1", "2,1", environment_type="lava-dark")),
                  sound(zone("Environment", "2,1", "2,1", environment_type="lava")))

    def test_old_generation(self):
        self.write("a.level", sound())
        self.wowed("convert", "a.level", "old.wowlv", "--to", "wowlv-int32")
        self.wowed("convert", "old.wowlv", "new.wowlv")
        self.assertEqual([each["rule"] for each in self.findings("old.wowlv")], ["old-generation"])
        self.assertEqual(self.findings("new.wowlv"), [])


class OtherGames(CheckCase):
    def own_game(self, rules, *children):
        kinds = (node("Kind", Name="hero", Role="spawn"), node("Kind", Name="key", Limit=2),
                 node("Kind", Name="exit", Role="goal"))
        self.write("own.game", node("Game", *kinds, *rules, Format=1, Name="own"))
        return node("Level", *children, Format=1, Game="own.game")

    def test_rules_go_by_role(self):
        rules = [node("Rule", Name="no-goal")]
        self.rule(("warning", "no-goal", None), self.own_game(rules),
                  self.own_game(rules, node("Exit", At="1,1")))

    def test_over_limit(self):
        rules = [node("Rule", Name="over-limit")]
        keys = [node("Key", At=f"{x},0") for x in range(3)]
        self.rule(("warning", "over-limit", [2, 0]), self.own_game(rules, *keys),
                  self.own_game(rules, *keys[:2]))

    def test_a_rule_that_cannot_run_is_reported(self):
        self.write("a.level", self.own_game([node("Rule", Name="no-goals")]))
        out = self.wowed("check", "a.level").out
        self.assertRegex(out, "unknown-rule: .*'no-goals'.*did you mean 'no-goal'")

    def rules_in_map(self, text):
        return [rule for _, rule, _ in self.found(text, "a.tmx")]

    def test_ids_repeated_in_a_hand_edited_map(self):
        twice = tmx((1, "a", 8), (2, "a", 24)).replace(
            "</map>", '<objectgroup id="3" name="more"><object id="2" x="1" y="1"/></objectgroup>'
            "</map>")
        self.assertIn("duplicate-id", self.rules_in_map(twice))
        self.assertNotIn("duplicate-id", self.rules_in_map(tmx((1, "a", 8), (2, "a", 24))))

    def test_ogmo_ids_need_only_be_unique_in_their_layer(self):
        self.copy(shared("corpus/ogmo/rooms"))
        path = next((self.folder / "rooms").rglob("*.json"))
        self.assertNotIn("duplicate-id", [each["rule"] for each in self.findings(path)])
        content = json.loads(path.read_text())
        entities = next(each["entities"] for each in content["layers"] if each.get("entities"))
        entities.append({**entities[0], "x": 1})
        path.write_text(json.dumps(content))
        self.assertIn("duplicate-id", [each["rule"] for each in self.findings(path)])

    def test_missing_tileset(self):
        self.assertEqual(self.rules_in_map(tmx()), ["missing-tileset"])
        self.assertEqual(self.rules_in_map(tmx(data="0,0,0,0")), [])
        self.write("art/a.png", "")
        self.assertEqual(self.rules_in_map(tmx()), [])

    def test_a_tile_past_the_end_of_its_tileset(self):
        self.assertIn("unknown-tile", self.rules_in_map(tmx(data="5,0,0,0")))
        self.assertNotIn("unknown-tile", self.rules_in_map(tmx(data="4,0,0,0")))


class Output(CheckCase):
    def test_a_thousand_alike_are_one_line(self):
        coins = [node("Coin", At=f"{x},3") for x in reversed(range(1000))]
        self.write("a.level", sound(*coins, rows=["", "", "", "#" * 1000]))
        self.assertEqual(
            self.wowed("check", "a.level").out,
            "a.level: warning: buried: coin is buried in solid ground "
            "(1000 like it, first at 0,3)\n")

    def test_statuses(self):
        self.write("good.level", sound())
        self.write("odd.level", level(WIN))
        self.write("bad.level", level(DEATH))
        self.assertEqual(self.wowed("check", "--strict", "good.level").out, "")
        self.wowed("check", "odd.level")
        self.wowed("check", "--strict", "odd.level", status=1)
        self.wowed("check", "--strict", "--skip", "no-hazard", "odd.level")
        self.wowed("check", "bad.level", "good.level", status=1)
        self.assertIn("did you mean 'no-goal'",
                      self.wowed("check", "--skip", "nogoal", "good.level", status=2).err)

    def test_json_is_one_object_even_when_a_file_is_unreadable(self):
        self.write("bad.level", level())
        result = self.wowed("check", "--json", "gone.level", "bad.level", status=1)
        report = json.loads(result.out)
        self.assertEqual((report["ok"], report["errors"], report["warnings"]), (False, 1, 1))
        self.assertIn("gone.level", report["files"][0]["failure"])
        self.assertEqual([each["rule"] for each in report["files"][1]["findings"]],
                         ["no-goal", "no-hazard"])

    def test_a_finished_level_has_no_error(self):
        self.wowed("check", shared("corpus/wow/exports/icey-caves.wowlv"))

    def test_real_projects_take_a_few_lines_each(self):
        projects = list(shared("corpus/wow/projects").iterdir())
        self.assertTrue(projects)
        for project in projects:
            self.assertLessEqual(len(self.findings(project)), 8, project)

    def test_the_samples_have_no_error(self):
        samples = sorted((SOURCE / "data" / "levels").glob("*.level"))
        self.assertTrue(samples)
        self.wowed("check", *samples)
