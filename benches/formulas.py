"""ex and sat on every board: named theorems beside the peer, then every class up to 3x3.

With `--table FILE` it writes the table of all classes up to 3x4 instead, as in proofs/formulas/.
"""

import csv
import statistics
import sys
from collections import Counter
from collections.abc import Iterator

from harness import HERE, Run, ours, peer, table

THEOREMS = [
    ("ex", "110/001/010"),
    ("ex", "111/100/100"),
    ("ex", "0100/1001/0010"),
    ("sat", "110/001/010"),
]
SECONDS = 10
# Just too little for the thorough round, so that the quick one decides, whatever the machine.
TABLE_SECONDS = 29
KINDS = ["exact", "bounded", "open"]


def classes() -> list[dict[str, str]]:
    with (HERE.parent / "proofs/census/up-to-3x4.csv").open(encoding="utf-8") as rows:
        return list(csv.DictReader(rows))


def kind(run: Run) -> str:
    if run.answer.get("verdict") == "exact":
        return "exact"
    return "bounded" if {"lower_bound", "upper_bound"} <= run.answer.keys() else "open"


def peer_reach(command: str, pattern: str) -> int:
    """The largest square board that the peer settles in the same time."""
    side = 3
    while peer("cadical", command, pattern, str(side + 1), seconds=SECONDS).ok:
        side += 1
    return side


def theorem_rows() -> Iterator[list[object]]:
    for command, pattern in THEOREMS:
        run = ours(command, pattern, "--threads", "1", seconds=SECONDS)
        formula = run.answer.get("formula", "not found")
        yield [
            f"{command} `{pattern}`",
            peer_reach(command, pattern),
            formula,
            f"{run.cpu:.2f}",
        ]


def class_rows() -> Iterator[list[object]]:
    small = [
        row
        for row in classes()
        if row["verdict"] != "fixed" and "4" not in row["shape"]
    ]
    for command in ("ex", "sat"):
        runs = [
            ours(command, row["pattern"], "--threads", "1", seconds=SECONDS)
            for row in small
        ]
        kinds, times = Counter(map(kind, runs)), [run.cpu for run in runs]
        cost = [f"{statistics.median(times):.2f}", f"{max(times):.2f}"]
        yield [command, len(runs), *(kinds[name] for name in KINDS), *cost]


def write_table(path: str) -> None:
    keys = ["", "_lower", "_upper", "_least", "_seconds"]
    with open(path, "w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, lineterminator="\n")
        columns = [command + key for command in ("ex", "sat") for key in keys]
        writer.writerow(["pattern", *columns, "sat_search"])
        for row in classes():
            if row["verdict"] == "fixed":
                continue
            fields = [row["pattern"]]
            for command in ("ex", "sat"):
                run = ours(
                    command, row["pattern"], "--threads", "1", seconds=TABLE_SECONDS
                )
                bounds = [
                    run.answer.get(f"{side}_formula", "") for side in ("lower", "upper")
                ]
                least = "x".join(map(str, run.answer.get("least", [])))
                fields += [kind(run), *bounds, least, f"{run.cpu:.2f}"]
            finished = run.answer.get("stopped") != "timeout"
            writer.writerow([*fields, "quick" if finished else "first"])


def main() -> None:
    match sys.argv[1:]:
        case ["--table", path]:
            write_table(path)
        case []:
            table(
                ["Question", "Peer's largest side", "Every board", "CPU s"],
                theorem_rows(),
            )
            table(
                ["Question", "Classes", *KINDS, "Median CPU s", "Most CPU s"],
                class_rows(),
            )
        case _:
            raise SystemExit(__doc__)


if __name__ == "__main__":
    main()
