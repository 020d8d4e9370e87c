"""Measures wowed against its targets. doc/performance.md has the figures, and explains them."""
import argparse
import os
import tempfile
from pathlib import Path

from meters import Sandbox
from rows import Result, Rows, missing_program

LINE = "{:<68} {:>10} {:>10} {:>7} {:>8}  {}"


def show(result: Result) -> None:
    target = f"{'>=' if result.at_least else '<='} {result.target:.3g}"
    print(LINE.format(result.work, result.ours, result.theirs, f"{result.ratio:.2f}", target,
                      "met" if result.met else "MISSED"), flush=True)


def measure(rows: Rows, names: list[str]) -> None:
    results = []
    print(LINE.format("Work", "wowed", "Against", "Ratio", "Target", "").rstrip())
    for name in names:
        if peer := missing_program(name):
            print(f"{name}: not measured, since {peer} is missing; install the package tiled")
            continue
        for result in rows.by_name()[name]():
            show(result)
            results.append(result)
    print(f"{sum(result.met for result in results)} of {len(results)} met; "
          f"load {os.getloadavg()[1]:.1f} on {os.cpu_count()} processors")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="by default, all of them")
    parser.add_argument("--build", type=Path, required=True, help="the folder that make ran in")
    parser.add_argument("--runs", type=int, default=5, help="that a median is taken of")
    parser.add_argument("--large", action="store_true",
                        help="measure growth up to 4096x4096 cells and a million objects")
    parser.add_argument("--keep", type=Path, metavar="FOLDER",
                        help="leave the inputs here, to profile with or to use again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="wowed-bench-") as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        sandbox = Sandbox(options.build.resolve(), folder)
        rows = Rows(sandbox, options.runs, options.large)
        known = list(rows.by_name())
        if not set(options.rows) <= set(known):
            parser.error(f"the rows are: {' '.join(known)}")
        measure(rows, options.rows or known)


if __name__ == "__main__":
    main()
