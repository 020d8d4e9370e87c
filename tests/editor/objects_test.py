"""Objects and fields, in every kind of level."""
import json
from xml.etree import ElementTree

from editing import Editing, typed

import godot
import ogmo_case

COIN = "emits_light=yes coin_variant=normal coin_size=1"


class Objects(Editing):
    def test_a_list_replays_as_the_commands_that_make_it(self):
        made = self.objects('new plain; add item 40.5px -3px value=-2; add enemy -7 19 speed=0.1; '
                            'zone goal 5 5 1 2; '
                            r'zone trigger 0.25px 1 33px 2 event="a \"b\"\n=\\"; '
                            r'zone trigger 0 0 0 0 event=')
        self.assertEqual(made[:3],
                         ["item 40.5px -3px value=-2", "enemy -7 19 speed=0.1", "goal 1 2 5 5"])
        verbs = ["add", "add", "zone", "zone", "zone"]
        self.assertEqual(self.objects("new plain; " + "; ".join(map(" ".join, zip(verbs, made)))),
                         made)

    def test_the_top_object_is_selected_and_zones_lie_below(self):
        pile = "new plain; add item 3 3; add enemy 3 3; zone goal 2 2 4 4; "
        self.assertEqual(self.objects(pile + "select 3 3; delete; select 3 3; delete"),
                         ["goal 2 2 4 4"])
        self.assertEqual(self.objects(pile + "select none; goto 3 3; keys c c c x"),
                         ["item 3 3 value=1", "enemy 3 3 speed=1"])
        self.assert_fails(pile + "select 9 9", "no object at 9,9")

    def test_keys_mean_the_object_under_the_cursor_once_it_has_moved(self):
        two = "new plain; add item 3 3; add enemy 5 3; "
        self.assertEqual(self.objects(two + "goto 3 3; keys x"), ["enemy 5 3 speed=1"])
        self.assertEqual(len(self.objects(two + "goto 4 3; keys x")), 2)
        self.assertEqual(self.objects(two + "goto 3 3; select none; select enemy; keys x"),
                         ["item 3 3 value=1"])

    def test_a_key_outlives_undo_and_saving_but_not_its_object(self):
        start = "add coin 1 1; add coin 2 2; select @1.1; delete; "
        self.assertEqual(self.printed(start + "undo; save a.level; select @1.1; move 1 0.5px; "
                                      "move 0 -0.5px; list coin"),
                         [f"@1.1 coin 2 1 {COIN}", f"@2.1 coin 2 2 {COIN}"])
        self.assert_fails(start + "add coin 3 3; select @1.1", "no object @1.1")
        self.assert_fails(start + "select @1", "like @4.1")

    def test_there_is_always_one_spawn(self):
        self.assertEqual(self.printed("spawn 3 4; goto 5 6; keys 1 Space; list"),
                         ["@0.1 spawn 5 6"])
        self.assert_fails("select spawn; delete", "needs its spawn")
        self.assert_fails("add spawn 1 1", "only 1")

    def test_fields_are_checked_by_name_type_and_range(self):
        self.assert_fails("add enemy 0 0 sped=1", "did you mean 'speed'")
        self.assert_fails("add enemy 0 0 speed=fast", "speed")
        self.assert_fails("add enemy 0 0 speed=501", "500")
        self.assert_fails("add enemy 0 0 tank_variant=snow", "tank_variant")
        self.assert_fails("add death 0 0", "zone death X1 Y1 X2 Y2")
        self.assert_fails("add coin 100000000 0; move 100000000 0", "at most")

    def test_a_field_is_set_on_all_the_selected_objects_that_have_it(self):
        self.assertEqual(self.objects("new plain; add item 0 0; add enemy 1 0; add item 2 0; "
                                      "select all; set value=5"),
                         ["item 0 0 value=5", "enemy 1 0 speed=1", "item 2 0 value=5"])

    def test_each_tool_places_its_kind_and_the_panel_edits_fields(self):
        placed = self.objects("goto 2 2; "
                              "keys 3 Space l 5 Space l 6 Space Enter Right Down Enter C-w "
                              f"{typed('75')} Enter Esc l 4 ] Space l j Space")
        self.assertEqual(placed,
                         ["carrot 2 2 dash_count=1", f"coin 3 2 {COIN}",
                          "enemy 4 2 tank_variant=lava speed=75 emits_light=yes", "death 5 2 6 3"])

    def test_the_select_tool_carries_an_object_and_stretches_a_zone(self):
        self.assertEqual(self.objects("new plain; zone goal 4 4 5 5; goto 4 4; "
                                      "keys Space l Space s l j Space"),
                         ["goal 5 4 7 6"])

    def test_the_browsers_choose_a_kind_jump_to_an_object_and_select_many(self):
        self.assertEqual(self.objects("new plain; goto 1 1; keys o e n e Enter Space"),
                         ["enemy 1 1 speed=1"])
        things = "new plain; add item 70 0; add enemy 80 9; add item 90 0; tile 80 9 grass; "
        self.assertEqual(self.printed(things + "keys O e n e Enter; get . ."), ["0:2,0"])
        self.assertEqual(self.objects(things + "keys O i t e m Tab Esc x"), ["enemy 80 9 speed=1"])


