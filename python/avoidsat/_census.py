"""Every question, for every pattern up to a shape."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native, _sizes
from ._matrix import Matrix, family
from ._options import Board, MatrixLike, PathLike, SearchOptions, Size, checked, plain, whole
from ._record import Record, Table
from ._session import run

if TYPE_CHECKING:
    from typing_extensions import Unpack


class CensusEntry(Record):
    """What was found about one class. Its attributes are the keys of its line in census.jsonl.

    The answer about fixed count is at the top, and the other answers are JSON objects.
    """

    patterns: list[Matrix]
    verdict: str
    formula: str | None
    matrices: list[Matrix]
    certificate: str | None
    """Its folder, within the census's."""
    arguments: str | None
    """Those with which the command gives this very answer."""
    bounded: dict[str, Any] | None
    growth: dict[str, Any] | None
    game_rules: dict[str, Any] | None
    ex: list[dict[str, Any]] | None
    sat: list[dict[str, Any]] | None
    game: list[dict[str, Any]] | None
    ex_strips: list[dict[str, Any]] | None
    sat_strips: list[dict[str, Any]] | None
    game_strips: list[dict[str, Any]] | None
    ex_formulas: dict[str, Any] | None
    sat_formulas: dict[str, Any] | None

    def __repr__(self) -> str:
        return f"<class of {' '.join(self._keys['patterns'])}: {self.verdict}>"


class Census(Table[CensusEntry]):
    """An entry for each symmetry class. It prints as a count of the verdicts on fixed count."""

    _shown = ("patterns", "verdict", "size", "formula")

    left: int
    """How many classes were not reached before Ctrl-C."""
    atlas: Path | None
    """The web page, which is written once every class is done."""

    def __init__(self, lines: list[str], summary: str, left: int, atlas: str | None) -> None:
        super().__init__(CensusEntry(json.loads(line)) for line in lines)
        self._summary, self.left, self.atlas = summary, left, Path(atlas) if atlas else None

    def __repr__(self) -> str:
        return self._summary


def census(
    shape: Board | str | None = None,
    out: PathLike | None = None,
    *,
    patterns: MatrixLike | None = None,
    permutations: int | None = None,
    ones: int | None = None,
    unrefuted: bool = False,
    exact: bool = False,
    empty_lines: bool = False,
    only: str | Iterable[str] = (),
    size: Size | None = None,
    height: int | None = None,
    shard: tuple[int, int] | None = None,
    **options: Unpack[SearchOptions],
) -> Census:
    """Answers the questions for every pattern up to a shape, such as (3, 3) or "2x2x2".

    out: the folder for the certificates, the tables and the atlas. A census resumes from it.
    patterns: instead of a shape, a list of patterns or a file of them.
    permutations: instead of a shape, the permutations up to this length.
    ones: the most ones in a pattern.
    unrefuted: whether to list only the classes whose count is fixed or unknown, with one
        certificate that all others fail. This reaches far larger shapes.
    exact: whether to leave out patterns of smaller shapes.
    empty_lines: whether to include patterns that have an empty line.
    only: the questions to ask, such as ["ex", "game"]. Fixed count is always asked.
    size: the boards for ex, sat and the game; by default the next one or two squares.
    height: the other sides of the strips; by default at most 4.
    shard: (i, n) takes every nth class from the ith, counting from 0, and writes no tables.
    timeout: the time for each pattern; a minute by default.
    """
    if out is None:
        raise TypeError("census() needs a folder as `out`")
    sides = [] if shape is None else shape if isinstance(shape, (tuple, list)) else [shape]
    plan: dict[str, Any] = {
        "shape": "x".join(str(plain("shape", side)) for side in sides),
        "unrefuted": bool(unrefuted),
        "exact": bool(exact),
        "empty_lines": bool(empty_lines),
        "only": only.split(",") if isinstance(only, str) else list(only),
    }
    if size is not None:
        plan["size"] = _sizes.texts(size, _sizes.dimension_of(plan["shape"]) or 2)
    for name, number in ("height", height), ("permutations", permutations), ("ones", ones):
        if number is not None:
            plan[name] = whole(name, number, 1)
    if shard is not None:
        index, count = shard
        plan["shard"] = whole("a shard's index", index, 0), whole("the number of shards", count, 1)

    def take(session: _native.Session) -> Census:
        if patterns is not None:
            plan["patterns"] = family(session, patterns, None)
        return Census(*session.census(json.dumps(plan), out))

    return run(checked("census", options, SearchOptions), take)
