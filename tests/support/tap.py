"""Runs one file of unittest cases and reports in TAP.

usage: tap.py FILE [PART-OF-A-NAME...]
"""
import importlib.util
import signal
import sys
import unittest
from pathlib import Path


class TapResult(unittest.TestResult):
    def __init__(self):
        super().__init__()
        self.number = 0

    def report(self, verdict, test, directive="", details=()):
        self.number += 1
        name = test.id().split(".", 1)[-1].replace("#", "")
        print(f"{verdict} {self.number} - {name}{directive}")
        for line in details:
            print("#", line)
        sys.stdout.flush()

    def fail(self, test, error):
        self.report("not ok", test, details=self._exc_info_to_string(error, test).splitlines())

    def addSuccess(self, test):
        self.report("ok", test)

    def addSkip(self, test, reason):
        self.report("ok", test, f" # SKIP {reason}")

    def addError(self, test, err):
        self.fail(test, err)

    def addFailure(self, test, err):
        self.fail(test, err)

    def addSubTest(self, test, subtest, err):
        if err:
            self.fail(subtest, err)


def main(path, *parts):
    # A run in the background or under nohup ignores these, and the programs tested would too.
    for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT:
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    path = Path(path).resolve()
    sys.path.insert(0, str(path.parent))
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = importlib.util.module_from_spec(spec)
    sys.modules[path.stem] = module
    spec.loader.exec_module(module)
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{part}*" for part in parts] or None
    result = TapResult()
    loader.loadTestsFromModule(module).run(result)
    if result.number == 0:
        sys.exit(f"{path} holds no such test")
    print(f"1..{result.number}")


if __name__ == "__main__":
    main(*sys.argv[1:])
