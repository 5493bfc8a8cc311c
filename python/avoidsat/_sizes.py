"""From Python's numbers, tuples and ranges to sizes as `--size` takes them."""

import itertools
import math
import re
from collections.abc import Iterable
from typing import Any

from ._errors import InputError, LimitError, require
from ._options import whole

MOST_BOARDS = 100_000


def dimension_of(size: Any) -> int | None:
    """That of the board, if the size says it. A single side fits any."""
    sides = re.split("[xX\N{MULTIPLICATION SIGN}]", size) if isinstance(size, str) else size
    is_sides = isinstance(size, (str, tuple)) or _names_a_side(size)
    return len(sides) if is_sides and len(sides) > 1 else None


def texts(size: Any, dimension: int) -> list[str]:
    """A tuple has the sides of a board, and a range or a list has sizes to take in turn."""
    if isinstance(size, tuple) or _names_a_side(size):
        require(len(size) > 0, "a size needs a side")
        return _product([_choices(side) for side in size])
    if isinstance(size, range) or not _is_series(size):
        return _choices(size)
    sizes = _listed(size)
    if len(sizes) == dimension and not any(map(_is_board, sizes)):
        sides = tuple(whole("a side", side, 1) for side in sizes)
        cubes = [(side,) * dimension for side in sides]
        raise InputError(
            f"size={list(sides)} has two meanings: for one board with these sides, write "
            f"size={sides}; for a board of each size, write size={cubes}"
        )
    return _as_range([text for one in sizes for text in texts(one, dimension)])


def _names_a_side(size: Any) -> bool:
    """Whether it is a list that can only be of sides, such as [5, "n"] or [4, range(3, 9)]."""
    return isinstance(size, list) and any(
        isinstance(side, range) or (isinstance(side, str) and side.lower() == "n") for side in size
    )


def _is_series(value: Any) -> bool:
    is_scalar = isinstance(value, (str, bytes)) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_scalar


def _is_board(size: Any) -> bool:
    return _is_series(size) or (isinstance(size, str) and not size.strip().isdigit())


def _listed(series: Iterable[Any]) -> list[Any]:
    items = list(itertools.islice(series, MOST_BOARDS + 1))
    require(items, f"{series!r} holds no size")
    _require_few(len(items))
    return items


def _choices(side: Any) -> list[str]:
    if isinstance(side, range) and side and side.step == 1:
        return [f"{whole('a side', side[0], 1)}..{side[-1]}"]
    if _is_series(side):
        return _as_range([str(whole("a side", one, 1)) for one in _listed(side)])
    return [side if isinstance(side, str) else str(whole("a side", side, 1))]


def _as_range(sizes: list[str]) -> list[str]:
    """A series of one size is still a range, so that the type of the result is the same."""
    if len(sizes) > 1 or ".." in sizes[0]:
        return sizes
    return [re.sub(r"\d+", r"\g<0>..\g<0>", sizes[0], count=1)]


def _product(sides: list[list[str]]) -> list[str]:
    if any(len(side) > 1 for side in sides):
        # So that the first side changes most slowly, as it does within one size.
        sides = [[text for span in side for text in _spelt_out(span)] for side in sides]
    _require_few(math.prod(map(len, sides)))
    return ["x".join(board) for board in itertools.product(*sides)]


def _spelt_out(span: str) -> list[str]:
    ends = re.fullmatch(r"(\d+)\.\.(\d+)", span)
    return list(map(str, _listed(range(int(ends[1]), int(ends[2]) + 1)))) if ends else [span]


def _require_few(boards: int) -> None:
    if boards > MOST_BOARDS:
        raise LimitError(f"the size names more than {MOST_BOARDS} boards")
