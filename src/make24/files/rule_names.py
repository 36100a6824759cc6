"""Any rules as the text of one cell, so that a row can carry its own.

A rule set goes by its name. Other rules are spelled out, as in "custom: + - * whole subset".
"""

from functools import lru_cache

from make24.model.errors import BadInput
from make24.model.rules import PRESETS, Rules, read_rules

CUSTOM = "custom"  # stands before the colon, unless the rules are those of a game with a name

_FLAGS = ("whole", "positive", "subset", "ordered")


@lru_cache
def rules_name(rules: Rules) -> str:
    for name, preset in PRESETS.items():
        if preset == rules:
            return name
    are_set = (rules.whole and not rules.positive, rules.positive, not rules.use_all, rules.ordered)
    flags = [flag for flag, is_set in zip(_FLAGS, are_set, strict=True) if is_set]
    return " ".join([f"{rules.name or CUSTOM}:", *rules.ops, *flags])


@lru_cache
def named_rules(name: str) -> Rules:
    game, colon, terms = name.strip().lower().partition(":")
    if not colon or (game != CUSTOM and game not in PRESETS):
        return read_rules(name)
    words = terms.split()
    whole, positive, subset, ordered = (flag in words for flag in _FLAGS)
    ops = " ".join(word for word in words if word not in _FLAGS)
    own_name = "" if game == CUSTOM else PRESETS[game].name
    return Rules(ops, whole, positive, not subset, own_name, ordered=ordered)


def names_rules(text: str) -> bool:
    """Whether it is a setting, even a faulty one, and does not just tell the rules in words."""
    if text.strip().lower().startswith(f"{CUSTOM}:"):
        return True
    try:
        named_rules(text)
    except BadInput:
        return False
    return True
