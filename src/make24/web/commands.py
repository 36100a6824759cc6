"""The command that does what a request asks, with none of the page's limits."""

import re
import shlex
from typing import Any

from make24.model.cards import split_hand

_PRINT = ("worksheet", "-o", "sheet.pdf")
_COMMANDS = {
    "solve": ("solve",),
    "reach": ("reach",),
    "check": ("check",),
    "study": ("study",),
    "worksheet": _PRINT,
    "preview": _PRINT,
}
# These change only what it shows.
_FOR_THE_PAGE = {"focus", "each_target", "page", "save", "unrated"}
# Where the page has a box of hands, the command has a file.
_FILES = {"hands": ("--file", "hands.txt"), "exclude": ("--exclude", "exclude.txt")}


def command_for(route: str, request: Any) -> str | None:
    """None if no command does it. Any other field of a request is the option of its name."""
    if route not in _COMMANDS or getattr(request, "any_steps", False):
        return None
    fields = request.model_dump(exclude_defaults=True, exclude=_FOR_THE_PAGE)
    hand = fields.pop("numbers", [])
    if offset := fields.pop("offset", 0):
        fields["limit"] = offset + request.limit
    words = ["make24", *_COMMANDS[route], *(split_hand(hand) if isinstance(hand, str) else hand)]
    for name, value in fields.items():
        words += _option(name, value)
    return " ".join(_quoted(str(word)) for word in words)


def _option(name: str, value: Any) -> list[Any]:
    if value == "" and name != "answer":
        return []
    if name in _FILES:
        return list(_FILES[name])
    if name == "groups":
        return [word for group in value for word in ("--group", _group(**group))]
    option = "--" + name.replace("_", "-")
    return [option] if value is True else [option, value]


def _group(name: str = "", skill: str = "", level: str = "") -> str:
    return " ".join(filter(None, [f"{name}:", skill, level]))


def _quoted(word: str) -> str:
    """In double quotes where those will do, since Windows takes them too."""
    if shlex.quote(word) == word or re.search(r'["$`\\!]', word):
        return shlex.quote(word)
    return f'"{word}"'
