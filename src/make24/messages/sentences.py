# cython: language_level=3
# Compiled because each verdict holds a Message, and a graded file prints one for each row.
"""From a code and its parameters to a sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any

from make24.messages.languages import ENGLISH, spoken
from make24.messages.names import LEVEL_NAMES, OPERATION_NAMES, PRESET_NAMES, SKILL_NAMES

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_QUOTED = 30  # characters
LONG_QUOTED = 80  # for the name of a column, or a title

Format = Callable[[Any], str]

_language = spoken.get


@cython.final
@cython.cclass
class Message:
    """A sentence that is not yet in any language. A parameter may be another Message."""

    code = cython.declare(str, visibility="readonly")
    params: Any = cython.declare(dict, visibility="readonly")

    def __init__(self, code: str, /, **params: Any) -> None:
        self.code, self.params = code, params

    def __str__(self) -> str:
        return _sentence(self.code, self.params)

    def __repr__(self) -> str:
        return f"<Message {self.code} {self.params}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.code, self.params) == (other.code, other.params)

    def __hash__(self) -> int:
        return hash(self.code)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.code, **self.params), ()


def text(code: str, /, **params: Any) -> str:
    """The sentence for a code."""
    return _sentence(code, params)


def quoted(given: object, width: int = MAX_QUOTED) -> str:
    """A user's text, made short and printable."""
    shown = str(given)
    literal = repr(shown if len(shown) <= width else shown[:width] + "…")
    return literal if _language() == ENGLISH else text("list.quoted", words=literal[1:-1])


@cache
def catalogue(language: str = ENGLISH) -> dict[str, str]:
    """Each sentence by its full code, such as "cards.too_many_cards"."""
    import json  # most calls of the library say nothing
    from pkgutil import get_data

    sections = json.loads(get_data("make24.messages", f"{language}.json") or b"")
    return {
        f"{section}.{name}": sentence
        for section, sentences in sections.items()
        for name, sentence in sentences.items()
    }


@cython.cfunc
def _sentence(code: str, params: dict[str, Any]) -> str:
    start, places = _template(code, "one" if params.get("count") == 1 else "other", _language())
    parts: list[str] = [start]
    for name, write, after in places:
        parts += (write(params[name]), after)
    return "".join(parts)


@cache
def _template(code: str, plural: str, language: str) -> tuple[str, list[tuple[str, Format, str]]]:
    """The start of a sentence. Then for each place its name, its format and the text after it."""
    sentences = catalogue(language)
    forms = [key for key in (f"{code}_{plural}", f"{code}_other", code) if key in sentences]
    if not forms and language != ENGLISH:
        return _template(code, plural, ENGLISH)
    sentence = sentences[forms[0] if forms else code]
    start, *rest = re.split(r"\{\{(\w+)(?:, (\w+))?\}\}", sentence)
    places = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return start, [(name, FORMATS[style], after) for name, style, after in places]


def _listed(items: Iterable[Any]) -> str:
    *first, last = map(str, items)
    return text("list.and", first=_commas(first), last=last) if first else last


def _commas(items: Iterable[Any]) -> str:
    return text("list.comma").join(map(str, items))


def _ordinal(number: int) -> str:
    endings = {1: "ordinal.st", 2: "ordinal.nd", 3: "ordinal.rd"}
    is_teen = 11 <= number % 100 <= 13
    return text("ordinal.th" if is_teen else endings.get(number % 10, "ordinal.th"), number=number)


def _named(codes: dict[str, str], name: str) -> str:
    return text(codes[name]) if name in codes else name


FORMATS: dict[str | None, Format] = {
    None: str,
    "number": "{:,}".format,
    "ordinal": _ordinal,
    "level": lambda name: _named(LEVEL_NAMES, name).lower(),
    "skill": lambda name: _named(SKILL_NAMES, name).lower(),
    "preset": lambda name: _named(PRESET_NAMES, name).lower(),
    "operation": lambda name: _named(OPERATION_NAMES, name).capitalize(),
    "quoted": quoted,
    "long": lambda given: quoted(given, LONG_QUOTED),
    "list": _listed,
    "alternatives": lambda items: text("list.or").join(map(str, items)),
    "commas": _commas,
}
