"""The census up to 3x3: fixed count alone, its check, a resumed run, and the whole atlas.

Then the census by cropping up to 7x7, on one thread.
No peer answers for every board, so the peer's row asks about the 5x5 board only.
"""

import csv
import tempfile
from collections import Counter
from collections.abc import Iterator

from harness import AVOIDSAT, HERE, Run, measure, peer, table

SECONDS = 1800
PEER_SECONDS = 10


def reference() -> dict[str, str]:
    """The verdict that brute force on small boards gives for each class."""
    verdicts: dict[str, str] = {}
    with (HERE.parent / "tests/data/census.csv").open() as file:
        for row in csv.DictReader(file):
            verdicts.setdefault(row["pattern"], "fixed")
            if " " in row["maximal_matrices"]:
                verdicts[row["pattern"]] = "not-fixed"
    return verdicts


def row(task: str, runs: list[Run]) -> list[str]:
    """The verdicts of some runs, and what they cost together."""
    answers = [answer for run in runs for answer in run.answers]
    verdicts = Counter(answer.get("verdict") or answer["status"] for answer in answers)
    return [
        task,
        ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items())),
        f"{sum(run.wall for run in runs):.1f}",
        f"{sum(run.cpu for run in runs):.1f}",
        f"{max(run.mib for run in runs):.0f}",
    ]


def rows(folder: str) -> Iterator[list[str]]:
    """Each task's row, as soon as it has run."""
    expected = reference()

    def census(*options: str) -> Run:
        command = [AVOIDSAT, "census", "--shape", "3x3", "--json", *options]
        run = measure(command, SECONDS)
        found = {answer["patterns"][0]: answer["verdict"] for answer in run.answers}
        if found != expected:
            wrong = [name for name in expected if found.get(name) != expected[name]]
            print(f"The census differs from the reference on {wrong}.")
        return run

    fixed = ["--only", "fixed", "--out", f"{folder}/fixed"]
    yield row("fixed count, every board", [census(*fixed)])
    yield row("the same, resumed", [census(*fixed)])
    yield row("all questions", [census("--out", f"{folder}/all")])
    verify = [AVOIDSAT, "verify", "--json", f"{folder}/all"]
    yield row("verify all questions", [measure(verify, SECONDS)])
    runs = [
        peer("cadical", "fixed", name, "5", seconds=PEER_SECONDS) for name in expected
    ]
    yield row("peer (CaDiCaL): fixed count on 5x5, no certificates", runs)


def cropping_rows(folder: str) -> Iterator[list[str]]:
    """The census by cropping, and the check of all its certificates."""
    out, options = f"{folder}/unrefuted", ["--json", "--threads", "1"]
    census = [AVOIDSAT, "census", "--shape", "7x7", "--unrefuted", "--out", out]
    yield row("--unrefuted", [measure([*census, *options], SECONDS)])
    yield row("verify", [measure([AVOIDSAT, "verify", out, *options], SECONDS)])


def main() -> None:
    """Print the table."""
    with tempfile.TemporaryDirectory() as folder:
        columns = ["Verdicts", "Wall s", "CPU s", "MiB"]
        table(["Census up to 3x3", *columns], rows(folder))
        table(["Census up to 7x7", *columns], cropping_rows(folder))


if __name__ == "__main__":
    main()
