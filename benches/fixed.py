"""Fixed count: single boards beside the peers, then every board for each class up to 3x3."""

import csv
import statistics
import tempfile
from collections.abc import Iterator

from harness import HERE, Run, ours, peer, table

# The pattern, our board, and the first board that the peer is tried on.
BOARDS = [
    ("10/01", 32, 11),
    ("11/10", 32, 6),
    ("101/010", 32, 6),
    ("110/011", 32, 6),
    ("100/010/001", 18, 8),
    ("100/001/010", 18, 7),
    ("10/00//00/01", 8, 5),
    ("1000/0001/0010/0100", 8, 7),
]
SECONDS = 10


def peer_reach(pattern: str, side: int) -> str:
    """The largest side that the peer settles, searching from this one."""

    def attempt(side: int) -> Run:
        return peer("cadical", "fixed", pattern, str(side), seconds=SECONDS)

    best = attempt(side)
    if best.ok:
        while (larger := attempt(side + 1)).ok:
            best, side = larger, side + 1
    while not best.ok and side > 1:
        side -= 1
        best = attempt(side)
    return f"{side} ({best.answer['seconds']} s)"


def board_rows() -> Iterator[list[object]]:
    for pattern, side, start in BOARDS:
        run = ours("fixed", pattern, "--size", str(side), seconds=SECONDS)
        verdict = run.answer.get("verdict")
        cost = [f"{run.wall:.2f}", f"{run.mib:.0f}"]
        yield [f"`{pattern}`", peer_reach(pattern, start), side, verdict, *cost]


def class_rows() -> Iterator[list[object]]:
    with open(HERE.parent / "tests/data/census.csv") as census:
        patterns = dict.fromkeys(row["pattern"] for row in csv.DictReader(census))
    by_verdict: dict[str, list[tuple[Run, Run]]] = {}
    for pattern in patterns:
        with tempfile.TemporaryDirectory() as folder:
            run = ours("fixed", pattern, "--cert", folder, seconds=SECONDS)
            check = ours("verify", folder, seconds=SECONDS)
        verdict = str(run.answer.get("verdict")) if check.ok else "not verified"
        by_verdict.setdefault(verdict, []).append((run, check))
    for verdict, runs in by_verdict.items():
        walls = [run.wall for run, _ in runs]
        yield [
            verdict,
            len(runs),
            f"{statistics.median(walls):.2f}",
            f"{max(walls):.2f}",
            f"{max(run.mib for run, _ in runs):.0f}",
            f"{max(check.wall for _, check in runs):.2f}",
        ]


def main() -> None:
    header = ["Pattern", "Peer's largest side", "Our side", "Verdict", "Seconds", "MiB"]
    table(header, board_rows())
    header = ["Every board", "Classes", "Median s", "Slowest s", "MiB", "Verify s"]
    table(header, class_rows())


if __name__ == "__main__":
    main()
