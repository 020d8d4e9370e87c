"""A Tiled map that passes through wowed is still the same map."""
import json

from harness import shared
from tiled import TILESET, TiledCase, cells, document, layer, objects, png, properties

ODDITIES = document("""<!-- before the layers -->
<layer id="1" name="a &amp; b" width="3" height="2" x="1" y="0" opacity="0.50" secret="yes">
<properties><property name="n" type="int" value="007"/></properties>
<data encoding="csv" hint="x">1,2,3,4,268435461,99</data><after kind="data"/></layer>
<group id="3" name="outer" offsetx="0.1" offsety="2" visible="0">
 <group id="4" name="empty"/>
 <objectgroup id="2" name="things" offsetx="0.2" offsety="0" visible="0" color="#ff0000">
  <object id="1" class="door" name="n" x="12.50" y="1e2" width="0" rotation="0" mine="1">
   <properties>
    <property name="name" value="the property"/>
    <!-- among properties -->
    <property name="tile" type="int" value="not a number"/>
    <property name="lines">one
 two &lt;</property>
    <property name="escaped" value="a&#10;b&#9;c&#13;"/>
    <property name="big" type="int" value="99999999999"/>
    <property name="link" type="file" value="https://example.invalid/a"/>
    <property name="way" type="string" propertytype="Way" value="north"/>
   </properties>
   <first/><second>mixed <b>text</b> here</second><first again="1"/>
  </object>
  <between/>
  <object id="2" type="rectangle" gid="2" x="0" y="0" visible="0"/>
  <object id="3" x="4" y="4" width="2" height="2"><point/></object>
 </objectgroup>
</group>
<Größe ü="é"/>""", extra=' xmlns:x="urn:x" x:y="z" backgroundcolor="#112233"')


class CarriedNumbers(TiledCase):
    def map(self, name, number, label="1.10"):
        tile = (f'<tile id="0" probability="{number}"><properties>'
                f'<property name="mass" type="float" value="{number}"/>'
                f'<property name="label" value="{label}"/></properties><objectgroup>'
                f'<object id="1" x="{number}" y="0"><polygon points="0,0 {number},0 0,4"/>'
                "</object></objectgroup></tile></tileset>")
        faint = objects(f'<object id="2" x="1" y="1" opacity="{number}"/>')
        return self.write(name, document(layer(extra=f' parallaxx="{number}"') + faint,
                                         tileset=TILESET.replace("</tileset>", tile),
                                         extra=f' parallaxoriginx="{number}"'))

    def test_their_spelling_is_kept_but_is_no_change(self):
        self.map("long.tmx", "32.50")
        self.wowed("convert", "long.tmx", "long.level")
        self.wowed("convert", "long.level", "again.tmx")
        self.assertEqual(self.read("again.tmx").count("32.50"), 7)
        self.assertEqual(self.read("long.level").count("32.50"), 7)
        for name in "long.tmx", "long.level":
            self.wowed("diff", name, self.map("short.tmx", "32.5"))
        self.wowed("merge", "short.tmx", "long.tmx", self.map("new.tmx", "33"), "-o", "both.tmx")
        self.wowed("diff", "both.tmx", "new.tmx")

    def test_text_that_looks_like_a_number_is_still_text(self):
        self.wowed("diff", self.map("a.tmx", "2"), self.map("b.tmx", "2", label="1.1"), status=1)


class Corpus(TiledCase):
    def test_every_map_is_the_same_to_tiled_and_as_xml(self):
        maps = sorted(self.copy(shared("corpus/tiled")).rglob("*.tmx"))
        self.assertGreaterEqual(len(maps), 26)
        for original in maps:
            with self.subTest(original.name):
                direct, again = original.with_name("direct.out"), original.with_name("again.out")
                self.wowed("convert", original, direct, "--to", "tmx")
                self.wowed("convert", original, original.with_suffix(".level"))
                self.wowed("convert", original.with_suffix(".level"), again, "--to", "tmx")
                self.assertEqual(again.read_bytes(), direct.read_bytes())
                if direct.read_bytes() != original.read_bytes():
                    self.assert_same_tree(original, direct)
                    ours = direct.rename(direct.with_suffix(".tmx"))
                    self.assertEqual(self.tiled_json(ours), self.tiled_json(original))

    def test_a_map_without_its_tileset_warns_and_keeps_every_gid(self):
        original = shared("corpus/tiled/rs-tiled/tiled_base64_zlib_infinite.tmx")
        lone = shared("corpus/tiled/dottiled/map-external-tileset-multi") / \
            "map-external-tileset-multi.tmx"
        for path, missing in ((original, "tilesheet.tsx"), (lone, "multi-tileset.tsx")):
            self.copy(path, "a.tmx")
            self.assertRegex(self.wowed("convert", "a.tmx", "b.tmx").err, f"warning.*{missing}")
            self.assert_same_tree("a.tmx", "b.tmx")


