# cython: language_level=3, annotation_typing=False
"""The operations, and the rules that say how they may be used."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from make24.model.errors import BadInput, quoted


class Operator(NamedTuple):
    symbol: str
    name: str
    sign: str  # as a person writes it
    binding: int  # higher binds tighter
    latex: str
    spellings: str  # other ways to type it


OPERATORS = {
    operator.symbol: operator
    for operator in (
        Operator("+", "addition", "+", 1, "{0} + {1}", "➕ plus"),
        Operator("-", "subtraction", "-", 1, "{0} - {1}", "− – — ‐ ‑ ➖ minus"),
        Operator("*", "multiplication", "×", 2, r"{0} \times {1}", "× x · ⋅ ∙ • ∗ ✕ ✖ ⨯ times"),
        Operator("/", "division", "÷", 2, r"\frac{{{0}}}{{{1}}}", "÷ : ∶ ∕ ⁄ ➗ over"),
        Operator("^", "power", "^", 3, "{0}^{{{1}}}", "** power"),
        Operator("^^", "root", "^^", 3, r"\sqrt[{{{1}}}]{{{0}}}", "root"),
    )
}
SPELLINGS = {
    spelling: operator.symbol
    for operator in OPERATORS.values()
    for spelling in (operator.symbol, *operator.spellings.split())
}
ARITHMETIC = ("+", "-", "*", "/")


def _read_ops(ops: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(ops, str):
        ops = re.findall(r"\^\^|\*\*|[a-z]+|[^\s,]", ops.lower())
    if not isinstance(ops, Iterable):
        raise BadInput(f"operations must be a list such as ['+', '-'], not {quoted(ops)}")
    chosen = set()
    for op in map(str, ops):
        if op not in SPELLINGS:
            raise BadInput(f"{quoted(op)} is not an operation; choose from {' '.join(OPERATORS)}")
        chosen.add(SPELLINGS[op])
    if not chosen:
        raise BadInput(f"the rules need at least one operation of {' '.join(OPERATORS)}")
    return tuple(op for op in OPERATORS if op in chosen)


@dataclass(frozen=True, init=False, slots=True)
class Rules:
    """What a solution may do.

    ops: the operations allowed.
    whole: every step is a non-negative integer.
    positive: every step is a positive integer.
    use_all: every card must be used; otherwise each is used at most once.
    name: "countdown" or "krypto" for a game that deals from cards and targets of its own.
    """

    ops: tuple[str, ...]
    whole: bool
    positive: bool
    use_all: bool
    name: str
    powers: bool = field(compare=False, repr=False)  # power or root is allowed

    def __init__(
        self,
        ops: str | Iterable[str] = ARITHMETIC,
        whole: bool = False,
        positive: bool = False,
        use_all: bool = True,
        name: str = "",
    ) -> None:
        chosen = _read_ops(ops)
        powers = "^" in chosen or "^^" in chosen
        values = chosen, bool(whole or positive), bool(positive), bool(use_all), name, powers
        for slot, value in zip(fields(self), values, strict=True):
            object.__setattr__(self, slot.name, value)

    def but(self, ops: str | Iterable[str] | None = None, whole: bool | None = None) -> Rules:
        """These rules with other operations, or with whole steps turned on or off."""
        whole = self.whole if whole is None else whole
        ops = self.ops if ops is None else ops
        if (ops, whole) == (self.ops, self.whole):
            return self
        return Rules(ops, whole, self.positive and whole, self.use_all, self.name)

    def without_powers(self) -> Rules | None:
        """These rules less power and root, if any operation is left."""
        ops = [op for op in self.ops if op in ARITHMETIC]
        return self.but(ops) if ops else None

    def __str__(self) -> str:
        terms = [" ".join(OPERATORS[op].sign for op in self.ops)]
        if self.whole:
            terms.append("whole, positive steps" if self.positive else "whole steps")
        if not self.use_all:
            terms.append("cards may stay unused")
        return ", ".join(terms)


PRESETS = {
    "standard": Rules(),
    "advanced": Rules(OPERATORS),
    "countdown": Rules(positive=True, use_all=False, name="countdown"),
    "krypto": Rules(whole=True, name="krypto"),
}
STANDARD = PRESETS["standard"]


def read_rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    name = str(rules)
    preset = PRESETS.get(name) or PRESETS.get(name.strip().lower())
    if preset is None:
        raise BadInput(f"{quoted(rules)} is not a rule set; choose from {', '.join(PRESETS)}")
    return preset
