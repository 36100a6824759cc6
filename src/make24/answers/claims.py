"""Whether words plainly assert that a puzzle has no solution. They are given in lower case."""

import re

_NOT = r"(?:\bnot|n't)"
_REACH = (
    r"(?:mak(?:e|es|ing)|get(?:s|ting)?|reach\w*+|obtain\w*+|form(?:s|ing)?|achiev\w++|produc\w++"
    r"|results? in|equals?|evaluates? to|yields?|gives?|arrive at|total|solv\w++|do (?:it|this))\b"
)
_TO_REACH = rf"[^.;\n]{{0,80}}?\b{_REACH}"  # as in "to combine 1, 1, 1 and 2 to make"
_ENDS = r"(?= ?(?:$|[^\w ]|(?:with|using|for|from|under|here|in|as|because|since|exists?|found)\b))"
_KIND = r"(?:(?:valid|possible|such|exact|correct|legal|feasible|known) ){0,2}"
_PUZZLE = r"(?:it|this|that|one|puzzle|problem|task|game|hand|target|numbers|cards|solution|\d)"
_NOT_AN_EXCUSE = r"(?! (?:for me|to (?:tell|say|know|determine|decide)))"

_CLAIM = "|".join(
    (
        r"(?:^|(?<=answer:)|(?<=solution:)|(?<=\n)|(?<=answer is ))"
        r" ?(?:none|n/a|no answer)(?= ?(?:$|[.!\n]))",
        rf"\bno[ _-]?{_KIND}solutions?\b"
        rf"(?:{_ENDS}|(?= (?:is|was|can|could|that|which|possible|at all|without|even)\b)"
        rf"|(?= to (?:this|the|that))|(?= to{_TO_REACH}))",
        rf"\bno {_KIND}(?:way|expression|equation|formula|combination|operation)s?\b"
        rf"{_NOT_AN_EXCUSE}(?:{_TO_REACH}"
        r"|(?: (?:is possible|works))?(?= ?(?:$|[.!\n]|exist|found)))",
        rf"\bnone of the \w++ (?:works?|{_REACH})",
        rf"(?:^|(?<=[,:;.\n] )|(?<=\n)|{_PUZZLE}(?:'s| is| seems| appears)?(?: \w+ly| to be)? ?)"
        rf"(?:impossible|{_NOT} possible){_NOT_AN_EXCUSE}(?: to{_TO_REACH}|{_ENDS})",
        rf"\b(?:un|in)solvable|\binsoluble|\bunreachable|{_NOT} (?:solvable|reachable|achievable)",
        rf"(?<!\bi )\bcan(?:not|'t| not) (?:be (?:used|combined|arranged) to )?{_REACH}",
        r"\bcan(?:not|'t| not) be (?:solved|done|made|reached|obtained|formed|achieved)",
        rf"{_NOT} (?:have )?(?:a|any) {_KIND}(?:solution|way to {_REACH})",
        r"\bthere (?:isn't|is not) one\b",
        rf"\bsolution does ?{_NOT} exist",
        r"[无無]解|[没沒]有解|不可能|做不到|(?:无法|不能)(?:得到|得出|算出|凑出)",
    )
)
_DOUBT = (
    r"(?<!even )\bif\b|\b(?:unless|whether|otherwise|in case|suppos\w++|assum\w++|either|maybe)\b"
    r"|\b(?:perhaps|possibly|probably|might|may|could be|sometimes|some (?:puzzles|hands))\b"
    r"|\bwhen (?:there|it|no|none|the)\b|(?:^|[,;:]) ?or\b|\bor (?:no|not|there|it|impossible)\b"
    r"|^ ?(?:please )?(?:say|write|output|reply|respond|return|print|state|answer with)\b"
    r"|\b(?:said|says|claim(?:s|ed)|told|according to)\b"  # it is someone else's claim
    r"|\balone\b|\bcase \d|^\W*+(?:that|this) (?:approach|path|branch|attempt|order)"  # of one part
    r"|\?|如果|是否|或|也许|(?<!不)可能|吗"
)
_DENIAL = rf"{_NOT}|\b(?:never|nothing|doubt|hardly|far from|wrong|false|mistake)\b|[不并並][是非]"
_SECOND_THOUGHTS = (
    r"\b(?:wait|kidding|unsure|disagree)|\bnext,"
    r"|\b(?:keep (?:try|look|search)|try again|let me (?:try|keep|check))"
    rf"|{_NOT} (?:sure|certain|true)"
    r"|\bthere(?:'s| is| must be) (?:an? (?:solution|way|answer)|one)\b"
    r"|\b(?:a|one) solution (?:does )?exists?|\b(?:is|'s) (?:solvable|possible)"
    r"|(?:^|\bthat|\bthis) ?(?:'s|is|would be) (?:wrong|false|incorrect)"
)
_MOST_CLAIMS = 5  # that are weighed in one text, the last ones
_CLAUSE_BREAK = r"[,;:]|\b(?:and|so|but|because|since|therefore|thus)\b"


def last_claim(words: str) -> re.Match[str] | None:
    """Where the words last speak of there being no solution, however doubtfully."""
    return next(reversed(list(re.finditer(_CLAIM, words))), None)


def is_doubtful(sentence: str) -> bool:
    """Whether it is a question, an instruction, a guess or an "if"."""
    return re.search(_DOUBT, sentence) is not None


def asserts_no_solution(words: str, target: str) -> bool:
    claims = list(re.finditer(_CLAIM, words))[-_MOST_CLAIMS:]
    return any(_is_asserted(claim, words, target) for claim in claims)


def _is_asserted(claim: re.Match[str], words: str, target: str) -> bool:
    before = re.split(r"[.!?]\s|\n", words[: claim.start()])[-1]
    after = words[claim.end() :]
    rest_of_sentence = re.split(r"[.!]\s|\n", after, maxsplit=1)[0]
    aim = re.match(r" (?:to |exactly )?(-?\d++(?:[./]\d++)?)(?![ ,]++\d)", after)
    return not (
        is_doubtful(before + claim[0] + rest_of_sentence)
        or re.search(_DENIAL, re.sub(_CLAIM, "", re.split(_CLAUSE_BREAK, before)[-1]))
        or re.search(_SECOND_THOUGHTS, re.sub(_CLAIM, "#", after).removeprefix(" is possible"))
        or (aim and aim[1].isdecimal() and aim[1] != target)
    )
