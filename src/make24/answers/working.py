"""The working of a reply: its equations in order, each with what is said around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from make24.answers.checker import MAX_SIDES
from make24.answers.comparisons import comparison_in, false_comparison, split_at_comparison
from make24.answers.remarks import can_precede
from make24.answers.spelling import NUMBER
from make24.answers.table import Table
from make24.answers.verdict import Fault, check_length
from make24.answers.words import rounds_and_gaps
from make24.model.puzzle import Puzzle

MAX_LINES = 200

# Tree of Thoughts writes "(left: 3 8 12)".
_LEFT = (
    r"(?:\\text\{|\*\*)?(?:numbers |cards )?\b(?:left|remaining)(?:\*\*|\})? ?[:：](?:\*\*| ?\})?"
)
_NOTE = (
    rf"(?i)[(\[] ?{_LEFT}((?>(?:[^()\[\]\n]|\([^()\n]*+\)|\[[^\[\]\n]*+\])*))[)\]]"
    r"|\(?\bleft ?[:：]([-\d/.…, ]++)$"
)
_NOTE_MARK = "noteofwhatisleft"  # a word, which keeps a note's place while the text is tidied
# Text is tidied some lines at a time. They never end inside an equation, or before its note.
_PASSAGE = r"(?is).{1,2000}+.*?(?:(?<![=\n])\n++(?!\W{0,9}(?:=|left|remaining))|\Z)"
_RESULT = r"(?:[=≈＝]|\bequals)\s*+[-−]?[\d./]++"
# As in "which is 4 too many".
_DISTANCE = r"\b\d++(?= (?:more|less|too|away|short|off|above|below)\b(?! than \d))"
_STEP_NUMBER = r"(?im)^[ *#]*+(?:\(\d\d?\)|step \d++)\** (?=[\d(])"
_TABLE_ROW = r"(?m)^ *+\|.*+"
_LIST_OF_NUMBERS = r"(?<=\d) [(\[][-\d/.]++(?:, [-\d/.]++)+[)\]]"
_COMPARED_ASIDE = r"(?<=\d) ?\((-?[\d./]*+ ?)([≠<>≤≥]=? ?-?[\d./]++)\)"  # "(< 24)" or "(20 < 24)"
_HALF_IN_WORDS = {  # without its verb, "multiply 4 by 5 = 20" would say that 5 = 20
    r"add(?:ing)? (\d++) (?:and|to) (\d++)": r"\1 + \2",
    r"subtract(?:ing)? (\d++) from (\d++)": r"\2 - \1",
    r"multiply(?:ing)? (\d++) (?:and|by) (\d++)": r"\1 * \2",
    r"divid(?:e|ing) (\d++) by (\d++)": r"\1 / \2",
}
_TRYING = (
    r"\b(?:tr(?:y|ying|ied)|attempt\w*+|test\w*+|instead|again|another|alternativ\w++|different"
    r"|back\w*+|restart|start over|undo|wait|no|nope|dead end|wrong|fails?|or|maybe|what if"
    r"|(?:how|what) about|too \w++|not)\b|n't|≠|[试換换]|不[对行]|重新"
)
# Before the first step, "let me try" is only a way to begin.
_TRYING_SEVERAL = r"\b(?:different|several|various|combinations|options|possibilities|trial)\b|几种"


class Line(NamedTuple):
    """An equation or a running chain in plain ASCII, or else the `fault` that hides it."""

    text: str
    comparisons: str = ""  # what else is said of its result, such as "≠ 24"
    left: str | None = None  # its note of what is left
    tries_anew: bool = False  # the words before it speak of trying, or of a failure
    fault: Fault | None = None


class _Passage(NamedTuple):
    rounds: list[str]
    gaps: list[str]  # the words around the rounds, with a mark where each note stood
    notes: list[str]


def lines_of(text: str, puzzle: Puzzle) -> Iterator[Line]:
    """Working that is too long ends in a line with that fault."""
    for count, line in enumerate(_lines(text, puzzle)):
        if count == MAX_LINES or (line.text + line.comparisons).count("=") >= MAX_SIDES:
            yield line._replace(fault=Fault("too_long", "answer.too_many_parts", most=MAX_LINES))
            return
        yield line


def lists_in(note: str) -> list[list[str]]:
    """Each way to cut a note into numbers, since 2,500 and 2 2/3 may each be one."""
    items = re.sub(r",? and ", ", ", re.sub(r"^[\[{](.*)[\]}]$", r"\1", note.strip(". ")))
    borders = (r"[\s,;，、]++", r",? ++", r"[,;] ")
    return [list(filter(None, re.split(border, items))) for border in borders]


def _lines(text: str, puzzle: Puzzle) -> Iterator[Line]:
    """An expression with no result counts only on a line of its own or in a false comparison."""
    said, trying = "", _TRYING_SEVERAL
    for passage in _passages(text, puzzle):
        if isinstance(passage, Line):
            yield passage
            continue
        rounds, gaps, notes = passage
        for at, working in enumerate(rounds):
            said += gaps[at]
            before, after = gaps[at], gaps[at + 1]
            del notes[: before.count(_NOTE_MARK)]
            equation, comparisons = split_at_comparison(working)
            claimed = comparisons or comparison_in(
                gaps[at + 1 : at + 3], rounds[at + 1 : at + 2], puzzle.rules.ops
            )
            if after.startswith("?"):  # it only asks
                claimed = ""
            is_step = "=" in equation or _NOTE_MARK in after or _stands_alone(before, after)
            if is_step and not (comparisons and re.fullmatch(NUMBER, equation)):
                left = _rounded_as(equation, notes[0]) if _NOTE_MARK in after else None
                yield Line(equation, claimed, left, bool(re.search(trying, said.lower())))
                said, trying = "", _TRYING
            elif claimed and can_precede(before):
                fault = false_comparison(equation, claimed, Table([], puzzle))
                if fault:
                    yield Line(f"{equation} {claimed}", fault=fault)
            said += " ≠ " if comparisons else " "
        said += gaps[-1] + "\n"


def _passages(text: str, puzzle: Puzzle) -> Iterator[_Passage | Line]:
    """Faulty LaTeX spoils no line but its own, which comes as a Line with that fault."""
    for passage in re.finditer(_PASSAGE, text.replace("\r\n", "\n")):
        try:
            yield _read(passage[0], puzzle)
        except Fault:
            for line in filter(None, passage[0].splitlines()):
                try:
                    yield _read(line, puzzle)
                except Fault as fault:
                    yield Line(line.strip(), fault=fault)


def _read(passage: str, puzzle: Puzzle) -> _Passage:
    check_length(len(passage))
    notes = []

    def marked(note: re.Match[str]) -> str:
        content = (note[1] or note[2] or "").strip()
        if not re.search(r"\d|\b[AJQK]\b", content):  # as in "(left: nothing)"
            return " "
        notes.append(content)
        return f", {_NOTE_MARK},"

    for words, signs in _HALF_IN_WORDS.items():
        passage = re.sub(rf"(?i)\b{words}(?= ?=)", signs, passage)
    passage = re.sub(_NOTE, marked, passage.replace(_NOTE_MARK, ""), flags=re.MULTILINE)
    rounds, gaps = rounds_and_gaps(_without_clutter(passage), puzzle.rules.ops, one_result=True)
    if "".join(gaps).count(_NOTE_MARK) != len(notes):
        raise Fault("unreadable", "answer.none")
    return _Passage(rounds, gaps, notes)


def _without_clutter(passage: str) -> str:
    """Numbers and signs that stand beside an equation and are no part of it."""
    passage = re.sub(_TABLE_ROW, lambda row: row[0].replace("|", " ; "), passage)
    passage = re.sub(_COMPARED_ASIDE, r"; \1\2;", passage)
    passage = re.sub(_LIST_OF_NUMBERS, ";", re.sub(_STEP_NUMBER, "", passage))
    return re.sub(rf"(?i)({_RESULT})|{_DISTANCE}", lambda found: found[1] or "so much", passage)


def _rounded_as(working: str, note: str) -> str:
    """After "8/3 ≈ 2.67", the 2.67 in a note is rounded too."""
    rounded = re.findall(r"([\d.]++)…", working)
    return re.sub(r"[\d.…]++", lambda n: f"{n[0]}…" if n[0] in rounded else n[0], note)


def _stands_alone(before: str, after: str) -> bool:
    """But for a name that it is given."""
    lead_in = re.sub(r"\bx ?= ?$", "", before.rpartition("\n")[2])
    return not re.search(r"\w", lead_in + after.partition("\n")[0])
