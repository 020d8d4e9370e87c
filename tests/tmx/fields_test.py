"""Links, declared types, lists and inherited values stay true through edits, diff and merge."""
from tiled import TiledCase, document, objects, properties


def prop(name, type, value, extra=""):
    return f'<property name="{name}" type="{type}"{extra} value="{value}"/>'


def thing(id, kind, column, *fields):
    inner = f"<properties>{''.join(fields)}</properties>" if fields else ""
    return (f'<object id="{id}" type="{kind}" x="{16 * column}" y="0" width="16" height="16">'
            f"{inner}</object>")


def link(id, name="opens"):
    return prop(name, "object", id)


def listed(*items):
    return f'<property name="loot" type="list">{"".join(items)}</property>'


def level(*things):
    return document(objects("\n".join(things)), width=12, height=4)


class FieldsCase(TiledCase):
    def edit(self, text, commands, name="a.tmx"):
        self.write(name, text)
        self.script(commands + "\nsave\n", name)

    def found(self, kind, name="a.tmx"):
        return self.root(name).findall(f".//object[@type='{kind}']")

    def types(self, element):
        return {p.get("name"): (p.get("type", "string"), p.get("value"))
                for p in element.findall("properties/property")}

    def assert_opens(self, lever, door):
        self.assertEqual(self.types(lever)["opens"], ("object", door.get("id")))

    def merge(self, base, ours, theirs, status=0, extension="tmx"):
        for name, text in {"base": base, "ours": ours, "theirs": theirs}.items():
            self.write(f"{name}.tmx", text)
            if extension != "tmx":
                self.wowed("convert", f"{name}.tmx", f"{name}.{extension}")
        names = [f"{name}.{extension}" for name in ("base", "ours", "theirs")]
        result = self.wowed("merge", *names, status=status)
        self.wowed("convert", names[1], "a.tmx")
        return result


