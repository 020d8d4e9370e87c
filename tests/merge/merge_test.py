"""wowed merge, on files without names or neighbours, as git hands them over."""
import itertools
import json
from xml.etree import ElementTree

from harness import Case, shared
from level_text import FLOOR, level, node, tmx, zone


def coin(at, **fields):
    return node("Coin", At=at, **fields)


def enemy(at="4,2", **fields):
    return node("Enemy", At=at, **fields)


class MergeCase(Case):
    def merge(self, base, ours, theirs, status=0, path="levels/a.level"):
        """The merged text. What was said is left in self.said."""
        for name, content in (("base", base), ("ours", ours), ("theirs", theirs)):
            self.write(name, content)
        self.said = self.wowed("merge", "base", "ours", "theirs", "--path", path, status=status).err
        self.assertEqual({each.name for each in self.folder.iterdir()} - {"one", "other"},
                         {".home", "base", "ours", "theirs"})
        return self.read("ours")

    def assert_same_level(self, one, other):
        self.write("one", one)
        self.write("other", other)
        self.assertEqual(self.wowed("diff", "one", "other", status=None).out, "")
        self.wowed("diff", "one", "other")


class Clean(MergeCase):
    def test_different_cells_of_one_row(self):
        merged = self.merge(level(rows=["####"]), level(rows=["g###"]), level(rows=["#.#t"]))
        self.assertEqual(merged, level(rows=["g.#t"]))

    def test_each_adds_a_coin(self):
        one = self.merge(level(), level(coin("2,2")), level(coin("3,2")))
        other = self.merge(level(), level(coin("3,2")), level(coin("2,2")))
        self.assertEqual(one.count("{Coin"), 2)
        self.assert_same_level(one, other)

    def test_one_moves_an_enemy_and_one_changes_its_speed(self):
        merged = self.merge(level(enemy()), level(enemy("90,2")), level(enemy(speed=9)))
        self.assert_same_level(merged, level(enemy("90,2", speed=9)))

    def test_a_change_stays_with_an_equal_object_when_a_row_seems_to_slide_along_itself(self):
        for still in ([], [enemy("5,0")]):
            base = level(*still, enemy("20,0"), enemy("24,0"))
            slid = level(*still, enemy("24,0"), enemy("28,0"))
            tuned = level(*still, enemy("20,0"), enemy("24,0", speed=9))
            for ours, theirs in ((slid, tuned), (tuned, slid)):
                self.assert_same_level(self.merge(base, ours, theirs),
                                       level(*still, enemy("24,0", speed=9), enemy("28,0")))

    def test_one_that_stands_unchanged_is_not_taken_for_a_slid_neighbour(self):
        first, second, third = enemy("20,0", speed=1), enemy("24,0", speed=2), enemy("28,0")
        tuned = enemy("24,0", speed=9)
        merged = self.merge(level(first, second), level(second, third), level(first, tuned))
        self.assertEqual(merged, level(tuned, third))

    def test_our_comments_stay_with_their_objects(self):
        for mine, yours in (("2,2", "3,2"), ("3,2", "2,2")):
            ours = "# heading\n" + level("# mine", coin(mine))
            merged = self.merge(level(), ours, level(coin(yours)))
            self.assertEqual(merged, "# heading\n" + level("# mine", coin(mine), coin(yours)))

    def test_their_only_change_is_how_a_layer_is_shown(self):
        base = "{Level\nGame=plain\n{Layer\nName=main\n}\n}\n"
        theirs = base.replace("Name=main", "Name=main\nBackdrop=yes")
        self.assertIn("Backdrop=yes", self.merge(base, base, theirs))

    def test_both_added_the_level(self):
        merged = self.merge("", level(coin("2,2"), Name="A"), level(enemy(), rows=FLOOR + ["g"]))
        self.assert_same_level(merged, level(coin("2,2"), enemy(), rows=FLOOR + ["g"], Name="A"))

    def test_paths_are_neither_followed_nor_rewritten(self):
        music = {"Music": "@(path)../songs/a.ogg"}
        merged = self.merge(level(**music), level(coin("2,2"), **music), level(Name="B", **music))
        self.assertIn("Music=@(path)../songs/a.ogg\n", merged)
        merged = self.merge(level(), level(coin("2,2")), level(**music))
        self.assertRegex(merged, r"(?i)music=@\(path\)\.\./songs/a\.ogg\n")

    def test_the_game_definition_is_not_needed(self):
        def own(*children):
            return node("Level", *children, Format=1, Game="@(path)../own.game")
        merged = self.merge(own(node("Key", At="1,1")), own(node("Key", At="2,1")),
                            own(node("Key", At="1,1", shade="red")))
        self.assertEqual(merged, own(node("Key", At="2,1", shade="red")))

    def test_output_elsewhere_leaves_ours_and_goes_by_its_name(self):
        self.merge(level(), level(coin("2,2")), level())
        self.write("theirs", level(enemy()))
        self.wowed("merge", "base", "ours", "theirs", "-o", "both.wowlv")
        self.assertEqual(self.read("ours"), level(coin("2,2")))
        self.assertEqual((self.folder / "both.wowlv").read_bytes()[:4], b"GCPF")
        self.assertRegex(self.wowed("text", "both.wowlv").out, "coin at 2,2\n.*enemy at 4,2")


