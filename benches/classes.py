"""ex and sat of all 47 classes up to 3x3 without fixed count, beside the peer.

classes.py [ROW...] [--jobs N] [--every N] [--peer-every N]

Each run has one thread and 2 GiB. Each settled answer is verified again from its
certificate, and compared with the peer's. The peer cannot ask about every length, so
beside a strip it gets the one board of length 12.
"""

import argparse
import csv
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from harness import AVOIDSAT, HERE, Run, measure, ours, peer, table

LIMITS = ["--threads", "1", "--memory", "2G"]
PEER_LENGTH = 12
# Below this, starting the program is most of the time, and a ratio says nothing.
LEAST_COMPARED_SECONDS = 0.1
THREAD_PATTERNS = ["110/101/001", "111/110/001", "111/111/101"]


@dataclass(frozen=True)
class Row:
    question: str
    size: str
    seconds: int


ROWS = {
    "ex-8": Row("ex", "8x8", 10),
    "ex-9": Row("ex", "9x9", 60),
    "sat-7": Row("sat", "7x7", 10),
    "ex-5xn": Row("ex", "5xn", 10),
    "ex-6xn": Row("ex", "6xn", 10),
    "sat-4xn": Row("sat", "4xn", 10),
    "sat-5xn": Row("sat", "5xn", 10),
}


@dataclass
class Result:
    pattern: str
    search: Run
    verify: Run | None
    peer: Run | None


def classes() -> list[str]:
    with (HERE.parent / "proofs/census/up-to-3x4.csv").open() as file:
        return [
            row["pattern"]
            for row in csv.DictReader(file)
            if row["verdict"] == "not-fixed" and "4" not in row["shape"]
        ]


def value_at_peers_board(run: Run) -> int:
    answer = run.answer
    if "slope" not in answer:
        return int(answer["lower"])
    if PEER_LENGTH < answer["from"]:
        return int(answer["values"][PEER_LENGTH - 1])
    return int(answer["slope"] * PEER_LENGTH + answer["intercept"])


def attempt(row: Row, for_peer: Sequence[str], pattern: str) -> Result:
    question, seconds = [row.question, pattern], row.seconds
    with tempfile.TemporaryDirectory() as folder:
        options = ["--size", row.size, "--cert", folder, *LIMITS]
        search = ours(*question, *options, seconds=seconds)
        check = [AVOIDSAT, "verify", folder, "--json", *LIMITS]
        verify = measure(check, 10 * seconds) if search.ok else None
    if verify and not verify.ok:
        raise SystemExit(f"{row.question} of {pattern} on {row.size} does not verify")
    theirs = None
    if pattern in for_peer:
        board = row.size.replace("n", str(PEER_LENGTH))
        lex = [] if "0" in pattern else ["--lex"]
        theirs = peer("cadical", *question, board, *lex, seconds=seconds)
        both = search.ok and theirs.ok
        if both and theirs.answer["answer"] != value_at_peers_board(search):
            raise SystemExit(f"{row.question} of {pattern} differs from the peer's")
    state = "settled" if search.ok else "open"
    checked = f", verified in {verify.cpu:.2f} s" if verify else ""
    took = f"{state}, {search.cpu:.2f} s{checked}"
    print(f"{row.question} {row.size} {pattern}: {took}", file=sys.stderr)
    return Result(pattern, search, verify, theirs)


def median_seconds(runs: Sequence[Run]) -> str:
    """An unsettled run counts as endless."""
    median = statistics.median(run.cpu if run.ok else float("inf") for run in runs)
    return f"{median:.2f}" if median < float("inf") else "unsettled"


def summary(row: Row, results: Sequence[Result]) -> list[object]:
    mine = [result.search for result in results]
    theirs = [result.peer for result in results if result.peer]
    ratios = [
        result.verify.cpu / result.search.cpu
        for result in results
        if result.verify and result.search.cpu >= LEAST_COMPARED_SECONDS
    ]
    return [
        f"{row.question} on {row.size} in {row.seconds} s",
        f"{sum(run.ok for run in mine)} of {len(mine)}",
        median_seconds(mine),
        f"{max(run.mib for run in mine):.0f}",
        f"{max(ratios):.2f}" if ratios else "",
        f"{sum(run.ok for run in theirs)} of {len(theirs)}" if theirs else "",
        median_seconds(theirs) if theirs else "",
        " ".join(f"`{result.pattern}`" for result in results if not result.search.ok),
    ]


def on_threads() -> Iterator[list[object]]:
    """By wall time, so it needs two idle cores."""
    for pattern in THREAD_PATTERNS:
        question = ["ex", pattern, "--size", "9", "--method", "growing"]
        one, two = (ours(*question, "--threads", n, seconds=120) for n in ("1", "2"))
        gain = f"{one.wall / two.wall:.2f}" if one.ok and two.ok else "unsettled"
        yield [f"`{pattern}`", f"{one.wall:.1f}", f"{two.wall:.1f}", gain]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"of {', '.join(ROWS)}, threads")
    parser.add_argument("--jobs", type=int, default=1, help="classes at a time")
    parser.add_argument("--every", type=int, default=1, help="take every Nth class")
    parser.add_argument(
        "--peer-every", type=int, default=1, help="give the peer every Nth, or 0"
    )
    options = parser.parse_args()
    wanted = options.rows or [*ROWS, "threads"]
    if unknown := set(wanted) - {*ROWS, "threads"}:
        raise SystemExit(f"no such row: {', '.join(sorted(unknown))}")
    patterns = classes()[:: options.every]
    for_peer = patterns[:: options.peer_every] if options.peer_every else []

    def measured(row: Row) -> list[object]:
        with ThreadPoolExecutor(options.jobs) as pool:
            results = pool.map(partial(attempt, row, for_peer), patterns)
            return summary(row, list(results))

    if rows := [ROWS[name] for name in wanted if name in ROWS]:
        header = ["Work", "Settled", "Median CPU s", "Most MiB", "Most verify/search"]
        table([*header, "Peer", "Peer's median", "Open"], map(measured, rows))
    if "threads" in wanted:
        header = ["Growing ex on 9x9", "One thread, s", "Two threads, s", "Gain"]
        table(header, on_threads())


if __name__ == "__main__":
    main()
