"""An answer as people type it, brought down to plain ASCII rounds."""

import re

from make24.answers.verdict import Fault
from make24.cards import PLAIN, SUITS
from make24.rules import SPELLINGS

MAX_NESTING = 100
WORKING = r"[\d)}] *+[-+*/^x×÷·−] *+[\d(]|[\d)] *+\*\*|\\[a-z]"  # text with some arithmetic in it

_SIGNS = PLAIN | str.maketrans(
    {sign: op for sign, op in SPELLINGS.items() if not sign.isascii()}
    | dict.fromkeys("【〔〖", "(")
    | dict.fromkeys("】〕〗", ")")
    | dict.fromkeys("、→⇒", ";")
    | dict.fromkeys(f"{SUITS}$`✓✔✅", " ")
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_WORDS = {
    **{word: SPELLINGS[word] for word in ("plus", "minus", "times", "over")},
    **dict.fromkeys(("multiplied by", "cdot", "ast"), "*"),
    **dict.fromkeys(("divided by", "div"), "/"),
    **dict.fromkeys(("equals", "makes"), "="),
    **dict.fromkeys(("and then", "then", "rightarrow"), ";"),
    **dict.fromkeys(("displaystyle", "quad", "qquad", "checkmark"), " "),
}
# Patterns stay text until they are used, since most runs of the command use none of them.
_WORD = rf"(?ia)\\?(?<![a-z])({'|'.join(_WORDS)})(?![a-z])"
_COMMAND = r"\\([cdt]?frac|sqrt|boxed|text(?:bf)?|math(?:rm|bf))(?![a-z])\s*+"
_LABEL = (
    r"(?i)(?:[-*] (?=.*=))?\s*+"
    r"(?:(?:round|step)\s*+\d++\s*+[:.)-]|(?:final )?(?:answer|solution|steps)\s*+:|\d[.)] )?"
)
_CLAIM = (
    r"^(?:none|no answer)$|[无無]解|没有解|(?<!not )\b(?:impossible|unsolvable)"
    r"|\bno[ _-]?(?:valid |possible |such )?(?:solution|way|expression|combination|operation)"
    r"|\bnot (?:possible|solvable)|(?:n['’]t|not) have a solution"
    r"|(?<!\bi )\bcan(?:not|['’]t) (?:be|make|form|obtain|reach|result)\b"
)


def rounds_of(answer: str) -> list[str]:
    """The rounds of an answer, without labels. An answer in one piece is one round."""
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "^" + power[0].translate(_RAISED), answer)
    text = text.translate(_SIGNS).replace("==", "=")
    text = re.sub(r"\(left:[^()]*+\)", "", text)  # a note of what is still on the table
    if "\\" in text:
        text = _without_latex(text)
    text = re.sub(_WORD, lambda word: _WORDS[word[1].lower()], text)
    text = re.sub(r"(?<=[\d)]) (?:is|gives) (?=\d)", "=", text)
    if text.count("=") < 2:
        text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    else:
        text = re.sub(
            r"(=\s*+-?[\d./]++)[ \t]++(?=\d|round|step)", r"\1;", text, flags=re.IGNORECASE
        )
    rounds: list[str] = []
    for line in re.split(r"[;,\n\r]", text):
        line = line.strip()
        label = re.match(_LABEL, line)
        line = line[label.end() if label else 0 :].strip().rstrip(". ")
        if line.startswith("=") and rounds:
            rounds[-1] += line
        elif line:
            rounds.append(line)
    return rounds


def claims_no_solution(rounds: list[str]) -> bool:
    """Whether the answer says that there is none, and does not also try one."""
    text = " ".join(rounds).lower().strip("() {}\"'!")
    return re.search(_CLAIM, text) is not None and not re.search(WORKING, text)


def _without_latex(text: str) -> str:
    text = re.sub(r"\\\\(?![a-z])", "\n", text).replace("\\\\", "\\")
    text = re.sub(r"\\(?:left|right|[bB]igg?[lr]?)(?![a-z])|\\[,;:! ()\[\]]|&", " ", text)
    if text.count("\\") > 10 * MAX_NESTING or len(re.findall(_COMMAND, text)) > MAX_NESTING:
        raise Fault("too_long", f"An answer may have at most {MAX_NESTING} LaTeX commands.")
    text = _commands(text.replace("\\{", "(").replace("\\}", ")"))
    return re.sub(r"\( *+-\((\d++/\d++)\) *+\)", r"(-\1)", text)  # a negative fraction is one card


def _commands(text: str) -> str:
    """Fractions and roots as infix, and boxes unwrapped."""
    done = ""
    while command := re.search(_COMMAND, text):
        done += text[: command.start()]
        has_degree = text.startswith("[", command.end())
        first, text = _argument(text[command.end() :])
        if command[1].endswith("frac"):
            second, text = _argument(text)
            done += f"({_grouped(first)}/{_grouped(second)})"
        elif command[1] == "sqrt":
            degree = "2"
            if has_degree:
                degree, (first, text) = first, _argument(text)
            done += f"({_grouped(first)}^^{_grouped(degree)})"
        else:
            done += _commands(first)
    return done + text


def _argument(text: str) -> tuple[str, str]:
    """The group or single character that the text starts with, and what follows it."""
    text = text.lstrip()
    if not text.startswith(("{", "[")):
        return text[:1], text[1:]
    depth = 0
    for bracket in re.finditer(r"[{}\[\]]", text):
        depth += 1 if bracket[0] in "{[" else -1
        if depth == 0:
            return text[1 : bracket.start()], text[bracket.end() :]
        if depth > MAX_NESTING:
            break
    raise Fault("unreadable", "A bracket is opened and never closed.")


def _grouped(text: str) -> str:
    return text if text.strip().isdecimal() else f"({_commands(text)})"
