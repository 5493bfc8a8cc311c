"""The files that a call is asked to write."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from ._errors import require
from ._options import PathLike

FIGURES = {".svg": "svg", ".tex": "latex", ".txt": "text"}
REPORTS = {".tex": "latex", ".md": "markdown"}


def format_of(file: PathLike, formats: Mapping[str, str]) -> str:
    suffix = Path(file).suffix.lower()
    require(suffix in formats, f"the name {file} must end in {' or '.join(formats)}")
    return formats[suffix]


def require_spared(file: PathLike, arguments: Iterable[str]) -> None:
    """Refuses an output that is one of the files which these arguments name."""
    for argument in arguments if os.path.exists(file) else ():
        bare = re.sub("^([a-z+]+:)+", "", argument)  # Without a prefix such as `header:`.
        for path in filter(os.path.exists, (argument, bare, bare.rpartition("#")[0])):
            require(not os.path.samefile(path, file), f"{file} is an input, and would be replaced")