class Links(FieldsCase):
    PAIR = level(thing(1, "door", 0), thing(2, "lever", 1, link(1)))

    def test_a_copied_lever_opens_the_door_that_was_copied_with_it(self):
        self.edit(self.PAIR, "select 0 0 1 0\ncopy\npaste 4 0\npaste 8 0")
        self.assertEqual([door.get("id") for door in self.found("door")][:2], ["1", "20"])
        for lever, door in zip(self.found("lever"), self.found("door"), strict=True):
            self.assert_opens(lever, door)

    def test_a_lever_copied_alone_opens_the_old_door(self):
        self.edit(self.PAIR, "select lever\ncopy\npaste 4 0")
        self.assertEqual([properties(lever) for lever in self.found("lever")], [{"opens": "1"}] * 2)

    def test_a_door_keeps_its_links_through_cut_and_paste(self):
        self.edit(self.PAIR, "select door\ncut\npaste 4 0\npaste 8 0")
        self.assertEqual([(door.get("id"), door.get("x")) for door in self.found("door")],
                         [("1", "64"), ("20", "128")])

    def test_links_in_lists_and_classes_follow_a_copy(self):
        nested = (f'<property name="c" type="class" propertytype="C"><properties>{link(1)}'
                  "</properties></property>")
        self.edit(level(thing(1, "door", 0),
                        thing(2, "lever", 1, listed('<item type="object" value="1"/>'), nested)),
                  "select 0 0 1 0\ncopy\npaste 4 0")
        links = self.found("lever")[1].findall(".//*[@type='object']")
        self.assertEqual([each.get("value") for each in links], ["20", "20"])

    def test_a_stamp_keeps_its_own_links_and_drops_those_that_lead_out(self):
        self.edit(level(thing(1, "door", 0), thing(9, "lever", 1, link(1), link(2, "far")),
                        thing(2, "bell", 6)), "select 0 0 1 0\nsave-stamp s.tmx", "from.tmx")
        self.edit(level(thing(1, "coin", 9), thing(3, "coin", 10)), "stamp s.tmx\npaste 0 0")
        self.assert_opens(*self.found("lever"), *self.found("door"))
        self.assertEqual(properties(self.found("lever")[0])["far"], "0")

    def test_check_reports_a_dangling_link(self):
        self.write("a.tmx", self.PAIR)
        self.assertNotIn("dangling-link", self.wowed("check", "a.tmx").out)
        self.edit(self.PAIR, "select door\ndelete")
        self.assertRegex(self.wowed("check", "a.tmx", status=None).out,
                         "lever opens links to the id 1")

    def test_a_new_object_never_takes_the_id_of_a_deleted_target(self):
        self.edit(level(thing(2, "lever", 1)), "add door 3 0\nselect lever\nlink opens @1.1\n"
                  "select door\ndelete\nadd coin 4 0")
        self.assertEqual(properties(self.found("lever")[0]), {"opens": "20"})
        self.assertEqual(self.found("coin")[0].get("id"), "21")

    def test_link_makes_a_property_that_tiled_reads_as_a_link(self):
        self.edit(level(thing(2, "lever", 1)), "add door 3 0\nselect lever\nlink opens @1.1")
        lever, door = self.tiled_json("a.tmx")["layers"][0]["objects"]
        self.assertEqual(lever["properties"],
                         [{"name": "opens", "type": "object", "value": door["id"]}])

    def test_link_refuses_a_field_of_another_type(self):
        self.write("a.tmx", level(thing(1, "lever", 0, prop("n", "int", 3))))
        result = self.script("select lever\nlink n @0.1\n", "a.tmx", status=1)
        self.assertIn("its type is int", result.err)

    def test_links_are_editable_in_a_level_of_format_1(self):
        self.write("in.tmx", self.PAIR)
        self.wowed("convert", "in.tmx", "a.level")
        self.script("select 0 0 1 0\ncopy\npaste 4 0\nadd bell 9 0\nlink opens @0.1\nsave\n",
                    "a.level")
        self.assertIn("Format=1", self.read("a.level"))
        self.wowed("convert", "a.level", "a.tmx")
        self.assert_opens(self.found("lever")[1], self.found("door")[1])
        self.assert_opens(self.found("bell")[0], self.found("door")[0])

    def test_their_lever_opens_their_door_under_its_new_id(self):
        spawn = thing(1, "spawn", 0)
        for extension in ("tmx", "level"):
            with self.subTest(extension):
                self.merge(level(spawn), level(spawn, thing(20, "coin", 1)),
                           level(spawn, thing(20, "door", 2), thing(21, "lever", 3, link(20))),
                           extension=extension)
                self.assert_opens(*self.found("lever"), *self.found("door"))
                self.assertEqual(self.found("coin")[0].get("id"), "20")

    def test_a_link_from_a_layer_follows_its_target_through_a_merge(self):
        self.merge(level(), level(thing(20, "coin", 1)),
                   level(f"<properties>{link(20)}</properties>", thing(20, "door", 2)))
        self.assert_opens(self.root("a.tmx").find("objectgroup"), *self.found("door"))

    def test_merge_warns_of_a_link_to_what_the_other_side_removed(self):
        door, lever = thing(1, "door", 0), thing(2, "lever", 1)
        for sides in ((level(lever), self.PAIR), (self.PAIR, level(lever))):
            self.assertIn("lever opens links to an object that the other side removed",
                          self.merge(level(door, lever), *sides).err)

    def test_a_door_that_both_sides_added_takes_the_links_of_both(self):
        self.merge(level(), level(thing(20, "door", 2)),
                   level(thing(20, "lever", 3, link(21)), thing(21, "door", 2)))
        self.assert_opens(*self.found("lever"), *self.found("door"))


class GameLinks(FieldsCase):
    GAME = ("{Game\nFormat=1\nName=g\n{Layer\nName=things\nType=objects\n}\n{Kind\nName=door\n}\n"
            "{Kind\nName=lever\n{Field\nName=opens\nType=link\n}\n}\n}\n")

    def test_a_game_declares_a_link(self):
        self.write("g.game", self.GAME)
        self.script("add door 0 0\nadd lever 1 0\nlink opens @0.1\nselect 0 0 1 0\ncopy\n"
                    "paste 4 0\nsave a.level\n", "--game", "./g.game")
        self.wowed("convert", "a.level", "a.tmx")
        self.assertEqual(len(self.found("door")), 2)
        for lever, door in zip(self.found("lever"), self.found("door"), strict=True):
            self.assert_opens(lever, door)

    def test_links_survive_a_change_of_game(self):
        self.write("g.game", self.GAME)
        self.write("in.tmx", level(thing(5, "door", 0), thing(6, "lever", 1, link(5))))
        self.wowed("convert", "in.tmx", "a.level", "--game", "./g.game")
        self.assertNotIn("dangling-link", self.wowed("check", "a.level").out)
        self.assertIn("opens=5", self.read("a.level"))


