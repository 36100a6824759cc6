"""/api/hands, and the lists of hands that a worksheet prints or keeps out."""

from base64 import b64decode
from pathlib import Path
from tempfile import TemporaryDirectory

from make24.files.reading import Entry, Reader
from make24.files.rows import NO_CHOICES, Choices, Unclear
from make24.files.writing import puzzle_line
from make24.game.dealing import Exclusion
from make24.game.dealt_lines import need_brackets
from make24.messages import Message, text
from make24.model.cards import USUAL_TARGET, Number
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules
from make24.web import shapes
from make24.web.work.limits import within_limits
from make24.worksheet.own_hands import Row, own_row

MAX_LINES = 5000

# What the page calls each setting that could make a file clear.
_SETTINGS = {
    "hand": "page_worksheets.column",
    "target": "page_worksheets.target_column",
    "sheet": "page_worksheets.sheet",
    "key": "page_worksheets.key",
    "encoding": "page_worksheets.encoding",
    "usual_target": "page_solve.target",
}


def hands(request: shapes.HandsIn) -> shapes.HandsOut:
    given = request.model_dump(include={"sheet", "key", "encoding"})
    given |= {"hand": request.column, "target": request.target_column}
    choices = Choices(**{name: value for name, value in given.items() if value})
    content = _decoded(request.content)
    try:
        entries = _entries(content, request.name, choices, request.faces, known=request.has_target)
    except Unclear as error:
        raise BadInput(
            "page_worksheets.choose", cause=error.message, settings=_remedies(error)
        ) from None
    except ImportError:  # a browser has no reader of Parquet
        raise BadInput("page_worksheets.save_as_csv") from None
    if not entries:
        raise BadInput("page_worksheets.no_hands", name=request.name)
    has_targets = any(entry.target is not None for entry in entries)
    has_rules = any(entry.rules for entry in entries)
    in_brackets = need_brackets((entry.hand for entry in entries), has_targets=has_targets)
    rows = (own_row(entry, Puzzle(entry.hand, faces=request.faces)) for entry in entries)
    return shapes.HandsOut(
        lines=[
            puzzle_line(puzzle.labels, entry.target, in_brackets=in_brackets)
            for entry, (_, puzzle) in zip(entries, rows, strict=True)
        ],
        notes=[text("page_worksheets.rules_in_file")] if has_rules else [],
    )


def own_rows(lines: str, target: Number | None, rules: Rules, faces: str) -> list[Row]:
    """`target` is for lines that have none."""
    usual, rows = USUAL_TARGET if target is None else target, []
    for entry in _typed(lines, "page_worksheets.own_hands", faces, known=target is not None):
        if entry.rules not in (None, rules):
            raise BadInput("page_worksheets.other_rules", place=entry.place)
        puzzle = Puzzle(entry.hand, usual if entry.target is None else entry.target, rules, faces)
        rows.append(own_row(entry, within_limits(puzzle)))
    return rows


def exclusions(lines: str, faces: str) -> list[Exclusion]:
    """A hand with no target is kept out for every target."""
    entries = _typed(lines, "page_worksheets.exclude", faces, known=True)
    return [(entry.hand, entry.target) for entry in entries]


def _typed(lines: str, name_code: str, faces: str, *, known: bool) -> list[Entry]:
    if not lines.strip():
        return []
    name = text(name_code)
    try:
        return _entries(lines.encode(), name, NO_CHOICES, faces, known=known)
    except BadInput as error:
        raise BadInput("page_worksheets.bad_lines", name=name, cause=error.message) from None


def _entries(
    content: bytes, name: str, choices: Choices, faces: str, *, known: bool
) -> list[Entry]:
    """`known` is whether there is a target for rows that have none. A bad row stops all."""
    reader = Reader(choices, faces, announce=lambda *_: None, target_known=known)
    entries: list[Entry] = []
    with TemporaryDirectory() as folder:
        path = Path(folder, "hands")
        path.write_bytes(content)
        try:
            for entry in reader.entries(str(path)):
                if entry.fault:
                    cause = Message(
                        "page_worksheets.bad_row", place=entry.place, cause=entry.fault.message
                    )
                    raise _retold(entry.fault, cause)
                if len(entries) == MAX_LINES:
                    raise BadInput("page_worksheets.many_lines", most=MAX_LINES)
                entries.append(entry)
        except BadInput as error:
            named = Message(error.message.code, **error.message.params | {"path": name})
            raise _retold(error, named) from None
    return entries


def _retold(error: BadInput, message: Message) -> BadInput:
    return Unclear(message, *error.remedies) if isinstance(error, Unclear) else BadInput(message)


def _remedies(error: Unclear) -> list[Message]:
    names = [(Message(_SETTINGS[setting]), value) for setting, value in error.remedies]
    return [
        Message("page_worksheets.setting", name=name)
        if value is None
        else Message("page_worksheets.setting_with_value", name=name, value=value)
        for name, value in names
    ]


def _decoded(content: str) -> bytes:
    try:
        return b64decode(content, validate=True)
    except ValueError:
        raise BadInput("page_worksheets.not_base64") from None
