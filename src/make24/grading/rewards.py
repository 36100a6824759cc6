"""Reward functions for reinforcement learning, in the shapes that TRL and verl call."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from make24.answers.locate import tagged
from make24.answers.replies import text_of
from make24.cards import read_faces, read_hand, read_number
from make24.errors import BadInput
from make24.referee import grade_reply
from make24.rules import Rules, read_rules

_UNREAD = ("no_answer", "unreadable", "too_long")


class Reward:
    """1 for a right answer and 0 for a wrong one. It is a reward function for TRL's GRPOTrainer.

    `format_credit` is paid for a wrong answer that can be read and is in <answer> tags.
    `strict` looks in those tags alone.
    """

    def __init__(
        self, rules: str | Rules = "standard", format_credit: float = 0.0, strict: bool = False
    ) -> None:
        if not 0 <= format_credit < 1:
            raise BadInput("format_credit must be at least 0 and less than 1")
        self.rules, self.format_credit, self.strict = read_rules(rules), format_credit, strict
        self.__name__ = "make24_reward"  # TRL logs a reward under this name

    def score(self, completion: Any, numbers: Any, target: Any = None) -> float:
        text, goal = text_of(completion), read_number(24 if target is None else target)
        verdict = grade_reply(
            text, read_hand(numbers), goal, self.rules, read_faces("rank"), self.strict
        )
        if verdict:
            return 1.0
        well_formed = verdict.reason not in _UNREAD and tagged(text) is not None
        return float(self.format_credit) if well_formed else 0.0

    def __call__(
        self, prompts: Any = None, completions: Sequence[Any] = (), **columns: Any
    ) -> list[float]:
        """The dataset needs a column `numbers` or `nums`, and may have `target`."""
        targets = columns.get("target", [None] * len(completions))
        rows = zip(completions, _numbers(columns), targets, strict=True)
        return [self.score(*row) for row in rows]


reward = Reward()


def compute_score(
    data_source: Any, solution_str: str, ground_truth: Any, extra_info: Any = None, **options: Any
) -> float:
    """For verl. `ground_truth` holds `numbers` or `nums`, and `target`, as a mapping or as JSON.

    Of verl's `reward_kwargs`, those that `Reward` takes are used.
    """
    truth = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
    known = {
        name: options[name] for name in ("rules", "format_credit", "strict") if name in options
    }
    numbers = _numbers(truth)
    return Reward(**known).score(solution_str, numbers, truth.get("target"))


def _numbers(fields: Any) -> Any:
    for name in ("numbers", "nums"):
        if isinstance(fields, Mapping) and fields.get(name) is not None:
            return fields[name]
    raise BadInput("a reward needs the puzzle's `numbers` or `nums`")
