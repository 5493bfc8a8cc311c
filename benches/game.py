"""The avoidance game, beside a plain minimax and DepQBF. Every answer includes its check.

game.py [PART...] [--jobs N] [--every N] [--seconds S]
"""

import argparse
import csv
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from classes import LIMITS, classes
from harness import AVOIDSAT, HERE, Run, measure, ours, peer, table


@dataclass
class Options:
    jobs: int = 1
    every: int = 1
    seconds: int = 60


def solve(pattern: str, size: int, *more: str, seconds: float, threads: int = 1) -> Run:
    limits = ["--threads", str(threads), "--memory", "4G"]
    return ours("game", pattern, "--size", str(size), *limits, *more, seconds=seconds)


def known_winners(size: int) -> dict[str, int]:
    """The winner of each class on that square, from an independent brute force."""
    with (HERE.parent / "tests/data/census.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["size"] == f"{size}x{size}"]
    return {row["pattern"]: int(row["winner"]) for row in rows}


def peer_winner(run: Run) -> object:
    return run.answer.get("answer") if run.answer.get("status") == "ok" else None


def beside_peers(_: Options) -> None:
    """Growing boards. Each program stops at its first failure."""

    def rows(pattern: str, largest: int) -> Iterator[list[object]]:
        running = {"search", "depqbf"}
        for size in range(3, largest + 1):
            run = solve(pattern, size, seconds=60)
            winner = run.answer.get("winner", "unknown")
            row = [f"`{pattern}`", size, winner, f"{run.cpu:.2f}", f"{run.mib:.0f}"]
            for name in ("search", "depqbf"):
                if name not in running:
                    row.append("")
                    continue
                theirs = peer(name, "game", pattern, str(size), seconds=10)
                if peer_winner(theirs) is None:
                    running.remove(name)
                    row.append("over 10")
                else:
                    assert not run.ok or peer_winner(theirs) == winner, (run, theirs)
                    row.append(f"{theirs.answer['seconds']:.2f}")
            yield row

    header = ["Pattern", "n", "Winner", "CPU s", "MiB", "Minimax s", "DepQBF s"]
    table(header, (r for game in [("11/11", 8), ("101/110", 6)] for r in rows(*game)))


def sweep(options: Options, size: int, seconds: float, *more: str) -> None:
    """All 69 classes up to 3x3 on one board."""
    patterns = list(known_winners(5))[:: options.every]
    known = known_winners(size)
    with ThreadPoolExecutor(options.jobs) as pool:
        runs = list(
            pool.map(lambda p: solve(p, size, *more, seconds=seconds), patterns)
        )
    named = list(zip(patterns, runs, strict=True))
    solved = [
        (pattern, run) for pattern, run in named if run.ok and run.wall <= seconds
    ]
    for pattern, run in solved:
        assert known.get(pattern) in (None, run.answer["winner"]), (pattern, run)
    slowest, longest = max(named, key=lambda pair: pair[1].cpu)
    row = [
        " ".join([f"{size}x{size}", *more]),
        f"{len(solved)} of {len(runs)} in {seconds:.0f} s each",
        f"{statistics.median(run.cpu for run in runs):.2f}",
        f"{longest.cpu:.2f} (`{slowest}`)",
        f"{max(run.mib for run in runs):.0f}",
    ]
    table(["Board", "Classes solved", "Median CPU s", "Most CPU s", "Most MiB"], [row])
    if not known:
        both = solve(slowest, size, *more, seconds=seconds, threads=2)
        print(f"\nOn two threads `{slowest}` takes {both.wall:.2f} s.")
        first = [f"`{pattern}`" for pattern, run in solved if run.answer["winner"] == 1]
        print(
            f"\nOf those solved, Player 1 wins {', '.join(first) or 'none'}.",
            flush=True,
        )


def at_any_size(options: Options) -> None:
    """The classes whose even squares are settled, on a small one and a huge one."""
    with (HERE.parent / "proofs/game/even-squares.csv").open() as file:
        classes = list(csv.DictReader(file))[:: options.every]

    def row(name: str, group: list[dict[str, str]], side: int) -> list[object]:
        runs = {c["pattern"]: solve(c["pattern"], side, seconds=60) for c in group}
        for known in group:
            run = runs[known["pattern"]]
            assert not run.ok or run.answer["winner"] == int(known["winner"]), run
        met = sum(run.ok and run.cpu <= 2 and run.mib < 200 for run in runs.values())
        slowest = max(runs, key=lambda pattern: runs[pattern].cpu)
        return [
            name,
            side,
            f"{met} of {len(runs)}",
            f"{statistics.median(run.cpu for run in runs.values()):.2f}",
            f"{runs[slowest].cpu:.2f} (`{slowest}`)",
            f"{max(run.mib for run in runs.values()):.0f}",
        ]

    groups: dict[str, list[dict[str, str]]] = {}
    for known in classes:
        shapes = "2x4 and 3x4" if known["shape"].endswith("4") else "Up to 3x3"
        groups.setdefault(f"{shapes}, by {known['evidence']}", []).append(known)
    header = ["Classes", "Side", "In 2 s and 200 MiB", "Median CPU s", "Most CPU s"]
    table(
        [*header, "Most MiB"],
        (row(*group, side) for group in groups.items() for side in (10, 1_000_000)),
    )
    theirs = peer("search", "game", "111/111", "10", seconds=10)
    outcome = "settles" if peer_winner(theirs) else "does not settle"
    print(f"\nIn 10 s, minimax {outcome} `111/111` on side 10.", flush=True)


def on_strips(options: Options) -> None:
    """Every length of a strip. A class counts if it is settled on one of the row's strips."""

    def settled(pattern: str, sizes: list[str]) -> tuple[Run, Run] | None:
        for size in sizes:
            with tempfile.TemporaryDirectory() as folder:
                asked = ["game", pattern, "--size", size, "--cert", folder]
                if (run := ours(*asked, *LIMITS, seconds=options.seconds)).ok:
                    check = measure(
                        [AVOIDSAT, "verify", folder, "--json", *LIMITS], 600
                    )
                    assert check.ok, (pattern, size)
                    return run, check
        return None

    def row(name: str, patterns: list[str], sizes: list[str]) -> list[object]:
        with ThreadPoolExecutor(options.jobs) as pool:
            results = list(pool.map(lambda p: settled(p, sizes), patterns))
        done = [result for result in results if result]
        return [
            name,
            " or ".join(sizes),
            f"{len(done)} of {len(patterns)}",
            f"{max((run.cpu for run, _ in done), default=0):.2f}",
            f"{max((check.cpu for _, check in done), default=0):.2f}",
            f"{max((run.mib for run, _ in done), default=0):.0f}",
            " ".join(f"`{p}`" for p, r in zip(patterns, results, strict=True) if not r),
        ]

    low = [pattern for pattern in classes() if pattern.count("/") < 2]
    high = [pattern for pattern in classes() if pattern not in low][:: options.every]
    rows = [("`11/11`", ["11/11"], [f"{height}xn"]) for height in range(2, 6)]
    rows += [("Up to 2x3", low, [size]) for size in ("3xn", "nx3")]
    rows += [("3x3", high, [f"{height}xn", f"nx{height}"]) for height in (4, 5)]
    header = ["Classes", "Strip", "Settled", "Most CPU s", "Most to verify", "MiB"]
    table([*header, "Open"], (row(*each) for each in rows))


PARTS: dict[str, Callable[[Options], None]] = {
    "peers": beside_peers,
    "rules": at_any_size,
    "strips": on_strips,
    "5x5": lambda options: sweep(options, 5, 10),
    "unroll": lambda options: sweep(options, 4, 60, "--unroll"),
    "6x6": lambda options: sweep(options, 6, 60),
}


def main(arguments: Sequence[str] | None = ()) -> None:
    """Run every part, or those that the arguments name. `None` reads the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--jobs", type=int, default=1, help="classes to run at a time")
    parser.add_argument("--every", type=int, default=1, help="run only every Nth class")
    parser.add_argument("--seconds", type=int, default=60, help="for each strip")
    chosen = parser.parse_args(arguments)
    if unknown := set(chosen.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    for part in chosen.parts or PARTS:
        PARTS[part](Options(chosen.jobs, chosen.every, chosen.seconds))


if __name__ == "__main__":
    main(None)
