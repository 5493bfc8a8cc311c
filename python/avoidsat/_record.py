"""JSON objects whose keys are attributes, and sequences of them that make a table."""

from __future__ import annotations

import copy
import importlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar, overload

from . import _display
from ._matrix import from_inline

# As `cells`, these name every such shape.
KINDS_OF_SHAPE = ("ferrers", "skew")


class Record:
    """A key that the class declares and this object lacks reads as `None`."""

    def __init__(self, keys: dict[str, Any]) -> None:
        self._keys = keys

    def __getitem__(self, key: str) -> Any:
        value = self._keys[key]
        if key in ("matrices", "patterns"):
            return [from_inline(text) for text in value]
        if key in ("cells", "from") and isinstance(value, str) and value not in KINDS_OF_SHAPE:
            return from_inline(value)
        if key == "counts" and value is not None:
            return {int(weight): count for weight, count in value.items()}
        return copy.deepcopy(value)

    def __contains__(self, key: str) -> bool:
        return key in self._keys

    def __bool__(self) -> NoReturn:
        raise TypeError("an answer has no truth value; compare its verdict, as in == 'fixed'")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *("from_" if key == "from" else key for key in self._keys)]

    def to_dict(self) -> dict[str, Any]:
        """The object as the command line prints it under `--json`."""
        return copy.deepcopy(self._keys)

    # Hidden from type checkers, so that they report a misspelt attribute.
    if not TYPE_CHECKING:
        __iter__ = None

        def __getattr__(self, name: str) -> Any:
            key = "from" if name == "from_" else name
            if not name.startswith("_"):
                if key in self._keys:
                    # Kept, so that indexing `matrices` in a loop reads them once.
                    return self.__dict__.setdefault(name, self[key])
                if any(name in getattr(kind, "__annotations__", ()) for kind in type(self).mro()):
                    return [] if name == "matrices" else None
            raise AttributeError(f"{type(self).__name__} has no key {name!r}")


R = TypeVar("R", bound=Record)


class Table(Sequence[R]):
    _shown: ClassVar[tuple[str, ...]]

    def __init__(self, records: Iterable[R]) -> None:
        self._records = list(records)

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice) -> list[R]: ...
    def __getitem__(self, index: int | slice) -> R | list[R]:
        return self._records[index]

    def __len__(self) -> int:
        return len(self._records)

    def __bool__(self) -> NoReturn:
        raise TypeError("answers have no truth value; compare each one's verdict, or take len()")

    def to_dicts(self) -> list[dict[str, Any]]:
        """Each row as the command line prints it under `--json`."""
        return [record.to_dict() for record in self]

    def to_frame(self) -> Any:
        """A pandas `DataFrame` with a column for each JSON key. Only this needs pandas."""
        return importlib.import_module("pandas").DataFrame(self.to_dicts())

    def _repr_html_(self) -> str:
        return _display.table([record._keys for record in self], self._shown)
