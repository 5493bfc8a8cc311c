"""The largest square board on which ex and sat are settled in 10 s, beside the peer."""

from collections.abc import Callable, Iterator

from harness import Run, ours, peer, table

SECONDS = 10
LARGEST = 16
# The question, the pattern, and the side to start from.
ROWS = [
    ("ex", "11/11", 9),
    ("ex", "111/111", 8),
    ("ex", "101/110", 7),
    ("ex", "1000/0010/0100/0001", 7),
    ("sat", "11/11", 10),
    ("sat", "101/110", 5),
    ("sat", "0100/0001/1000/0010", 6),
]
WITNESSES = {
    "Q2": "1010/1000/0001/0100",
    "Q4": "1010/1000/0001/1100",
    "Q8": "11001/00001/00100/10000/10011",
    "3142": "perm:3142",
    "25314": "perm:25314",
}


def settled(run: Callable[[int], Run], start: int) -> dict[int, Run]:
    """The runs on growing boards, until one does not finish."""
    runs = {}
    for side in range(start, LARGEST + 1):
        result = run(side)
        if not result.ok:
            break
        runs[side] = result
    return runs


def best(runs: dict[int, Run]) -> str:
    if not runs:
        return "none"
    side, run = max(runs.items())
    return f"{side}{'+' * (side == LARGEST)} ({run.cpu:.1f} s, {run.mib:.0f} MiB)"


def on_board(question: str, pattern: str, side: int, seconds: int = SECONDS) -> Run:
    """One thread, as the peer has."""
    return ours(
        question, pattern, "--size", str(side), "--threads", "1", seconds=seconds
    )


def compare(question: str, pattern: str, start: int) -> list[str]:
    lex = [] if "0" in pattern else ["--lex"]
    theirs = settled(
        lambda n: peer("cadical", question, pattern, str(n), *lex, seconds=SECONDS),
        start,
    )
    mine = settled(lambda n: on_board(question, pattern, n), start)
    for side in mine.keys() & theirs.keys():
        if mine[side].answer["lower"] != theirs[side].answer["answer"]:
            raise SystemExit(f"{question} of {pattern} differs from the peer at {side}")
    values = ", ".join(str(run.answer["lower"]) for run in mine.values())
    return [
        question,
        f"`{pattern}`",
        best(mine),
        " ".join([best(theirs), *lex]),
        f"from {start}: {values}",
    ]


def cost(question: str, run: Run, outcome: object) -> list[object]:
    return [question, outcome, f"{run.cpu:.2f}", f"{run.mib:.0f}"]


def single_runs() -> Iterator[list[object]]:
    run = on_board("ex", "11/11", 13, seconds=60)
    interval = f"{run.answer.get('lower')} to {run.answer.get('upper')}"
    yield cost("ex of `11/11` at 13, in 60 s", run, interval)
    for name, pattern in WITNESSES.items():
        run = ours("bounded", pattern, "--threads", "1", seconds=SECONDS)
        side = run.answer.get("matrices", [""])[0].count("/") + 1
        found = f"{side}x{side}, weight {run.answer.get('upper')}"
        yield cost(f"witness for {name}", run, found if run.ok else "unknown")


def main() -> None:
    header = ["Question", "Pattern", "avoidsat", "CaDiCaL peer", "Values"]
    table(header, (compare(*row) for row in ROWS))
    table(["Question", "Answer", "CPU s", "MiB"], single_runs())


if __name__ == "__main__":
    main()
