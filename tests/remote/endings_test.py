"""However the editor ends or is interrupted, the terminal is restored and the edits survive."""
import getpass
import grp
import os
import pwd
import resource
import signal
import socket
import subprocess
from pathlib import Path

from harness import SANITIZED, WOWED, missing, need, wait_until
from link import CONTROL_Z, LinkCase


def forbid_core_files():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def sshd_can_give_a_terminal():
    """It puts the terminal in the group tty, which in some containers only root may do."""
    ends = os.openpty()
    group = os.fstat(ends[1]).st_gid
    for end in ends:
        os.close(end)
    tty_groups = {entry.gr_gid for entry in grp.getgrall() if entry.gr_name == "tty"}
    return os.geteuid() == 0 or tty_groups <= {group, *os.getgroups()}


class Endings(LinkCase):
    def edit_with_mouse(self, **options):
        return self.edit("a.level", "--mouse", **options)

    def check_restored(self, link):
        self.assertEqual(link.modes(), link.first_modes)
        self.assertEqual(link.emulator.modes & {"1", "1000", "1002", "1006", "1049", "2004"}, set())
        self.assertIn("25", link.emulator.modes)

    def test_quitting_restores_the_terminal_and_leaves_no_journal(self):
        link = self.edit_with_mouse()
        self.assertNotEqual(link.modes(), link.first_modes)
        self.paint(link, 1)
        link.command("q!")
        self.assertEqual(link.finish(), 0)
        self.check_restored(link)
        self.assertEqual(os.listdir(self.home / ".local/state/wowed/journal"), [])

    def test_a_request_to_end_restores_the_terminal_and_keeps_the_edits(self):
        for x, number in enumerate((signal.SIGTERM, signal.SIGINT, signal.SIGHUP), 1):
            link = self.edit_with_mouse()
            self.paint(link, x)
            link.process.send_signal(number)
            self.assertGreaterEqual(link.finish(), 0)
            self.check_restored(link)
            self.assertEqual(self.recovered_walls(), [x])
            self.wowed("recover", "a.level", "--discard")

    def test_a_crash_restores_the_terminal_and_is_still_a_crash(self):
        for number in (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGQUIT):
            link = self.edit_with_mouse(prepare=forbid_core_files)
            self.paint(link, 1)
            link.process.send_signal(number)
            wait_until(lambda: link.screen() and link.process.poll() is not None)
            link.receive()
            self.check_restored(link)
            if SANITIZED and number in (signal.SIGSEGV, signal.SIGBUS):
                self.assertIn(b"AddressSanitizer", link.received)
            else:
                self.assertEqual(link.process.returncode, -number)
            self.assertEqual(self.recovered_walls(), [1])
            self.wowed("recover", "a.level", "--discard")

    def test_it_leaves_when_the_terminal_goes_even_if_hang_ups_are_ignored_or_blocked(self):
        ways = (None, lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
                lambda: signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP]))
        for x, prepare in enumerate(ways, 1):
            link = self.edit(prepare=prepare)
            self.paint(link, x)
            link.hang_up()
            self.assertGreaterEqual(link.finish(), 0)
            self.assertEqual(self.read("a.level"), self.original)
            self.assertEqual(self.recovered_walls(), [x])
            self.wowed("recover", "a.level", "--discard")


class JobControl(LinkCase):
    def setUp(self):
        super().setUp()
        self.shell = self.start(need("bash"), "--norc", "--noediting", "-i",
                                env={"PS1": "ready> ", "WOWED": WOWED})
        self.shell.expect("ready>")
        self.shell.send("$WOWED a.level\n")
        self.shell.expect_position(0, 0)
        self.paint(self.shell, 1)
        self.editor = os.tcgetpgrp(self.shell.master)

    def check_resumes(self):
        self.shell.expect("Stopped")
        self.shell.resize(90, 30)
        self.shell.send("fg\n")
        self.shell.expect_position(1, 1)
        self.shell.send("l")
        self.shell.expect_position(2, 1)
        self.assertIn("2,1", self.shell.screen().splitlines()[28])

    def test_control_z_gives_the_shell_its_terminal_until_fg(self):
        self.shell.send(CONTROL_Z)
        self.shell.expect("Stopped")
        self.assertEqual(self.shell.emulator.modes & {"1049", "2004"}, set())
        self.check_resumes()

    def test_it_resumes_after_stops_from_outside(self):
        os.kill(self.editor, signal.SIGTSTP)
        self.check_resumes()
        self.shell.send("h")
        self.shell.expect_position(1, 1)
        os.kill(self.editor, signal.SIGSTOP)
        self.check_resumes()

    def test_a_stopped_editor_can_be_told_to_end(self):
        self.shell.send(CONTROL_Z)
        self.shell.expect("Stopped")
        self.shell.send("kill %1\n")
        wait_until(lambda: self.wowed("recover").out)
        self.assertEqual(self.recovered_walls(), [1])


class OverSsh(LinkCase):
    def start_server(self):
        """Returns the port of a private sshd that knows only the key in this folder."""
        sshd = need("sshd")
        if Path(pwd.getpwuid(os.getuid()).pw_shell).name in ("nologin", "false"):
            missing("a login shell for this account")
        if not sshd_can_give_a_terminal():
            missing("a terminal in the group tty")
        for key in ("host", "user"):
            self.run_program(need("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        settings = " ".join(f'"{name}={value}"' for name, value in self.env.items()
                            if name != "TERM")
        config = self.write("sshd_config", "\n".join([
            f"ListenAddress 127.0.0.1:{port}", f"HostKey {self.folder}/host",
            f"AuthorizedKeysFile {self.folder}/user.pub", "AuthenticationMethods publickey",
            "PidFile none", "UsePAM no", "StrictModes no", "PermitUserRC no",
            "DisableForwarding yes", f"SetEnv {settings}", ""]))
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)  # its empty jail
        log = self.write("sshd.log", "")
        server = subprocess.Popen([sshd, "-D", "-f", config, "-E", log])
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        wait_until(lambda: "listening" in log.read_text() or server.poll() is not None)
        self.assertIsNone(server.poll(), log.read_text())
        self.write("known", f"[127.0.0.1]:{port} {self.read('host.pub')}")
        return port

    def test_every_edit_survives_a_dropped_connection(self):
        port = self.start_server()
        link = self.edit("-F", "none", "-t", "-p", port, "-i", "user", "-o", "BatchMode=yes",
                         "-o", "IdentitiesOnly=yes", "-o", "UserKnownHostsFile=known",
                         f"{getpass.getuser()}@127.0.0.1", WOWED, self.folder / "a.level",
                         program=need("ssh"))
        for x in (1, 3, 5):
            self.paint(link, x)
        link.process.kill()
        wait_until(lambda: self.wowed("recover").out)
        self.assertEqual(self.read("a.level"), self.original)
        self.assertEqual(self.recovered_walls(), [1, 3, 5])
