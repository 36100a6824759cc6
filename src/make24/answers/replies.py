"""What a language model said, apart from how it was delivered."""

import re
from typing import Any, NamedTuple

from make24.model.errors import BadInput

_THINKING = "think|thinking|thought|reasoning|scratchpad|analysis"
_OPENS = (
    rf"[<\[◁](?:{_THINKING})[>\]▷]|<\|(?:begin_of|start)_(?:{_THINKING})\|>|<\|channel\|>analysis"
)
_CLOSES = (
    rf"[<\[◁]/(?:{_THINKING})[>\]▷]|<\|end(?:_of)?_(?:{_THINKING})\|>"
    r"|<\|channel\|>final|assistantfinal"  # the latter is the former, less its special tokens
)
_END_TOKEN = r"<[|｜][^<>\s]{1,40}[|｜]>|</s>|<(?:eos|pad|end_of_turn)>|\[(?:EOS|PAD)\]"


class Reply(NamedTuple):
    said: str
    unfinished: str  # thinking that was begun and never closed


def text_of(response: Any) -> str:
    """The text of a string, a chat message, or the model's last message in a chat."""
    if isinstance(response, list | tuple):
        parts = [part for part in response if isinstance(part, dict)]
        if parts and "role" in parts[-1]:
            said = [part for part in parts if part.get("role") == "assistant"]
            return text_of(said[-1]) if said else ""
        if len(parts) < len(response):
            raise BadInput("answer.not_a_response")
        return "".join([text_of(part) for part in parts if not _is_thinking(part)])
    if isinstance(response, dict):
        return text_of(response.get("content", response.get("text")))
    return "" if response is None else str(response)


def read_reply(text: str) -> Reply:
    """Thinking runs from an opening tag to the last closing tag before the next opening one.

    So a tag that is only mentioned does not end it. A closing tag that comes first ends thinking
    that the prompt began.
    """
    if not may_hold_tags(text):
        return Reply(text, "")
    said: list[str] = []
    start, thinking = 0, False
    for tag in re.finditer(rf"(?i)({_CLOSES})|{_OPENS}", text):
        if tag[1]:
            start, thinking = tag.end(), False
        elif not thinking:
            said.append(text[start : tag.start()])
            start, thinking = tag.end(), True
    rest = text[start:]
    parts = ("\n".join(said), rest) if thinking else ("\n".join([*said, rest]), "")
    return Reply(*(re.sub(_END_TOKEN, "\n", part) for part in parts))


def may_hold_tags(text: str) -> bool:
    return "<" in text or "[" in text or "◁" in text or "assistantfinal" in text


def _is_thinking(part: dict[str, Any]) -> bool:
    return part.get("type") in ("thinking", "reasoning") or part.get("thought") is True