class Conflicts(MergeCase):
    def conflict(self, base, ours, theirs, line):
        self.assertEqual(self.merge(base, ours, theirs, status=1), ours)
        self.assertIn(f"levels/a.level: conflict: {line}\n", self.said)

    def test_one_cell(self):
        merged = self.merge(level(rows=["###"]), level(rows=["#g#"]), level(rows=["#tt"]), status=1)
        self.assertEqual(merged, level(rows=["#gt"]))
        self.assertIn("conflict: tile on main at 1,0: ours grass-top, theirs tuft\n", self.said)

    def test_one_field(self):
        self.conflict(level(enemy()), level(enemy(speed=1)), level(enemy(speed=2)),
                      "enemy at 4,2: speed: ours 1, theirs 2")

    def test_one_setting(self):
        self.conflict(level(), level(Environment="ice"), level(Environment="lava"),
                      "level: environment: ours ice, theirs lava")

    def test_two_moves(self):
        self.conflict(level(), level(spawn="2,2"), level(spawn="3,2"),
                      "spawn at 2,2: position: ours 2,2, theirs 3,2")

    def test_a_zone_keeps_our_whole_box(self):
        base = level(zone("Win", "0,0", "1,1"))
        for ours in ("5,0", "6,1"), ("5,0", "8,1"):
            self.conflict(base, level(zone("Win", *ours)), level(zone("Win", "0,0", "2,1")),
                          f"win at {' to '.join(ours)}: position: ours {' to '.join(ours)}, "
                          "theirs 0,0 to 2,1")
            self.assertIn(": 1 conflict;", self.said)

    def test_removed_and_changed(self):
        self.conflict(level(enemy()), level(), level(enemy(speed=2)),
                      "enemy at 4,2: ours removed, theirs enemy at 4,2 speed=2")
        self.conflict(level(enemy()), level(enemy("5,2")), level(),
                      "enemy at 4,2: ours enemy at 5,2, theirs removed")

    def test_two_spawns_without_a_base(self):
        self.conflict("", level(spawn="2,2"), level(spawn="3,2"),
                      "spawn, limited to 1: ours spawn at 2,2, theirs spawn at 3,2")

    def test_an_unreadable_side_changes_nothing(self):
        self.assertEqual(self.merge(level(), level(enemy()), "{Level\n", status=1), level(enemy()))
        self.assertIn("cannot read theirs", self.said)


GAME = node("Game", node("Group", "Tile=0:0,0 rock ## #c0c0c0", "Tile=0:1,0 ladder || #d0a060",
                         Name="cave"),
            node("Field", Name="tune", Type="file"),
            node("Kind", node("Field", Name="worth", Type="int", Default=10),
                 node("Field", Name="label", Default="plain"), Name="gem"),
            node("Kind", node("Field", Name="target", Type="path"), Name="door"),
            node("Kind", Name="exit", Shape="zone"), Name="mine")


def mine(*children, legend=("# rock",), row="###", **fields):
    ground = node("Layer", node("Legend", *(f"Tile={each}" for each in legend)),
                  node("Block", Row=row), Name="main")
    return node("Level", ground, *children, Game="@(path)mine.game", **fields)


def gem(at="5,-1", **fields):
    return node("Gem", At=at, **fields)


