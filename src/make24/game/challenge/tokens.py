"""Numbers and text as letters and digits, which no chat or mail program takes for anything else.

A token is a version, its length, a body and a checksum. It is a stored format. The length tells a
token that was cut off from one that was changed, and where one ends that was wrapped over lines.
"""

from string import ascii_lowercase, ascii_uppercase, digits
from sys import maxunicode
from zlib import crc32

from make24.model.errors import BadInput

VERSION = "1"

_DIGITS = digits + ascii_uppercase + ascii_lowercase
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
# A number ends with one of the first so many digits. The others say that more is to come.
_ENDING = 52
_LEADING = len(_DIGITS) - _ENDING
_LENGTH_WIDTH, _CHECKSUM_WIDTH = 3, 5
HEAD_WIDTH = len(VERSION) + _LENGTH_WIDTH
_MAX_NUMBER = 10**15
_FIRST_CHARACTER = ord(" ")


class Writer:
    def __init__(self) -> None:
        self._body = ""

    def number(self, *numbers: int) -> None:
        for number in numbers:
            rest, last = divmod(number, _ENDING)
            written = _DIGITS[last]
            while rest:
                rest, digit = divmod(rest - 1, _LEADING)
                written = _DIGITS[_ENDING + digit] + written
            self._body += written

    def text(self, text: str) -> None:
        """It may hold no control character."""
        self.number(len(text), *(ord(character) - _FIRST_CHARACTER for character in text))

    def token(self) -> str:
        length = HEAD_WIDTH + len(self._body) + _CHECKSUM_WIDTH
        start = VERSION + _fixed(length, _LENGTH_WIDTH) + self._body
        return start + _checksum(start)


class Reader:
    """Raises BadInput for a token that is cut off, changed or of a later version."""

    def __init__(self, token: str, *, is_checked: bool = True) -> None:
        if token[:1] in _VALUES and not token.startswith(VERSION):
            raise BadInput("challenge.later_version")
        if is_checked and not is_sound(token):
            raise BadInput("challenge.cut_off") if len(token) < stated_length(token) else damaged()
        body = token[HEAD_WIDTH : -_CHECKSUM_WIDTH if is_checked else None]
        self._left = [_VALUES.get(digit, 0) for digit in reversed(body)]

    @property
    def is_done(self) -> bool:
        return not self._left

    def number(self, most: int = _MAX_NUMBER) -> int:
        rest = 0
        while self._left and self._left[-1] >= _ENDING and rest <= most:
            rest = rest * _LEADING + self._left.pop() - _ENDING + 1
        if not self._left or (number := rest * _ENDING + self._left.pop()) > most:
            raise damaged()
        return number

    def text(self, longest: int) -> str:
        codes = [self.number(maxunicode - _FIRST_CHARACTER) for _ in range(self.number(longest))]
        text = "".join(chr(code + _FIRST_CHARACTER) for code in codes)
        return text.encode(errors="replace").decode()  # half an emoji is no text


def stated_length(start: str) -> int:
    """How long the token is that starts so. If too little is there to tell, the least it can be."""
    length, head = 0, start[len(VERSION) : HEAD_WIDTH]
    for digit in head if len(head) == _LENGTH_WIDTH else "":
        length = length * len(_DIGITS) + _VALUES.get(digit, 0)
    return max(length, HEAD_WIDTH + _CHECKSUM_WIDTH)


def is_sound(token: str) -> bool:
    is_plain = token.isascii() and token.isalnum() and len(token) == stated_length(token)
    return is_plain and token.endswith(_checksum(token[:-_CHECKSUM_WIDTH]))


def fingerprint(token: str) -> str:
    """A short name for a token."""
    return token[-_CHECKSUM_WIDTH:]


def damaged() -> BadInput:
    return BadInput("challenge.damaged")


def _checksum(start: str) -> str:
    return _fixed(crc32(start.encode()), _CHECKSUM_WIDTH)


def _fixed(number: int, width: int) -> str:
    base = len(_DIGITS)
    return "".join(_DIGITS[number // base**place % base] for place in reversed(range(width)))
