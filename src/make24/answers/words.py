"""The rounds of an answer, apart from the words around them.

Words are dropped only where they cannot change the answer. One that touches the arithmetic must be
known to be harmless. Those further off are dropped unless they deny it, hedge it or add a step.
"""

import re
from typing import NamedTuple

from make24.answers.claims import asserts_no_solution, last_claim
from make24.answers.parse import is_plain
from make24.answers.spelling import VALUE_END, VALUE_START, plain
from make24.answers.verdict import Fault
from make24.messages import MAX_QUOTED

_LETTER = r"[^\W\d_]"
_WORD = (
    rf"(?<!{_LETTER})(?:(?![atjqk]?(?:x[atjqk])*+x?(?!{_LETTER}|')){_LETTER}(?:{_LETTER}|')*+"
    r"|(?<![-+*/^x])(?<![-+*/^x] )a(?= [a-wyz][a-z])|x(?= ?=))"  # an article, and an unknown
)
_NOT_ARITHMETIC = rf"(?i)((?:{_WORD}|[,;:?\n]|\.(?!\d)|(?<!\d)…)(?: ?(?:{_WORD}|[,;:?\n]))*+)"
_OPERATION = rf"{VALUE_END} ?(?:[^\w\s()\[\]{{}}.…] ?|[xX] ?)++{VALUE_START}|[)\]}}] ?[\d(]|\d ?\("
_NUMBER = r"-?\d++(?:[./]\d++)?…?"
_COMES_TO = (
    r"(?:(?:which|that|this|it|and|so|we|you|(?:the )?(?:final )?(?:answer|result|value)) )*+"
    r"(?:is equal to|is|equals|makes?|gives?(?: us)?|giving|yields|(?:to )?get|to make"
    r"|results in|(?:evaluates|comes|simplifies) to|得到?|结果[是为])(?: exactly| only| just)?"
)
_STATED_RESULT = rf"(?i) ?(?:(?:[,.:;\n] ?)?{_COMES_TO}|[;:] ?=|[;\n](?= ?{_NUMBER}\.?(?:$|\n))) ?"

_LEADS_IN = (
    r"(?:\b(?:is|are|be|was|so|thus|hence|therefore|then|now|next|first|finally|and|gets?|got"
    r"|gives?(?: us)?|giving|yields|have|use|using|try|do|take|compute|calculate|evaluate|write"
    r"|as|with|by|via|like|namely|say|think|believe|suggest|propose|found|find|consider|check"
    r"|since|because|that|makes?|equals|obtain|simply|just|(?:how|what) about|maybe|perhaps"
    r"|expression|equation|formula|solution|answer|result|indeed|well|okay|ok|yes|sure|clearly)"
    r"|'s|^but|[是为即得有式]|得到|所以|因此)$"
)
_LEADS_OUT = (
    r"(?:which|that|this|it|is|works|uses|using|with|as|so|since|because|and|then|where|exactly"
    r"|correct|right|done|yes|qed|indeed|should|would|will|does|solves|reaches|hits|for|in|to"
    r"|gives|makes|equals|each|all|every|points|hope|let|step|round)\b|[点是即所]"
)
_ONLY_THE_RULES = (  # "no number twice" denies nothing and doubles nothing
    r"(?:\b(?:no|not|never|without)\b|n't)[^,.;:\n]{0,30}?"
    r"\b(?:twice|repeat\w*+|reus\w++|more than once|left|unused|fractions?|mistaken|others?)\b"
    r"|\bdouble[- ]check\w*+|\bwhy not\b|\bif [^,.;:\n]{0,30}"
)
_CONDITION = r"\bif [^,.;:\n]{0,60}|\b(?:no|not|impossible)\b[^,.;:\n]{0,40} (?:without|only)\b"
_DENIES = (
    r"n't|\b(?:not|no|never|cannot|neither|nor|wrong|incorrect|invalid|false|fail\w*+|avoid"
    r"|except|instead of|rather than|other than|or)\b|[不非错]"
)
_MODIFIES = (
    r"(?:half|halved|twice|thrice|doubled?|tripled?|squared?|cubed?|root|negat\w++|opposite"
    r"|reciprocal|inverse|reversed|factorial|percent|mod|modulo|rounded|plus|minus|times|divided"
    r"|multiplied|(?:in|de)creased|less|more than|(?:third|quarter) of|to the|power)\b|[的]"
)
_ADDS_A_STEP = r"(?:add|subtract|take away|multiply|divide|halve|round (?:it|up|down))\b"
_RETRACTS = (
    r"(?:^\W*+|\b(?:that|this|it|which|answer|but)(?:'s)? )(?:(?:is|was|does|still|also) ?){0,2}"
    r"(?:(?:wrong|incorrect|invalid|false|fails|a mistake|uses \S++ twice)\b"
    r"|(?:not|n't|cannot|can't|won't) (?:(?:the|a|an|be|quite|really|actually) ){0,2}"
    r"(?:right|correct|valid|work|it|equal|allowed|answer|solution|make|give|reach|use all|\d))"
    r"|\b(?:nope|oops|give up|kidding|never mind|(?:scratch|ignore|forget) (?:that|this|it))\b"
    r"|(?:^|[,.;:?\n]|wait) ?no ?(?:$|[,.;!\n])|不对|不行|错"
)
_GIVES_A_REASON = r"\b(?:most|\w{1,9}est|max\w*+|only|even|tried|as|because|since)\b"
_CLAUSE_BREAK = r"[,.;!?\n]|\b(?:so|but|however|therefore|thus|hence)\b(?= \w)"


