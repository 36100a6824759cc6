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
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules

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


def _say_once(note: Message, said: set[Message]) -> None:
    if note not in said:
        said.add(note)
        say(note)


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
        self, target: Number | None, rules: Rules | None, *, responses: bool = False
    ) -> Iterator[tuple[Entry, Puzzle]]:
        """Each row that can be read. `target` is for rows with none, and `rules` are for all."""
        usual = USUAL_TARGET if target is None else target
        notes: set[Message] = set()
        for entry in self.entries(responses=responses, target_known=target is not None):
            if entry.fault:
                self.reject(entry, entry.fault)
                continue
            if target is not None and entry.target not in (None, target):
                _say_once(Message("cli.own_targets", target=target), notes)
            if rules and entry.rules and entry.rules != rules:
                _say_once(Message("cli.rules_overruled"), notes)
            goal = usual if entry.target is None else entry.target
            yield entry, Puzzle(entry.hand, goal, rules or entry.rules or STANDARD, entry.faces)

    def reject(self, entry: Entry, error: BadInput) -> None:
        say(Message("cli.bad_row", place=entry.place, cause=explained(error)))
        self.unreadable += 1

    def _announce(self, table: Table, columns: Columns) -> None:
        used = {"cli.sheet": table.sheet, "cli.rows": table.key}
        if table.has_columns:
            used |= {
                "cli.hands": label(columns.hand),
                "cli.targets": dotted(columns.target or ()),
                "cli.rules": dotted(columns.rules or ()),
                "cli.faces": dotted(columns.faces or ()),
                "cli.responses": dotted(columns.response or ()),
                "cli.scores": dotted(columns.score or ()),
            }
        parts = [Message(code, name=name) for code, name in used.items() if name]
        if table.has_columns and not columns.target:
            parts.append(Message("cli.no_targets"))
        if parts:
            code = "cli.reading_input" if self.path == "-" else "cli.reading"
            say(Message(code, path=self.path, parts="; ".join(map(str, parts))))
