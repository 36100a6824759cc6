"""Files of dealt puzzles, as `deal` and `worksheet` write them and keep them out of a deal."""

from collections.abc import Iterable, Iterator

from make24.files.rows import Choices
from make24.files.writing import suffix_of
from make24.model.cards import Hand, Number
from make24.model.errors import BadInput

Styles = dict[str, dict[str | None, str]]

# What each suffix is written as, for each --format that suits it. "array" is one JSON document.
_JSON_LINES = dict.fromkeys((None, "json", "jsonl", "verl"), "jsonl")
_ANY_STYLE = _JSON_LINES | {None: "text", "text": "text", "csv": "csv"}
TEXT_STYLES: Styles = {
    ".jsonl": _JSON_LINES,
    ".ndjson": _JSON_LINES,
    ".json": dict.fromkeys((None, "json", "verl"), "array"),
    ".csv": {None: "csv", "csv": "csv"},
    ".txt": _ANY_STYLE,
}
STYLES: Styles = TEXT_STYLES | {".parquet": dict.fromkeys((None, "verl"), "parquet")}


def style_for(output: str, asked: str | None, known: Styles = TEXT_STYLES) -> str:
    suffix = suffix_of(output, known)
    styles = known.get(suffix, _ANY_STYLE)
    if asked not in styles:
        raise BadInput("cli.format_clash", suffix=suffix, style=asked)
    return styles[asked]


def excluded(
    paths: Iterable[str], choices: dict[str, str], faces: str
) -> Iterator[tuple[Hand, Number | None]]:
    """A hand with no target is kept out for every target. A bad row stops all, lest it leak in."""
    for path in paths:
        from make24.cli.reading import PuzzleFile, explained

        entry = None
        for entry in PuzzleFile(path, Choices(**choices), faces).entries():
            if entry.fault:
                cause = explained(entry.fault)
                raise BadInput("cli.bad_exclusion", path=path, place=entry.place, cause=cause)
            yield entry.hand, entry.target
        if entry is None:
            raise BadInput("cli.nothing_to_exclude", path=path)