class Reading(NamedTuple):
    rounds: list[str]
    claims_none: bool = False  # then the rounds are its reasons
    objection: Fault | None = None  # words that cannot be dropped
    has_words: bool = False


def read(answer: str, target: str) -> Reading:
    text = plain(answer)
    if is_plain(text):
        return Reading([text])
    text = _without_asides(text)
    rounds, gaps = _split(text)
    words = " # ".join(gaps).strip().lower()
    has_words = re.search(_LETTER, words) is not None
    claims_none = asserts_no_solution(words, target) and all(map(_is_reason, gaps, rounds))
    if rounds or claims_none:
        return Reading(rounds, claims_none, _objection(rounds, gaps), has_words)
    text = text.strip(" \n.;,:")
    lone = re.fullmatch(rf"(?s)(.*?)(?<![\w.-])(\(? ?{_NUMBER} ?\)?|[ATJQK])", text[-200:])
    if lone and len(text) <= 200 and can_precede(lone[1]):
        return Reading([lone[2].strip()], has_words=has_words)
    return Reading([text] if text else [])  # the parser will say what is wrong with it


def is_answer(text: str) -> bool:
    """Whether there is arithmetic in it, or talk of there being no solution."""
    if re.search(r"\d\)? ?(?:[+*×÷]|\\times) ?\(?\d", text):
        return True
    try:
        rounds, gaps = _split(_without_asides(plain(text)))
    except Fault:
        return True
    return bool(rounds or last_claim(re.sub(_CONDITION, "", gaps[0].strip().lower())))


def can_precede(words: str, *, has_result: bool = False) -> bool:
    """Whether these words leave alone the arithmetic that they lead up to."""
    if not words:
        return True
    words = re.sub(r"(?<=answer) -$|=$", ":", words.lower().strip(" "))
    clause = re.split(_CLAUSE_BREAK, words.replace(":\n", ":"))[-1].strip()
    if clause and not clause.endswith(":") and not re.search(_LEADS_IN, clause):
        return False
    clause = re.sub(_ONLY_THE_RULES, "", clause)
    # An equation says what it is worth, so "Double it: 12*2 = 24" only describes it.
    changes = not has_result and re.search(rf"\b(?:{_MODIFIES}|{_ADDS_A_STEP})", clause)
    return not (changes or re.search(_DENIES, clause))


def retracts(words: str) -> bool:
    """Whether these words, after an answer, take it back."""
    if not re.search(f"{_LETTER}{{2}}|错", words):
        return False
    words = re.sub(_CONDITION, "", words.lower())
    return bool(last_claim(words) or re.search(_RETRACTS, words))


def _can_follow(words: str) -> bool:
    words = words.lower().strip(" ").removeprefix("- ")
    if words and not re.match(rf"[,.;:?!…\n]|{_LEADS_OUT}", words):
        return False
    words = words.lstrip(" ,.;:?!…\n")
    goes_on = rf"(?:(?:and|then|but|now|all|a) )++(?:{_MODIFIES}|{_ADDS_A_STEP}|one|\d)"
    describes_the_next = words.rstrip().endswith(":")
    return describes_the_next or not re.match(
        rf"[-+*/^] ?\d|or\b|或|(?!double[- ]check)(?:{_MODIFIES})|{goes_on}", words
    )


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


def _split(text: str) -> tuple[list[str], list[str]]:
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
    return _with_stated_results(rounds, list(map("".join, gaps)))


def _with_stated_results(rounds: list[str], gaps: list[str]) -> tuple[list[str], list[str]]:
    """Move a result that is given in words, as in "4*6, which makes 24", into its equation."""
    joined: list[str] = []
    left = gaps[:1]
    for working, gap in zip(rounds, gaps[1:], strict=True):
        if joined and re.fullmatch(r"(?i) ?(?:is(?: equal to)?|[;:] ?=) ?", left[-1]):
            working = f"{joined.pop()} = {working}"
            left.pop()
        start = 0
        while result := re.compile(rf"{_STATED_RESULT}({_NUMBER})").match(gap, start):
            working, start = f"{working} = {result[1]}", result.end()
        joined.append(working)
        left.append(gap[start:])
    return joined, left


def _is_reason(lead_in: str, working: str) -> bool:
    """Whether arithmetic beside "no solution" explains it, and is not a second answer."""
    clause = re.split(r"[.;\n]", lead_in.lower())[-1]
    return bool(re.search("[=≠<>]", working) or re.search(_GIVES_A_REASON, clause))


def _objection(rounds: list[str], gaps: list[str]) -> Fault | None:
    for working, before, after in zip(rounds, gaps, gaps[1:], strict=False):
        claim = last_claim(before.strip().lower())
        hedged = claim and not re.search(r"\b(?:but|however|wait)\b", claim.string[claim.end() :])
        if hedged or not can_precede(before, has_result="=" in working):
            words = before.strip()[-MAX_QUOTED:]
            return Fault("unreadable", "answer.words_before", words=words, working=working)
        if not _can_follow(after):
            return _stumble(working, after)
    return _stumble(rounds[-1], gaps[-1]) if rounds and retracts(gaps[-1]) else None


def _stumble(working: str, words: str) -> Fault:
    return Fault("unreadable", "answer.words_after", words=words.strip(), working=working)
