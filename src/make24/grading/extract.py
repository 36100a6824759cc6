# cython: language_level=3
"""The one final answer in a free-text response. Each step takes time linear in the text."""

from __future__ import annotations

import re
from typing import Any

import cython

from make24.answers.spelling import WORKING
from make24.errors import BadInput

# A leading `.*` runs to the end and backs up, so it finds the last match in one pass.
_LAST_LABEL = (
    r"(?ims).*(?:answer|答案)[*_ ]{0,4}(?:[:：]|\bis[*_]{0,2}(?::|(?=[\s*_`$]{1,9}[\d(\[\\])))"
    r"|.*^[#*_ ]{1,9}(?:final )?answer[*_ ]{0,4}$"
)
_DRESSING = r"[\s*_`$>#-]*+(?:\\[\[\]()]|</?\w++>|(?<=```)\w++)?\s*+"
# Words, up to a colon or else up to the first number or bracket. In sqrt(4) they are no lead-in.
_LEAD_IN = r"[^\W\d_]{2}(?:[^=]*: |[^\d(\[{\\=-]*+(?<![A-Za-z])(?=[\d(\[{\\-]))"


def final_answer(response: Any, strict: cython.bint = False) -> str:
    """The last <answer> tag. Else the last \\boxed{} or "Answer:" line, or else the last line."""
    text: str = response if type(response) is str else text_of(response)
    answer = tagged(text)
    if answer is None:
        if strict:
            return ""
        text = text[text.rfind("</think>") + 1 :].removeprefix("/think>")
        answer = _marked(text)
        if answer is None:
            answer = _first_line(text.splitlines()[::-1])
    elif "\\boxed" in answer or ":" in answer:
        answer = _marked(answer) or answer
    return _undressed(answer)


def text_of(response: Any) -> str:
    """The text of a string, a chat message, or the model's last message in a chat."""
    if isinstance(response, list | tuple):
        parts = [part for part in response if isinstance(part, dict)]
        if parts and "role" in parts[-1]:
            said = [part for part in parts if part.get("role") == "assistant"]
            return text_of(said[-1]) if said else ""
        if len(parts) < len(response):
            raise BadInput("a response is text or chat messages; give each sample a row of its own")
        return "".join([text_of(part) for part in parts])
    if isinstance(response, dict):
        return text_of(response.get("content", response.get("text")))
    return "" if response is None else str(response)


@cython.ccall
def tagged(text: str) -> str | None:
    """What the last complete <answer> tag holds."""
    end: cython.Py_ssize_t = text.rfind("</answer>")
    if end >= 0 and end + 9 >= len(text) - 1:  # the usual case
        start: cython.Py_ssize_t = text.rfind("<", 0, end)
        if start >= 0 and text.startswith("<answer>", start):
            return text[start + 8 : end]
    closed = re.match(r"(?is).*</answer>", text)
    opening = re.match(r"(?is).*<answer>", closed[0]) if closed else None
    return re.split(r"(?i)</answer>", text[opening.end() :], maxsplit=1)[0] if opening else None


def _marked(text: str) -> str | None:
    """The box or the labelled line, whichever comes later."""
    label = re.match(_LAST_LABEL, text)
    box = text.rfind("\\boxed")
    if box >= 0 and (label is None or box >= label.end() or "\n" not in text[box : label.end()]):
        depth = 0
        for brace in re.finditer(r"[{}]", text[box:]):
            depth += 1 if brace[0] == "{" else -1
            if depth <= 0:
                return text[box + 6 : box + brace.start()].strip().removeprefix("{")
    return _first_line(text[label.end() :].splitlines()) if label else None


def _first_line(lines: list[str]) -> str:
    """The first line that is more than Markdown, without any words that lead up to a sum."""
    for line in lines:
        if line.strip() and not re.fullmatch(_DRESSING, line):
            line = _undressed(line.replace("<answer>", "").replace("</answer>", ""))
            lead_in = re.match(_LEAD_IN, line)
            rest = line[lead_in.end() :] if lead_in else ""
            return _undressed(rest) if re.search(WORKING, rest) else line
    return ""


@cython.cfunc
def _undressed(answer: str) -> str:
    """Without the Markdown around it. No expression starts or ends with one of these."""
    answer = answer.strip()
    if answer.startswith("```"):
        answer = re.sub(r"\A```+[a-z]*+", "", answer)
    if answer and (answer[0] in '*_`>#"' or answer[-1] in '*_`."'):
        return answer.lstrip('*_`>#" \t\r\n').rstrip('*_`." \t\r\n')
    return answer
