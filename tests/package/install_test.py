"""From a clone and from a tarball to a program that works with its source gone.

These build what is committed, from nothing, so they are slow. They run only in a git checkout, and
not again for a sanitized build.
"""
import os
import re
import shutil
import tarfile
from pathlib import Path

from harness import DEADLINE, SANITIZED, SOURCE, WOWED, Case, need
from screen import Screen

BUILD_DEADLINE = 10 * DEADLINE
JOBS = f"-j{os.cpu_count()}"

INSTALLED = """bin/wowed
    share/man/man1/wowed.1 share/man/man5/wowed-data-file.5
    share/bash-completion/completions/wowed share/zsh/site-functions/_wowed
    share/fish/vendor_completions.d/wowed.fish
    share/vim/vimfiles/syntax/wowed.vim share/vim/vimfiles/ftdetect/wowed.vim
    share/wowed/games/wow.game share/wowed/levels/tutorial.level
    share/doc/wowed/README.md share/doc/wowed/doc/games.md
    share/doc/wowed/data/games/wow.game""".split()


class InstallCase(Case):
    def assert_edits_and_exports(self, program):
        then_wait = ["sh", "-c", '"$0" "$@"; echo "status $?"; read -r line', program]
        screen = Screen(self, "new.level", "--game", "wow", command=then_wait)
        screen.wait_for("new")
        for command in "rect 0 0 5 1 ice", "add coin 2 -1", "wq":
            screen.command(command)
        screen.wait_for("status 0")
        self.run_program(program, "new.level", stdin="add coin 3 -1\nexport out.wowlv\n")
        self.assertEqual((self.folder / "out.wowlv").read_bytes()[:4], b"GCPF")
        self.assertEqual(self.wowed("out.wowlv", "-c", "count coin").out, "2\n")
        self.assertNotEqual(self.wowed("out.wowlv", "-c", "get 5 1").out, "empty\n")

    def path_without(self, *unwanted):
        """An environment whose PATH lacks these programs, and any that could install them."""
        folder = self.folder / "-".join(["without", *unwanted])
        folder.mkdir()
        programs = {program.name: program
                    for place in reversed(os.get_exec_path()) if os.access(place, os.R_OK)
                    for program in Path(place).absolute().glob("*")}
        for name in programs.keys() - {*unwanted, "apt-get", "sudo"}:
            (folder / name).symlink_to(programs[name])
        return {"PATH": str(folder)}


class LoneBinary(InstallCase):
    def test_it_edits_and_exports(self):
        program = shutil.copy(WOWED, self.home)
        self.assert_edits_and_exports(program)
        self.assertNotEqual(self.run_program(program, "-c", "sample tutorial", "-c",
                                             "count coin").out, "0\n")


class Bootstrap(InstallCase):
    def test_without_apt_it_names_the_packages(self):
        script = self.copy(SOURCE / "bootstrap")
        result = self.run_program("sh", script, "test", status=1,
                                  env=self.path_without("tmux", "automake"))
        self.assertRegex(result.err, "install these packages.* automake.* tmux")
        self.assertEqual(result.out, "")

    def test_the_program_alone_needs_no_package_of_the_tests(self):
        script = self.copy(SOURCE / "bootstrap")
        env = self.path_without("tmux", "python3", "git", "automake", "pkg-config")
        for action in "run", "build", "static":
            result = self.run_program("sh", script, action, status=1, env=env)
            self.assertRegex(result.err, "install these packages.* automake.* libpng-dev")
            self.assertNotRegex(result.err, "cmocka|tmux|python|git")

    def test_with_apt_it_asks_for_the_packages(self):
        env = self.path_without("tmux")
        for name, body in ("apt-get", 'echo "$*" >>asked; exit 1'), ("sudo", 'exec "$@"'):
            self.write(Path(env["PATH"]) / name, f"#!/bin/sh\n{body}\n").chmod(0o755)
        result = self.run_program("sh", self.copy(SOURCE / "bootstrap"), "test", status=1, env=env)
        self.assertRegex(self.read("asked"), "^update.*\ninstall .* tmux")
        self.assertRegex(result.err, "install these packages.* tmux")