class OwnGame(Case):
    def merge(self, base, ours, theirs, status=0):
        for name, content in (("base", base), ("ours", ours), ("theirs", theirs)):
            self.write(name, content)
        self.said = self.wowed("merge", "base", "ours", "theirs", status=status).err
        return self.read("ours")

    def both_ways(self, base, ours, theirs, expected, status=0):
        """Without the definition and with it, the result is the level `expected` of that game."""
        game = self.folder / "mine.game"
        for at_hand in (False, True):
            with self.subTest(at_hand=at_hand):
                game.unlink(missing_ok=True)
                if at_hand:
                    game.write_text(GAME)
                merged = self.merge(base, ours, theirs, status)
                if not at_hand:
                    self.assertEqual(merged, expected)
                game.write_text(GAME)
                self.write("expected", expected)
                self.assertEqual(self.wowed("diff", "expected", "ours").out, "")

    def test_a_removed_field_is_removed(self):
        for field in ({"worth": 25}, {"label": "rare"}, {"label": '""'}):
            self.both_ways(mine(gem(**field)), mine(gem("7,-1", **field)), mine(gem()),
                           mine(gem("7,-1")))
            self.assertEqual(self.read("ours"), mine(gem("7,-1")))

    def test_a_key_in_another_letter_case_is_the_same_field(self):
        base, theirs = mine(gem(worth=25)), mine(gem(Worth=30))
        self.both_ways(base, mine(gem("7,-1", worth=25)), theirs, mine(gem("7,-1", worth=30)))
        self.both_ways(base, mine(gem(worth=31)), theirs, mine(gem(worth=31)), status=1)
        self.assertIn("gem at 5,-1: worth: ours 31, theirs 30\n", self.said)

    def test_respelling_a_kind_or_a_tile_is_no_change(self):
        ours = mine(gem("7,-1"), row="#.##")
        self.both_ways(mine(gem()), ours, mine(node("gem", At="5,-1"), legend=["# Rock"]), ours)

    def test_names_that_only_they_use_come_along(self):
        self.write("a.ogg", "tune")
        added = (node("Door", At="1,1", target="@(path)next.level"),
                 node("Exit", From="6,-2", To="6,-1"))
        rest = {"legend": ["# rock", "H ladder"], "row": "###H"}
        tune = {"tune": "@(path)a.ogg"}
        self.both_ways(mine(gem()), mine(gem("7,-1")), mine(gem(), *added, **rest, **tune),
                       mine(gem("7,-1"), *added, **rest, **tune).replace("H", "l"))

    def test_cells_stay_cells_and_pixels_stay_pixels(self):
        added = (gem("1,1"), gem("32px,16px"), gem("3,40px"), gem("2,2", Size="2,8px"),
                 node("Exit", At="16px,16px", Size="32px,16px"))
        self.both_ways(mine(gem()), mine(gem("7,-1")), mine(gem(), *added),
                       mine(gem("7,-1"), *added))

    def test_the_definition_tells_that_two_spellings_are_one_value(self):
        sides = (mine(gem()), mine(gem(worth=31)), mine(gem(worth=10), legend=["# 0:0,0"]))
        self.merge(*sides, status=1)
        self.write("mine.game", GAME)
        self.assertEqual(self.merge(*sides), sides[1])

    def test_a_definition_that_does_not_fit_every_side_is_done_without(self):
        for game in (GAME, "{Game\n"):
            self.write("mine.game", game)
            self.assertEqual(self.merge(mine(gem()), mine(gem("7,-1")), mine(gem(shine=2))),
                             mine(gem("7,-1", shine=2)))

    def test_a_conflict_names_places_as_they_were_typed(self):
        self.merge(mine(gem()), mine(gem("7,-1")), mine(gem("5,40px")), status=1)
        self.assertIn("gem at 7,-1: position: ours 7,-1, theirs 5,2 (80px,40px)\n", self.said)


class Elsewhere(Case):
    def setUp(self):
        super().setUp()
        self.write("a.ogg", b"OggS tune")
        self.write("a.level", level(music="@(path)a.ogg"))
        self.merge = ("merge", "a.level", "a.level", "a.level", "-o")

    def test_a_format_that_holds_its_music_gets_it(self):
        self.assertEqual(self.wowed(*self.merge, "b.wowlv").err, "")
        self.assertEqual(self.wowed("diff", "a.level", "b.wowlv").out, "")

    def test_paths_still_lead_to_their_files_from_another_folder(self):
        self.write("a.tmx", tmx())
        (self.folder / "sub").mkdir()
        self.wowed(*self.merge, "sub/b.level")
        self.assertEqual(self.read("sub/b.level"), level(music="@(path)../a.ogg"))
        self.wowed("merge", "a.tmx", "a.tmx", "a.tmx", "-o", "sub/b.tmx")
        self.assertIn('source="../art/a.png"', self.read("sub/b.tmx"))

    def test_paths_stay_when_the_level_is_said_to_live_elsewhere(self):
        (self.folder / "sub").mkdir()
        self.wowed(*self.merge, "sub/b.level", "--path", "a.level")
        self.assertEqual(self.read("sub/b.level"), self.read("a.level"))


