"""ssat of the 47 classes up to 3x3 without fixed count: how far beyond the peer in 10 s.

ssat.py [--every N]

The peer goes up the squares until it fails. We get its last, and the one that it failed.
"""

import argparse
from collections import Counter

from classes import LIMITS, classes
from harness import Run, ours, peer, table

SECONDS = 10
FIRST_SIDE = 4


def on_square(pattern: str, side: int) -> Run:
    return ours("ssat", pattern, "--size", str(side), *LIMITS, seconds=SECONDS)


def compare(pattern: str) -> tuple[int, int]:
    """The largest sides that the peer settles, and that we do."""
    lex = [] if "0" in pattern else ["--lex"]
    side, value = FIRST_SIDE - 1, None
    while (
        run := peer("cadical", "ssat", pattern, str(side + 1), *lex, seconds=SECONDS)
    ).ok:
        side, value = side + 1, run.answer["answer"]
    same = on_square(pattern, side)
    if not same.ok:
        return side, side - 1
    if value not in (None, same.answer["lower"]):
        raise SystemExit(f"ssat of {pattern} differs from the peer's at {side}")
    return side, side + on_square(pattern, side + 1).ok


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take every Nth class")
    gains: Counter[int] = Counter()

    def row(pattern: str) -> list[object]:
        theirs, mine = compare(pattern)
        gains[mine - theirs] += 1
        return [f"`{pattern}`", theirs, f"{mine}{'+' * (mine > theirs)}"]

    patterns = classes()[:: parser.parse_args().every]
    table(["Pattern", "Peer's side", "Our side"], map(row, patterns))
    table(["Further", "Level", "Behind"], [[gains[1], gains[0], gains[-1]]])


if __name__ == "__main__":
    main()
