"""A puzzle as the query of a link, such as cards=3+3+8+8&target=24. It is a stored format."""

from collections.abc import Sequence
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from make24.model.cards import USUAL_TARGET, number_text, split_hand
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle, typed_puzzle
from make24.model.rules import STANDARD, SWITCHES, Rules, adjusted, read_rules, switched_on

_FIELDS = ("cards", "target", "rules", "ops", *SWITCHES, "faces")
_YES, _NO = ("true", "t", "yes", "y", "on", "1"), ("false", "f", "no", "n", "off", "0")


def link_of(puzzle: Puzzle) -> str:
    """What is usual is left out, but for the target."""
    own = {"cards": cards_text(puzzle.labels), "target": number_text(puzzle.target)}
    return urlencode(own | rule_fields(puzzle))


def cards_text(labels: Sequence[str]) -> str:
    """A lone card gets a comma, or 4878 would be read back as four cards."""
    return f"{labels[0]}," if len(labels) == 1 else " ".join(labels)


def rule_fields(puzzle: Puzzle) -> dict[str, str]:
    """The fields of its link, but for the cards and the target."""
    fields = {}
    rules, preset = puzzle.rules, preset_of(puzzle.rules)
    if preset is not STANDARD:
        fields["rules"] = rules.name
    if rules.ops != preset.ops:
        fields["ops"] = " ".join(rules.ops)
    fields |= {name: "true" for name, is_on in switched_on(rules, preset).items() if is_on}
    if puzzle.faces != "rank":
        fields["faces"] = puzzle.faces
    return fields


@lru_cache
def read_link(query: str) -> Puzzle:
    """Fields that others add, such as utm_source, mean nothing. Half of one of ours is a cut."""
    fields = dict(parse_qsl(query.removeprefix("?"), keep_blank_values=True))
    for name, value in fields.items():
        is_half = name not in _FIELDS and not value and any(f.startswith(name) for f in _FIELDS)
        if is_half or (name in _FIELDS and not value.strip()):
            raise BadInput("player.link_stops_short", field=name)
    if list(fields)[-1:] == ["cards"] and fields["cards"].endswith(" "):
        raise BadInput("player.link_stops_short", field="cards")
    switches = {name: _is_on(name, fields.get(name, "false")) for name in SWITCHES}
    rules = adjusted(fields.get("rules", "standard"), fields.get("ops"), **switches)
    cards = split_hand(fields.get("cards", ""))
    target, faces = fields.get("target", USUAL_TARGET), fields.get("faces", "rank")
    return typed_puzzle(cards, target, rules, faces)


def _is_on(name: str, value: str) -> bool:
    if value.lower() not in _YES + _NO:
        raise BadInput("player.link_stops_short", field=name)
    return value.lower() in _YES


def preset_of(rules: Rules) -> Rules:
    """The game that these rules are, with its own operations and steps."""
    return read_rules(rules.name or "standard")