class OtherFormats(MergeCase):
    def merge_maps(self, *maps, status=0):
        return ElementTree.fromstring(self.merge(*maps, status=status, path="maps/a.tmx"))

    def test_two_objects_that_took_one_id_both_survive(self):
        merged = self.merge_maps(tmx(next_id=1), tmx((1, "a", 8), next_id=2),
                                 tmx((1, "a", 40), next_id=2))
        ids = {each.get("x"): int(each.get("id")) for each in merged.iter("object")}
        self.assertEqual(ids, {"8": 1, "40": 2})
        self.assertEqual(merged.get("nextobjectid"), "3")
        self.assertEqual(merged.find("tileset/image").get("source"), "art/a.png")

    def tiles_of(self, merged):
        sets = [(int(each.get("firstgid")), each.get("name")) for each in merged.iter("tileset")]
        gids = [int(gid) for gid in merged.find("layer/data").text.split(",")]
        return [[f"{name}{gid - first}" for first, name in sets if first <= gid][-1] if gid else ""
                for gid in gids]

    def test_each_adds_a_tileset_and_paints_with_it(self):
        merged = self.merge_maps(tmx(), tmx(data="1,6,0,0", tilesets="ab"),
                                 tmx(data="1,0,7,0", tilesets="ac"))
        self.assertEqual(self.tiles_of(merged), ["a0", "b1", "c2", ""])

    def test_their_outside_tileset_and_its_tile_objects_come_along(self):
        theirs = tmx(data="1,0,7,0").replace(
            "<layer ", '<tileset firstgid="5" source="../sets/c.tsx"/><layer ').replace(
            "</objectgroup>", '<object id="1" gid="8" x="0" y="16" width="16" height="16"/>'
            "</objectgroup>")
        merged = self.merge_maps(tmx(), tmx(data="1,6,0,0", tilesets="ab"), theirs)
        self.assertEqual(merged.findall("tileset")[2].attrib,
                         {"firstgid": "9", "source": "../sets/c.tsx"})
        self.assertEqual(merged.find("layer/data").text.strip(), "1,6,11,0")
        self.assertEqual(merged.find("objectgroup/object").get("gid"), "12")

    def test_a_collection_keeps_one_element_for_each_picture(self):
        def with_collection(text):
            return text.replace("<layer ", '<tileset firstgid="20" name="props" tilewidth="16" '
                                'tileheight="16" tilecount="1" columns="0"><tile id="0">'
                                '<image source="p.png" width="16" height="16"/></tile></tileset>'
                                "<layer ")
        merged = self.merge_maps(*map(with_collection, (
            tmx(), tmx(data="1,6,0,0", tilesets="ab"), tmx(data="1,0,7,0", tilesets="ac"))))
        self.assertEqual(len(merged.findall("tileset/tile")), 1)

    def test_each_adds_a_layer(self):
        def with_layer(name):
            return tmx().replace("</map>", f'<objectgroup id="3" name="{name}"/></map>')
        merged = self.merge_maps(tmx(), with_layer("mine"), with_layer("yours"))
        groups = merged.findall("objectgroup")
        self.assertEqual({each.get("name") for each in groups}, {"things", "mine", "yours"})
        self.assertEqual({each.get("id") for each in groups}, {"2", "3", "4"})

    def test_removing_a_tileset_renumbers_no_tile_of_the_other_side(self):
        sides = (tmx(data="5,6,0,0", tilesets="ab"), tmx(data="1,0,3,0", tilesets="b"))
        for ours, theirs in (sides, sides[::-1]):
            merged = self.merge_maps(tmx(data="5,0,0,0", tilesets="ab"), ours, theirs)
            self.assertEqual(self.tiles_of(merged), ["b0", "b1", "b2", ""])
            self.assertEqual(len(merged.findall("tileset")), 1)

    def test_a_renumbered_tile_is_still_the_same_tile(self):
        sides = (tmx(data="6,0,0,0", tilesets="ab"), tmx(data="1,0,0,0", tilesets="b"))
        for ours, theirs in (sides, sides[::-1]):
            merged = self.merge_maps(tmx(data="5,0,0,0", tilesets="ab"), ours, theirs)
            self.assertEqual(self.tiles_of(merged), ["b1", "", "", ""])

    def test_removing_a_tileset_that_the_other_side_painted_with(self):
        sides = (tmx(data="1,6,0,0", tilesets="ab"), tmx())
        for (ours, theirs), tile in ((sides, "b1"), (sides[::-1], "")):
            merged = self.merge_maps(tmx(tilesets="ab"), ours, theirs, status=1)
            self.assertEqual(self.tiles_of(merged), ["a0", tile, "", ""])

    def test_removing_a_layer_that_the_other_side_changed(self):
        base = tmx((1, "a", 8), (2, "a", 24))
        without = base[:base.index("<objectgroup")] + "</map>\n"
        self.assertIsNone(self.merge_maps(base, base, without).find("objectgroup"))
        merged = self.merge_maps(base, tmx((1, "a", 8), (2, "a", 40)), without, status=1)
        self.assertEqual([each.get("x") for each in merged.iter("object")], ["8", "40"])
        self.assertIn("layer things: ours changed, theirs removed", self.said)

    def test_shrinking_does_not_cut_off_new_tiles(self):
        narrow = tmx(data="1,0").replace('width="4"', 'width="2"')
        self.assertEqual(self.merge_maps(tmx(), tmx(data="1,2,0,0"), narrow).get("width"), "2")
        merged = self.merge_maps(tmx(), tmx(data="1,0,0,2"), narrow, status=1)
        self.assertEqual(self.tiles_of(merged), ["a0", "", "", "a1"])
        merged = self.merge_maps(tmx(), narrow, tmx(data="1,0,0,2"), status=1)
        self.assertEqual(self.tiles_of(merged), ["a0", ""])

    def test_an_ogmo_level_without_its_project(self):
        source = next(shared("corpus/ogmo/rooms").rglob("*.json")).read_text()

        def with_entity(x):
            content = json.loads(source)
            entities = next(each["entities"] for each in content["layers"] if each.get("entities"))
            entities.append({**entities[0], "id": entities[-1]["id"] + 1, "x": x})
            return json.dumps(content)

        def entities_of(text):
            return next(each["entities"] for each in json.loads(text)["layers"]
                        if each.get("entities"))

        merged = entities_of(self.merge(source, with_entity(1), with_entity(2), path="a.json"))
        self.assertEqual(merged[:-2], entities_of(source))
        self.assertEqual({each["x"] for each in merged[-2:]}, {1, 2})
        self.assertEqual(len({each["id"] for each in merged}), len(merged))

    def test_unusual_grid_symbols_keep_their_meaning(self):
        def grid(symbols):
            return json.dumps({"width": 64, "height": 16, "layers": [{
                "name": "walls", "_eid": "1", "gridCellWidth": 16, "gridCellHeight": 16,
                "gridCellsX": 4, "gridCellsY": 1, "grid": list(symbols), "arrayMode": 0}]})
        for base, ours, theirs, expected in (("0#00", "0#0#", "~#00", "~#0#"),
                                             ("#~00", "#~0?", "~#00", "~#0?")):
            merged = json.loads(self.merge(grid(base), grid(ours), grid(theirs), path="a.json"))
            self.assertEqual("".join(merged["layers"][0]["grid"]), expected)


