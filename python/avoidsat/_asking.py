"""From a question and its keywords to a request, and from the native answers to Python's."""

import json
import os
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from . import _files, _matrix, _native, _sizes
from ._answer import Answer, Answers
from ._errors import Error, require
from ._options import MatrixLike, Options, PathLike, Size, amount, checked, plain
from ._record import KINDS_OF_SHAPE
from ._session import open_session, run
from ._verify import check_below

MATRICES = ("cells", "from_", "matrix")


def ask(
    question: str,
    patterns: MatrixLike,
    size: Size | None,
    keywords: Mapping[str, Any],
    kind: type,
    matrix: MatrixLike = None,
) -> Any:
    """`matrix` is the one to inspect."""
    options = checked(question, keywords, kind)
    if matrix is not None:
        options["matrix"] = matrix

    def work(session: _native.Session) -> Answer | Answers:
        inputs = _Inputs(session, patterns, size, options)
        figure = _Figure(options, inputs.arguments) if "figure" in options else None
        own = options.keys() - Options.__optional_keys__ - set(MATRICES)
        request = {"question": question, **inputs.request, **{k: plain(k, options[k]) for k in own}}
        if "work" in options:
            request["work"] = amount(options["work"])
        given = list(_given(session.untimed(), options.get("using", ())))
        return _collect(
            session.using(given).answer(json.dumps(request)), options.get("cert"), figure
        )

    return run(options, work)


class _Inputs:
    """The patterns, sizes and matrices of a call. Each one's dimension helps to read the others."""

    def __init__(
        self,
        session: _native.Session,
        patterns: MatrixLike,
        size: Size | None,
        options: Mapping[str, Any],
    ) -> None:
        texts = {key: _matrix.argument(options[key]) for key in MATRICES if key in options}
        kind = {"cells": texts.pop("cells")} if texts.get("cells") in KINDS_OF_SHAPE else {}
        matrices = {
            key.rstrip("_"): (session.read_cells if key == "cells" else session.read_matrix)(text)
            for key, text in texts.items()
        }
        dimension = next(map(_matrix.dimension_of, matrices.values()), _sizes.dimension_of(size))
        arguments = _matrix.family(session, patterns, dimension)
        family = session.read_patterns(arguments)
        sizes = [] if size is None else _sizes.texts(size, _matrix.dimension_of(family[0]))
        self.arguments = [*arguments, *texts.values()]
        self.request = {"patterns": family, "size": sizes, **matrices, **kind}


class _Figure:
    """It is refused before the search, if it could not be written after it."""

    def __init__(self, options: Mapping[str, Any], inputs: list[str]) -> None:
        self.format = _files.format_of(options["figure"], _files.FIGURES)
        _files.require_spared(options["figure"], inputs)
        self.file = _native.Output(options["figure"], bool(options.get("force")))

    def draw(self, found: list[Answer]) -> None:
        first = found[0]
        matrices = [text for answer in found for text in answer._keys.get("matrices", ())]
        if matrices and len(found) == 1:
            drawing = first.draw(self.format)
        else:
            # The drawing is finished even after Ctrl-C, so it has a session of its own.
            drawing = open_session({}).draw(matrices or first._keys["patterns"], self.format)
        self.file.write(drawing, any(answer.verdict == "unknown" for answer in found))


def _collect(
    asking: _native.Answers, cert: PathLike | None, figure: _Figure | None
) -> Answer | Answers:
    found: list[Answer] = []
    try:
        if cert is not None:
            asking.reserve(cert)
        began = time.monotonic()
        while (native := asking.next()) is not None:
            found.append(Answer(native, seconds=round(time.monotonic() - began, 3)))
            if cert is not None:
                found[-1]._keys["certificate"] = asking.save(native, cert)
            began = time.monotonic()
        if (remark := asking.cut_short()) and found[-1].stopped != "interrupt":
            warnings.warn(remark, stacklevel=1)
        if figure is not None:
            figure.draw(found)
    except Error as error:
        error.partial = Answers(found) if asking.is_range() else next(iter(found), None)
        raise
    return Answers(found) if asking.is_range() else found[0]


def _given(session: _native.Session, using: Any) -> Iterator[_native.Answer]:
    if isinstance(using, Answer):
        yield using._native
    elif isinstance(using, (str, os.PathLike)):
        yield from (answer._native for answer in check_below(session, using))
    else:
        require(isinstance(using, Iterable), f"using takes answers and folders, not {using!r}")
        for item in using:
            yield from _given(session, item)
