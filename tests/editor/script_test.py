"""The rules of scripts: what they print, when they write, and how they fail."""
import json
import subprocess

from editing import CONFIG, Editing
from harness import DEADLINE, WOWED

CONTROLS = "[\x00-\x09\x0b-\x1f\x7f-\x9f]"


class Running(Editing):
    def test_a_script_is_silent_and_writes_only_when_told_to(self):
        result = self.run_commands("new; # a comment; ; rect 0 0 3 3 ice; add coin 1 -1; "
                                   "save a.level")
        self.assertEqual((result.out, result.err), ("", ""))
        saved = self.read("a.level")
        self.assertIn("unsaved changes", self.run_commands("tile 0 0 empty", "a.level").err)
        for ending in "undo", "q!":
            self.assertEqual(self.run_commands(f"tile 0 0 empty; {ending}", "a.level").err, "")
        self.assertEqual(self.read("a.level"), saved)
        self.assertEqual(list(self.home.iterdir()), [])

    def test_the_first_error_names_its_line_and_stops_the_script(self):
        result = self.run_commands("# one; ; count coin; tile 0; save a.level", status=1)
        self.assertEqual((result.out, result.err), ("0\n", "stdin:4: expected: tile X Y [TILE]\n"))
        self.assertFalse((self.folder / "a.level").exists())
        self.assert_fails('set level name="open', "quote")
        self.assert_fails("tile 1.5 0 ice", "whole number")

    def test_a_missing_file_is_made_only_by_new(self):
        for commands in "tile 0 0 ice; save", "":
            self.assertIn("a.level: there is no such file",
                          self.run_commands(commands, "a.level", status=1).err)
        self.run_commands("# first; new plain; tile 0 0 wall; wq; nonsense", "a.level")
        self.assertEqual(self.printed("get 0 0", "a.level"), ["0:0,0"])

    def test_new_replaces_a_file_only_when_the_script_insists(self):
        self.run_commands("NEW plain; tile 0 0 wall; save", "a.level")
        refusal = self.run_commands("new plain; tile 1 0 wall; save", "a.level", status=1).err
        self.assertIn("a.level: the file exists; 'save!' replaces it", refusal)
        self.assertEqual(self.printed("get 0 0; get 1 0", "a.level"), ["0:0,0", "empty"])
        self.run_commands("new plain; tile 1 0 wall; save!; save", "a.level")
        self.assertEqual(self.printed("get 0 0; get 1 0", "a.level"), ["empty", "0:0,0"])

    def test_a_level_without_its_game_prints_only_what_is_known(self):
        self.write("a.level", "{Level\nGame=@(path)gone.game\n{Layer\nName=ground\n{Legend\n"
                   "Tile=# stone\n}\n{Block\nRow=#\n}\n}\n{Gem\nAt=1,2\nworth=3\n}\n}\n")
        self.assertEqual(self.run_commands("get 0 0; add gem 4 4; list", "a.level").out,
                         "stone\n@0.1 gem 1 2 worth=3\n@1.1 gem 4 4\n")

    def test_commands_from_arguments_leave_standard_input_unread(self):
        self.assertEqual(self.wowed("-c", "add coin 0 0", "-c", "count coin", stdin="nonsense").out,
                         "1\n")
        self.assertIn(":2: ", self.wowed("-c", "new", "-c", "nonsense", status=1).err)
        self.wowed("-c", status=2)
        self.wowed("--nonsense", status=2)

    def test_expect_compares_what_the_previous_command_printed(self):
        self.run_commands(r'get 0 0; # skipped; expect empty; new plain; spawn 1 2; expect; '
                          r'zone trigger 0 0 0 0 event="a b"; '
                          r'list trigger; expect @1.1 trigger 0 0 0 0 event="a b"; select 0 0; '
                          r'delete; add item 0 0; '
                          r'list; expect "@0.1 spawn 1 2\n@1.2 item 0 0 value=1"')
        self.assert_fails("count coin; expect 00", "printed '0'")
        self.assert_fails("count coin; undo; expect 0", "printed ''")

    def test_each_line_is_answered_before_the_next_is_sent(self):
        with subprocess.Popen([WOWED], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
                              env=self.env) as program:
            program.stdin.write(b"count spawn\n")
            self.assertEqual(program.stdout.readline(), b"1\n")
            program.stdin.close()
            self.assertEqual(program.wait(DEADLINE), 0)

    def test_a_script_may_come_from_any_text_editor(self):
        text = 'set level name="é"\ntile 1 2 vine\nget 1 2\nsettings\n'
        wanted = self.script(text).out
        self.assertIn("name=é", wanted)
        for variant in [text.encode("utf-8-sig"), text.encode("utf-16"),
                        ("\ufeff" + text).encode("utf-16-be"),
                        text.replace("\n", "\r\n").encode("utf-16"), text.replace("\n", "\r\n"),
                        text.replace("\n", "\r"), text.rstrip(), text.replace(" ", "\u00a0"),
                        text.replace(" ", " \t").replace("\n", " \n  ")]:
            self.assertEqual(self.script(variant).out, wanted, variant)
        self.assertRegex(self.script(b"new\r\nnew\0\r\n", status=1).err, "^stdin:2: ")

    def test_letter_case_and_spaces_within_arguments_do_not_matter(self):
        self.assertEqual(self.printed("TILE 0 0 1:4, 15; Get 0 0; tile 0 0 1:5 , 16; get 0 0"),
                         ["1:4,15", "1:5,16"])
        self.assertEqual(self.objects("add enemy 1 1 speed = 5 tank_variant= ice emits_light =no"),
                         ["enemy 1 1 tank_variant=ice speed=5 emits_light=no"])
        self.assertIn("name=x environment=ice ",
                      self.printed("set level music= name=x environment=ice; settings")[0])
        self.assert_fails("tile 1 1 rock # why", "a comment needs a line of its own")

    def test_a_new_field_that_is_nearly_an_old_one_is_pointed_out(self):
        self.write("a.json", '{"player1": {"maxSpeed": 4}}')
        self.assertIn("did you mean 'maxSpeed'",
                      self.run_commands("set level player1.maxspeed=9", "a.json").err)

    def test_a_mistyped_subcommand_is_not_taken_for_a_new_level(self):
        self.assertIn("did you mean 'check'", self.wowed("chek", "a.level", status=2).err)

    def test_an_upgraded_file_is_no_longer_called_old(self):
        self.run_commands("new; tile 0 1 rock; save a.level")
        self.wowed("convert", "a.level", "a.wowlv", "--to", "wowlv-int32")
        self.assertIn("old-generation", self.screen("keys F", "a.wowlv"))
        self.assertNotIn("old-generation", self.screen("screen; save; keys F", "a.wowlv"))

    def test_a_setting_may_be_quoted_or_followed_by_a_comment(self):
        for line in 'panel = "no"', "panel = no  # small screen", "panel=no; small screen":
            self.write(CONFIG, line)
            self.assertNotIn("LAYERS", self.screen("new"))

    def test_scripts_ignore_the_users_bindings(self):
        self.write(CONFIG, "[keys]\nu = add coin 0 0\n")
        self.assertEqual(self.printed("keys u; count coin"), ["0"])

    def test_a_key_that_presses_itself_many_times_soon_stops(self):
        self.assertIn("deep", self.screen('new; bind a "keys a a a a a a a a a"; keys a'))

    def test_commands_obey_the_limits(self):
        for command in ["rect 0 0 31623 31623 ice", "terrain ice 0 0 31623 31623",
                        "line 0 0 99999999 0 ice"]:
            self.assert_fails(command, "limit")
        self.assert_fails("tile 0 0 ice; tile 31623 31623 ice; fill 1 1 ice", "limit")
        self.assert_fails("tile 4294967296 0 ice", "limit")
        self.assert_fails("tile 40000 0 ice; save! a.wowlv", "40000,0")


