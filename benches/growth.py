"""How fast ex grows, for every class up to 4x4. No peer answers this question.

With `--table FILE` it also writes the classes without a cycle, as in proofs/growth/.
"""

import csv
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from harness import Run, ours, table

SECONDS = 10
KINDS = ["own proof", "cited", "unknown"]
KEYS = ["verdict", "lower_order", "upper_order"]
SHAPES = {
    "up to 3x4": [(h, w) for h in range(1, 4) for w in range(h, 5)],
    "4x4": [(4, 4)],
}

Rows = tuple[str, ...]


class Result(NamedTuple):
    pattern: str
    search: Run
    verify: Run

    def kind(self) -> str:
        if self.search.answer["verdict"] == "unknown":
            return "unknown"
        return "cited" if self.search.answer["assumptions"] else "own proof"


def attempt(pattern: str) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--threads", "1", "--cert", folder]
        search = ours("growth", pattern, *options, seconds=SECONDS)
        return Result(pattern, search, ours("verify", folder, seconds=SECONDS))


def transposed(rows: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def representative(rows: Rows) -> Rows:
    """The greatest image that is at least as wide as it is high."""
    mirrors = [rows, tuple(row[::-1] for row in rows)]
    images = mirrors + [image[::-1] for image in mirrors]
    images += [transposed(image) for image in images]
    return max(image for image in images if len(image) <= len(image[0]))


def classes(shapes: list[tuple[int, int]]) -> Iterator[str]:
    for height, width in shapes:
        lines = [format(bits, f"0{width}b") for bits in range(1, 2**width)]
        for rows in product(lines, repeat=height):
            is_full = all("1" in column for column in transposed(rows))
            if is_full and rows == representative(rows):
                yield "/".join(rows)


def summary(name: str, results: list[Result]) -> list[object]:
    kinds = Counter(result.kind() for result in results)
    times = [result.search.cpu for result in results]
    checks = [result.verify.cpu for result in results]
    seconds = [statistics.median(times), max(times), max(checks)]
    counts = [kinds[kind] for kind in KINDS]
    return [name, *counts, *(f"{time:.2f}" for time in seconds)]


def write_table(path: str, results: list[Result]) -> None:
    with open(path, "w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, lineterminator="\n")
        writer.writerow(["pattern", *KEYS, "cited"])
        for pattern, search, _ in results:
            # Only a cycle gives a higher power of n.
            if not (search.answer["lower_order"] or "").startswith("n^"):
                cited = len(search.answer["assumptions"])
                writer.writerow([pattern, *(search.answer[key] for key in KEYS), cited])


def main() -> None:
    match sys.argv[1:]:
        case [] | ["--table", _]:
            results = {
                name: [attempt(pattern) for pattern in classes(shapes)]
                for name, shapes in SHAPES.items()
            }
        case _:
            raise SystemExit(__doc__)
    table(
        ["Classes", *KINDS, "Median CPU s", "Most CPU s", "Most to verify"],
        (summary(name, found) for name, found in results.items()),
    )
    for path in sys.argv[2:]:
        write_table(path, [result for found in results.values() for result in found])


if __name__ == "__main__":
    main()
