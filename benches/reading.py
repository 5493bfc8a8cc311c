"""CPU time and peak memory to read files of 16 MiB, beside another build if one is named.

reading.py [--peer PROGRAM]
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import AVOIDSAT, measure, table

BYTES = 16 << 20
RUNS = 3
# A name, the width, the spellings of 0 and 1, and what opens the text, parts entries, parts rows
# and closes the text.
FORMS = [
    ("spaces", 2000, ("0", "1"), "", "   ", "\n", "\n"),
    ("two columns", 2, ("0", "1"), "", "   ", "\r\n  ", "\n"),
    ("CSV", 2000, ("0.0", "1.0"), "", ",", "\n", "\n"),
    ("truth values", 2000, ("False", "True"), "", "\t", "\n", "\n"),
    ("rows in brackets", 4, ("0", "1"), "[", "   ", "]\n[", "]\n"),
    ("short lists", 2, ("0", "1"), "[[", ", ", "],\n [", "]]"),
    ("lists", 2000, ("0.", "1."), "[[", ", ", "],\n [", "]]"),
    ("LaTeX", 2000, ("0", "1"), r"\begin{pmatrix}", " & ", "\\\\\n", r"\end{pmatrix}"),
]


def write_files(folder: Path) -> Iterator[tuple[str, Path]]:
    """A row at a time, since a child's peak memory starts at its parent's."""
    rng = random.Random(1)
    for name, width, entries, start, within, between, end in FORMS:
        rows = [within.join(rng.choices(entries, k=width)) for _ in range(64)]
        height = (BYTES - 100) // len(rows[0] + between)
        path = folder / name
        with path.open("w", newline="") as file:
            file.write(start + rows[0])
            file.writelines(between + rng.choice(rows) for _ in range(height - 1))
            file.write(end)
        yield name, path


def cost(program: str, path: Path) -> list[str]:
    """The least of a few runs."""
    command = [program, "draw", str(path), "--format", "inline"]
    runs = [measure(command, 60) for _ in range(RUNS)]
    if not all(run.ok for run in runs):
        raise SystemExit(f"{program} does not read {path.name}")
    return [f"{min(r.cpu for r in runs):.2f}", f"{min(r.mib for r in runs):.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="another build of avoidsat")
    peer = parser.parse_args().peer
    header = ["Form", "CPU s", "MiB", *(["Peer's CPU s", "Peer's MiB"] if peer else [])]
    with tempfile.TemporaryDirectory() as folder:
        rows = (
            [name, *cost(AVOIDSAT, path), *(cost(peer, path) if peer else [])]
            for name, path in write_files(Path(folder))
        )
        table(header, rows)


if __name__ == "__main__":
    main()
