"""The files that a call is asked to write."""

from collections.abc import Mapping
from pathlib import Path

from ._errors import FileError, require
from ._options import PathLike

FIGURES = {".svg": "svg", ".tex": "latex", ".txt": "text"}
REPORTS = {".tex": "latex", ".md": "markdown"}


def format_of(file: PathLike, formats: Mapping[str, str]) -> str:
    suffix = Path(file).suffix.lower()
    require(suffix in formats, f"the name {file} must end in {' or '.join(formats)}")
    return formats[suffix]


def write(file: PathLike, text: str) -> None:
    try:
        Path(file).write_text(text, encoding="utf-8")
    except OSError as cause:
        raise FileError(f"cannot write {file}: {cause.strerror}") from cause


def make_folder(folder: PathLike) -> None:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise FileError(f"cannot make the folder {folder}: {cause.strerror}") from cause
