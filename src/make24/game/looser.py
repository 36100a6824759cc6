"""For a hand with no solution: which looser rules would give one."""

from contextlib import suppress
from typing import Literal, NamedTuple

from make24.messages import Message
from make24.model.errors import Undecided
from make24.model.operators import ARITHMETIC
from make24.model.puzzle import Puzzle
from make24.model.rules import PRESETS, Rules
from make24.search.deadline import Deadline
from make24.search.solve import first_solution

# Nobody asked, so only quick searches are tried.
MAX_CARDS, MAX_CARDS_WITH_POWERS = 7, 5
MAX_SECONDS = 0.3  # for each set of rules

# "any_steps" allows zero and negative steps. "operations" adds + - * /. The last two are presets.
Change = Literal["fractions", "any_steps", "operations", "any_order", "standard", "advanced"]

_CODES: dict[Change, str] = {
    "fractions": "game.needs_fractions",
    "any_steps": "game.needs_any_steps",
    "operations": "game.solvable_with_operations",
    "any_order": "game.solvable_in_another_order",
    "standard": "game.solvable_under_preset",
    "advanced": "game.solvable_under_preset",
}


class Looser(NamedTuple):
    change: Change
    rules: Rules

    @property
    def message(self) -> Message:
        return Message(_CODES[self.change], name=self.change, ops=" ".join(self.rules.ops))


def looser_rules(puzzle: Puzzle) -> Looser | None:
    """The least change that gives a solution, if that is quick to find out."""
    given = puzzle.rules
    for change, rules in (
        Looser("any_steps", given.but(whole=False)),
        Looser("operations", given.but(ops={*given.ops, *ARITHMETIC})),
        Looser("any_order", given.but(ordered=False)),
        Looser("standard", PRESETS["standard"]),
        Looser("advanced", PRESETS["advanced"]),
    ):
        most = MAX_CARDS_WITH_POWERS if rules.powers else MAX_CARDS
        if rules == given or len(puzzle.numbers) > most:
            continue
        with suppress(Undecided):
            if solution := first_solution(puzzle._replace(rules=rules), Deadline(MAX_SECONDS)):
                if change == "any_steps" and any(step.den != 1 for step in solution.steps()):
                    return Looser("fractions", rules)
                return Looser(change, rules)
    return None
