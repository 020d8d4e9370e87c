"""The manual's examples run, and its tables and links agree with the program."""
import json
import re
from pathlib import Path

from harness import SOURCE, WOWED, Case

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "doc").glob("*.md"))]
NAMED_KEYS = {"Space", "Enter", "Esc", "Tab", "Up", "Down", "Left", "Right"}


def page(name):
    return (SOURCE / name).read_text()


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.M | re.S)


def keys_for(step):
    if step.startswith(":"):
        return ["Space" if letter == " " else letter for letter in step] + ["Enter"]
    return [key for word in step.split()
            for key in ([word] if word in NAMED_KEYS or word.startswith("C-") else word)]


def tutorial_script():
    steps = re.findall(r"^\| `(.+?)` \|", page("doc/tutorial.md"), re.M)
    return "new\n" + "".join(f"keys {' '.join(keys_for(step))}\n" for step in steps)


class Tutorial(Case):
    def setUp(self):
        super().setUp()
        self.assertEqual(self.script(tutorial_script(), "first.level").err, "")

    def test_it_builds_the_level_that_it_describes(self):
        info = json.loads(self.wowed("info", "--json", "first.wowlv").out)
        self.assertEqual(info["bounds"]["width"], 150)
        self.assertEqual((info["name"], info["fields"]["environment"]), ("Meadow", "grass"))
        self.assertEqual({kind: count for kind, count in info["objects"].items() if count},
                         {"spawn": 1, "coin": 10, "enemy": 3, "wind": 2, "death": 1, "win": 1})
        self.assertEqual(self.wowed("first.wowlv", "-c", "list enemy").out.count(
            "emits_light=no"), 3)
        cells = self.script("get 0 1\nget 75 -6\nget 75 -12\nget 125 -4\n"
                            "layer background\nget 75 -6\n", "first.wowlv").out
        self.assertEqual(cells.split(), ["1:3,15", "empty", "1:26,19", "1:6,0/h", "1:19,22"])
        self.assertEqual(self.wowed("check", "--strict", "first.level").out, "")
        self.wowed("diff", "first.level", "first.wowlv")

    def test_its_route_wins_in_the_engine(self):
        self.wowed("solve", "first.level", "-o", "route.in", "--seconds", "100")
        self.assertEqual(self.godot_play("first.wowlv", "route.in")["outcome"], "won")

    def test_the_engine_loads_its_export(self):
        report, = self.godot_check("first.wowlv")
        self.assertEqual((report["ok"], report["objects"]["coin_locations"]), (True, 10))


class Examples(Case):
    def run_blocks(self, name):
        found = blocks(name, "sh")
        self.assertTrue(found)
        path = f"{Path(WOWED).parent}:{self.env['PATH']}"
        result = self.run_program("sh", "-ec", "".join(found), env={"PATH": path})
        self.assertEqual(result.err, "")
        return result.out

    def test_the_tour(self):
        self.assertRegex(self.run_blocks("README.md"), r"coin.*10,-2")
        self.assertEqual((self.folder / "hop.png").read_bytes()[1:4], b"PNG")

    def test_the_scripts(self):
        self.assertEqual(self.run_blocks("doc/commands.md"),
                         "1\n@1.1 enemy 12 0 tank_variant=grass speed=45 emits_light=yes\n")

    def test_the_bindings_in_the_sample_settings_are_accepted(self):
        example, = blocks("doc/config.md", "ini")
        bindings = re.findall(r"^(\w+) = ?(.*)$", example.split("[keys]")[1], re.M)
        script = "".join(f'bind {key} "{line}"\n' for key, line in bindings)
        self.assertIn(" 1,-2 ", self.script(script + "keys w w d\nscreen\n").out)


class Agreement(Case):
    def test_the_list_of_commands_is_the_programs(self):
        listed = page("doc/commands.md").split("## All commands")[1].split("\n## ")[0]
        rows = re.findall(r"^\| `(.+)` \| (.+) \|$", listed.replace("\\|", "|"), re.M)
        commands = [line.split("\t") for line in self.wowed("-c", "help").out.splitlines()]
        self.assertEqual(rows, [(usage, summary) for usage, _, summary in commands])

    def test_every_link_leads_somewhere(self):
        for source in PAGES:
            for target, anchor in re.findall(r"\]\(([^):#]+)(?:#([^)]+))?\)", source.read_text()):
                with self.subTest(page=source.name, target=target):
                    self.assertTrue((source.parent / target).exists())
                    if anchor:
                        heading = "(?im)^#+ " + anchor.replace("-", "[ -]") + "$"
                        self.assertRegex((source.parent / target).read_text(), heading)

    def test_the_readme_names_every_page(self):
        for source in PAGES[1:]:
            self.assertIn(f"(doc/{source.name})", page("README.md"))