class Saving(Editing):
    def test_saving_elsewhere_leaves_the_old_file_and_goes_on_with_the_new(self):
        self.run_commands("save a.level; add coin 0 0; save b.level; add coin 1 0; w")
        self.assertEqual(self.printed("count coin; open b.level; count coin", "a.level"),
                         ["0", "2"])

    def test_another_file_is_replaced_only_by_insisting_or_exporting(self):
        self.write("a.level", "precious")
        self.assert_fails("save a.level", "'save!'")
        self.assertEqual(self.read("a.level"), "precious")
        self.run_commands("add coin 0 0; save! a.level")
        self.assertIn("unsaved",
                      self.run_commands("add coin 0 0; add coin 1 0; export a.level").err)
        self.assertEqual(self.printed("count coin", "a.level"), ["2"])

    def test_a_loss_is_listed_and_refused_without_insisting(self):
        self.write("a.json", '{"data": [[0, 5]]}')
        self.assertIn("door",
                      self.assert_fails("add door 0 0; tile 0 0 1; save", "'save!'", "a.json"))
        self.assertEqual(self.read("a.json"), '{"data": [[0, 5]]}')
        self.run_commands("add door 0 0; tile 0 0 1; save!", "a.json")
        self.assertEqual(json.loads(self.read("a.json")), {"data": [[1, 5]]})
        extra = "add-layer more; tile 0 0 ice; "
        self.assert_fails(extra + "export b.wowlv", "'export!'")
        self.run_commands(extra + "export! b.wowlv; export b.png")

    def test_a_person_is_asked_before_an_export_replaces_a_strangers_file(self):
        self.write("a.wowlv", "precious")
        export = "keys C-e a Enter"
        self.assertIn("a.wowlv exists", self.screen(export))
        self.assertEqual(self.read("a.wowlv"), "precious")
        self.run_commands(f"{export} o; add coin 0 0; {export}")
        self.assertEqual(self.printed("count coin", "a.wowlv"), ["1"])

    def test_an_export_spares_its_own_file_if_that_changed_on_disk(self):
        meddling = "save a.level; new; add coin 0 0; export a.level; scene 1; "
        self.assert_fails(meddling + "export a.level", "changed on disk")
        self.assertEqual(self.printed("count coin", "a.level"), ["1"])

    def test_save_and_quit_asks_for_a_name_and_then_quits(self):
        self.run_commands("add coin 0 0; keys q s z Enter; nonsense")
        self.assertEqual(self.printed("count coin", "z.level"), ["1"])

    def test_a_file_that_changed_on_disk_is_not_overwritten(self):
        meddling = "save a.level; new; add coin 0 0; export a.level; scene 1; tile 0 0 ice; "
        self.assert_fails(meddling + "save", "changed on disk")
        self.assertEqual(self.printed("count coin", "a.level"), ["1"])

    def test_exporting_over_the_levels_own_file_does_not_stop_it_being_saved(self):
        self.run_commands("save a.level; add coin 0 0; export a.level; undo; save")
        self.assertEqual(self.printed("count coin", "a.level"), ["0"])

    def test_a_save_that_fails_says_where(self):
        self.assert_fails("save nowhere/a.level", "nowhere/a.level")
        self.assert_fails("save a.txt", ".level")
        self.assert_fails("save", "save PATH")