class LevelFields(Editing):
    def test_music_is_embedded_and_an_empty_value_removes_it(self):
        self.write("my tune.ogg", b"OggS tune")
        self.run_commands('set level music="my tune.ogg" environment=ice; save a.wowlv; '
                          "set level music=; export b.wowlv; undo; export c.wowlv")
        self.assertEqual([godot.content(godot.load(
                                            self.folder / f"{name}.wowlv")[
                                            "custom_music_data"]) for name in "abc"],
                         [b"OggS tune", b"", b"OggS tune"])
        self.assert_fails("set level music=gone.ogg", "gone.ogg")
        self.assert_fails("set level music=a.wowlv", "ogg")

    def test_a_field_of_a_grid_is_set_by_its_path(self):
        self.write("a.json", '{"data": [[0, 5]], "start": {"x": 1, "y": 2}, "title": "7"}')
        self.run_commands("set level start.x=4 start.z=0.5 title=8; tile 0 0 3; save", "a.json")
        self.assertEqual(json.loads(self.read("a.json")),
                         {"data": [[3, 5]], "start": {"x": 4, "y": 2, "z": 0.5}, "title": "8"})


class LevelsWithEdges(Editing, ogmo_case.OgmoCase):
    TMX = ('<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" '
           'tileheight="8">'
           '<tileset firstgid="1" name="set" tilewidth="8" tileheight="8" tilecount="8" '
           'columns="4">'
           '<image source="img/tiles.png" width="32" height="16"/></tileset>'
           '<layer id="1" name="ground" width="2" height="2"><data '
           'encoding="csv">1,2,3,4</data></layer>'
           '<objectgroup id="2" name="things"><object id="1" type="door" x="8" '
           'y="0"/></objectgroup></map>')

    def test_a_tiled_map_is_resized_painted_and_given_objects(self):
        self.write("a.tmx", self.TMX)
        self.run_commands("resize 1 0 0 1; fill 0 0 1:1,1; zone pit 0 2 1 2 depth=3; save", "a.tmx")
        root = ElementTree.parse(self.folder / "a.tmx").getroot()
        self.assertEqual((root.get("width"), root.get("height")), ("3", "3"))
        self.assertEqual("".join(root.find("layer/data").text.split()), "6,1,2,6,3,4,6,6,6")
        self.assertEqual([(each.get("type"), each.get("x"), each.get("y"), each.get("width"))
                          for each in root.iter("object")],
                         [("door", "16", "0", None), ("pit", "0", "16", "16")])
        self.assertEqual(root.find(".//property").attrib,
                         {"name": "depth", "type": "int", "value": "3"})

    def test_an_ogmo_level_is_resized_painted_and_given_objects(self):
        self.put()
        self.run_commands("layer tiles; tile 0 0 0:1,0; add bat 8px 16px awake=yes; "
                          "resize 4 0 -4 0; save",
                          "a.json")
        saved = self.load("a.json")
        self.assertEqual(ogmo_case.layer(saved, "tiles")["data"], [-1] * 4 + [1] + [-1] * 27)
        self.assertEqual([(bat["x"], bat["values"]["awake"])
                          for bat in ogmo_case.layer(saved, "things")["entities"]],
                         [(40, True)])

    def test_a_layer_with_one_tileset_takes_no_other_by_brush_or_by_paste(self):
        self.put()
        self.assert_fails("layer tiles; tile 0 0 7:0,0", "takes only", "a.json")
        self.assert_fails("tile 0 0 ice; select 0 0 0 0; copy; open a.json; layer tiles; paste 0 0",
                          "takes only")

    def test_pasting_obeys_the_limit_of_a_kind(self):
        self.write("a.game", "{Game\nFormat=1\nName=a\n{Kind\nName=door\nLimit=2\n}\n}\n")
        self.assert_fails("new ./a.game; add door 0 0; copy; paste 1 0; paste 2 0", "only 2 door")

    def test_nothing_is_painted_or_pushed_past_an_edge(self):
        self.write("a.tmx", self.TMX)
        self.assert_fails("rect 0 0 2 0 1:0,0", "outside the level", "a.tmx")
        self.assert_fails("select 0 0 1 0; move 1 0", "out of the level", "a.tmx")
        self.assert_fails("resize -1 0 -1 0", "nothing would be left", "a.tmx")
        self.assert_fails("resize 0 0 99999 99999", "limit", "a.tmx")
        self.assert_fails("resize 1 1 1 1", "no edges")
        self.assertIn("2 tiles fell outside", self.run_commands("resize -1 0 0 0", "a.tmx").err)


class SecondThoughts(Editing):
    def test_the_inspector_takes_text_with_spaces(self):
        settings, = self.printed("keys E Enter M y Space o n e Enter Enter End s Enter; settings")
        self.assertIn('name="My ones"', settings)

    def test_undo_first_puts_back_what_is_being_carried(self):
        carry = "goto 5 5; keys 5 Space 0 Space l l u"
        self.assertEqual([line[:8] for line in self.objects(carry)], ["coin 5 5"])
        self.assertEqual(self.objects(carry + " u"), [])

    def test_undoing_a_move_leaves_no_region_on_empty_air(self):
        self.assert_fails("rect 5 5 6 6 ice; select 5 5 6 6; move 0 9; undo; delete", "selected")

    def test_help_lists_the_keys_of_an_arc(self):
        self.assertIn("a lower or a higher arc", self.screen('new; keys ?; type "higher"'))

    def test_help_finds_a_kind_by_its_name(self):
        self.assertIn("the Zones tool", self.screen("new; keys ? w i n d"))
