"""This build beside an earlier release, on the rows of the other benchmarks.

previous.py BINARY [ROW...] [--every N] [--seconds S]

Both get one thread and 2 GiB, and run at the same time, so that the machine's load falls
on both alike. Where both settle a question, their values must agree.
"""

import argparse
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from classes import LIMITS, ROWS, classes
from harness import AVOIDSAT, Run, measure, table

VALUES = ["verdict", "lower", "upper", "slope", "intercept", "from", "winner", "weight"]
# The largest squares that the manual gives for well-known patterns.
SQUARES = [
    "fixed 110/011 --size 32",
    "fixed identity:2x2x2 --size 8",
    "fixed perm:1432 --size 8",
    "ex 11/11 --size 14",
    "ex 111/111 --size 11",
    "ex 101/110 --size 10",
    "ex perm:1324 --size 11",
    "sat 11/11 --size 16",
    "sat 101/110 --size 9",
    "sat perm:2413 --size 10",
    "ex 0100/1001/0010",
    "sat 110/001/010",
    "game 11/11 --size 8",
    "game 101/110 --size 6",
]


def rows(every: int) -> dict[str, list[str]]:
    sizes = {name: (row.question, row.size) for name, row in ROWS.items()}
    sizes |= {"ssat-6": ("ssat", "6"), "game-5": ("game", "5"), "game-6": ("game", "6")}
    of_classes = {
        name: [f"{question} {pattern} --size {size}" for pattern in classes()[::every]]
        for name, (question, size) in sizes.items()
    }
    return of_classes | {"squares": SQUARES}


def run(question: str, seconds: int, binary: str) -> Run:
    command = [binary, *question.split(), *LIMITS, "--json", "--timeout", str(seconds)]
    return measure(command, 2 * seconds + 10)


def both(earlier: str, question: str, seconds: int) -> list[Run]:
    with ThreadPoolExecutor(2) as pool:
        pair = list(pool.map(partial(run, question, seconds), [earlier, AVOIDSAT]))
    old, new = ([each.answer.get(key) for key in VALUES] for each in pair)
    if all(each.ok for each in pair) and old != new:
        raise SystemExit(
            f"{question}: the earlier release gives {old}, and this one {new}"
        )
    return pair


def compared(
    name: str, questions: list[str], earlier: str, seconds: int
) -> list[object]:
    pairs = [both(earlier, question, seconds) for question in questions]
    sides = list(zip(*pairs, strict=True))
    lost = [
        q
        for q, (old, new) in zip(questions, pairs, strict=True)
        if old.ok and not new.ok
    ]
    return [
        name,
        len(questions),
        " / ".join(str(sum(each.ok for each in side)) for side in sides),
        " / ".join(
            f"{statistics.median(each.cpu for each in side):.2f}" for side in sides
        ),
        " / ".join(f"{sum(each.cpu for each in side):.1f}" for side in sides),
        " / ".join(f"{max(each.mib for each in side):.0f}" for side in sides),
        ", ".join(f"`{question}`" for question in lost),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", metavar="BINARY")
    parser.add_argument("rows", nargs="*", help=", ".join(rows(1)))
    parser.add_argument("--every", type=int, default=1, help="take every Nth class")
    parser.add_argument(
        "--seconds", type=int, default=10, help="the limit for each run"
    )
    given = parser.parse_args()
    questions = rows(given.every)
    table(
        ["Row", "Asked", "Settled", "Median CPU s", "All CPU s", "Most MiB", "Lost"],
        (
            compared(name, questions[name], given.earlier, given.seconds)
            for name in given.rows or questions
        ),
    )


if __name__ == "__main__":
    main()
