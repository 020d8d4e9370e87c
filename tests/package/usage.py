"""What the program says of its own usage, for checking all else against."""
import re

from harness import Case


class UsageCase(Case):
    def help_section(self, heading, *subcommand):
        text = self.wowed(*subcommand, "--help").out
        found = re.search(rf"^{heading}.*\n((?:  .*\n)+)", text, re.M)
        return [line.strip() for line in found[1].splitlines()] if found else []

    def subcommands(self):
        names = [line.split()[0] for line in self.help_section("Subcommands")]
        self.assertIn("convert", names)
        return names

    def flags(self, *subcommand):
        return [line.split()[0] for line in self.help_section("Options", *subcommand)]

    def formats(self):
        line, = (line for line in self.help_section("Options", "convert") if line[:5] == "--to ")
        return re.split(", | or ", line.split(None, 2)[2])
