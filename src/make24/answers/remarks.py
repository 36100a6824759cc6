"""Whether the words before and after some arithmetic leave it as it is.

A word that touches a bare expression must be known to be harmless. Other words are harmless unless
they deny the answer, hedge it or add a step.
"""

import re

from make24.answers.claims import last_claim


def _any_of(words: str) -> str:
    """A pattern for any of some words or phrases, which have commas between them."""
    return rf"\b(?:{'|'.join(word.strip() for word in words.split(','))})\b"


# The last word before an answer, as in "so we get".
_LEADS_IN = "'s|^but|[是为即得有式]|得到|所以|因此|" + _any_of("""
    is, are, be, was, so, thus, hence, therefore, then, now, next, first, finally, and, gets?, got,
    gives?, gives? us, giving, yields, have, use, using, try, do, did, take, compute, calculate,
    evaluate, write, as, with, by, via, like, namely, say, think, believe, suggest, propose, found,
    find, consider, check, since, because, that, makes?, equals, obtain, simply, just, how about,
    what about, maybe, perhaps, expression, equation, formula, solution, answer, result, indeed,
    well, okay, ok, yes, sure, clearly
""")
# The first word after one, as in "which uses each card".
_LEADS_OUT = "[点是即所]|" + _any_of("""
    which, that, this, it, is, works, uses, using, with, as, so, since, because, and, then, where,
    exactly, correct, right, done, yes, qed, indeed, should, would, will, does, solves, reaches,
    hits, for, in, to, gives, makes, equals, each, all, every, points, hope, let, step, round,
    i think, i believe, right, please, thanks?
""")
# What an answer may be said to be.
_AFFIRMS = _any_of("""
    the, a, an, one, my, our, your, what, how, it, correct, right, valid, exactly, indeed, also,
    equal, done, all, perfect, good, true, fine, allowed, legal, used, possible, enough, because
""")
_DENIES = "n't|[不非错]|" + _any_of(r"""
    not, no, never, cannot, neither, nor, or, wrong, incorrect, invalid, false, fail\w*+, avoid,
    except, instead of, rather than, other than, example answer, previous answer, sample answer
""")
_BELITTLES = "n't|不|" + _any_of(r"not, too \w++, off by, less than, more than, almost, w?rong")
_MODIFIES = "的|" + _any_of(r"""
    half, halved, twice, thrice, doubled?, tripled?, squared?, cubed?, root, negat\w++, opposite,
    reciprocal, inverse, reversed, factorial, percent, mod, modulo, rounded, plus, minus, times,
    divided, multiplied, increased, decreased, less, more than, third of, quarter of, to the power,
    over, hundred, thousand, million, billion
""")
_ORDERS_A_STEP = _any_of("add, subtract, take away, multiply, divide, halve, round (?:it|up|down)")
_GIVES_A_REASON = _any_of(r"most, \w+est, max\w*+, only, even, tried, as, because, since")

# Phrases that only sound like the above: "no number twice" denies nothing and doubles nothing.
_INNOCENT = "|".join(
    (
        rf"(?:n't|{_any_of('no, not, never, without')})[^,.;:\n]{{0,30}}?"
        + _any_of(r"twice, repeat\w*, reus\w+, more than once, left, unused, fractions?, others?")
        + r"[^,.;:\n]*+",
        _any_of(r"double[- ]check\w*+, why not, not the only, not too \w+"),
        r"\bif [^,.;:\n]{0,60}|如果.{0,30}|[没不]错",
    )
)
_NARROWER_CLAIM = r"\b(?:no|not|impossible)\b[^,.;:\n]{0,40} (?:without|only)\b"

_GOES_ON = (
    rf"[-+*/^] ?\d|{_MODIFIES}"
    rf"|(?>(?:{_any_of('and, then, but, now, all, a')} )+)(?:{_MODIFIES}|{_ORDERS_A_STEP}|one|\d)"
)
_THEN_MORE = r"(?:and )?then\b(?![^.\n]{0,20}(?:done|check|verif|finish))|再|然后"

