"""What a slow link has to carry, for a level on 200 by 50 cells in 256 colours."""
import signal
import time

from harness import SOURCE, shared
from link import LinkCase

STEPS = {"h": (-1, 0), "j": (0, 1), "k": (0, -1), "l": (1, 0)}


class ShippedSample(LinkCase):
    # Its first move also changes the colours that the first paint ended with.
    MOVE_BUDGET = 95

    def level(self):
        return SOURCE / "data/levels/thaw.level"

    def setUp(self):
        super().setUp()
        self.link = self.edit(self.copy(self.level()), size=(200, 50))
        # The results of checking the level are drawn in the first pause.
        self.link.until(lambda: self.is_still_for(0.3), "it to rest")
        self.first_paint = self.link.settle()

    def is_still_for(self, seconds):
        def activity():
            switches = ("voluntary_ctxt_switches", "nonvoluntary_ctxt_switches")
            return self.link.settle(), [self.link.status(name) for name in switches]

        before = activity()
        time.sleep(seconds)
        return activity() == before

    def walk(self, keys):
        """Presses one key at a time, and returns the bytes that each cost."""
        costs = []
        for key in keys:
            before = self.link.settle()
            x, y = self.link.position()
            self.link.send(key)
            self.link.expect_position(x + STEPS[key][0], y + STEPS[key][1])
            costs.append(self.link.settle() - before)
        return costs

    def check_at_most(self, what, measured, budget):
        print(f"# {what}: {measured:.0f} bytes")
        self.assertLessEqual(measured, budget)

    def test_the_first_paint(self):
        self.check_at_most("first paint", self.first_paint, 16000)

    def test_a_move_of_the_cursor(self):
        self.check_at_most("largest cursor move", max(self.walk("llkkhhhhjjll")), self.MOVE_BUDGET)

    def test_a_walk_sideways(self):
        self.check_at_most("mean step sideways", sum(self.walk("l" * 150)) / 150, 300)

    def test_the_terminal_does_the_scrolling_up_and_down(self):
        largest = max(self.walk("j" * 30 + "k" * 60))
        self.check_at_most("largest step up or down", largest, self.first_paint / 4)
        scrolled = self.link.screen()
        before = self.link.settle()
        self.link.send("\f")
        self.link.until(lambda: self.link.settle() > before, "a redraw")
        self.assertEqual(self.link.screen(), scrolled)

    def test_a_burst_is_applied_in_full_and_drawn_once(self):
        x, y = self.link.position()
        self.link.send("l" * 150)
        self.link.expect_position(x + 150, y)
        burst = self.link.settle() - self.first_paint
        self.link.process.send_signal(signal.SIGWINCH)
        self.link.until(lambda: self.link.settle() > self.first_paint + burst, "a redraw")
        whole_screen = self.link.settle() - self.first_paint - burst
        self.check_at_most("burst of 150 keys", burst, 1.5 * whole_screen)

    def test_an_idle_editor_neither_writes_nor_wakes(self):
        self.link.send("x")
        self.link.until(lambda: self.is_still_for(1.5), "it to rest")


class RealLevel(ShippedSample):
    MOVE_BUDGET = 80

    def level(self):
        return shared("corpus/wow/exports/icey-caves.wowlv")