class Types(FieldsCase):
    def test_set_refuses_a_value_of_another_type_by_naming_the_type(self):
        self.write("a.tmx", level(thing(1, "d", 0, prop("c", "color", "#80102030"), link(1),
                                        prop("i", "int", 3), listed('<item value="axe"/>'))))
        self.wowed("convert", "a.tmx", "a.level")
        for name in ("a.tmx", "a.level"):
            for setting, type in {"c=banana": "color", "i=1.5": "int", "i=3000000000": "int",
                                  "opens=x": "object", "loot=x": "list"}.items():
                result = self.script(f"select d\nset {setting}\n", name, status=1)
                self.assertIn(f"its type is {type}", result.err)

    def test_quoted_text_stays_text_and_list_replays_it(self):
        self.edit(level(), 'add sign 1 1 code="007" v = "1.10" on="yes" n=7')
        printed = self.script("list\n", "a.tmx").out.split(" ", 1)[1]
        self.edit(level(), "add " + printed)
        self.assertEqual(self.types(self.found("sign")[0]),
                         {"code": ("string", "007"), "v": ("string", "1.10"),
                          "on": ("string", "yes"), "n": ("int", "7")})

    def test_diff_and_merge_see_a_change_of_type(self):
        changes = [(prop("n", "int", 2), prop("n", "float", 2)),
                   (prop("n", "int", 1), prop("n", "object", 1)),
                   (prop("n", "color", "#ff000000"), '<property name="n" value="#ff000000"/>'),
                   (prop("n", "int", 2, ' propertytype="A"'),
                    prop("n", "int", 2, ' propertytype="B"'))]
        for (old, new), extension in ((c, e) for c in changes for e in ("tmx", "level")):
            with self.subTest(new=new, extension=extension):
                self.merge(level(thing(1, "d", 0, old)), level(thing(1, "d", 1, old)),
                           level(thing(1, "d", 0, new)), extension=extension)
                self.write("wanted.tmx", level(thing(1, "d", 1, new)))
                self.assertEqual(self.root("a.tmx").find(".//property").attrib,
                                 self.root("wanted.tmx").find(".//property").attrib)
                self.wowed("diff", f"base.{extension}", f"theirs.{extension}", status=1)

    def test_the_types_of_layers_and_groups_survive_a_level(self):
        typed = f"<properties>{prop('c', 'color', '#ff000000')}{listed('<item/>')}</properties>"
        self.assert_kept(document(f'<group id="3" name="g">{typed}'
                                  f'<objectgroup id="2" name="o">{typed}</objectgroup></group>'))
        self.assert_same_level("in.tmx", "between.level")


class Lists(FieldsCase):
    @staticmethod
    def chest(item, column=0):
        return level(thing(1, "chest", column,
                           listed(f'<item value="{item}"/>', '<item type="int" value="5"/>')))

    def items(self, name="a.tmx"):
        return [item.attrib for item in self.root(name).findall(".//item")]

    def test_diff_shows_a_changed_item(self):
        self.write("a.tmx", self.chest("sword"))
        self.write("b.tmx", self.chest("shield"))
        self.assertIn("shield", self.wowed("diff", "a.tmx", "b.tmx", status=1).out)

    def test_merge_takes_their_item_or_reports_a_conflict(self):
        for extension in ("tmx", "level"):
            self.merge(self.chest("sword"), self.chest("sword", 1), self.chest("shield"),
                       extension=extension)
            self.assertEqual(self.items(), [{"value": "shield"}, {"type": "int", "value": "5"}])
        self.merge(self.chest("sword"), self.chest("axe"), self.chest("shield"), status=1)

    def test_a_list_is_set_whole_or_by_item(self):
        self.edit(self.chest("sword"), "select chest\nset loot.1=6")
        self.assertEqual(self.items(), [{"value": "sword"}, {"type": "int", "value": "6"}])
        self.edit(self.chest("sword"), "select chest\nset loot=[true]")
        self.assertEqual(self.items(), [{"type": "bool", "value": "true"}])

    def test_a_list_of_the_map_survives_a_level(self):
        loot = listed('<item value="a"/>')
        self.assert_kept(document(f"<properties>{loot}</properties>", tileset=""))

    def test_a_path_in_a_list_is_rebased(self):
        loot = listed('<item type="file" value="t.png"/>')
        self.write("a.tmx", level(thing(1, "chest", 0, loot)))
        (self.folder / "sub").mkdir()
        self.wowed("convert", "a.tmx", "sub/b.tmx")
        self.assertEqual(self.items("sub/b.tmx"), [{"type": "file", "value": "../t.png"}])


