"""The rules say which operations may be used, and how."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import lru_cache

from make24.messages import Message
from make24.model.errors import BadInput
from make24.model.operators import (
    ARITHMETIC,
    BINARY,
    OPERATORS,
    RAISE,
    ROOT,
    SPELLINGS,
    read_operator,
)


def _read_ops(ops: str | Iterable[str]) -> tuple[str, ...]:
    if isinstance(ops, str):
        longer = [re.escape(sign) for sign in SPELLINGS if len(sign) > 1 and not sign.isalpha()]
        names = [operator.name for operator in OPERATORS.values() if " " in operator.name]
        ops = re.findall("|".join([*longer, *names, "[a-z]+", r"[^\s,]"]), ops.lower())
    if not isinstance(ops, Iterable):
        raise BadInput("rules.not_a_list", given=ops)
    chosen = {read_operator(str(op)) for op in ops}
    if not chosen:
        raise BadInput("rules.no_operation", symbols=" ".join(OPERATORS))
    return tuple(op for op in OPERATORS if op in chosen)


@dataclass(frozen=True, init=False, slots=True)
class Rules:
    """What a solution may do.

    ops: the operations allowed.
    whole: every step is a non-negative integer.
    positive: every step is a positive integer.
    use_all: every card must be used; otherwise each is used at most once.
    name: "countdown" or "krypto" for a game that deals from cards and targets of its own.
    ordered: the cards stay in the order given.
    """

    ops: tuple[str, ...]
    whole: bool
    positive: bool
    use_all: bool
    name: str
    ordered: bool
    arithmetic: bool = field(compare=False, repr=False)  # only + - * /, on cards in any order
    powers: bool = field(compare=False, repr=False)  # a step may be irrational or vast
    # There is more to it than joining any two values: an order, numerals, or steps on one value.
    extended: bool = field(compare=False, repr=False)

    def __init__(
        self,
        ops: str | Iterable[str] = ARITHMETIC,
        whole: bool = False,
        positive: bool = False,
        use_all: bool = True,
        name: str = "",
        *,
        ordered: bool = False,
    ) -> None:
        chosen = _read_ops(ops)
        arithmetic = set(chosen) <= set(ARITHMETIC) and not ordered
        extended = bool(ordered) or not set(chosen) <= set(BINARY)
        powers = any(OPERATORS[op].makes_reals for op in chosen)
        flags = bool(whole or positive), bool(positive), bool(use_all)
        values = chosen, *flags, name, bool(ordered), arithmetic, powers, extended
        for slot, value in zip(fields(self), values, strict=True):
            object.__setattr__(self, slot.name, value)

    def but(
        self,
        ops: str | Iterable[str] | None = None,
        *,
        whole: bool | None = None,
        ordered: bool | None = None,
        use_all: bool | None = None,
    ) -> Rules:
        """These rules with other operations, or with a rule turned on or off. None leaves it."""
        whole = self.whole if whole is None else whole
        if ops is None:
            ops = self.ops
        elif not isinstance(ops, tuple):
            ops = _read_ops(ops)  # for a key of the cache
        ordered = self.ordered if ordered is None else ordered
        use_all = self.use_all if use_all is None else use_all
        if (ops, whole, ordered, use_all) == (self.ops, self.whole, self.ordered, self.use_all):
            return self
        return _shared(ops, whole, self.positive and whole, use_all, self.name, ordered=ordered)

    def only_arithmetic(self) -> Rules | None:
        """These rules with nothing beyond + - * /, if any operation is left."""
        ops = tuple(op for op in self.ops if op in ARITHMETIC)
        return self.but(ops) if ops else None

    @property
    def summary(self) -> Message:
        terms: list[str | Message] = [" ".join(OPERATORS[op].sign for op in self.ops)]
        if self.whole:
            terms.append(Message("rules.positive" if self.positive else "rules.whole"))
        if not self.use_all:
            terms.append(Message("rules.any_cards"))
        if self.ordered:
            terms.append(Message("rules.ordered"))
        return Message("rules.summary", terms=terms)

    def __str__(self) -> str:
        return str(self.summary)


_shared = lru_cache(maxsize=256)(Rules)  # making rules takes longer than solving four cards

PRESETS = {
    "standard": Rules(),
    "advanced": Rules((*ARITHMETIC, RAISE, ROOT)),
    "countdown": Rules(positive=True, use_all=False, name="countdown"),
    "krypto": Rules(whole=True, name="krypto"),
    "fours": Rules(OPERATORS),
}
STANDARD = PRESETS["standard"]


SWITCHES = ("whole", "ordered", "subset")  # as options, links and requests name them


def adjusted(
    preset: str,
    ops: str | None,
    *,
    whole: bool = False,
    ordered: bool = False,
    subset: bool = False,
) -> Rules:
    """A preset with other operations, and with some rules turned on. None is turned off."""
    use_all = False if subset else None
    return read_rules(preset).but(
        ops, whole=whole or None, ordered=ordered or None, use_all=use_all
    )


def switched_on(rules: Rules, preset: Rules) -> dict[str, bool]:
    """For each of SWITCHES, whether the rules need it on top of the preset."""
    return {
        "whole": rules.whole and not preset.whole,
        "ordered": rules.ordered,
        "subset": preset.use_all and not rules.use_all,
    }


def read_rules(rules: object) -> Rules:
    if isinstance(rules, Rules):
        return rules
    name = str(rules)
    preset = PRESETS.get(name) or PRESETS.get(name.strip().lower())
    if preset is None:
        raise BadInput("rules.unknown", given=rules, names=list(PRESETS))
    return preset
