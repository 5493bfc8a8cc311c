"""Certified answers about forbidden patterns in 0-1 matrices.

>>> import avoidsat
>>> avoidsat.fixed([[1, 0], [0, 1]]).verdict
'fixed'
>>> avoidsat.ex("11/11", size=(4, 5)).upper
10

Every answer has passed the checker. `Answer.save` writes its certificate, and `verify` checks one.
`Options` lists the keywords that all questions take.
"""

from . import _native
from ._answer import Answer, Answers, Verification
from ._census import Census, CensusEntry, census
from ._errors import (
    Error,
    FileError,
    InputError,
    Interrupted,
    LimitError,
    RejectedError,
    StoppedError,
)
from ._matrix import Matrix
from ._options import Options
from ._questions import bounded, ex, fixed, game, growth, inspect, sat, spectrum, ssat
from ._session import last_interrupted
from ._verify import verify, verify_all

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Answers",
    "Census",
    "CensusEntry",
    "Error",
    "FileError",
    "InputError",
    "Interrupted",
    "LimitError",
    "Matrix",
    "Options",
    "RejectedError",
    "StoppedError",
    "Verification",
    "bounded",
    "census",
    "ex",
    "fixed",
    "game",
    "growth",
    "inspect",
    "last_interrupted",
    "sat",
    "spectrum",
    "ssat",
    "verify",
    "verify_all",
]

# Tracebacks and help() then show the public names.
for _name in __all__:
    globals()[_name].__module__ = __name__
