"""LaTeX as infix text."""

import re

from make24.answers.verdict import MAX_NESTING, Fault
from make24.model.operators import NEGATE, OPERATORS, SQUARE_ROOT

_SIGNS = {
    **{
        written[1]: symbol
        for symbol, operator in OPERATORS.items()
        if (written := re.fullmatch(r"\{0\} \\(\w+) \{1\}", operator.latex))
    },
    **dict.fromkeys(("cdot", "ast"), "*"),
    "div": "÷",
    "approx": "≈",
    **dict.fromkeys(("ne", "neq"), "≠"),
    **dict.fromkeys(("le", "leq"), "≤"),
    **dict.fromkeys(("ge", "geq"), "≥"),
    "lt": "<",
    "gt": ">",
    **dict.fromkeys(("dots", "ldots", "cdots"), "…"),
    **dict.fromkeys(("rightarrow", "Rightarrow", "implies", "to", "therefore"), ";"),
    **dict.fromkeys(("displaystyle", "quad", "qquad", "checkmark", "left", "right"), " "),
    **dict.fromkeys((f"{big}{side}" for big in ("big", "Big", "bigg") for side in ("", *"lr")), ""),
}
_LAYOUT = r"\\[,;:! ()\[\]]|&|\\(?:begin|end|color)\{[\w*]{1,20}\}"
_COMMAND = r"\\([cdt]?frac|sqrt|boxed|fbox|text(?:bf|it|tt)?|math(?:rm|bf))(?![a-z])"


def without_latex(text: str, ops: tuple[str, ...]) -> str:
    """If `ops` has the square root, a root with no degree is √(x). Otherwise its degree is a 2."""
    text = re.sub(r"\\\\(?![a-z()\[\]])", "\n", text).replace("\\\\", "\\")
    text = re.sub(_LAYOUT, " ", text)
    text = re.sub(r"\\([a-zA-Z]++)", lambda name: _SIGNS.get(name[1], name[0]), text)
    text = re.sub(r"\\([-+*{}_=])", r"\1", text)  # Markdown escapes its signs in the same way
    text = re.sub(r"(?<![\d.^])(\d++) ?\\[dt]?frac\{(\d{1,9})\}\{(\d{1,9})\}", _mixed, text)
    commands = list(re.finditer(_COMMAND, text))
    if len(commands) > MAX_NESTING:
        raise Fault("too_long", "answer.too_many_commands", most=MAX_NESTING)
    for command in reversed(commands):  # so that its arguments are infix already
        text = text[: command.start()] + _applied(
            command[1], text[command.end() :], square_roots=SQUARE_ROOT in ops
        )
    if NEGATE in ops:
        return text
    # A negative fraction is one number.
    return re.sub(r"(?m)((?:^|[(=*/+;÷]) *+)-\((\d++/\d++)\)(?! *+\^)", r"\1(-\2)", text)


def group_end(text: str, start: int) -> int | None:
    """Just past the bracket that closes the one at `start`."""
    depth = 0
    for bracket in re.compile(r"[(\[{]|([)\]}])").finditer(text, start):
        depth += -1 if bracket[1] else 1
        if depth == 0:
            return bracket.end()
    return None


def _mixed(number: re.Match[str]) -> str:
    """A whole number before a proper fraction is a mixed number, not a product."""
    whole, top, bottom = number.groups()
    return f"{whole} {top}/{bottom}" if int(top) < int(bottom) else number[0]


def _applied(command: str, text: str, *, square_roots: bool) -> str:
    """The text that follows a command, with the command worked into it."""
    if command.endswith("frac"):
        top, text = _argument(text, r".?")
        bottom, text = _argument(text, r".?")
        return f"({_grouped(top)}/{_grouped(bottom)}){text}"
    if command == "sqrt":
        degree, text = _argument(text, "") if text.startswith("[") else (None, text)
        radicand, text = _argument(text, r"\d*+\.\d++…?|\d++|.?")
        if degree is None and square_roots:
            return f"(√({radicand})){text}"
        return f"({_grouped(radicand)}^^{_grouped('2' if degree is None else degree)}){text}"
    content, text = _argument(text, "")
    return f" {content} {text}"


def _argument(text: str, ungrouped: str) -> tuple[str, str]:
    """The group that the text starts with, or else a match of `ungrouped`; and what follows."""
    text = text.lstrip()
    if not text.startswith(("{", "[", "(")):
        token = re.match(ungrouped, text)
        assert token
        return token[0], text[token.end() :]
    end = group_end(text, 0)
    if end is None:
        raise Fault("unreadable", "answer.never_closed")
    return text[1 : end - 1], text[end:]


def _grouped(text: str) -> str:
    return text.strip() if text.strip().isdecimal() else f"({text})"