class Preservation(TiledCase):
    def test_unknown_parts_and_odd_spellings_are_kept(self):
        self.assert_kept(ODDITIES)

    def test_comments_beside_the_map_and_among_cells_are_kept(self):
        self.write("a.tmx", document(layer("1,2,<!--in-->3,0")).replace("<map ", "<!--top--><map ")
                   + "<?end of it?>")
        out = self.wowed("convert", "a.tmx", "-", "--to", "tmx").out
        self.assertRegex(out, r"(?s)<!--top-->\n<map .*<!--in-->.*1,2,\n3,0.*</map>\n<\?end of it")

    def test_long_rows_within_a_comment_are_not_cells(self):
        ones, twos = ("1," * 100 + "\n") * 2, ("2," * 100 + "\n") * 2
        self.write("a.tmx", document(layer(f"<!-- <data>\n{twos}-->\n{ones}", width=100), 100))
        self.wowed("convert", "a.tmx", "b.tmx")
        self.assertEqual(list(cells(self.root("b.tmx").find("layer")).values()), [1] * 200)

    def test_a_map_from_before_ids_and_columns_is_kept(self):
        self.assert_kept(
            '<!DOCTYPE map SYSTEM "map.dtd"><map version="1.0" orientation="orthogonal" width="2" '
            'height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" name="t" '
            'tilewidth="16" tileheight="16"><image source="t.png" trans="ff00ff"/></tileset>'
            '<layer name="l" width="2" height="1"><data><tile gid="6"/><tile/></data></layer>'
            '<objectgroup name="o" width="2" height="1"><object x="1" y="2"/></objectgroup></map>')
        self.assertIn("1:1,1", self.read("between.level"))

    def test_other_orientations_are_kept_with_a_notice(self):
        self.assert_kept(document(layer(), extra=' hexsidelength="8" staggeraxis="y"')
                         .replace("orthogonal", "hexagonal"))
        self.assertIn("square grid", self.wowed("convert", "in.tmx", "out.tmx").err)

    def test_an_offset_gets_a_notice_only_on_an_isometric_map(self):
        text = document(layer() + '<objectgroup id="2" name="roof" offsety="-16"/>')
        for orientation, notices in (("orthogonal", 0), ("isometric", 1)):
            self.assert_kept(text.replace("orthogonal", orientation))
            said = self.wowed("convert", "in.tmx", "out.tmx").err
            self.assertEqual(said.count("has an offset"), notices)
        self.assertIn("'roof' has an offset", said)

    def test_marks_line_ends_and_encodings_give_the_same_level(self):
        text = document(layer(name="é") + objects(
            '<object id="1" x="1" y="2"><properties><property name="p">a\nb</property>'
            '</properties></object>'))
        self.write("plain.tmx", text)
        for variant in (b"\xef\xbb\xbf" + text.replace("\n", "\r\n").rstrip().encode(),
                        text.replace("UTF-8", "UTF-16").encode("utf-16"),
                        text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
                        text.replace("1,2,\n3,0", "\n\n\t1 , 2,\n 3,0,\n").encode()):
            self.write("variant", variant)
            self.assert_same_level("plain.tmx", "variant")

    def test_paths_start_from_their_own_file_and_follow_a_move(self):
        self.write("sets/img/t.png", png(64, 32))
        self.write("sets/t.tsx", '<tileset name="t" tilewidth="16" tileheight="16" tilecount="8" '
                   'columns="4"><image source="img/t.png" width="64" height="32"/></tileset>')
        self.write("maps/o.tx", '<template><object width="8" height="8"/></template>')
        self.write("maps/a.tmx", document(
            layer() + objects('<object id="1" template="o.tx" x="0" y="0"/>') +
            '<imagelayer id="3"><image source="./sky.png"/></imagelayer>',
            tileset='<properties><property name="f" type="file" value="f.txt"/></properties>'
                    '<tileset firstgid="1" source="../sets/t.tsx"/>'))
        (self.folder / "x/y").mkdir(parents=True)
        self.wowed("convert", "maps/a.tmx", "x/y/b.tmx")
        root = self.root("x/y/b.tmx")
        self.assertEqual([root.find("tileset").get("source"), properties(root)["f"],
                          root.find("*/object").get("template"),
                          root.find("*/image").get("source")],
                         ["../../sets/t.tsx", "../../maps/f.txt", "../../maps/o.tx",
                          "../../maps/sky.png"])
        for path in ("maps/a.tmx", "x/y/b.tmx"):
            self.assertEqual(self.wowed("convert", path, "c.level").err, "")
            self.assertIn("Image=@(path)sets/img/t.png", self.read("c.level"))

    def test_a_tileset_in_json_gives_its_layout(self):
        self.write("t.tsj", json.dumps({"name": "j", "image": "t.png", "columns": 4, "tilecount": 8,
                                        "tilewidth": 16, "tileheight": 16}))
        self.assert_kept(document(layer("6,0,0,0"),
                                  tileset='<tileset firstgid="1" source="t.tsj"/>'))
        self.assertRegex(self.read("between.level"), r"(?s)Image=@\(path\)t.png.*1:1,1")

    def test_cells_at_negative_places_go_into_the_chunks_that_hold_them(self):
        rows = layer('<chunk x="-17" y="-1" width="17" height="2">'
                     + "0," * 16 + "1,2,3" + ",0" * 15 + "</chunk>")
        self.write("a.tmx", document(rows, infinite=1))
        self.wowed("convert", "a.tmx", "b.tmx")
        saved = self.root("b.tmx").find("layer")
        self.assertEqual(cells(saved), {(-1, -1): 1, (-17, 0): 2, (-16, 0): 3})
        self.assertEqual([(chunk.get("x"), chunk.get("y")) for chunk in saved.iter("chunk")],
                         [("-16", "-16"), ("-32", "0"), ("-16", "0")])

    def test_flip_bits_are_no_part_of_a_tile_in_a_layer_or_on_an_object(self):
        self.assert_kept(document(layer("2147483649,0,0,0") + objects(
            '<object id="1" gid="2147483649" x="0" y="16" width="16" height="16"/>')))
        self.assertEqual(self.read("between.level").count("1:0,0/h"), 2)

    def test_a_plain_map_converts_onward_and_a_polygon_is_a_loss(self):
        point = '<!-- a note --><object id="1" type="coin" x="8" y="8"><point/></object>'
        self.write("a.tmx", document(layer() + objects(point)))
        self.wowed("convert", "a.tmx", "a.json", "--to", "ogmo")
        self.write("b.tmx", document(layer() + objects(
            '<object id="1" x="8" y="8"><polygon points="0,0 4,4 0,4"/></object>')))
        self.assertIn("<polygon>", self.wowed("convert", "b.tmx", "b.json", "--to", "ogmo",
                                              status=1).err)

    def test_a_merge_needs_no_tileset_file(self):
        for name, text in (("base", "9,0,0,0"), ("ours", "9,2,0,0"),
                           ("theirs", "9,0,0,2147483655")):
            self.write(f"{name}.tmx", document(
                layer(text), tileset='<tileset firstgid="1" source="sets/t.tsx"/>'))
        self.assertEqual(self.wowed("merge", "base.tmx", "ours.tmx", "theirs.tmx", "--path",
                                    "maps/a.tmx").err, "")
        root = self.root("ours.tmx")
        self.assertEqual(root.find("tileset").attrib, {"firstgid": "1", "source": "sets/t.tsx"})
        self.assertEqual(cells(root.find("layer")), {(0, 0): 9, (1, 0): 2, (1, 1): 2147483655})

    def test_check_finds_repeated_ids_lost_images_and_gids_past_the_tileset(self):
        self.write("good.tmx", document(layer()))
        self.wowed("check", "--strict", "good.tmx")
        self.write("bad/a.tmx", document(layer("1,99,0,0") + objects('<object id="4"/>') * 2))
        out = self.wowed("check", "--json", "--strict", "bad/a.tmx", status=1).out
        for rule in ("duplicate-id", "missing-tileset", "unknown-tile"):
            self.assertIn(f'"{rule}"', out)
        self.assertIn("1 object got a new id", self.wowed("convert", "bad/a.tmx", "b.tmx").err)
        self.assertEqual([o.get("id") for o in self.root("b.tmx").iter("object")], ["4", "20"])
