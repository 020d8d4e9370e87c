"""An object is saved so that it has the same kind again, whatever would give it another."""
from tiled import TILESET, TiledCase, document, layer, objects

CHESTS = TILESET.replace("</tileset>", '<tile id="0" type="chest"/></tileset>')
BOX = 'id="1" x="0" y="16" width="16" height="16"'


class Kinds(TiledCase):
    def setUp(self):
        super().setUp()
        self.write("bat.tx", '<template><object type="bat" width="8" height="8"><ellipse/>'
                             '</object></template>')
        self.write("dot.tx", '<template><object><point/></object></template>')

    def edit(self, element, commands, kind):
        """The attributes that name the kind afterwards."""
        self.write("a.tmx", document(layer() + objects(element), tileset=CHESTS))
        self.script(f"select @0.1\n{commands}\nsave\n", "a.tmx")
        self.assertEqual(self.script(f"count {kind}\n", "a.tmx").out, "1\n")
        attributes = self.root("a.tmx").find("objectgroup/object").attrib
        return {key: attributes[key] for key in ("type", "class") if key in attributes}

    def change(self, element, kind):
        return self.edit(element, f"change-kind {kind}", kind)

    def test_the_name_of_a_shape_overrides_what_would_be_implied(self):
        for element, kind in [
                (f'<object {BOX} template="bat.tx"/>', "ellipse"),
                (f'<object {BOX} template="bat.tx" type="owl"/>', "rectangle"),
                (f'<object {BOX} template="dot.tx"/>', "polygon"),
                (f'<object {BOX} template="missing.tx"/>', "polygon"),
                (f'<object {BOX} gid="1"/>', "tile"),
                (f'<object {BOX} visible="0"><ellipse/></object>', "text")]:
            with self.subTest(element):
                self.assertEqual(self.change(element, kind), {"type": kind})

    def test_tiled_reads_the_override(self):
        self.change(f'<object {BOX} template="bat.tx"/>', "ellipse")
        self.assertEqual(self.tiled_json("a.tmx")["layers"][1]["objects"][0]["type"], "ellipse")

    def test_a_kind_that_is_implied_gets_no_type(self):
        for template, kind in ("bat", "bat"), ("dot", "point"), ("missing", "template"):
            with self.subTest(template):
                element = f'<object {BOX} template="{template}.tx"/>'
                self.assertEqual(self.edit(element, "move 1 0", kind), {})

    def test_a_class_follows_the_kind(self):
        door = f'<object {BOX} class="door"/>'
        self.assertEqual(self.change(door, "gate"), {"class": "gate"})
        self.assertEqual(self.change(door, "rectangle"), {})