class Printing(Editing):
    def test_control_codes_in_a_file_never_come_out_raw(self):
        codes = r"\u001b]0,x\u0007\u009b2J\r\nfake"
        name = "a\x1b[2J.level"
        self.run_commands(f'new tiled; add-layer "L{codes}"; rect 0 0 9 9 0:0,0; '
                          f'set level "name={codes}" "F{codes}=1"; '
                          f'zone "K{codes}" 0 0 9 3 "F{codes}={codes}"; save a.level')
        (self.folder / "a.level").rename(self.folder / name)
        results = [self.run_commands("list; settings; goto 1 1; screen; keys Enter; screen; "
                                     "keys Esc O; screen; "
                                     "keys Esc V; screen; keys Esc o; screen; keys Esc Esc; "
                                     "delete-rows; keys q; screen",
                                     name),
                   self.run_commands("lock; tile 0 0 empty", name, status=1),
                   self.run_commands("save a.wowlv", name, status=1), self.wowed("info", name),
                   self.wowed("info", name, "--json"), self.wowed("show", name)]
        for result in results:
            self.assertNotRegex(result.out + result.err, CONTROLS + "|(?:\n)fake")
        self.assertIn("fake", results[0].out)
        self.assertIn("\x1b]0,x\x07", json.loads(results[4].out)["name"])

    def test_info_gives_the_same_facts_as_json_and_as_prose(self):
        self.run_commands("rect -2 3 1 4 ice; add coin 0 0; add coin 1 0; "
                          "set level name=Hill environment=ice; save a.wowlv")
        facts = json.loads(self.wowed("info", "a.wowlv", "--json").out)
        self.assertEqual({key: facts[key] for key in ("format", "game", "name", "cells", "bounds")},
                         {"format": "wowlv", "game": "wow", "name": "Hill", "cells": 8,
                          "bounds": {"x": -2, "y": 3, "width": 4, "height": 2}})
        self.assertEqual((facts["fields"]["environment"], facts["objects"]["coin"],
                          facts["objects"]["enemy"]),
                         ("ice", 2, 0))
        self.assertEqual([(layer["name"], layer["cells"]) for layer in facts["layers"][:2]],
                         [("background", 0), ("main", 8)])
        self.assertRegex(self.wowed("info", "a.wowlv").out, "(?s)4 x 2 from -2,3.*Hill.*coin +2")
        self.assertIn("b.wowlv", self.wowed("info", "b.wowlv", status=1).err)