class Inheritance(FieldsCase):
    def test_an_override_has_the_type_that_the_template_declares(self):
        fields = [prop("speed", "float", 1.5), prop("code", "string", 7),
                  prop("tint", "color", "#ff000000"), link(0, "target")]
        self.write("foe.tx", '<template><object type="foe" width="16" height="16"><properties>'
                   f'{"".join(fields)}</properties></object></template>')
        self.edit(level('<object id="1" template="foe.tx" x="0" y="0"/>'),
                  "select foe\nset speed=2 code=8 tint=#ff405060 target=1")
        self.assertEqual(self.types(self.root("a.tmx").find(".//object")),
                         {"speed": ("float", "2"), "code": ("string", "8"),
                          "tint": ("color", "#ff405060"), "target": ("object", "1")})

    def test_a_converted_map_inherits_from_the_same_files(self):
        self.write("foe.tx", '<template><object type="foe"><properties>'
                   f'{prop("speed", "float", 1.5)}</properties></object></template>')
        tiles = ('name="t" tilewidth="16" tileheight="16" tilecount="8" columns="4">'
                 '<image source="t.png" width="64" height="32"/><tile id="5">'
                 f'<properties>{prop("worth", "float", 0.5)}</properties></tile></tileset>')
        self.write("t.tsx", "<tileset " + tiles)
        foe = objects('<object id="1" template="foe.tx" gid="6" x="0" y="16"/>')
        for tileset in ('<tileset firstgid="1" ' + tiles, '<tileset firstgid="1" source="t.tsx"/>'):
            self.write("a.tmx", document(foe, tileset=tileset))
            self.wowed("convert", "a.tmx", "a.level")
            self.script("select foe\nset speed=2 worth=3\nsave\n", "a.level")
            self.wowed("convert", "a.level", "b.tmx")
            self.assertEqual(self.types(self.root("b.tmx").find(".//object")),
                             {"speed": ("float", "2"), "worth": ("float", "3")})
        (self.folder / "foe.tx").unlink()
        self.assertEqual(self.script("count\n", "a.level").out, "1\n")

    def test_a_template_in_json_declares_types_too(self):
        self.write("foe.tj", '{"object": {"type": "foe", "properties": '
                   '[{"name": "speed", "type": "float", "value": 1}]}}')
        self.edit(level('<object id="1" template="foe.tj" x="0" y="0"/>'),
                  "select foe\nset speed=2")
        self.assertEqual(self.types(self.root("a.tmx").find(".//object")),
                         {"speed": ("float", "2")})

    def test_an_object_inherits_the_class_and_types_of_its_tile(self):
        tiles = ('name="t" tilewidth="16" tileheight="16" tilecount="8" columns="4">'
                 '<image source="t.png" width="64" height="32"/><tile id="5" type="coin">'
                 f'<properties>{prop("worth", "float", 0.5)}</properties></tile></tileset>')
        self.write("t.tsx", "<tileset " + tiles)
        coin = objects('<object id="1" gid="6" x="0" y="16" width="16" height="16"/>')
        for tileset in ('<tileset firstgid="1" ' + tiles, '<tileset firstgid="1" source="t.tsx"/>'):
            self.edit(document(coin, tileset=tileset), "select coin\nset worth=2")
            saved = self.root("a.tmx").find(".//object")
            self.assertEqual(self.types(saved), {"worth": ("float", "2")})
            self.assertIsNone(saved.get("type"))
