"""A file of puzzles, as `solve --file`, `grade` and `deal --exclude` all read it."""

import shlex
from collections.abc import Iterator

from make24.cli.console import say
from make24.files.columns import Columns, label
from make24.files.nesting import dotted
from make24.files.reading import Entry, Reader
from make24.files.rows import Choices, Table, Unclear
from make24.model.cards import USUAL_TARGET, Number
from make24.model.errors import BadInput, quoted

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


def explained(error: BadInput) -> str:
    """The message, with the options that would settle the matter."""
    if not isinstance(error, Unclear):
        return str(error)
    options = [
        FLAGS[setting] if value is None else f"{FLAGS[setting]} {_typed(value)}"
        for setting, value in error.remedies
    ]
    return f"{error}. Choose with {' or '.join(options)}"


def _typed(value: str) -> str:
    return shlex.quote(value) if value.isprintable() else quoted(value, 80)


class PuzzleFile:
    """Says on standard error how the file is read, and which rows cannot be."""

    def __init__(self, path: str, choices: Choices, faces: str) -> None:
        self.path, self.choices, self.faces = path, choices, faces
        self.unreadable = 0

    def entries(self, *, responses: bool = False, target_known: bool = True) -> Iterator[Entry]:
        reader = Reader(self.choices, self.faces, self._announce, responses, target_known)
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
                    say(f"Rows keep their own targets; --target {target} is for rows with none")
                yield entry, entry.target

    def reject(self, entry: Entry, error: BadInput) -> None:
        say(f"{entry.place}: {explained(error)}")
        self.unreadable += 1

    def _announce(self, table: Table, columns: Columns) -> None:
        used = {"sheet": table.sheet, "rows": table.key}
        if table.has_columns:
            used["hands"] = label(columns.hand)
            named = {"targets": columns.target, "responses": columns.response}
            for role, route in (named | {"scores": columns.score}).items():
                used[role] = dotted(route) if route else None
        parts = [f"{role}: {quoted(name, 80)}" for role, name in used.items() if name]
        if table.has_columns and not columns.target:
            parts.append("no column of targets")
        if parts:
            source = "standard input" if self.path == "-" else self.path
            say(f"Reading {source} ({'; '.join(parts)})")
