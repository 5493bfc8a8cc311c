"""This build beside an earlier release, on the rows of the other benchmarks.

previous.py BINARY [ROW...] [--every N] [--seconds S] [--jobs N]

Each question goes to both in turn, on one thread and under 2 GiB, and the game on 6x6 goes to
the crate `igs` too, for which run `cargo build --release` in benches/igs first. Where several
settle a question, their values must agree.
"""

import argparse
import statistics
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import structure
from classes import LIMITS, ROWS, classes
from harness import AVOIDSAT, IGS, Run, measure, table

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
WITH_IGS = "game-6"
# An earlier release takes its whole limit on most large patterns, so it gets so many of a kind.
LARGE_SAMPLE = 3


def rows(every: int) -> dict[str, list[str]]:
    sizes = {name: (row.question, row.size) for name, row in ROWS.items()}
    sizes |= {"ssat-6": ("ssat", "6"), "game-5": ("game", "5"), WITH_IGS: ("game", "6")}
    of_classes = {
        name: [f"{question} {pattern} --size {size}" for pattern in classes()[::every]]
        for name, (question, size) in sizes.items()
    }
    large = [
        f"fixed {patterns[(2 * i + 1) * len(patterns) // (2 * LARGE_SAMPLE)]}"
        for patterns, options in structure.rows().values()
        for i in range(0 if options else LARGE_SAMPLE)
    ]
    return of_classes | {"squares": SQUARES, "large": large[::every]}


def answers(name: str, given: argparse.Namespace, question: str) -> list[Run]:
    """Those of the earlier release, of this build, and perhaps of `igs`."""
    words, seconds = question.split(), given.seconds
    asked = [*words, *LIMITS, "--json", "--timeout", str(seconds)]
    runs = [
        measure([binary, *asked], 2 * seconds + 10)
        for binary in (given.earlier, AVOIDSAT)
    ]
    old, new = ([each.answer.get(key) for key in VALUES] for each in runs)
    if all(each.ok for each in runs) and old != new:
        raise SystemExit(f"{question}: {old} before, and now {new}")
    if name == WITH_IGS:
        runs.append(measure([IGS, words[1], words[3]], seconds))
        if len({each.answer["winner"] for each in runs if each.ok}) > 1:
            raise SystemExit(f"{question}: igs has another winner")
    took = (f"{r.cpu:.2f} s {r.mib:.0f} MiB{'' if r.ok else ' open'}" for r in runs)
    print(f"{question[:60]}: {', '.join(took)}", file=sys.stderr)
    return runs


def compared(
    name: str, questions: list[str], given: argparse.Namespace
) -> list[object]:
    with ThreadPoolExecutor(given.jobs) as pool:
        results = list(pool.map(partial(answers, name, given), questions))

    def for_each(figure: Callable[[tuple[Run, ...]], str]) -> str:
        return " / ".join(map(figure, zip(*results, strict=True)))

    lost = [
        f"`{question}`"
        for question, (old, new, *_) in zip(questions, results, strict=True)
        if old.ok and not new.ok
    ]
    return [
        name,
        len(questions),
        for_each(lambda runs: str(sum(each.ok for each in runs))),
        for_each(lambda runs: f"{statistics.median(each.cpu for each in runs):.2f}"),
        for_each(lambda runs: f"{sum(each.cpu for each in runs):.0f}"),
        for_each(lambda runs: f"{max(each.mib for each in runs):.0f}"),
        ", ".join(lost),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", metavar="BINARY")
    parser.add_argument("rows", nargs="*", help=", ".join(rows(1)))
    parser.add_argument("--every", type=int, default=1, help="take every Nth class")
    parser.add_argument("--seconds", type=int, default=10, help="for each run")
    parser.add_argument("--jobs", type=int, default=1, help="questions at a time")
    given = parser.parse_args()
    questions = rows(given.every)
    table(
        ["Row", "Asked", "Settled", "Median CPU s", "All CPU s", "Most MiB", "Lost"],
        (compared(name, questions[name], given) for name in given.rows or questions),
    )


if __name__ == "__main__":
    main()