_THE_ANSWER = rf"(?:^\W*+|{_any_of('that, this, it, which, answer, but')}(?:'s)? )"
_IS_WRONG = _any_of(r"""
    wrong, incorrect, invalid, false, fails, breaks, violates, a mistake, uses \S++ twice,
    too (?:big|small|high|low|large)
""")
_IS_NOT_RIGHT = (
    r"(?:not|n't|cannot|can't|won't) (?:(?:the|a|an|be|quite|really|actually) ){0,2}"
    r"(?:right|correct|valid|work|it|equal|allowed|answer|solution|make|give|reach|use all|\d)"
)
_RETRACTS = "|".join(
    (
        rf"{_THE_ANSWER}(?:(?:is|was|does|still|also) ?){{0,2}}(?:{_IS_WRONG}|{_IS_NOT_RIGHT})",
        _any_of("""nope, oops, i meant, correction, on reflection, give up,
            kidding, never mind, (?:scratch|ignore) that"""),
        r"(?:^|[,.;:?\n]|wait) ?no ?(?:$|[,.;!\n])|不对|不行|不符合|错",
    )
)
_CLAUSE_BREAK = rf"[,.;!?\n]|{_any_of('so, but, however, therefore, thus, hence')}(?= \w)"


def can_precede(words: str, *, has_result: bool = False) -> bool:
    """`has_result` for an equation, which says what it is worth: "Double it: 12*2 = 24" is true."""
    if not words:
        return True
    lead_in = re.sub(r"(?<=answer) -$|=$|:\n$", ":", words.lower().strip(" "))
    clause = re.split(_CLAUSE_BREAK, lead_in.replace(":\n", ":"))[-1].strip()
    is_known = not clause or clause.endswith(":") or re.search(f"(?:{_LEADS_IN})$", clause)
    clause = re.sub(_INNOCENT, "", clause)
    if re.search(_DENIES, clause):
        return False
    if not has_result:
        return bool(is_known) and not re.search(f"{_MODIFIES}|{_ORDERS_A_STEP}", clause)
    is_function = not words.endswith(" ")  # as in floor(…)
    return bool(is_known) or not (
        is_function or re.search(rf"{_MODIFIES}|\b(?:of|than|but)$", clause)
    )


def can_follow(words: str, *, has_result: bool, is_last: bool) -> bool:
    """`is_last` unless another round comes after the words."""
    words = words.lower().strip(" ").removeprefix("- ")
    is_known = not words or re.match(rf"[,.;:?!…\n]|{_LEADS_OUT}", words)
    if not is_known and not (has_result and re.match(r"[a-z]{2}", words)):
        return False
    words = re.sub(_INNOCENT, "", words)
    remark = words.lstrip(" ,.;:?!…\n")
    if re.match(r"or\b|或", remark):
        return False
    if not is_last:
        return remark.rstrip().endswith(":") or not re.match(_GOES_ON, remark)
    if re.match(f"{_GOES_ON}|{_THEN_MORE}", remark):
        return False
    # The rest of its own sentence is about it.
    own = re.split(r"[.!?\n]", words)[0].lstrip(" ,;:")
    said_to_be = re.match(r"(?:(?:which|that|this|it) ?)?(?:is|'s) (.+)", own)
    if re.search(_BELITTLES, own) or (said_to_be and not re.match(_AFFIRMS, said_to_be[1])):
        return False
    return has_result or not own or bool(re.match(f"{_LEADS_OUT}|{_ORDERS_A_STEP}", own))


def retracts(words: str) -> bool:
    """Whether these words, somewhere after an answer, take it back."""
    if not re.search(r"[^\W\d_]{2}|错", words):
        return False
    return mentions_no_solution(words) or bool(
        re.search(_RETRACTS, re.sub(_INNOCENT, "", words.lower()))
    )


def mentions_no_solution(words: str) -> bool:
    """But not in an "if", nor as "no solution without fractions"."""
    words = re.sub(rf"{_NARROWER_CLAIM}|\bif [^,.;:\n]{{0,60}}", "", words.strip().lower())
    return last_claim(words) is not None


def gives_a_reason(lead_in: str) -> bool:
    """As "the most is" does, for an expression beside "no solution"."""
    return re.search(_GIVES_A_REASON, re.split(r"[.;\n]", lead_in.lower())[-1]) is not None