class FromSource(InstallCase):
    def setUp(self):
        if SANITIZED:
            self.skipTest("the plain build tests the installs")
        if not (SOURCE / ".git").exists():
            self.skipTest("this is not a git checkout")
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.clone = self.folder / "clone"
        self.options = [f"--prefix={self.prefix}", "CFLAGS=-O0", "--disable-dependency-tracking"]
        self.write(".home/.gitconfig", "[safe]\ndirectory = *\n")
        self.run_program(need("git"), "clone", "-q", "--depth=1", SOURCE.as_uri(), self.clone)
        self.in_clone(need("autoreconf"), "-i")

    def in_clone(self, *command, **options):
        return self.run_program(*command, cwd=self.clone, timeout=BUILD_DEADLINE, **options)

    def assert_installed(self):
        self.assertEqual([name for name in INSTALLED if not (self.prefix / name).is_file()], [])
        program = self.prefix / "bin" / "wowed"
        self.assert_edits_and_exports(program)
        press_tab = (f". {self.prefix}/share/bash-completion/completions/wowed; COMP_CWORD=2;"
                     f"COMP_WORDS=({program} convert --los); _wowed; echo $COMPREPLY")
        self.assertEqual(self.run_program(need("bash"), "-c", press_tab).out, "--lossy\n")

    def test_a_clone_builds_in_its_own_folder_and_installs(self):
        self.in_clone("./configure", *self.options)
        self.in_clone("make", JOBS)
        self.in_clone("./wowed", "--version")
        self.in_clone("make", "install")
        self.assertEqual(self.in_clone("git", "status", "--porcelain").out, "")
        shutil.rmtree(self.clone)
        self.assert_installed()

    def test_the_tarball_is_complete_and_installs_over_a_broken_build(self):
        self.in_clone("./configure", *self.options)
        self.in_clone("make", "dist")
        tarball, = self.clone.glob("wowed-*.tar.gz")
        with tarfile.open(tarball) as archive:
            packed = {name.partition("/")[2] for name in archive.getnames()}
        tracked = self.in_clone("git", "ls-files", "-z").out.split("\0")
        self.assertEqual([name for name in tracked if name[:1] != "." and name not in packed], [])

        self.run_program("tar", "-xzf", tarball)
        shutil.rmtree(self.clone)
        source, = self.folder.glob("wowed-*")
        self.write(source / "build" / "Makefile", "cut sho")
        self.write(source / "build" / "src" / "cli" / "main.o", "")
        env = {**self.path_without("tmux", "python3"), "WOWED_CONFIGURE": " ".join(self.options)}
        shown = self.run_program(source / "bootstrap", "run", env=env, timeout=BUILD_DEADLINE).out
        self.assertEqual(shown, self.wowed("show", source / "data/levels/tutorial.level").out)
        self.run_program("make", "-C", source / "build", "install")
        shutil.rmtree(source)
        self.assert_installed()

    def test_configure_names_the_package_of_whatever_is_missing(self):
        def assert_names(package, env):
            result = self.in_clone("./configure", "--enable-tests", status=1, env=env)
            self.assertRegex(result.err, rf"install the package {re.escape(package)}[ ,\n]")

        for program in "make", "pkg-config", "tmux", "python3":
            assert_names(program, self.path_without(program))
        assert_names("gcc", self.path_without("gcc", "cc", "clang"))
        finder = self.write("finder", '#!/bin/sh\ncase " $* " in *" $HIDDEN "*) exit 1 ;; esac\n'
                            'exec pkg-config "$@"\n')
        finder.chmod(0o755)
        for module, package in (
            ("ncursesw", "libncurses-dev"), ("libpng", "libpng-dev"), ("zlib", "zlib1g-dev"),
            ("libzstd", "libzstd-dev"), ("yajl", "libyajl-dev"), ("expat", "libexpat1-dev"),
            ("cmocka", "libcmocka-dev"),
        ):
            assert_names(package, {"PKG_CONFIG": str(finder), "HIDDEN": module})
