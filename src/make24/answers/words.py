"""The rounds of an answer, apart from the words around them."""

import re
from typing import NamedTuple

from make24.answers.claims import asserts_no_solution, last_claim
from make24.answers.parse import is_plain
from make24.answers.remarks import (
    can_follow,
    can_precede,
    gives_a_reason,
    mentions_no_solution,
    retracts,
)
from make24.answers.spelling import NUMBER, VALUE_END, VALUE_START, plain, with_factorial
from make24.answers.verdict import Fault
from make24.messages import MAX_QUOTED

_LETTER = r"[^\W\d_]"
# Letters that are not card names with x between them, as in KxQ.
_WORD = (
    rf"(?<!{_LETTER})(?:(?![atjqk]?(?>(?:x[atjqk])*)x?(?!{_LETTER}|')){_LETTER}(?>(?:{_LETTER}|')*)"
    r"|(?<![-+*/^x])(?<![-+*/^x] )a(?= [a-wyz][a-z])|x(?= ?=))"  # an article, and an unknown
)
_NOT_ARITHMETIC = rf"(?i)((?:{_WORD}|[,;:?\n]|\.(?!\d)|(?<!\d)…)(?>(?: ?(?:{_WORD}|[,;:?\n]))*))"
_OPERATION = (
    rf"{VALUE_END} ?(?>(?:[^\w\s()\[\]{{}}.…] ?|[xX] ?)+){VALUE_START}|[)\]}}] ?[\d(]|\d ?\("
)
# Words that stand for "=" before a number.
_COMES_TO = (
    r"(?>(?:(?:which|that|this|it|and|so|we|you|(?:the )?(?:final )?(?:answer|result|value)) )*)"
    r"(?:is equal to|is|equals|makes?|gives?(?: us)?|giving|yields|(?:to )?get|to make"
    r"|results in|(?:evaluates|comes|simplifies) to|得到?|结果[是为]|that's|approximately|about"
    r"|i\.e\.,?|也?就是|即)"
    r"(?: exactly| only| just)?"
)
_AIM = rf"[.\n] ?to (?:get|make) {NUMBER}(?:[,:]| \w)"  # "To get 4: 8-4 = 4" looks ahead
_NOT_A_DISTANCE = r"(?! (?:less|more) than \d)"
_STATED_RESULT = (
    rf"(?i) ?+(?!{_AIM})(?:(?:[,.:;\n] ?)?{_COMES_TO}|[;:] ?=|[,;\n](?= ?{NUMBER}\.?(?:$|\n))"
    rf"|[^\d]*?\b(?:answer|result|total)(?: is|:)\s?(?= ?{NUMBER} ?(?:$|[.!\n]))) ?"
)


class Reading(NamedTuple):
    rounds: list[str]
    claims_none: bool = False  # then the rounds are its reasons
    objection: Fault | None = None  # words that cannot be dropped
    has_words: bool = False


def read(answer: str, target: str, ops: tuple[str, ...]) -> Reading:
    text = plain(answer, ops)
    if is_plain(text):
        return Reading([text])
    text = _without_asides(text)
    rounds, gaps = _split(text, ops)
    words = " # ".join(gaps).strip().lower()
    has_words = re.search(_LETTER, words) is not None
    claims_none = asserts_no_solution(words, target) and all(map(_is_reason, gaps, rounds))
    if rounds or claims_none:
        return Reading(rounds, claims_none, _objection(rounds, gaps), has_words)
    text = re.sub(r"\A(?>(?:[ \n;,:]|\.(?!\d))+)", "", text).rstrip(" \n.;,:")  # .4 keeps its point
    lone = re.fullmatch(rf"(?s)(.*?)(?<![\w.-])(\(? ?{NUMBER} ?\)?|[ATJQK])", text[-200:])
    if lone and len(text) <= 200 and can_precede(lone[1]):
        return Reading([lone[2].strip()], has_words=has_words)
    return Reading([text] if text else [])  # the parser will say what is wrong with it


def is_answer(text: str) -> bool:
    """Whether there is arithmetic in it, or talk of there being no solution."""
    if re.search(r"\d\)? ?(?:[+*×÷]|\\times) ?\(?\d", text):
        return True
    try:
        rounds, gaps = rounds_and_gaps(text)
    except Fault:
        return True
    return bool(rounds or mentions_no_solution(gaps[0]))


