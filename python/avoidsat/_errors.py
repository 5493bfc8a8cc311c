"""The exceptions. The native module raises them by name."""

from typing import Any


class Error(Exception):
    """Any error of avoidsat. Its message names the cause."""

    partial: Any = None
    """The `Answer` or `Answers` that the call had when it failed, if any."""


class InputError(Error, ValueError):
    """The input is malformed or makes no sense."""


class LimitError(Error, ValueError):
    """The input is beyond a stated limit."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class RejectedError(Error):
    """A certificate does not prove its claim."""


class StoppedError(Error):
    """Time or memory ran out in work that has no partial answer, such as a check."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a call. As a `KeyboardInterrupt`, it also ends the loop around the call."""

    partial: Any = None
    """What the call would have returned, with what was established, or `None`."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise InputError(message)