class HiddenGroups(MergeCase):
    @staticmethod
    def version(group, layer):
        """Each argument is 1 if that element is visible."""
        return ('<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" '
                f'tileheight="16"><group id="1" name="g" visible="{group}">'
                f'<objectgroup id="2" name="things" visible="{layer}"/></group></map>')

    def test_a_layer_hidden_within_a_hidden_group_differs(self):
        self.write("a.tmx", self.version(0, 1))
        self.write("b.tmx", self.version(0, 0))
        self.assertIn("hidden_itself", self.wowed("diff", "a.tmx", "b.tmx", status=None).out)

    def test_the_switches_of_a_group_and_of_its_layer_merge_separately(self):
        for group, layer in ((0, 0), (0, 1), (1, 0), (1, 1)):
            base = self.version(group, layer)
            one, other = self.version(1 - group, layer), self.version(group, 1 - layer)
            for ours, theirs, expected in ((one, other, (1 - group, 1 - layer)),
                                           (other, one, (1 - group, 1 - layer)),
                                           (base, other, (group, 1 - layer))):
                with self.subTest(base=base, ours=ours):
                    self.assertEqual(self.switches(base, ours, theirs), expected)

    def test_a_new_layer_follows_the_group_that_the_other_side_switched(self):
        for group in (0, 1):
            base = self.version(group, 1)
            added = base.replace("</group>", '<objectgroup id="3" name="new"/></group>')
            self.assertEqual(self.switches(base, self.version(1 - group, 1), added),
                             (1 - group, 1, 1))

    def switches(self, *versions):
        group = ElementTree.fromstring(self.merge(*versions, path="a.tmx")).find("group")
        return tuple(int(each.get("visible", 1)) for each in (group, *group))


