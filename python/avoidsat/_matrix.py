"""Between Python's many kinds of matrix and the inline notation, such as `101/010`."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sized
from typing import Any, SupportsIndex, cast

from . import _native
from ._errors import InputError, LimitError, require
from ._options import MatrixLike
from ._session import run

MOST_AXES = 8
MOST_CELLS_DRAWN = 20_000


class Matrix(list[Any]):
    """A 0-1 matrix, as nested lists of int. It prints in the inline notation.

    It is made from anything that a pattern can be. A list of these is always a family.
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


def dimension_of(text: str) -> int:
    """Of a matrix in the inline notation."""
    return 1 + max(map(len, re.findall("/+", text)), default=1)


def argument(matrix: MatrixLike) -> str:
    """One matrix as the command line takes it."""
    if isinstance(matrix, str):
        return matrix
    if isinstance(matrix, os.PathLike):
        # So that a file named 101 is not taken for a row.
        return os.fsdecode(os.path.abspath(matrix))
    if (word := _permutation(matrix)) is not None:
        return _named(word)
    if _is_texts(matrix):
        assert isinstance(matrix, (list, tuple))
        # Slashes show that no row is a header, but would hide blanks that stand for zeros.
        symbols = set("".join(matrix))
        is_plain = symbols <= set("01") or ("0" in symbols and symbols <= set("01 ,"))
        return ("/" if is_plain else "\n").join(matrix)
    nested = _as_lists(matrix)
    require(isinstance(nested, list), f"{matrix!r} is not a matrix, such as '101/010' or [[1, 0]]")
    sides = _first_sides(nested)
    require(all(sides), "a matrix must not be empty")
    if len(sides) == 1:
        _refuse_flat_permutation(nested)
    # A trailing separator keeps a leading axis of length 1.
    trailer = "/" * (len(sides) - 1) if len(sides) > 2 and sides[0] == 1 else ""
    return _inline(nested, sides, ()) + trailer


def family(session: _native.Session, patterns: MatrixLike, dimension: int | None) -> list[str]:
    """The arguments for one pattern or several. `dimension` is the board's, if that is known."""
    if _is_from(patterns, "permuta", "Av"):
        patterns = cast(Any, patterns).basis
    if isinstance(patterns, (set, frozenset)):
        return sorted(map(argument, patterns))
    if not isinstance(patterns, (list, tuple)) or not _is_family(patterns, dimension):
        return [argument(patterns)]
    if _is_texts(patterns):
        _refuse_rows(session, list(patterns))
    return [argument(pattern) for pattern in patterns]


def _is_family(items: list[Any] | tuple[Any, ...], dimension: int | None) -> bool:
    if isinstance(items, Matrix) or _permutation(items) is not None:
        return False
    if any(isinstance(item, (str, os.PathLike, Matrix)) or _permutation(item) for item in items):
        return True
    shapes = {tuple(_first_sides(_as_lists(item))) for item in items}
    if not shapes or min(map(len, shapes)) < 2:
        return False
    if len(shapes) > 1 or not all(isinstance(item, (list, tuple)) for item in items):
        return True
    axes = len(shapes.pop())
    require(
        dimension is not None,
        f"these nested lists have two meanings: for one matrix in {axes + 1} dimensions, write "
        "avoidsat.Matrix(layers); for a family, write [avoidsat.Matrix(m) for m in matrices]",
    )
    return axes == dimension


def _is_texts(value: Any) -> bool:
    return (
        isinstance(value, (list, tuple)) and bool(value) and all(isinstance(v, str) for v in value)
    )


def _refuse_rows(session: _native.Session, texts: list[str]) -> None:
    """Texts that spell one row each, all of one length, may be the rows of one pattern."""
    if len(texts) < 2 or any(re.search("[/:]", text) or os.path.exists(text) for text in texts):
        return
    try:
        rows = [session.read_matrix(text) for text in texts]
    except InputError:
        # Reading them as patterns names the cause.
        return
    if len(set(map(len, rows))) == 1 and "/" not in "".join(rows):
        raise InputError(
            f"{texts} has two meanings: for one pattern with these rows, write {'/'.join(rows)!r}; "
            f"for a family of single rows, write [avoidsat.Matrix(row) for row in {rows}]"
        )


def _is_from(value: Any, package: str, name: str) -> bool:
    """Whether it is of that package's class, without importing the package."""
    kinds = type(value).__mro__
    return any(kind.__name__ == name and kind.__module__.split(".")[0] == package for kind in kinds)


def _permutation(value: Any) -> list[int] | None:
    """The one-line notation, from 1, of another package's permutation.

    Their own matrices are not used, since they differ: Sage's is the transpose of SymPy's.
    """
    if _is_from(value, "permuta", "Perm"):
        return [image + 1 for image in value]
    if _is_from(value, "sympy", "Permutation"):
        return [image + 1 for image in value.array_form]
    if _is_from(value, "sage", "Permutation"):
        return list(value)
    if _is_from(value, "sage", "PermutationGroupElement"):
        return list(value.tuple())
    return None


def _named(word: list[int]) -> str:
    return "perm:" + ",".join(map(str, word))


def _refuse_flat_permutation(entries: list[Any]) -> None:
    are_numbers = all(isinstance(e, SupportsIndex) and not isinstance(e, bool) for e in entries)
    if len(entries) < 2 or not are_numbers:
        return
    row = list(map(int, entries))
    least = min(row)
    if least not in (0, 1) or sorted(row) != list(range(least, least + len(row))):
        return
    advice = f"for the permutation, write {_named([entry + 1 - least for entry in row])!r}"
    if max(row) > 1:
        raise InputError(f"{row} is not a 0-1 matrix; {advice}")
    raise InputError(f"{row} has two meanings: for a matrix of one row, write {[row]}; {advice}")


def _as_lists(value: Any, depth: int = 0) -> Any:
    if type(value) in (int, float, bool):
        return value
    if depth > MOST_AXES:
        raise LimitError(f"a matrix may have at most {MOST_AXES} dimensions")
    require(_permutation(value) is None, "a permutation is a whole pattern, not a part of one")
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
