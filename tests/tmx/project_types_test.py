"""Properties whose types come from a Tiled project, and lists, as a user builds them up."""
import json

from tiled import TiledCase, document, objects


def enum(name, storage, values, flags):
    return {"name": name, "type": "enum", "storageType": storage, "values": values,
            "valuesAsFlags": flags}


def member(name, type, value, custom=""):
    return {"name": name, "type": type, "value": value, "propertyType": custom}


TYPES = [
    enum("Element", "string", ["fire", "ice", "acid"], True),
    enum("Mask", "int", ["player", "enemy", "wall"], True),
    enum("Rank", "int", ["low", "mid", "high"], False),
    {"name": "Stats", "type": "class", "useAs": ["property"],
     "members": [member("hp", "int", 10), member("weak", "string", "fire", "Element")]},
    {"name": "Ring", "type": "class", "useAs": ["property"],
     "members": [member(name, "class", {}, "Ring") for name in ("left", "right")]},
    {"name": "foe", "type": "class", "members": [
        member("stats", "class", {"hp": 20}, "Stats"), member("hits", "int", 1, "Mask"),
        member("rank", "int", 1, "Rank")]},
]


class ProjectCase(TiledCase):
    def setUp(self):
        super().setUp()
        self.write("game.tiled-project", json.dumps({"propertyTypes": TYPES}))
        self.write("a.tmx", document(objects('<object id="1" type="foe" x="0" y="0"/>')))

    def run_on_foe(self, commands, status=0):
        return self.script(f"select foe\n{commands}\nsave\n", "a.tmx", status=status)

    def saved(self):
        return {each.get("name"): (each.get("propertytype"), each.get("value"))
                for each in self.root("a.tmx").findall(".//property")}


class Enums(ProjectCase):
    def test_flags_are_set_by_their_names_and_stored_as_tiled_stores_them(self):
        self.run_on_foe("set hits=wall,player stats.weak=Acid,fire\n"
                        "add-field Mask none\nadd-field Element cold=ice\nadd-field Mask two=2")
        saved = self.saved()
        self.assertEqual([saved[name] for name in ("hits", "weak", "none", "cold", "two")],
                         [("Mask", "5"), ("Element", "fire,acid"), ("Mask", "0"),
                          ("Element", "ice"), ("Mask", "2")])
        self.assertRegex(self.run_on_foe("inspect\nscreen").out, r"hits +player,wall")

    def test_what_is_no_flag_is_refused(self):
        for setting, cause in (("hits=8", "Mask: '8' is not one of player, enemy, wall"),
                               ("stats.weak=ice,oil", "Element: 'oil' is not one of fire")):
            self.assertIn(cause, self.run_on_foe(f"set {setting}", status=1).err)

    def test_tests_take_names_and_numbers(self):
        tests = {"rank=mid": 1, "rank=1": 1, "rank>0": 1, "rank=high": 0, "hits=player": 1,
                 "hits=wall": 0, "stats.weak=fire": 1}
        counts = self.run_on_foe("\n".join(f"count foe where {test}" for test in tests))
        self.assertEqual(list(map(int, counts.out.split())), list(tests.values()))

    def test_a_numbered_enum_steps_and_takes_what_list_prints(self):
        self.assertIn("rank=2", self.run_on_foe("adjust rank 1\nlist").out)
        self.run_on_foe("set rank=0")
        self.assertEqual(self.saved()["rank"], ("Rank", "0"))
        self.assertIn("low, mid, high", self.run_on_foe("set rank=3", status=1).err)


class Classes(ProjectCase):
    def dumped(self):
        return json.loads(self.wowed("dump", "a.tmx").out)["layers"][0]["objects"][0]["fields"]

    def test_a_dump_has_the_members_that_are_left_to_their_defaults(self):
        self.run_on_foe("add-field Stats spare")
        self.assertEqual([self.dumped()[name] for name in ("stats", "spare")],
                         [{"hp": 20, "weak": "fire"}, {"hp": 10, "weak": "fire"}])

    def test_a_dump_of_a_class_that_holds_itself_ends(self):
        self.run_on_foe("add-field Ring ring")
        self.assertEqual(self.dumped()["ring"].keys(), {"left", "right"})


class Lists(ProjectCase):
    def test_items_are_appended_with_their_types_and_removed(self):
        self.run_on_foe("add-field list loot\nadd-field string loot.0=axe\n"
                        "add-field float loot.1=4\nadd-field Rank loot.2=high\nset loot.3=yes\n"
                        "unset loot.0")
        self.assertEqual(list(self.saved()), ["loot"])
        self.assertEqual([item.attrib for item in self.root("a.tmx").findall(".//item")], [
            {"type": "float", "value": "4"}, {"type": "int", "propertytype": "Rank", "value": "2"},
            {"type": "bool", "value": "true"}])

    def test_an_item_past_the_next_is_refused(self):
        result = self.run_on_foe("add-field list loot=[1]\nset loot.2=5", status=1)
        self.assertIn("its next is number 1", result.err)