def rounds_and_gaps(
    text: str, ops: tuple[str, ...] = (), *, one_result: bool = False
) -> tuple[list[str], list[str]]:
    """The arithmetic in any text, and the words before, between and after it.

    With `one_result`, a number in the words after a finished equation is not added to it.
    """
    return _split(_without_asides(plain(text, ops)), ops, one_result=one_result)


def _without_asides(text: str) -> str:
    """Brackets that hold words or an equation are punctuation, and group nothing."""
    pieces = re.split(r"([(\[{}\])])", text)
    opened: list[int] = []
    prose, last_prose = re.compile(rf"(?i)=|{_WORD}"), -1
    for at, piece in enumerate(pieces):
        if piece in ("(", "[", "{"):
            opened.append(at)
        elif piece in (")", "]", "}"):
            if opened and (start := opened.pop()) < last_prose:
                pieces[start], pieces[at] = ": ", "; "
        elif prose.search(piece):
            last_prose = at
    return "".join(pieces)


def _split(
    text: str, ops: tuple[str, ...], *, one_result: bool = False
) -> tuple[list[str], list[str]]:
    """The rounds, and the text before, between and after them: one more gap than rounds."""
    rounds: list[str] = []
    gaps: list[list[str]] = [[]]
    for at, piece in enumerate(re.split(_NOT_ARITHMETIC, text)):
        if at % 2 == 0 and re.search(_OPERATION, piece):
            before = re.match(r" - | *+=? *+", piece)
            assert before
            working = piece[before.end() :].rstrip().removesuffix(" -")
            gaps[-1].append(before[0])
            rounds.append(working)
            gaps.append([piece[before.end() + len(working) :]])
        else:
            gaps[-1].append(piece)
    return _with_stated_results(rounds, list(map("".join, gaps)), ops, one_result=one_result)


def _with_stated_results(
    rounds: list[str], gaps: list[str], ops: tuple[str, ...], *, one_result: bool
) -> tuple[list[str], list[str]]:
    """Move a result that is given in words, as in "4*6, which makes 24", into its equation."""
    joined: list[str] = []
    left = gaps[:1]
    for working, gap in zip(rounds, gaps[1:], strict=True):
        if joined and re.fullmatch(r"(?i) ?(?:is(?: equal to)?|[;:] ?=) ?", left[-1]):
            working = f"{joined.pop()} = {working}"
            left.pop()
        start = 0
        while result := re.compile(rf"{_STATED_RESULT}(?>({NUMBER})){_NOT_A_DISTANCE}").match(
            gap, start
        ):
            if one_result and re.search(rf"= ?{NUMBER}!?$", working):
                break
            number, start = result[1], result.end()
            if gap.startswith("!", start):
                number = with_factorial(number, ops)
            working = f"{working} = {number}"
        joined.append(working)
        left.append(gap[start:])
    return joined, left


def _is_reason(lead_in: str, working: str) -> bool:
    """Whether arithmetic beside "no solution" explains it, and is not a second answer."""
    return bool(re.search("[=≠<>≤≥]", working)) or gives_a_reason(lead_in)


def _objection(rounds: list[str], gaps: list[str]) -> Fault | None:
    for at, working in enumerate(rounds):
        before, after, has_result = gaps[at], gaps[at + 1], "=" in working
        claim = last_claim(before.strip().lower())
        hedged = claim and not re.search(r"\b(?:but|however|wait)\b", claim.string[claim.end() :])
        if hedged or not can_precede(before, has_result=has_result):
            words = before.strip()[-MAX_QUOTED:]
            return Fault("unreadable", "answer.words_before", words=words, working=working)
        if not can_follow(after, has_result=has_result, is_last=at == len(rounds) - 1):
            return _stumble(working, after)
    return _stumble(rounds[-1], gaps[-1]) if rounds and retracts(gaps[-1]) else None


def _stumble(working: str, words: str) -> Fault:
    return Fault("unreadable", "answer.words_after", words=words.strip(), working=working)
