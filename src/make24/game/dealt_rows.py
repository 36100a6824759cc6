"""Dealt puzzles as the rows of a data set, in which each column has one type."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from make24.files.rule_names import rules_name
from make24.game.dealing import Dealer
from make24.game.dealt import DealtPuzzle
from make24.game.prompts import Template
from make24.model.cards import Number
from make24.model.errors import BadInput

Record = dict[str, Any]

_LARGEST_INTEGER = 2**63 - 1  # in Parquet and Arrow
_CHAT = [{"role": str, "content": str}]
_PUZZLE = ("numbers", "target", "rules", "faces")  # all that a reward needs
_EXTRAS = ("split", "size", "skill", "level", "solution_count", "solution")


class Rows:
    """`columns` has each column's type: int, str, a list of one type, or a dict of types.

    They depend on what could be dealt and not on what was, so every seed gives the same ones.
    """

    def __init__(self, dealer: Dealer, template: Template | None, *, is_split: bool) -> None:
        if template and not template.tells(dealer.targets):
            raise BadInput("prompt.no_target")
        self._template, self._rules_name = template, rules_name(dealer.rules)
        self._card_type = _type_of(dealer.pools[0].cards)
        self._target_type = _type_of(dealer.targets)
        self.columns: Record = {"numbers": [self._card_type], "target": self._target_type}
        self.columns |= {"solution": str, "rounds": [str], "level": str, "skill": str}
        if dealer.faces:
            self.columns |= {"cards": [str], "faces": str}
        self.columns |= {"size": int, "solution_count": int, "rules": str}
        if template:
            self.columns["prompt"] = _CHAT
        if is_split:
            self.columns["split"] = str

    def records(self, puzzles: Iterable[DealtPuzzle], split: str) -> Iterator[Record]:
        for puzzle in puzzles:
            record = puzzle.as_json()
            if self._card_type is str:
                record["numbers"] = list(map(str, puzzle.numbers))
            if self._target_type is str:
                record["target"] = str(puzzle.target)
            if puzzle.names:
                record["faces"] = puzzle.faces
            record["size"], record["solution_count"] = len(puzzle.numbers), puzzle.solution_count
            record["rules"] = self._rules_name
            if self._template:
                record["prompt"] = self._template.chat(puzzle)
            if split:
                record["split"] = split
            yield record


class VerlRows:
    """The same in verl's layout. The puzzle is JSON text, as other tasks' ground truths are."""

    def __init__(self, plain: Rows) -> None:
        self._plain = plain
        self.columns: Record = {
            "data_source": str,
            "prompt": _CHAT,
            "ability": str,
            "reward_model": {"style": str, "ground_truth": str},
            "extra_info": {"index": int} | _extras(plain.columns),
        }

    def records(self, puzzles: Iterable[DealtPuzzle], split: str) -> Iterator[Record]:
        for index, record in enumerate(self._plain.records(puzzles, split)):
            truth = json.dumps({name: record[name] for name in _PUZZLE if name in record})
            yield {
                "data_source": "make24",
                "prompt": record["prompt"],
                "ability": "math",
                "reward_model": {"style": "rule", "ground_truth": truth},
                "extra_info": {"index": index} | _extras(record),
            }


def _extras(record: Record) -> Record:
    return {name: record[name] for name in _EXTRAS if name in record}


def _type_of(numbers: Sequence[Number]) -> Any:
    """Text for all, if any is a fraction or is too large for an integer column."""
    ends = (numbers[0], numbers[-1]) if isinstance(numbers, range) else numbers
    fit = all(isinstance(number, int) and abs(number) <= _LARGEST_INTEGER for number in ends)
    return int if fit else str
