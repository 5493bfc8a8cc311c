"""Checking certificates."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from . import _files, _native
from ._answer import Answers, Verification
from ._errors import Error, require
from ._options import Limits, PathLike, checked
from ._session import run

if TYPE_CHECKING:
    from typing_extensions import Unpack


def verify(
    folder: PathLike,
    *,
    report: PathLike | None = None,
    lean: PathLike | None = None,
    emit: PathLike | None = None,
    force: bool = False,
    **limits: Unpack[Limits],
) -> Verification:
    """Checks the certificate in a folder, and raises `RejectedError` unless it proves its claim.

    `report`, `lean` and `emit` say where to write what the methods of those names write. The result
    reads its proofs from the folder when it is saved or used, so leave them in place.
    """
    if report is not None:
        _files.format_of(report, _files.REPORTS)
        _native.Output(report, force)

    def work(session: _native.Session) -> Verification:
        first, *others = session.certificates(folder)
        is_own = os.path.exists(os.path.join(folder, "certificate.json"))
        require(is_own or not others, f"{folder} holds several certificates: call verify_all")
        return _check(session, os.fspath(folder) if is_own else first)

    verified = run(checked("verify", limits, Limits), work)
    if report is not None:
        verified.report(report, force=force, **limits)
    if lean is not None:
        verified.lean(lean, **limits)
    if emit is not None:
        verified.emit(emit, **limits)
    return verified


def verify_all(folder: PathLike, **limits: Unpack[Limits]) -> Answers:
    """As `verify`, for every certificate at or below a folder. The limits are for each."""
    options = checked("verify_all", limits, Limits)
    return run(options, lambda session: Answers(check_below(session, folder)))


def check_below(session: _native.Session, root: PathLike) -> list[Verification]:
    return [_check(session, folder) for folder in session.certificates(root)]


def _check(session: _native.Session, folder: str) -> Verification:
    try:
        # The working directory may have changed by the time that the proofs are read again.
        return Verification(session.verify(os.path.abspath(folder)), folder)
    except Error as error:
        raise type(error)(f"{folder}: {error}") from None
