"""What is said of a result beyond its equation: "≠ 24", "< 24", "which is 21"."""

import re
from contextlib import suppress
from itertools import pairwise

from make24.answers.spelling import NUMBER, with_factorial
from make24.answers.steps import shortened
from make24.answers.table import Table, falsehood, sides_of
from make24.answers.verdict import Fault
from make24.model.errors import Undecided

_COMPARISON = "[≠≤≥]|[<>]=?"

# The signs that the left side less the right may have.
_DIFFERENCES = {
    "=": (0,),
    "≠": (-1, 1),
    "<": (-1,),
    ">": (1,),
    **dict.fromkeys(("≤", "<="), (-1, 0)),
    **dict.fromkeys(("≥", ">="), (0, 1)),
}
_NEXT = "\ue000"  # stands for the expression that comes after the words
_IN_WORDS = {
    "≠": r"(?:(?:is|'s|does) ?)?(?:not|n't)(?: equal(?: to)?)?|不等于|不是",
    "<": r"(?:is|'s) (?:less|smaller) than|小于",
    ">": r"(?:is|'s) (?:more|greater|bigger|larger) than|大于",
    # "Which gives 20+8" goes on to the next step.
    "=": r"is(?: equal to)?|'s|equals|i\.e\.,?|也?就是|即"
    rf"|(?:gives(?: us)?|giving|makes)(?! {_NEXT})",
}
_SUBJECT = r" ?[,.:;]? ?(?:(?:and|but|so) )?(?:(?:which|that|this|it|the result) ?)?"
# Not the first of a list, as in "which gives 4, 8 and 20", nor a count, as in "4 more".
_ENDS = r"(?= ?(?:$|[.;\n]|(?:,|,? (?:and|so|but)) [^\d-]))"
_REMARK = (
    rf"(?i){_SUBJECT}(?:{'|'.join(f'({words})' for words in _IN_WORDS.values())})"
    rf" ?(?:{_NEXT}|(?P<number>(?>{NUMBER})))(?:(?P<exclaims>!)|{_ENDS})"
)
_DISTANCE = rf"(?i){_SUBJECT}(?:is |'s )?({NUMBER}) (less|more) than ((?>{NUMBER})){_ENDS}"


def split_at_comparison(line: str) -> tuple[str, str]:
    """The equation that a line starts with, and the rest from its first comparison on."""
    equation = re.split(_COMPARISON, line, maxsplit=1)[0]
    return equation.strip(), line[len(equation) :]


def comparison_in(gaps: list[str], rounds: list[str], ops: tuple[str, ...]) -> str:
    """In signs, what a result is said to be by the `gaps` and `rounds` that follow it."""
    expression = rounds[0] if rounds and "=" not in rounds[0] else ""
    words = gaps[0] + _NEXT + gaps[1] if expression else gaps[0]
    if distance := re.match(_DISTANCE, words):
        amount, way, other = distance.groups()
        return f"= {other}{'-' if way.lower() == 'less' else '+'}{amount}"
    remark = re.match(_REMARK, words)
    if remark is None:
        return ""
    sign = next(sign for sign, found in zip(_IN_WORDS, remark.groups(), strict=False) if found)
    stated = remark["number"] or expression
    return f"{sign} {with_factorial(stated, ops) if remark['exclaims'] else stated}"


def false_comparison(equation: str, comparisons: str, table: Table) -> Fault | None:
    """The first that is false. One that cannot be read or settled says nothing."""
    _, *parts = re.split(f"({_COMPARISON}|=)", comparisons)
    sides = [sides_of(equation)[-1], *map(str.strip, parts[1::2])]
    for sign, (left, right) in zip(parts[::2], pairwise(sides), strict=True):
        with suppress(Fault, Undecided):
            value, other = table.written(left), table.written(right)
            difference = 0 if value.same_value(other) else value.join("-", other).sign
            if difference not in _DIFFERENCES[sign]:
                return falsehood(left, value, shortened(f"{sign} {right}".removeprefix("= ")))
    return None
