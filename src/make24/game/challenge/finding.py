"""Finding links in what was pasted, such as a whole thread of mail or chat."""

import re
from collections.abc import Iterator
from typing import Literal
from urllib.parse import unquote

from make24.game.challenge.tokens import HEAD_WIDTH, is_sound, stated_length

# What a line break, a quoted reply or a mail program may put in the middle of a link.
_GAP = r"[\s>|\u00ad\u200b]*+"
_DIGIT = re.compile(f"{_GAP}([0-9A-Za-z])")
_RUN = re.compile(f"{_GAP}([0-9A-Za-z]*)")
_LONGEST = 40_000  # characters; no pupil's token is so long

Field = Literal["result", "play", "challenge"]


def tokens_in(pasted: str, *fields: Field) -> Iterator[str]:
    """The token of each link that has one of these fields. It may be cut off or damaged."""
    text = unquote(unquote(pasted))  # a mail filter wraps a link in its own, and so may the next
    starts = "|".join(_GAP.join(map(re.escape, f"?{field}=")) for field in fields)
    for start in re.finditer(starts, text):
        yield _token_at(text, start.end())


def _token_at(text: str, start: int) -> str:
    length = stated_length(_gathered(text, start, HEAD_WIDTH)[0])
    token, end = _gathered(text, start, min(length, _LONGEST))
    following = text[end : end + 1]
    if is_sound(token) or (len(token) == length and not following.isalnum()):
        return token
    first_word = _RUN.match(text, start)  # the rest was most likely the words after a cut
    return first_word[1] if first_word else ""


def _gathered(text: str, start: int, count: int) -> tuple[str, int]:
    """Up to so many letters and digits, over any gaps. Then where they end."""
    digits: list[str] = []
    while len(digits) < count and (match := _DIGIT.match(text, start)):
        digits.append(match[1])
        start = match.end()
    return "".join(digits), start
