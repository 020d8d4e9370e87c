"""Play in real time: held keys, the ways out of it, and a link that falls behind."""
import re
import signal
import time

from link import CONTROL_Z, LinkCase

KEYBOARD_QUERY, DEVICE_QUERY = b"\x1b[?u", b"\x1b[c"
KEYBOARD_ANSWER, DEVICE_ANSWER = "\x1b[?0u", "\x1b[?62;c"
RELEASES_ON, RELEASES_OFF = b"\x1b[>15u", b"\x1b[<u"


def press(key):
    return f"\x1b[{ord(key)}u"


def release(key):
    return f"\x1b[{ord(key)};1:3u"


def seconds(link):
    found = re.search(r" PLAY  (\d+\.\d) s", link.screen())
    return float(found[1]) if found else 0


class Playing(LinkCase):
    def play(self, *answers):
        """Starts to play, paused, on a terminal that gives those answers."""
        self.script("spawn 0 1\nsave\n", "a.level")
        link = self.edit()
        link.send("Gp")
        link.expect("paused")
        self.assertIn(KEYBOARD_QUERY, link.received)
        link.send("".join(answers))
        return link

    def play_with_held_keys(self):
        link = self.play(KEYBOARD_ANSWER, DEVICE_ANSWER)
        self.expect_releases(link, True)
        return link

    def expect_releases(self, link, wanted):
        def is_on():
            link.receive()
            return link.received.count(RELEASES_ON) - link.received.count(RELEASES_OFF)
        link.until(lambda: is_on() == wanted, f"reports of releases to be {wanted}")

    def test_a_key_acts_from_its_press_to_its_release(self):
        link = self.play_with_held_keys()
        link.send(press("d") + press(".") * 5)
        link.expect("→")
        link.send(release("d"))
        link.expect_no("→")
        link.send(press("p"))
        link.expect("(held)")

    def test_other_terminals_latch_and_hear_no_more_of_the_protocol(self):
        link = self.play(DEVICE_ANSWER)
        link.send("p" + DEVICE_ANSWER)
        link.expect("(latched)")
        link.send("\x03q")
        self.assertEqual(link.finish(), 0)
        self.assertNotIn(RELEASES_ON, link.received)
        self.assertNotIn(RELEASES_OFF, link.received)

    def test_keys_can_be_rebound(self):
        self.write(".home/.config/wowed/config.ini", "[play-keys]\nn = control left\n")
        link = self.play_with_held_keys()
        link.send(press("n"))
        link.expect("←")
        link.send(release("n"))
        link.expect_no("←")

    def test_the_prompt_and_the_editor_get_ordinary_keys(self):
        link = self.play_with_held_keys()
        link.send("\x1b[59:58;2u")
        self.expect_releases(link, False)
        link.send("advance\r")
        self.expect_releases(link, True)
        link.send(press("\x1b"))
        self.expect_releases(link, False)

    def test_releases_are_turned_off_by_every_signal(self):
        for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1):
            link = self.play_with_held_keys()
            link.process.send_signal(number)
            link.finish()
            self.assertEqual(link.received.count(RELEASES_OFF), 1, number)
            self.assertLess(link.received.index(RELEASES_OFF), link.received.index(b"\x1b[?1049l"))
            self.assertEqual(link.modes(), link.first_modes)

    def test_releases_are_turned_off_while_suspended(self):
        link = self.play_with_held_keys()
        link.send(CONTROL_Z)
        link.until(lambda: link.screen() and RELEASES_OFF in link.received, "the protocol to end")
        link.process.send_signal(signal.SIGCONT)
        self.expect_releases(link, True)

    def test_frames_are_dropped_while_the_terminal_owes_an_answer(self):
        link = self.play(DEVICE_ANSWER)
        link.send("p")
        link.until(lambda: link.screen() and link.received.count(DEVICE_QUERY) == 2, "a query")

        def has_stalled():
            before = seconds(link)
            time.sleep(0.6)
            return seconds(link) == before

        link.until(has_stalled, "the frames to stop")
        stalled = seconds(link)
        link.send(DEVICE_ANSWER)
        link.until(lambda: seconds(link) > stalled, "another frame")
        self.assertGreater(seconds(link), stalled + 0.3)
