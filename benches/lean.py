"""Has Lean check 30x30 patterns, and every counting law of the censuses in proofs/census.

Needs `lake`. Name `large` or `laws` to run just those. Fails unless each theorem is checked, with
no axiom but Lean's three standard ones.
"""

import csv
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from harness import AVOIDSAT, HERE, Run, measure, ours, table

LIBRARY = HERE.parent / "lean"


def square(one: Callable[[int, int], bool]) -> str:
    rows = ("".join(str(int(one(i, j))) for j in range(30)) for i in range(30))
    return "/".join(rows)


def large() -> Iterator[tuple[str, list[str]]]:
    three = [*range(9, -1, -1), *range(10, 20), *range(29, 19, -1)]
    middle = [0, *range(28, 0, -1), 29]
    yield "identity: fixed", [square(lambda i, j: i == j)]
    yield "three layers, mirrored: fixed", [square(lambda i, j: 29 - j == three[i])]
    yield (
        "a spine after 27 empty rows: fixed",
        [square(lambda i, j: i == 28 or (i, j) == (27, 5))],
    )
    yield "dense: refuted by a small part", [square(lambda i, j: (i * j + i) % 7 < 4)]
    yield (
        "1, a decreasing block, 1: refuted as a whole",
        [square(lambda i, j: j == middle[i])],
    )


def laws() -> Iterator[tuple[str, list[str]]]:
    for path in sorted((HERE.parent / "proofs/census").glob("*.csv")):
        with path.open(newline="") as rows:
            for row in csv.DictReader(rows):
                if row["law"]:
                    yield f"`{row['pattern']}`", [row["pattern"], "--method", "law"]


def check(name: str, arguments: list[str], certificate: Path, package: Path) -> Run:
    """Find the theorem, export it, and time `lake build` with the library already built."""
    if not ours("fixed", *arguments, "--cert", str(certificate), seconds=600).ok:
        raise SystemExit(f"no theorem was found for {name}")
    export = [AVOIDSAT, "verify", str(certificate), "--lean", str(package)]
    # The build fails unless the axioms are those that the export announces.
    said = subprocess.run(export, capture_output=True, text=True, check=True).stderr
    if not (package / ".lake").exists():
        shutil.copytree(LIBRARY / ".lake/build", package / ".lake/build")
    build = ["lake", "--dir", str(package), "build"]
    run = measure(build, 1200)
    if not run.ok or "compiler" in said:
        raise SystemExit(f"Lean did not check {name}:\n{said}")
    return run


def report(cases: Iterator[tuple[str, list[str]]]) -> None:
    runs: list[Run] = []

    def rows(scratch: Path) -> Iterator[list[str]]:
        for name, arguments in cases:
            certificate = scratch / f"certificate-{len(runs)}"
            run = check(name, arguments, certificate, scratch / "package")
            runs.append(run)
            yield [name, f"{run.cpu:.1f}", f"{run.mib:.0f}"]

    with tempfile.TemporaryDirectory() as scratch:
        table(["Pattern", "CPU s", "MiB"], rows(Path(scratch)))
    seconds = [run.cpu for run in runs]
    print(
        f"\nLean checked {len(runs)} theorems. CPU: median {statistics.median(seconds):.1f} s, "
        f"most {max(seconds):.1f} s. Memory: most {max(run.mib for run in runs):.0f} MiB."
    )


def main() -> None:
    subprocess.run(
        ["lake", "build"], cwd=LIBRARY, stdout=subprocess.DEVNULL, check=True
    )
    groups = {"large": large, "laws": laws}
    for name in sys.argv[1:] or groups:
        report(groups[name]())


if __name__ == "__main__":
    main()
