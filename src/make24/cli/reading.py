"""A file of puzzles, as `solve --file`, `grade` and `deal --exclude` all read it."""

import shlex
from collections.abc import Iterator

from make24.cli.console import say
from make24.files.columns import Columns
from make24.files.nesting import dotted
from make24.files.reading import Entry, Reader
from make24.files.rows import Choices, Table, Unclear
from make24.files.sample import label
from make24.messages import LONG_QUOTED, Message, quoted
from make24.model.cards import USUAL_TARGET, Number
from make24.model.errors import BadInput

FLAGS = {
    "hand": "--column",
    "target": "--target-column",
    "response": "--response-column",
    "score": "--score-column",
    "sheet": "--sheet",
    "key": "--key",
    "encoding": "--encoding",
    "usual_target": "--target",
}


def explained(error: BadInput) -> Message:
    """The message, with the options that would settle the matter."""
    if not isinstance(error, Unclear):
        return error.message
    options = [
        FLAGS[setting] if value is None else f"{FLAGS[setting]} {_typed(value)}"
        for setting, value in error.remedies
    ]
    return Message("cli.choose", cause=error.message, options=options)


def _typed(value: str) -> str:
    return shlex.quote(value) if value.isprintable() else quoted(value, LONG_QUOTED)


class PuzzleFile:
    """Says on standard error how the file is read, and which rows cannot be."""

    def __init__(self, path: str, choices: Choices, faces: str) -> None:
        self.path, self.choices, self.faces = path, choices, faces
        self.unreadable = 0

    def entries(self, *, responses: bool = False, target_known: bool = True) -> Iterator[Entry]:
        reader = Reader(
            self.choices,
            self.faces,
            self._announce,
            with_responses=responses,
            target_known=target_known,
        )
        try:
            yield from reader.entries(self.path)
        except Unclear as error:
            raise BadInput(explained(error)) from None

    def puzzles(
        self, target: Number | None, *, responses: bool = False
    ) -> Iterator[tuple[Entry, Number]]:
        """Each row that can be read, with its own target, or else the one given, or else 24."""
        usual = USUAL_TARGET if target is None else target
        is_overruled = False
        for entry in self.entries(responses=responses, target_known=target is not None):
            if entry.fault:
                self.reject(entry, entry.fault)
            elif entry.target is None:
                yield entry, usual
            else:
                if target is not None and entry.target != target and not is_overruled:
                    is_overruled = True
                    say(Message("cli.own_targets", target=target))
                yield entry, entry.target

    def reject(self, entry: Entry, error: BadInput) -> None:
        say(Message("cli.bad_row", place=entry.place, cause=explained(error)))
        self.unreadable += 1

    def _announce(self, table: Table, columns: Columns) -> None:
        used = {"cli.sheet": table.sheet, "cli.rows": table.key}
        if table.has_columns:
            used |= {
                "cli.hands": label(columns.hand),
                "cli.targets": dotted(columns.target or ()),
                "cli.responses": dotted(columns.response or ()),
                "cli.scores": dotted(columns.score or ()),
            }
        parts = [Message(code, name=name) for code, name in used.items() if name]
        if table.has_columns and not columns.target:
            parts.append(Message("cli.no_targets"))
        if parts:
            code = "cli.reading_input" if self.path == "-" else "cli.reading"
            say(Message(code, path=self.path, parts="; ".join(map(str, parts))))
