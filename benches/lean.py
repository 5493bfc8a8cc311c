"""Has Lean check every counting law of the censuses in proofs/census. Needs `lake`.

Fails unless each one is checked, with no axiom but Lean's three standard ones.
"""

import csv
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import AVOIDSAT, HERE, Run, measure, ours, table

LIBRARY = HERE.parent / "lean"


def fixed_patterns() -> Iterator[str]:
    for path in sorted((HERE.parent / "proofs/census").glob("*.csv")):
        with path.open(newline="") as rows:
            yield from (row["pattern"] for row in csv.DictReader(rows) if row["law"])


def check(pattern: str, certificate: Path, package: Path) -> Run:
    """Find the theorem, export it, and time `lake build` with the library already built."""
    if not ours("fixed", pattern, "--cert", str(certificate), seconds=600).ok:
        raise SystemExit(f"no theorem was found for {pattern}")
    export = [AVOIDSAT, "verify", str(certificate), "--lean", str(package)]
    # The build fails unless the axioms are those that the export announces.
    said = subprocess.run(export, capture_output=True, text=True, check=True).stderr
    if not (package / ".lake").exists():
        shutil.copytree(LIBRARY / ".lake/build", package / ".lake/build")
    build = ["lake", "--dir", str(package), "build"]
    run = measure(build, 1200)
    if not run.ok or "compiler" in said:
        raise SystemExit(f"Lean did not check {pattern}:\n{said}")
    return run


def main() -> None:
    subprocess.run(
        ["lake", "build"], cwd=LIBRARY, stdout=subprocess.DEVNULL, check=True
    )
    runs: list[Run] = []

    def rows(scratch: Path) -> Iterator[list[str]]:
        for pattern in fixed_patterns():
            run = check(
                pattern, scratch / f"certificate-{len(runs)}", scratch / "package"
            )
            runs.append(run)
            yield [f"`{pattern}`", f"{run.cpu:.1f}", f"{run.mib:.0f}"]

    with tempfile.TemporaryDirectory() as scratch:
        table(["Pattern", "CPU s", "MiB"], rows(Path(scratch)))
    seconds = [run.cpu for run in runs]
    print(
        f"\nLean checked {len(runs)} theorems. CPU: median {statistics.median(seconds):.1f} s, "
        f"most {max(seconds):.1f} s. Memory: most {max(run.mib for run in runs):.0f} MiB."
    )


if __name__ == "__main__":
    main()
