"""The many ways to write the same arithmetic, brought down to ASCII infix. Words are left as
they are. No step here looks at the hand, so none can change what a text is worth."""

# Patterns stay text until they are used, since most runs of the command use none of them.

import re
import unicodedata

from make24.answers.latex import without_latex
from make24.answers.parse import is_plain
from make24.answers.variables import without_variables
from make24.model.cards import MAX_CARDS, PLAIN, SUITS
from make24.model.operators import FACTORIAL, SPELLINGS, UNARY
from make24.model.unary import MAX_FACTORIAL

CARD_LETTER = r"(?<![a-wyzA-WYZ'])[atjqkATJQK](?![a-wyzA-WYZ'])"  # an x beside it is "times"
VALUE_END = rf"(?:[\d)\]}}…]|{CARD_LETTER})"
VALUE_START = rf"(?:-?\.?[\d(\[{{]|{CARD_LETTER})"
NUMBER = r"-?\d++(?:[./]\d++)?…?"

_PUNCTUATION = PLAIN | str.maketrans(
    dict.fromkeys("【〔〖", "(")
    | dict.fromkeys("】〕〗", ")")
    | dict.fromkeys("、→⇒⟹➡∴", ";")
    | dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n")
    | dict.fromkeys(SUITS, "")
    | {"。": ". ", "’": "'", "∶": ":"}
)
_SIGNS = str.maketrans(
    {sign: op for sign, op in SPELLINGS.items() if not (sign.isascii() or sign.isalpha())}
)
_SIGN_WORDS = {"equals": "=", "等于": "="} | {
    word: op for word, op in SPELLINGS.items() if word[0].isalpha() and word != "x"
}
_SIGN_WORD = "|".join(sorted(_SIGN_WORDS, key=len, reverse=True))
_ASCII_SIGN = "|".join(
    re.escape(sign)
    for sign in sorted(SPELLINGS, key=len, reverse=True)
    if sign.isascii() and sign not in _SIGN_WORDS
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᐟ˙ˣ", "0123456789+-()/.*"
_ROOT_SIGNS = {"√": "", "sqrt": "", "∛": "[3]", "∜": "[4]"}

_EMPHASIS = (
    r"(?<![0-9A-Za-z)\]}*!…])(\*{2,3}|__?|(?<![\d)\]}] )\*)(?=[^\s*_])"
    r"(.{1,300}?)(?<=\S)\1(?![0-9A-Za-z(\[{*])"
)
_HALF_EMPHASIS = r"(?m)^\*{2,3}(?=\S)|(?<=\S)\*{2,3}(?=[.!]? ?$)"  # its other half was cut off
_DECORATION = r"```\w*+|</?\w{1,20}>|[`$\"“”‘«»「」∎⭐\u2600-\u27bf\U0001f300-\U0001faff]"
_QUOTE = r"(?<![a-zA-Z])'|'(?![a-zA-Z])"
_LIST_MARK = (
    r"(?i)^(?:[#>•]++ ?)?(?:(?:round|step|question) ?\d++ ?[:.)-]|q\d++[:.)]|\d\d?[.)] |[a-h]\) )?"
)
_POLISH_TOKEN = rf"(?:{_ASCII_SIGN}|-?\d++(?:\.\d++)?|\.\d++|\(-?\d++(?:/\d++)?\)|{CARD_LETTER})"
_UNARY_TOKEN = "|".join(map(re.escape, UNARY))


def plain(text: str, ops: tuple[str, ...] = ()) -> str:
    """The operations on one value among `ops` say what √ and ! are. √x comes out as √(x)."""
    text = text.translate(_PUNCTUATION)
    if not UNARY.keys().isdisjoint(ops):
        text = _without_polish(text, rf"(?:{_POLISH_TOKEN}|{_UNARY_TOKEN})", least=2)
    if FACTORIAL in ops:
        text = re.sub(r"(?<=[\w)\]}])!=", "! =", text)
    text = _with_raised_signs(text)
    if "\\" in text:
        text = without_latex(text, ops)
    text = _with_ascii_signs(text)
    if is_plain(text):
        return text.strip()
    text = re.sub(r"(?i)(?<![\w.])(10|[2-9atjqk])[shdc](?!\w)", _without_suit, text)
    text = _without_markdown(text)
    text = re.sub(r"(?i)\b(ca|do|does|is|wo)nt\b", r"\1n't", text)
    text = re.sub(r"(?i)\b(it|that|there)s\b", r"\1's", text)
    lines = [" ".join(line.split()) for line in text.split("\n")]
    text = "\n".join([_line(line, first=not at) for at, line in enumerate(lines) if line])
    return without_variables(_with_plain_equations(_without_joy(text, ops)))


def with_factorial(number: str, ops: tuple[str, ...]) -> str:
    """What a number before "!" means: its factorial where the rules allow one, or else itself."""
    last = re.search(r"(?<![\d.])0*(\d\d?)(?:\.0++)?\Z", number)
    is_factorial = FACTORIAL in ops and last and int(last[1]) <= MAX_FACTORIAL
    return f"{number}!" if is_factorial else number


def _without_suit(card: re.Match[str]) -> str:
    """KS is the king of spades, but "as" and "ad" are words."""
    return card[0] if card[0][0] in "aA" and not card[0].isupper() else card[1]


def _with_raised_signs(text: str) -> str:
    """Powers, roots and fractions as they are drawn: 5², ³√8, ½."""
    if text.isascii() and "sqrt" not in text:
        return text

    def lowered(raised: str) -> str:
        return raised.translate(str.maketrans(_RAISED, _LOWERED))

    def power(match: re.Match[str]) -> str:
        exponent = lowered(match[0])
        return f"^{exponent}" if exponent.isdecimal() else f"^({exponent})"

    def fraction(match: re.Match[str]) -> str:
        parts = unicodedata.normalize("NFKC", match[2]).replace("⁄", "/")
        return f"{match[1]} {parts}" if match[1] else f"({parts})"

    text = re.sub(rf"(?<![{_RAISED}])([{_RAISED}]++)√", lambda m: rf"\sqrt[{lowered(m[1])}]", text)
    text = re.sub(r"[√∛∜]|(?<![\\a-z])sqrt", lambda m: rf"\sqrt{_ROOT_SIGNS[m[0]]} ", text)
    text = re.sub(rf"[{_RAISED}]++", power, text)
    return re.sub(r"(?:(\d) ?)?([¼-¾⅐-⅞])", fraction, text)


def _with_ascii_signs(text: str) -> str:
    if "/" in text:  # "8 ÷ 1/3" sets its fraction apart by sign and spacing, as brackets would
        text = re.sub(r"(?<= [÷:] )(\d++/\d++)(?![.^/])", r"(\1)", text)
    return text if text.isascii() else re.sub(r"(?m)^[ \t]*+•", "", text).translate(_SIGNS)


def _without_markdown(text: str) -> str:
    text = re.sub(r"[❌✗✘]", " (wrong) ", text).replace("<br>", "\n")
    text = re.sub(f"{_DECORATION}|{_QUOTE}", " ", text)
    if "*" in text or "_" in text:
        text = re.sub(_HALF_EMPHASIS, "", re.sub(_EMPHASIS, r" \2 ", text))
    return text


def _line(line: str, *, first: bool) -> str:
    line = _without_polish(line, _POLISH_TOKEN, least=3)
    # Before a lone expression, a dash could be a minus sign.
    if line.startswith(("- ", "* ")) and (not first or re.search(r"=|[^\W\d]{2}", line)):
        line = line[2:]
    line = re.sub(_LIST_MARK, "", line).lstrip()
    line = re.sub(
        r"(?i)\b((?:range|steps|from|between) \d++)-(?=\d++(?![\d ]*+[-+*/=]))", r"\1 to ", line
    )
    line = re.sub(r"(?i)\(left:[^()]*+\)", "", line)  # a note of what is still on the table
    line = re.sub(
        rf"(?i)({VALUE_END}!? ?)({_SIGN_WORD})(?= ?{VALUE_START})",
        lambda match: match[1] + _SIGN_WORDS.get(match[2].lower(), match[2]),
        line,
    )
    if ":" in line:  # among words, "24: " ends a lead-in and does not divide
        colon = "(?::| : )" if re.search(r"[^\W\dxX]{2}", line) else " ?: ?"
        line = re.sub(rf"({VALUE_END}){colon}(?={VALUE_START})", r"\1/", line)
    return line.strip()


def _without_polish(text: str, token: str, *, least: int) -> str:
    return re.sub(rf"(?<!\S)(?:{token} ){{{least - 1},}}{token}(?![^\s.,;])", _infix, text)


def _infix(run: re.Match[str]) -> str:
    """A run of tokens as infix, if it is Polish or reverse Polish. Infix is never either."""
    tokens = run[0].split()
    backwards = tokens[0] in SPELLINGS or tokens[0] in UNARY
    stack: list[str] = []
    if len(tokens) > 12 * MAX_CARDS:
        return run[0]
    for token in reversed(tokens) if backwards else tokens:
        if token in UNARY:
            if not stack:
                return run[0]
            stack.append(f"({UNARY[token].template.format(stack.pop())})")
        elif token not in SPELLINGS:
            stack.append(f"({token})" if token.startswith("-") else token)
        elif len(stack) < 2:
            return run[0]
        else:
            last, before = stack.pop(), stack.pop()
            left, right = (last, before) if backwards else (before, last)
            stack.append(f"({left}{token}{right})")
    return stack[0][1:-1] if len(stack) == 1 else run[0]


def _without_joy(text: str, ops: tuple[str, ...]) -> str:
    """A result may end in "!"."""

    def ending(result: re.Match[str]) -> str:
        return result[0] if with_factorial(result[2], ops).endswith("!") else f"{result[1]}."

    return re.sub(r"([=≈]\s?(-?[\d./]++))!++(?! ?[-+*/^=(])", ending, text) if "!" in text else text


def _with_plain_equations(text: str) -> str:
    """One sign for equality, each equation on one line, and each number in one piece."""
    text = re.sub(r"!=(?= )|(?<= )!=|=/=|<>", "≠", re.sub(r"[-=]>", ";", text).replace("==", "="))
    text = re.sub(r"(?<=\d)[,;] ?(?:(?:which|that) is )?(?=[≠<>≤≥]=? ?-?\d)", " ", text)
    for rounded in set(re.findall(r"≈ ?-?(\d{1,9}\.\d{1,9})(?![\d…])", text)[: 2 * MAX_CARDS]):
        text = re.sub(rf"(?<![\d.]){re.escape(rounded)}(?![\d…]|\.\.)", f"{rounded}…", text)
    text = text.replace("≈", "=").replace("\n=", " =").replace("=\n", "= ")
    text = re.sub(r"(\.\d++)\.\.\.", r"\1…", text)
    if re.search(r"(?<![\d.])0,\d", text) and re.search("[;\n]", text):  # decimal commas
        text = re.sub(r"(?<=\d),(?=\d\d?(?!\d))", ".", text)
    text = re.sub(r"(= ?-?[\d./]++)[,;\n] ?(?=[-+*/x] ?\d++ ?= ?-?\d)", r"\1", text)  # a chain
    text = re.sub(r"(= ?-?[\d./]++,?) \d\) ", r"\1; ", text)  # a numbered list on one line
    # A result can be followed by the next round with only a space or a comma between.
    text = re.sub(
        r"(= ?-?[\d./]++)(?: (?=\d)|,(?=[1-9]))(?=\d++ ?[^\d\s=;,][^=;,\n]*+=)", r"\1;", text
    )
    return re.sub(r"(?<![\d,.])\d{1,3}(?>(?:,\d{3})+)(?!\d)", lambda m: m[0].replace(",", ""), text)
