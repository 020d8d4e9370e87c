"""The program asks the system only for POSIX.

_XOPEN_SOURCE hides the extensions in standard headers, and -Werror then refuses a call to one. That
leaves two ways round it, which these tests close: another header, and another feature macro.
"""
import re

from harness import SOURCE, Case

STANDARD = """assert ctype dirent errno fcntl float fnmatch glob iconv inttypes langinfo limits
    locale math poll pthread pwd regex setjmp signal spawn stdalign stdarg stdatomic stdbool stddef
    stdint stdio stdlib stdnoreturn string strings sys/mman sys/resource sys/select sys/stat
    sys/time sys/types sys/utsname sys/wait termios time unistd wchar wctype""".split()
LIBRARIES = "curses term expat png yajl/yajl_parse zlib zstd zstd_errors".split()
# configure looks for these, and the program builds without them.
OPTIONAL = ["sys/xattr"]


class Portability(Case):
    def find(self, pattern):
        """Every match in the program's source."""
        return {match for path in (SOURCE / "src").rglob("*.[ch]")
                for match in re.findall(pattern, path.read_text(), re.M)}

    def test_the_only_other_header_is_for_the_size_of_the_terminal(self):
        # POSIX had no way to ask for it before 2024, and every Unix has this one.
        headers = self.find(r"^#\s*include <(.*)\.h>")
        self.assertEqual(headers - {*STANDARD, *LIBRARIES, *OPTIONAL}, {"sys/ioctl"})
        self.assertEqual(self.find(r"\bioctl\([^,]*,\s*(\w+)"), {"TIOCGWINSZ"})

    def test_the_only_extension_is_a_hint_that_other_systems_do_without(self):
        asking = [path for path in (SOURCE / "src").rglob("*.[ch]")
                  if re.search(r"^#\s*(define|undef) _\w+_SOURCE", path.read_text(), re.M)]
        self.assertEqual(asking, [SOURCE / "src/base/memory.c"])
        self.assertRegex(asking[0].read_text(), r"#ifdef MADV_HUGEPAGE\n[^#]*madvise\(")
