# cython: language_level=3
# Compiled because finding the usual tag is a good part of grading it.
"""Where in a reply its one final answer is."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain

from make24.answers.claims import is_doubtful, last_claim
from make24.answers.json_reply import ANSWER_NAMES, json_answer
from make24.answers.latex import group_end
from make24.answers.parse import is_plain
from make24.answers.remarks import can_precede, retracts
from make24.answers.replies import may_hold_tags, read_reply
from make24.answers.verdict import MAX_ANSWER
from make24.answers.words import is_answer

try:
    import cython
except ImportError:
    from make24.shims import cython  # type: ignore[no-redef]

MAX_SENTENCES = 40  # that are looked through, from a label onward or from the end backward

# A leading `.*` runs to the end and backs up, so it finds the last match in one pass.
_LAST_LABEL = (
    r"(?ims).*((?:answer|答案)[*_ ]{0,4}(?:[:：]|\bis\b:?|[是为][:：]?)[*_]{0,3}+(?![\d(])"
    r"|(?:answer|答案)[*_ ]{0,4}(?:[:：]|[是为])"
    r"|^(?:[#*_ ]{1,9}(?:final )?answer[*_ ]{0,4}$|#### ))"
)
_DRESSING = r"""(?>(?:```\w*+|[\s`$"']|\\[\[(]|\\begin\{[\w*]++\})*)"""
_SENTENCE_END = (  # but not after a list's number, a factorial or a colon, nor before "=" or "+ 1"
    r"(?m:(?<=[.?])(?<!^\d\.)[ \t]|(?<=!)[ \t](?![-+*/^=])"
    r"(?!(?<=[\d)}]! )(?:[×÷−·)}]|x ?[\d(]|\\(?:times|cdot|div|right)\b))"  # after a factorial
    r"|(?<=[。！？])|(?<![:：=\n])\n)"
    r"(?!\s{0,9}(?:&?=|(?m:[-+*/×÷x] ?\d++ ?(?:=|$))))"
)
_LEAD_IN = r"[^\d,.;!?\n，。]{0,100}\Z"


def passages(text: str, *, strict: bool) -> Iterator[str]:
    """The final answer. Then the same with more of the rounds around it, which it may rest on."""
    reply = read_reply(text)
    answer = _tag_of(reply.unfinished) or _tag_of(reply.said)
    if answer is not None:
        return _marked(answer) or iter([answer])
    if strict:
        return iter([""])
    return _marked(reply.said) or _unmarked(reply.said)


def unwrapped(text: str) -> str:
    """All of an answer that was given by itself, out of any tag or JSON."""
    said = read_reply(text).said
    answer = json_answer(said)[1]
    return tagged(text) or (said if answer is None else answer)


def usual_answer(text: str, *, strict: bool) -> str | None:
    """Most replies end with bare arithmetic in a tag or after a label, and need no more search."""
    start: cython.Py_ssize_t
    text = text.rstrip()
    if text.endswith("</answer>"):
        start = text.rfind("<answer>")
        answer = text[start + len("<answer>") : -len("</answer>")]
    elif strict or may_hold_tags(text):
        return None
    else:
        start = text.rfind("\n") + 1
        answer = text[start + len("Answer:") :] if text.startswith("Answer:", start) else ""
        if answer.strip().isdecimal():  # a result, whose working is further up
            return None
    answer = answer.strip()
    return answer if start >= 0 and is_plain(answer) else None


def tagged(text: str) -> str | None:
    """What the last <answer> tag holds, outside closed thinking."""
    reply = read_reply(text)
    return _tag_of(reply.unfinished) or _tag_of(reply.said)


def split_at_answer(text: str) -> tuple[str, str | None]:
    """The working, thinking included, and the final answer if a tag, label or box marks one.

    A box stays in the working too, since it may hold only the result of the last step.
    """
    if (answer := tagged(text)) is not None:
        return text[: text.rfind(answer)], answer
    said = read_reply(text).said
    if (marked := _marked(said)) is None:
        return text, None
    label = re.match(_LAST_LABEL, said) and re.match(_LAST_LABEL, text)
    if label:
        return text[: label.start(1)], text[label.end() :]
    return text, next(marked)


def _tag_of(text: str) -> str | None:
    return _last_tag(text, "answer")[1] if "</" in text else None


def _last_tag(text: str, names: str) -> tuple[int, str | None]:
    """Where the last complete tag with one of these names ends, and what it holds."""
    spans = []
    opened = -1
    for tag in re.finditer(rf"(?i)<(/?)(?:{names})>", text):
        if tag[1] and opened >= 0:
            spans.append((opened, tag.start()))
        opened = -1 if tag[1] else tag.end()
    for start, end in reversed(spans[-MAX_SENTENCES:]):
        content = text[start:end].strip()
        if content.strip(".…") and not _is_only_mentioned(text, start, content):
            return end, content
    return -1, None


def _is_only_mentioned(text: str, start: int, content: str) -> bool:
    """As in a prompt's "If there is none, write <answer>no solution</answer>"."""
    if re.search(r"\d", content):
        return False
    sentence = re.split(r"[.!?]\s|\n|</\w++>", text[max(start - 200, 0) : start])[-1]
    return is_doubtful(sentence.lower())


def _marked(text: str) -> Iterator[str] | None:
    """The answer that a box, a label, another tag or a JSON field points to: the last of them."""
    end, content = json_answer(text)
    if "</" in text:
        end, content = max(
            (end, content), _last_tag(text, "|".join(ANSWER_NAMES)), key=lambda found: found[0]
        )
    box = text.rfind("\\boxed")
    label = re.match(_LAST_LABEL, text)
    if content is not None and end > max(box, label.end() if label else -1):
        return _marked(content) or iter([content])
    if box >= 0 and (label is None or box >= label.end() or "\n" not in text[box : label.end()]):
        return _boxed(text, box)
    return _labelled(text, label.start(1), label.end()) if label else None


def _boxed(text: str, start: int) -> Iterator[str] | None:
    """The clause that holds the box, since "not" before it or "= 25" after it matters."""
    opening = text.find("{", start, start + len("\\boxed  {"))
    end = group_end(text, opening) if opening >= 0 else None
    if end is None:
        return None
    content = text[opening + 1 : end - 1].strip()
    if _is_only_mentioned(text, start, content):
        return None
    before, rest = text[max(start - MAX_ANSWER, 0) : start], text[end : end + MAX_ANSWER]
    after = re.split(_SENTENCE_END, rest, maxsplit=1)[0]
    if len(content) <= MAX_ANSWER and not is_answer(content):  # only a result is boxed
        return _with_working(before, content, after)
    clause = re.split(r"[,;\n，。]|[.!?]\s", before[-500:])[-1]
    if retracts(rest):
        return iter([f"{clause} {content} {rest}"])
    lead_in = re.sub(r"[$*`]|\\[\[(]", "", clause)
    if not re.search(r"[^\s$*`.\\)\]]", after) and "=" not in lead_in:
        return iter([content if can_precede(lead_in) else f"{lead_in} {content}"])
    return iter([f"{clause} {content} {after}".strip()])


def _labelled(text: str, start: int, end: int) -> Iterator[str] | None:
    """The sentence after a label such as "Answer:", and then the rounds that follow it."""
    rest = text[end : end + MAX_ANSWER + 1].strip()
    lead_in = text[max(start - 100, 0) : start]
    rest = re.sub(rf"\A{_DRESSING}(?:- (?=.*=))?", "", rest)
    ends = [*_sentence_starts(rest)[1:], len(rest)][:MAX_SENTENCES]
    first = rest[: ends[0]].strip()
    if _is_only_mentioned(text, start, first):
        return None
    if not is_answer(first):
        if re.fullmatch(r"[\W_]*+[\d./]++[\W_]*+", first):  # a result, or a hand's one card
            return _with_working(text[max(start - MAX_ANSWER, 0) : start], first, "")
        return _unmarked(rest) if is_answer(rest[: ends[-1]]) else None
    own_words = re.search(_LEAD_IN, lead_in)
    assert own_words
    label = re.sub(r"[*_#]", "", own_words[0] + text[start:end]).removesuffix(":")
    prefix = "" if can_precede(f"{label}:") else f"{label} "
    if retracts(rest):
        return iter([prefix + rest]) if last_claim(rest.lower()) else _upward(prefix + rest)
    return (prefix + rest[:stop].strip() for stop in ends)


def _with_working(before: str, result: str, after: str) -> Iterator[str]:
    """A bare number, and then the working that it may be the result of."""
    yield result
    in_equation = re.search(r"=[\s$*]*+\Z", before[-20:]) or re.match(r"[\s$*]*+=", after)
    text = f"{before} {result} {after}" if in_equation else f"{before}\nAnswer: {result} {after}"
    yield from _upward(text)


def _unmarked(text: str) -> Iterator[str]:
    return _upward(text[-MAX_ANSWER - 1 :])


def _upward(text: str) -> Iterator[str]:
    """From the last sentence with an answer in it to the end, and then from each earlier one."""
    text = text.strip()
    starts = _sentence_starts(text)
    spans = reversed(list(zip(starts, [*starts[1:], len(text)], strict=True))[-MAX_SENTENCES:])
    answers = (start for start, end in spans if is_answer(text[start:end]))
    for start in chain([next(answers, starts[-1])], answers):
        # Its line break shows that a dash there marks a list, and is no minus sign.
        yield (
            text[start - 1 :]
            if text.endswith("\n", 0, start) and text[start] in "-*"
            else text[start:]
        )


def _sentence_starts(text: str) -> list[int]:
    return [0, *[gap.end() for gap in re.finditer(rf"{_SENTENCE_END}\s*+(?=\S)", text)]]
