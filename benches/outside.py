"""Two workers against one, and what checking a proof costs. Needs two idle cores.

With --unsplit, the hard query is also solved without cubes, which takes some minutes more.
"""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from harness import AVOIDSAT, Run, measure, ours, table

HARD = ("heavier", "11/11", "--size", "7x8", "--weight", "22")
MEDIUM = ("heavier", "11/11", "--size", "7x6", "--weight", "18")
# Questions for the solver's --threads: one that cubes suit, and the worst that we know.
SEARCHES = [("ex", "perm:2413", "--size", "10x11"), ("sat", "101/110", "--size", "8")]
CUBES = 64
LIMIT = 900

Query = tuple[str, ...]
Row = tuple[object, ...]


def done(run: Run, *codes: int) -> Run:
    """A failed step would make the figures meaningless."""
    if run.code not in (0, *codes):
        raise SystemExit(f"a step failed with exit code {run.code}: {run.answer}")
    return run


def avoidsat(*arguments: object) -> Run:
    return done(ours(*map(str, arguments), seconds=LIMIT))


def mib(*files: Path) -> str:
    return f"{sum(file.stat().st_size for file in files) / 2**20:.1f}"


@dataclass
class Solved:
    """A query that was split, solved by GNU parallel, and collected."""

    name: str
    split: Run
    work: Run
    check: Run
    proofs: list[Path]

    @classmethod
    def of(cls, query: Query, cubes: int, workers: int, job: Path) -> "Solved":
        split = avoidsat("split", *query, "--cubes", cubes, "--job", job)
        work = done(measure([str(job / "parallel.sh"), f"-j{workers}"], LIMIT))
        check = avoidsat("collect", job)
        proofs = list((job / "results").iterdir())
        return cls(f"{' '.join(query)} --cubes {cubes}", split, work, check, proofs)

    def speed(self, workers: int, reference: "Solved") -> Row:
        times = self.split.wall, self.work.wall, self.work.cpu, self.check.wall
        ratio = reference.work.wall / self.work.wall
        return self.name, workers, *(f"{time:.1f}" for time in times), f"{ratio:.2f}"

    def checking(self) -> Row:
        """The workers also checked each proof once, which is taken off their time."""
        solving = self.work.cpu - self.check.cpu
        times = f"{solving:.1f}", f"{self.check.cpu:.2f}"
        share = f"{self.check.cpu / solving:.0%}"
        return self.name, mib(*self.proofs), *times, share, f"{self.check.mib:.0f}"


def threads(question: Query) -> Row:
    options = "--method", "solver", "--threads"
    one, two = (avoidsat(*question, *options, count).wall for count in (1, 2))
    return " ".join(question), f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"


def memory(scratch: Path, lemmas: int) -> Row:
    """Each lemma repeats the one before, which is then deleted, so few clauses are ever live."""
    cnf, proof = scratch / "chain.cnf", scratch / "chain.lrat"
    cnf.write_text("p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n")
    with proof.open("w") as out:
        out.write("5 1 0 1 2 0\n")
        last = lemmas + 4
        out.writelines(
            f"{n} 1 0 {n - 1} 0\n{n} d {n - 1} 0\n" for n in range(6, last + 1)
        )
        out.write(f"{last + 1} 0 {last} 3 4 0\n")
    run = avoidsat("check-proof", cnf, proof)
    return lemmas, mib(proof), f"{run.cpu:.2f}", f"{run.mib:.0f}"


def drat(scratch: Path) -> Iterator[Row]:
    cnf, proof = str(scratch / "medium.cnf"), str(scratch / "medium.drat")
    avoidsat("export", *MEDIUM, "-o", cnf)
    for name, command in [
        ("cadical, solving", ["cadical", "-q", cnf, proof]),
        ("check-proof", [AVOIDSAT, "check-proof", cnf, proof]),
        ("rate", ["rate", "--skip-unit-deletions", cnf, proof]),
    ]:
        run = done(measure(command, LIMIT), 20)
        yield name, f"{run.cpu:.1f}", f"{run.mib:.0f}"


def main(unsplit: bool = False) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        one, two = (Solved.of(HARD, CUBES, n, scratch / f"job-{n}") for n in (1, 2))
        whole = [Solved.of(HARD, 1, 1, scratch / "whole")] if unsplit else []
        times = ["split s", "work s", "work CPU s", "collect s"]
        table(
            ["query", "workers", *times, "speed of work"],
            [one.speed(1, one), two.speed(2, one), *(w.speed(1, one) for w in whole)],
        )
        table(
            ["question", "one thread s", "two threads s", "speed-up"],
            map(threads, SEARCHES),
        )
        medium = Solved.of(MEDIUM, 1, 1, scratch / "medium")
        table(
            ["LRAT of", "MiB packed", "solving s", "checking s", "share", "MiB held"],
            (solved.checking() for solved in (medium, one, *whole)),
        )
        table(
            ["lemmas, 2 live at most", "MiB of LRAT", "checking s", "MiB held"],
            (memory(scratch, lemmas) for lemmas in (300_000, 3_000_000)),
        )
        table([f"DRAT of {' '.join(MEDIUM)}", "CPU s", "MiB held"], drat(scratch))


if __name__ == "__main__":
    main(unsplit="--unsplit" in sys.argv)
