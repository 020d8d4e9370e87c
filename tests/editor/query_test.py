"""Scripts that ask, compute and assert."""
from editing import Editing

ENEMIES = "new; add enemy 1 0 speed=50; add enemy 5 0 speed=120 tank_variant=ice; " \
          "add enemy 9 0 speed=110; add coin 5 -3"
BATS = "new tiled; add bat 1 1 hp=3 name=Bo; add bat 4 1 hp=7.5; add bat 8 1"


class Where(Editing):
    def counts(self, level, *queries):
        return [int(n) for n in self.printed("; ".join([level, *(f"count {q}" for q in queries)]))]

    def test_each_operator(self):
        tests = ["=110", "!=110", "<110", "<=110", ">110", ">=110", " > 100", "> 100", " >100"]
        self.assertEqual(self.counts(ENEMIES, *(f"enemy where speed{test}" for test in tests)),
                         [1, 2, 1, 2, 1, 2, 2, 2, 2])

    def test_all_tests_must_hold_and_defaults_count(self):
        self.assertEqual(self.counts(ENEMIES, "enemy where speed>100 and x>5",
                                     "all where emits_light=true speed>0",
                                     "ALL WHERE Tank_Variant=ICE speed=120.0"), [1, 3, 1])

    def test_by_kind_layer_place_and_region(self):
        self.assertEqual(self.counts(ENEMIES, "all where kind!=enemy", "all where in 4 -5 6 0",
                                     "enemy where in 4 -5 20 0 speed<115", "all where x=5 y<0",
                                     "enemy where x>64px"), [2, 2, 1, 1, 2])
        self.assertEqual(self.counts(BATS + '; add-layer "top floor" objects; add bat 0 0',
                                     'bat where layer="top floor"'), [1])

    def test_the_kind_may_be_left_out(self):
        self.assertEqual(self.counts(ENEMIES, "where speed>100", "WHERE x = 5 and y<0"), [2, 1])
        self.assertEqual(self.printed(ENEMIES + "; list where x=5"),
                         self.printed(ENEMIES + "; list all where x=5"))
        self.assertEqual(self.printed(ENEMIES + "; select where speed>100; delete; count enemy"),
                         ["1"])

    def test_a_kind_may_be_named_where(self):
        self.assertEqual(self.counts(BATS + "; add where 2 2; add where 5 2",
                                     "where", "where where x>2", "where x>2"), [2, 1, 3])

    def test_an_object_without_the_field_passes_no_test(self):
        self.assertEqual(self.counts(BATS, "bat where hp!=3", "bat where name=Bo",
                                     "bat where wings>1", "cat where hp>1"), [1, 1, 0, 0])

    def test_a_field_comes_before_an_attribute_of_its_name(self):
        self.assertEqual(self.counts(BATS + "; set layer=7", "bat where layer=7"), [1])

    def test_no_match_is_no_error_for_what_follows(self):
        edits = "; select enemy where speed>150; set speed*=2; move 1 1; unset speed; delete"
        self.assertEqual(self.objects(ENEMIES + edits), self.objects(ENEMIES))
        self.assert_fails(ENEMIES + edits + "; select none; delete", "no object is selected")
        self.assert_fails("new; select enemy; delete", "no object is selected")

    def test_mistakes_are_named(self):
        for test, reason in [("sped>1", "did you mean 'speed'"), ("speed>fast", "a number"),
                             ("speed=fast", "a number"), ("tank_variant=icy", "not one of"),
                             ("speed", "such as speed>100"), ("in 1 2", "X1 Y1 X2 Y2"),
                             ("", "a test after")]:
            with self.subTest(test):
                self.assert_fails(f"new; select enemy where {test}", reason)


