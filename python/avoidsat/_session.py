"""Running native work under its limits, so that Ctrl-C can stop it."""

import json
import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from . import _native
from ._errors import Interrupted, StoppedError
from ._options import SearchOptions, amount, plain

T = TypeVar("T")

# A signal that is delivered to another thread does not wake the one that waits.
POLL_SECONDS = 0.05
AMOUNTS = ("timeout", "memory")

_last_partial: Any = None


def last_interrupted() -> Any:
    """What the last call that Ctrl-C stopped had established: its `Interrupted.partial`."""
    return _last_partial


def open_session(options: Mapping[str, Any]) -> _native.Session:
    settings = {
        key: amount(value) if key in AMOUNTS else plain(key, value)
        for key, value in options.items()
        if key in SearchOptions.__optional_keys__
    }
    return _native.Session(json.dumps(settings))


def run(options: Mapping[str, Any], work: Callable[[_native.Session], T]) -> T:
    """Does the work on another thread, since Python handles signals only between native calls."""
    global _last_partial
    session, done = open_session(options), threading.Event()
    results: list[T] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            results.append(work(session))
        except BaseException as error:
            errors.append(error)
        finally:
            done.set()

    def wait() -> None:
        while not done.wait(POLL_SECONDS):
            pass

    worker = threading.Thread(target=attempt, name="avoidsat", daemon=True)
    try:
        worker.start()
        wait()
    except BaseException as cause:
        session.interrupt()
        if worker.ident is None:
            raise
        wait()
        _last_partial = results[0] if results else getattr(errors[0], "partial", None)
        # Another handler's exception, such as that of Sage's alarm(), keeps its type.
        if type(cause) is not KeyboardInterrupt:
            raise
        interrupted = Interrupted("avoidsat.last_interrupted() has what was established")
        interrupted.partial = _last_partial
        raise interrupted from next((e for e in errors if not isinstance(e, StoppedError)), None)
    if errors:
        raise errors[0]
    return results[0]
