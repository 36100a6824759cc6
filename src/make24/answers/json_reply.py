"""The answer in a reply that is a JSON object, or as much of one as the model finished."""

import re
from contextlib import suppress

from make24.answers import words
from make24.answers.verdict import MAX_ANSWER

ANSWER_NAMES = (  # of a field or a tag, the likeliest first
    *("final_answer", "final", "answer", "expression", "equation", "formula", "solution"),
    *("result", "output", "response"),
)
_RESULT_NAMES = ("answer", "result", "value")
_FIELD = (
    r"""["'](\w[\w ]{0,30})["'] ?:\s*+"""
    r"""("(?>(?:[^"\\]|\\.)*)"|'[^']*+'|-?[\d.]++|(?i:true|false|null|none))"""
)
_SOLVABLE = r"(?:is_|has_)?(?:solvable|possible|solution(?:_exists)?)"
_CORRECT = r"(?:is_)?(?:correct|valid|success|solved)"


def json_answer(text: str) -> tuple[int, str | None]:
    """Where the last field ends, and what the fields give as the answer."""
    if "{" not in text or not re.search(r"""\{\s*+["']""", text):
        return -1, None
    end, fields = _outer_fields(text)
    named = [name for name in ANSWER_NAMES if name in fields]
    quoted = [name for name in named or [*fields][::-1] if fields[name][0] in "\"'"]
    texts = (_unquoted(fields[name]) for name in quoted[: len(ANSWER_NAMES)])
    answer = next((text for text in texts if len(text) > MAX_ANSWER or words.is_answer(text)), None)
    denied = [name for name, value in fields.items() if value.lower() == "false"]
    unsolvable = any(re.fullmatch(_SOLVABLE, name) for name in denied)
    if answer is None:
        if unsolvable:
            return end, "no solution"
        return (end, _unquoted(fields[quoted[0]]) if quoted else "") if named else (-1, None)
    for name in _RESULT_NAMES:
        if re.fullmatch(r'"?-?[\d./]++"?', fields.get(name, "")):
            answer += f" = {_unquoted(fields[name])}"
    if unsolvable:
        answer += "; no solution"
    elif any(re.fullmatch(_CORRECT, name) for name in denied):
        answer += "; wrong"
    return end, answer


def _outer_fields(text: str) -> tuple[int, dict[str, str]]:
    """The fields of the outermost level that names an answer. Deeper ones are its working."""
    levels: dict[int, dict[str, str]] = {}
    depth = end = 0
    for field in re.finditer(_FIELD, text):
        depth += text.count("{", end, field.start()) - text.count("}", end, field.start())
        levels.setdefault(depth, {})[field[1].lower().replace(" ", "_")] = field[2]
        end = field.end()
    outermost_first = [levels[depth] for depth in sorted(levels)]
    with_answer = (level for level in outermost_first if not level.keys().isdisjoint(ANSWER_NAMES))
    return end, next(with_answer, outermost_first[0] if levels else {})


def _unquoted(value: str) -> str:
    import json

    with suppress(ValueError):
        return str(json.loads(value))
    return value.strip("\"'")