class Compute(Editing):
    def test_each_object_starts_from_its_own_value(self):
        listed = self.objects(ENEMIES + "; select all where speed>100; set speed*=1.1")
        self.assertEqual([line.split()[4] for line in listed[:3]],
                         ["speed=50", "speed=132", "speed=121"])

    def test_operators_spaces_and_a_plain_sign(self):
        for change, result in [("hp+=0.1 hp+=0.2", "3.3"), ("hp -= 5", "-2"), ("hp *=2", "6"),
                               ("hp=+10", "10")]:
            self.assertEqual(self.objects(f"new tiled; add bat 1 1 hp=3; set {change}"),
                             [f"bat 1 1 hp={result}"])

    def test_what_is_no_number_is_refused(self):
        self.assert_fails(ENEMIES + "; select enemy; set tank_variant+=1", "holds a number")
        self.assert_fails(ENEMIES + "; select enemy; set speed*=1000", "out of range")
        self.assert_fails(BATS + "; set wings+=1", "no field 'wings'")

    def test_a_name_may_still_end_as_an_operator_does(self):
        self.assertEqual(self.objects("new tiled; add bat 1 1 c++=yes; set c++=no"),
                         ["bat 1 1 c++=no"])

    def test_unset(self):
        self.assertEqual(self.objects(BATS + "; select bat; unset hp wings"),
                         ["bat 1 1 name=Bo", "bat 4 1", "bat 8 1"])
        self.assertEqual(self.objects("new; add enemy 1 0 speed=99; unset speed"),
                         self.objects("new; add enemy 1 0"))
        self.assertEqual(self.printed(BATS + "; set level par=3; unset level par; settings"),
                         self.printed(BATS + "; settings"))
        self.assert_fails("new; add enemy 1 0; unset sped", "did you mean 'speed'")

    def test_a_changed_kind_is_saved_and_undone(self):
        result = self.run_commands("new; add enemy 1 0 speed=99; change-kind coin; save", "a.wowlv")
        self.assertIn("dropped the field 'speed'", result.err)
        self.assertEqual(self.objects("", "a.wowlv"), self.objects("new; add coin 1 0"))
        self.assertEqual(self.objects(BATS + "; select 1 1; change-kind cat")[0],
                         "cat 1 1 hp=3 name=Bo")
        self.assertEqual(self.objects(ENEMIES + "; change-kind enemy; undo"), self.objects(ENEMIES))
        self.assert_fails("new; select spawn; change-kind coin", "needs its spawn")
        self.assert_fails("new; add coin 1 1; change-kind wind", "zone")


class Tiles(Editing):
    LEVEL = "new plain; rect 0 0 2 0 wall; tile 0 1 wall/h; tile 2 1 grass; "

    def test_counting(self):
        queries = ["", "wall", "wall/h", "all 0 1 9 9", "empty 0 0 2 1"]
        self.assertEqual(self.printed(self.LEVEL + "; ".join(f"count-tiles {q}" for q in queries)),
                         ["5", "4", "1", "2", "1"])

    def test_a_region_by_names(self):
        self.assertEqual(self.printed(self.LEVEL + "tiles 0 0 2 1"),
                         ["wall wall wall", "wall/h empty grass"])
        self.assert_fails("tiles -100000 -100000 100000 100000", "limit")


class Assert(Editing):
    def test_comparisons(self):
        for wanted in [">= 3", ">2", "< 10", "!= 0", "= 3.0", "contains 3"]:
            self.run_commands(f"{ENEMIES}; count enemy; expect {wanted}")
        for wanted in ["> 3", "!= 3", "< many", "contains 4"]:
            self.assert_fails(f"{ENEMIES}; count enemy; expect {wanted}",
                              f"expected '{wanted}', but the previous command printed '3'")

    def test_an_exact_match_comes_first(self):
        self.assertEqual(self.printed('echo > 3; expect > 3; echo fails "a  b"; expect fails a  b'),
                         ["> 3", "fails a  b"])

    def test_that_a_command_fails(self):
        self.assertEqual(self.printed("new; expect fails add dragon 1 1; count"), ["1"])
        self.assert_fails("expect fails add coin 1 1", "to fail, but it succeeded")
        self.assert_fails("expect fails ad coin 1 1", "no command is named 'ad'")


class Source(Editing):
    def test_a_script_and_the_prompt_run_another(self):
        (self.folder / "two").write_bytes(b"\xef\xbb\xbf# two\r\nadd coin 1 1\r\nadd coin 2 1\r\n"
                                          b"count coin\r\nexpect >= 2\r\n")
        self.assertEqual(self.printed("new; source two; source two"), ["2", "4"])
        self.assertEqual(self.printed('new; keys :; type "source two"; keys Enter; count coin'),
                         ["2"])

    def test_an_error_names_the_inner_line(self):
        (self.folder / "bad").write_text("echo a\n\nfrobnicate\n")
        (self.folder / "loop").write_text("source loop\n")
        self.assert_fails("source bad", "bad:3: no command")
        self.assert_fails("source loop", "loop:1: commands run one another")
        self.assert_fails("source absent", "absent")
