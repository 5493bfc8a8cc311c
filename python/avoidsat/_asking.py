"""From a question and its keywords to the native calls that answer it, as the commands do."""

import os
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from . import _files, _matrix, _native
from ._answer import Answer, Answers
from ._errors import Error, RejectedError, StoppedError, require
from ._options import MatrixLike, Size, checked, size_text, whole
from ._session import open_session, require_plain_solver, run
from ._verify import check_below

OPTIMA = ("ex", "sat", "ssat")
# Once time has run out, so many more boards get what can be said without a search.
LATE_BOARDS = 100
MOST_PLAYERS = 100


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
    require_plain_solver()
    require("cells" in options or "copies" not in options, "copies needs cells")
    if "figure" in options:
        _files.format_of(options["figure"], _files.FIGURES)
    text = None if size is None else size_text(size)
    position = options.get("from_", matrix)

    def work(session: _native.Session) -> Answer | Answers:
        return _Call(question, session, options, patterns, text, position).answer()

    return run(options, work)


class _Call:
    def __init__(
        self,
        question: str,
        session: _native.Session,
        options: Mapping[str, Any],
        patterns: MatrixLike,
        size: str | None,
        position: MatrixLike,
    ) -> None:
        self.question, self.options, self.size = question, options, size
        self.is_range = size is not None and ".." in size
        self.method: str = options.get("method", "auto")
        self.copies: str = options.get("copies", "anywhere")
        self.players = whole("players", options.get("players", 2), 2, MOST_PLAYERS)
        self.unroll = bool(options.get("unroll"))
        require(not self.unroll or self.method == "auto", "unroll cannot be given with a method")
        self.position = self.cells = None
        if position is not None:
            self.position = session.read_matrix(_matrix.argument(position))
        if "cells" in options:
            self.cells = session.read_cells(_matrix.argument(options["cells"]))
        self.sides = _matrix.sides_of(own) if (own := self.cells or self.position) else []
        dimension = len(self.sides) or (size.count("x") + 1 if size else None)
        self.patterns = session.read_patterns(_matrix.family(patterns, dimension))
        self.session = session.using(list(_given(session.untimed(), options.get("using", ()))))

    def answer(self) -> Answer | Answers:
        if "cert" in self.options:
            _files.make_folder(self.options["cert"])
        found: list[Answer] = []
        try:
            try:
                began = time.monotonic()
                for answer in self.each():
                    answer._keys["seconds"] = round(time.monotonic() - began, 3)
                    found.append(answer)
                    began = time.monotonic()
            finally:
                self.keep(found)
        except Error as error:
            error.partial = Answers(found) if self.is_range else next(iter(found), None)
            raise
        return Answers(found) if self.is_range else found[0]

    def keep(self, found: list[Answer]) -> None:
        # Saving is finished even after Ctrl-C, so it has a session of its own.
        session = open_session({})
        # An answer may draw on the files of a smaller board's certificate, which saving replaces.
        for answer in reversed(found) if "cert" in self.options else ():
            folder = Path(self.options["cert"], answer.size if self.is_range else "")
            answer._keys["certificate"] = session.save(answer._native, folder)
        if found and "figure" in self.options:
            format = _files.format_of(self.options["figure"], _files.FIGURES)
            matrices = [text for answer in found for text in answer._keys.get("matrices", ())]
            is_own = self.question == "inspect" or (matrices and not self.is_range)
            drawing = (
                found[0].draw(format) if is_own else session.draw(matrices or self.patterns, format)
            )
            _files.write(self.options["figure"], drawing)

    def each(self) -> Iterator[Answer]:
        if self.question == "inspect":
            assert self.position is not None
            yield Answer(
                self.session.inspect(self.patterns, self.position, self.cells, self.copies)
            )
        elif self.cells is not None:
            yield self.on_shape(self.cells)
        elif self.position is not None:
            yield from self.on_boards([self.own_board("the position")])
        elif self.size is None:
            yield self.on_every_board()
        elif self.question in OPTIMA and (strips := self.session.strips(self.size, self.patterns)):
            yield from self.on_strips(strips)
        else:
            yield from self.on_boards(self.session.boards(self.size, self.patterns))

    def own_board(self, owner: str) -> str:
        board = size_text(self.sides)
        agrees = self.size is None or self.session.boards(self.size, self.patterns) == [board]
        require(agrees, f"{owner} is {board}, which the size {self.size} contradicts")
        return board

    def require_method(self, where: str, *others: str) -> None:
        methods = " or ".join(("auto", *others))
        message = f"the method of {self.question} {where} must be {methods}, not `{self.method}`"
        require(self.method in ("auto", *others), message)

    def on_every_board(self) -> Answer:
        methods = {"fixed": ["theorem"], "game": ["parity", "pairing"]}
        self.require_method("on every board", *methods.get(self.question, ["law"]))
        require(not self.options.get("list"), "list needs a board, such as size=6")
        require(not self.unroll, "unroll needs a board, such as size=3")
        by_pairing = self.method == "pairing"
        require(not by_pairing or self.players == 2, "pairings are for two players only")
        question = "pairings" if by_pairing else self.question
        return Answer(self.session.on_every_board(question, self.patterns, self.players))

    def on_strips(self, strips: list[str]) -> Iterator[Answer]:
        self.require_method("on a strip", "strip")
        require(not self.options.get("list"), "list needs a board, such as size=6")
        study = self.session.study(self.patterns)
        for strip in strips:
            yield (answer := Answer(study.on_strip(self.question, strip)))
            # The later strips are higher still.
            if answer.verdict == "unknown":
                return

    def on_shape(self, cells: str) -> Answer:
        self.own_board("the shape")
        study = self.session.shaped(self.patterns, cells, self.copies)
        if self.question == "game":
            return Answer(study.game(self.position, self.players, self.method, self.unroll))
        self.require_method("on a shape", "counter" if self.question == "fixed" else "solver")
        return self.completed(study.ask(self.question), study, study.counts)

    def on_boards(self, boards: list[str]) -> Iterator[Answer]:
        if self.question == "ssat":
            self.require_method("on a board", "solver")
        study, late = self.session.study(self.patterns), 0
        is_plain_game = self.question == "game" and (self.players, self.method) == (2, "auto")
        if self.is_range and is_plain_game and not self.unroll:
            study.prepare_games(boards)
        for board in boards:
            yield self.on_board(study, board)
            try:
                study.poll()
            except StoppedError as cause:
                late += 1
                if self.session.is_interrupted():
                    return
                if late > LATE_BOARDS and board != boards[-1]:
                    warnings.warn(f"{cause}: the range has no answers after {board}", stacklevel=1)
                    return

    def on_board(self, study: _native.Study, board: str) -> Answer:
        if self.question == "game":
            return Answer(study.game(board, self.position, self.players, self.method, self.unroll))
        value = study.on_board(self.question, board, self.method)
        return self.completed(value, study, lambda: study.counts(board))

    def completed(
        self,
        value: _native.Answer,
        study: _native.Study | _native.ShapedStudy,
        count: Callable[[], dict[int, int]],
    ) -> Answer:
        """With the list or the counts, if they were asked for."""
        answer = Answer(study.optimal(value) if self.options.get("list") else value)
        if not self.options.get("count"):
            return answer
        try:
            counts = count()
        except StoppedError:
            return Answer(value, counts=None, counts_certified=False)
        if answer.verdict != "unknown" and sorted(counts) != answer.weights:
            raise RejectedError(f"the counts {counts} disagree with the weights {answer.weights}")
        return Answer(value, counts={str(w): n for w, n in counts.items()}, counts_certified=False)


def _given(session: _native.Session, using: Any) -> Iterator[_native.Answer]:
    if isinstance(using, Answer):
        yield using._native
    elif isinstance(using, (str, os.PathLike)):
        yield from (answer._native for answer in check_below(session, using))
    else:
        require(isinstance(using, Iterable), f"using takes answers and folders, not {using!r}")
        for item in using:
            yield from _given(session, item)
