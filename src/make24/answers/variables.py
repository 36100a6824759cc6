"""Names that a writer gives to results, as in "a = 4*5, b = a+8"."""

import re

from make24.answers.verdict import check_length

# J, Q and K are always cards. "A = 1" says what an ace is worth, and "x2 = 48" doubles a result.
_NAME = (
    r"(?<![\w'\\)\]}…])(?<![\d)\]}…] )(?![JQK]\b|(?:[AT]|x\d++) ?= ?[\d.]++(?! ?[-+*/^x(!]))"
    r"((?i:[a-z]_?\d\d?|[a-z]_\{\d\d?\}|(?:step ?|result)\d\d?|[a-z][₀-₉]?))(?![\w'])"
)
_SIGN = r"[-+*/^√]"
_ARITHMETIC = rf"(?>(?:{_SIGN}|[\d.…!=()\[\]{{}} ]|[xATJQK](?![a-wyz]))+)"
_AFTER_SIGN = rf"(?:(?<={_SIGN})|(?<={_SIGN} )|(?<= x ))"
_BEFORE_SIGN = rf"(?=[\w{{}}]{{1,8}}+(?: ?{_SIGN}| ?[)!]| x ))"
_DEFINITION = rf"(?!{_AFTER_SIGN})(?<!=)(?<!= ){_NAME}(?= ?=({_ARITHMETIC}))"
_USE = rf"(?:{_AFTER_SIGN}|{_BEFORE_SIGN}){_NAME}"
_CLAUSE_BREAK = r"([,;:\n]|\. | and )"


def without_variables(text: str) -> str:
    """Each use of a name becomes what it stands for. Where it is given, it becomes "x".

    `words` knows that "x" for an unknown, whereas it would take "a" for an ace.
    """
    values: dict[str, str] = {}
    length = 0  # names of names can double it at each step

    def used(name: re.Match[str]) -> str:
        nonlocal length
        value = values.get(name[1], name[0])
        length += len(value)
        check_length(length)
        return value

    def defined(definition: re.Match[str]) -> str:
        value = definition[2].rpartition("=")[2].strip().rstrip(".")
        values[definition[1]] = value if value.isdecimal() else f"({value})"
        return "x"

    if not re.search(r"(?i)[a-z][_{\d}₀-₉ ]{0,6}=", text):
        return text
    clauses = re.split(_CLAUSE_BREAK, text)
    return "".join([re.sub(_DEFINITION, defined, re.sub(_USE, used, part)) for part in clauses])