class MovedGroups(MergeCase):
    BASE = ('<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="16" '
            'tileheight="16"><group id="1" name="outer" offsetx="0.1">'
            '<group id="2" name="inner" offsetx="0.2">'
            '<objectgroup id="3" name="things" offsetx="0.7"><object id="1" x="4" y="5"/>'
            '</objectgroup></group></group></map>')
    MOVES = (('"0.1"', '"32.3"'), ('"0.2"', '"-8"'), ('"0.7"', '"16"'))
    NEW_LAYER = '<objectgroup id="4" name="new"><object id="2" x="1" y="2"/></objectgroup>'
    EDITS = (("</objectgroup>", '<object id="2" x="1" y="2"/></objectgroup>'),
             ("</objectgroup>", "</objectgroup>" + NEW_LAYER),
             ("</objectgroup>", f'</objectgroup><group id="5" name="g">{NEW_LAYER}</group>'),
             ('x="4"', 'x="9"'))

    @staticmethod
    def outline(text):
        names = ("name", "x", "y", "offsetx", "opacity", "tintcolor")
        return [(each.tag, *map(each.get, names)) for each in ElementTree.fromstring(text).iter()]

    def assert_both_apply(self, one, other):
        versions = self.BASE.replace(*one), self.BASE.replace(*other)
        for ours, theirs in versions, versions[::-1]:
            with self.subTest(ours=ours, theirs=theirs):
                merged = self.merge(self.BASE, ours, theirs, path="a.tmx")
                self.assertEqual(self.outline(merged), self.outline(versions[0].replace(*other)))

    def test_what_the_other_side_put_inside_moves_along(self):
        for move, edit in itertools.product(self.MOVES, self.EDITS):
            self.assert_both_apply(move, edit)

    def test_a_group_and_what_it_holds_move_separately(self):
        for one, other in itertools.combinations(self.MOVES, 2):
            self.assert_both_apply(one, other)

    def test_opacity_and_tint_stay_with_the_group(self):
        faded = ('name="inner"', 'name="inner" opacity="0.5" tintcolor="#ff0000"')
        self.assert_both_apply(faded, self.EDITS[1])

    def test_two_moves_of_one_group_conflict(self):
        ours, theirs = (self.BASE.replace('"0.1"', to) for to in ('"8"', '"16"'))
        merged = self.merge(self.BASE, ours, theirs, status=1, path="a.tmx")
        self.assertEqual(self.outline(merged), self.outline(ours))

    def test_an_offset_that_leaves_its_objects_behind_moves_no_new_one(self):
        def version(offset, *places):
            entities = [{"name": "coin", "id": x, "_eid": "2", "x": x, "y": 0} for x in places]
            return json.dumps({"width": 64, "height": 16, "layers": [{
                "name": "things", "_eid": "1", "offsetX": offset, "offsetY": 0,
                "gridCellWidth": 16, "gridCellHeight": 16, "entities": entities}]})
        merged = self.merge(version(0, 16), version(8, 16), version(0, 16, 32), path="a.json")
        layer = json.loads(merged)["layers"][0]
        self.assertEqual((layer["offsetX"], [each["x"] for each in layer["entities"]]),
                         (8, [16, 32]))


class Isometric(MergeCase):
    def test_a_change_of_tile_width_is_listed_and_merged(self):
        def version(width, cells):
            return ('<map version="1.10" orientation="isometric" width="2" height="1" '
                    f'tilewidth="{width}" tileheight="16"><tileset firstgid="1" source="t.tsx"/>'
                    f'<layer id="1" name="a" width="2" height="1"><data encoding="csv">{cells}'
                    '</data></layer></map>')
        merged = ElementTree.fromstring(
            self.merge(version(32, "1,1"), version(32, "1,2"), version(64, "1,1"), path="a.tmx"))
        self.assertEqual((merged.get("tilewidth"), merged.findtext("layer/data").strip()),
                         ("64", "1,2"))
        self.assertIn("~ level: tile_size 32,16 -> 64,16\n",
                      self.wowed("diff", "base", "theirs", status=1).out)
