"""check on folders and standard input, and on fields that name files."""
import json

from harness import Case

MAP = """<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8"
 tileheight="8"><objectgroup id="1" name="things"><object id="1" type="sign" x="8" y="0">
 <properties><property name="text" type="file" value="../text/hello.txt"/>
 <property name="unset" type="file" value=""/></properties></object></objectgroup></map>"""


class Operands(Case):
    def test_a_folder_stands_for_its_levels(self):
        for name in ("maps/a.tmx", "maps/cave/b.tmx", "maps/.old/c.tmx"):
            self.write(name, MAP)
        self.write("maps/art.png", "not even a picture")
        self.write("maps/notes.txt", "no level")
        (self.folder / "maps/loop").symlink_to(".")
        files = json.loads(self.wowed("check", "--json", "maps").out)["files"]
        self.assertEqual([file["file"] for file in files], ["maps/a.tmx", "maps/cave/b.tmx"])

    def test_a_folder_without_levels_fails(self):
        self.write("maps/notes.txt", "no level")
        self.assertIn("maps: this folder holds no level", self.wowed("check", "maps", status=1).err)

    def test_a_path_that_leads_nowhere(self):
        self.write("maps/a.tmx", MAP)
        self.assertEqual(self.wowed("check", "--strict", "maps/a.tmx", status=1).out,
                         "maps/a.tmx: warning: missing-file: sign text names '../text/hello.txt', "
                         "which does not exist (at 1,0)\n")
        self.write("text/hello.txt", "Hello")
        self.assertEqual(self.wowed("check", "--strict", "maps/a.tmx").out, "")

    def test_standard_input_takes_a_name_and_its_folder(self):
        named = ("check", "--path", "maps/a.tmx", "-")
        self.assertRegex(self.wowed(*named, stdin=MAP).out, "^maps/a.tmx: warning: missing-file")
        self.assertRegex(self.wowed(*named, stdin=MAP[:99], status=1).err, r"^maps/a.tmx:\d")
        self.write("text/hello.txt", "Hello")
        self.assertEqual(self.wowed(*named, stdin=MAP).out, "")
