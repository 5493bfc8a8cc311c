"""Between Python's many kinds of matrix and the inline notation, such as `101/010`."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sized
from typing import Any

from ._errors import InputError, LimitError, require
from ._options import MatrixLike
from ._session import run

MOST_AXES = 8
MOST_CELLS_DRAWN = 20_000


class Matrix(list[Any]):
    """A 0-1 matrix, as nested lists of int. It prints in the inline notation.

    It is made from anything that a pattern can be. A list of these is always a family, whereas a
    plain list of nested lists of one shape is one matrix of a higher dimension.
    """

    def __init__(self, matrix: MatrixLike) -> None:
        text = argument(matrix)
        super().__init__(_nested(run({}, lambda session: session.read_matrix(text))))

    def __str__(self) -> str:
        return argument(self)

    def draw(self, format: str = "text") -> str:
        """The matrix as "text", "inline", "latex" or "svg"."""
        return run({}, lambda session: session.draw([str(self)], format))

    def _repr_svg_(self) -> str | None:
        return self.draw("svg") if len(str(self)) <= MOST_CELLS_DRAWN else None


def from_inline(text: str) -> Matrix:
    matrix = Matrix.__new__(Matrix)
    matrix.extend(_nested(text))
    return matrix


def _nested(text: str) -> list[Any]:
    def block(part: str, slashes: int) -> list[Any]:
        if slashes == 0:
            return list(map(int, part))
        return [block(inner, slashes - 1) for inner in part.split("/" * slashes)]

    return block(text.rstrip("/"), max(map(len, re.findall("/+", text)), default=1))


def sides_of(text: str) -> list[int]:
    """Of a matrix in the inline notation."""
    return _first_sides(_nested(text))


def argument(matrix: MatrixLike) -> str:
    """One matrix as the command line takes it."""
    if isinstance(matrix, str):
        return matrix
    if isinstance(matrix, os.PathLike):
        # So that a file named 101 is not taken for a row.
        return os.fsdecode(os.path.abspath(matrix))
    nested = _as_lists(matrix)
    require(isinstance(nested, list), f"{matrix!r} is not a matrix, such as '101/010' or [[1, 0]]")
    sides = _first_sides(nested)
    require(all(sides), "a matrix must not be empty")
    # A trailing separator keeps a leading axis of length 1.
    trailer = "/" * (len(sides) - 1) if len(sides) > 2 and sides[0] == 1 else ""
    return _inline(nested, sides, ()) + trailer


def family(patterns: MatrixLike, dimension: int | None) -> list[str]:
    """The arguments for one pattern or several. `dimension` is the board's, if that is known."""
    if isinstance(patterns, (set, frozenset)):
        return sorted(map(argument, patterns))
    if type(patterns) in (list, tuple):
        assert isinstance(patterns, (list, tuple))
        if _is_family(patterns, dimension):
            return [argument(pattern) for pattern in patterns]
    return [argument(patterns)]


def _is_family(items: list[Any] | tuple[Any, ...], dimension: int | None) -> bool:
    if any(isinstance(item, (str, os.PathLike, Matrix)) for item in items):
        return True
    shapes = {tuple(_first_sides(_as_lists(item))) for item in items}
    if not shapes or min(map(len, shapes)) < 2:
        return False
    all_plain = all(isinstance(item, (list, tuple)) for item in items)
    return not all_plain or len(shapes) > 1 or len(shapes.pop()) == dimension


def _as_lists(value: Any, depth: int = 0) -> Any:
    if type(value) is int:
        return value
    if depth > MOST_AXES:
        raise LimitError(f"a matrix may have at most {MOST_AXES} dimensions")
    # In turn: pandas, SciPy, NumPy and SymPy, Sage.
    for name in ("to_numpy", "toarray", "tolist", "rows"):
        if callable(convert := getattr(value, name, None)):
            value = convert()
    is_sequence = isinstance(value, Sized) and hasattr(value, "__getitem__")
    if not is_sequence or isinstance(value, (str, bytes, Mapping)):
        return value
    return [_as_lists(item, depth + 1) for item in value]


def _first_sides(nested: Any) -> list[int]:
    if not isinstance(nested, list):
        return []
    return [len(nested), *(_first_sides(nested[0]) if nested else [])]


def _inline(nested: Any, sides: list[int], at: tuple[int, ...]) -> str:
    if not sides:
        if nested == 0 or nested == 1:
            return "1" if nested == 1 else "0"
        raise InputError(f"the entry at {_place(at)} is {nested!r}, but must be 0 or 1")
    if not isinstance(nested, list) or len(nested) != sides[0]:
        raise InputError(f"the matrix is ragged: {_place(at)} should be a list of {sides[0]}")
    parts = (_inline(item, sides[1:], (*at, index)) for index, item in enumerate(nested))
    return ("/" * (len(sides) - 1)).join(parts)


def _place(at: tuple[int, ...]) -> str:
    return "".join(f"[{index}]" for index in at)
