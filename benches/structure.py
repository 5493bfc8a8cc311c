"""Fixed count of patterns of any size.

structure.py [ROW...] [--every N]

Each run has one thread and 1 GiB, and each answer is verified again from its certificate.
Times are CPU seconds. previous.py gives a few of each row to an earlier release.
"""

import argparse
import random
import statistics
import tempfile
from collections.abc import Iterator, Sequence

from blocks import Grammar, Pattern, images, late, transposed
from harness import AVOIDSAT, Run, measure, ours, table

LIMITS = ["--threads", "1", "--memory", "1G"]
SECONDS = 60
RANDOM_PATTERNS = 100


def has_no_empty_line(pattern: Pattern) -> bool:
    return all("1" in line for line in pattern + transposed(pattern))


def changed(pattern: Pattern, chance: random.Random) -> Pattern:
    """With one cell changed. Half of the time it lies beside a 1, or is one."""
    cells = [(i, j) for i, row in enumerate(pattern) for j in range(len(row))]
    if chance.random() < 0.5:
        cells = [(i, j) for i, j in cells if "1" in pattern[i][max(j - 1, 0) : j + 2]]
    while True:
        i, j = chance.choice(cells)
        row = pattern[i][:j] + "10"[int(pattern[i][j])] + pattern[i][j + 1 :]
        if has_no_empty_line(result := (*pattern[:i], row, *pattern[i + 1 :])):
            return result


def scattered(side: int, density: float, chance: random.Random) -> Pattern:
    """A random permutation, and further ones at random."""
    return tuple(
        "".join("01"[j == one or chance.random() < density] for j in range(side))
        for one in chance.sample(range(side), side)
    )


def identities() -> list[str]:
    sizes = [[side] * dimension for dimension in range(2, 9) for side in range(2, 65)]
    allowed = [sides for sides in sizes if sides[0] ** len(sides) <= 4096]
    return ["identity:" + "x".join(map(str, sides)) for sides in allowed]


def rows() -> dict[str, tuple[list[str], list[str]]]:
    """The patterns of each row, and its options."""
    chance, grammar = random.Random(1), Grammar(6)
    sides = [chance.choice([12, 16, 24, 32, 48, 64]) for _ in range(RANDOM_PATTERNS)]
    sums = [grammar.random_sum(side, chance) for side in sides]
    planar = {
        "classes": grammar.classes(),
        "sums": sums,
        "changed": [changed(pattern, chance) for pattern in sums],
        "dense": [scattered(side, chance.uniform(0.2, 0.9), chance) for side in sides],
        "sparse": [
            scattered(side, chance.uniform(0, 1 / side), chance) for side in sides
        ],
        "late": [
            chance.choice(images(p)) for columns in range(5, 17) for p in late(columns)
        ],
    }
    texts = {
        name: ["/".join(pattern) for pattern in row] for name, row in planar.items()
    }
    plain: dict[str, tuple[list[str], list[str]]] = {
        name: (row, []) for name, row in {**texts, "identities": identities()}.items()
    }
    return {
        "classes-by-structure": (texts["classes"], ["--method", "structure"]),
        **plain,
    }


def settle(pattern: str, options: Sequence[str]) -> tuple[Run, Run]:
    with tempfile.TemporaryDirectory() as folder:
        run = ours(
            "fixed", pattern, *options, *LIMITS, "--cert", folder, seconds=SECONDS
        )
        return run, measure([AVOIDSAT, "verify", folder, "--json"], SECONDS)


def measured(given: argparse.Namespace) -> Iterator[list[object]]:
    for name, (patterns, options) in rows().items():
        if given.rows and name not in given.rows:
            continue
        results = [settle(pattern, options) for pattern in patterns[:: given.every]]
        verdicts = [
            run.answer.get("verdict") if check.ok else None for run, check in results
        ]
        times = [run.cpu for run, _ in results]
        yield [
            name,
            f"{len(results)} of {len(patterns)}",
            verdicts.count("fixed"),
            verdicts.count("not-fixed"),
            sum("law" in run.answer for run, _ in results),
            f"{statistics.median(times):.2f}",
            f"{max(times):.2f}",
            f"{max(check.cpu for _, check in results):.2f}",
            f"{max(run.mib for run, _ in results):.0f}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*")
    parser.add_argument("--every", type=int, default=1)
    header = [
        "Patterns",
        "Run",
        "Fixed",
        "Not fixed",
        "By a law",
        "Median s",
        "Slowest s",
    ]
    header += ["Verify s", "MiB"]
    table(header, measured(parser.parse_args()))


if __name__ == "__main__":
    main()
