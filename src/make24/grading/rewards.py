"""Reward functions for reinforcement learning, in the shapes that TRL and verl call."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from inspect import signature
from itertools import zip_longest
from typing import Any

from make24.answers.locate import tagged
from make24.answers.replies import text_of
from make24.files import names
from make24.files.cells import is_list
from make24.files.choosing import choose_columns
from make24.files.rows import SAMPLE_ROWS, Choices, Fields, Unclear
from make24.files.stated import refuse_other_target
from make24.model.cards import USUAL_TARGET, NumberLike, read_faces, read_number
from make24.model.errors import BadInput
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules, read_rules
from make24.referee import grade_reply

_UNREAD = ("no_answer", "unreadable", "too_long")
_TRL_EXTRAS = ("completion_ids", "environments")  # lists that are no columns of the data set
_VERL_EXTRAS = ("reward_router_address", "reward_model_tokenizer")  # passed to every function
_KEYWORDS = {"hand": "column", "target": "target_column", "usual_target": "target"}


class Reward:
    """1 for a right answer and 0 for a wrong one. It is a reward function for TRL's GRPOTrainer.

    `format_credit` is paid for a wrong answer that can be read and is in <answer> tags.
    `strict` looks in those tags alone. The puzzle is found as `make24 grade` finds it: `column`
    and `target_column` name other columns, and `target` is for rows that have none. Without
    `rules`, a row has those of its column `rules`, or else the standard ones.
    """

    def __init__(
        self,
        rules: str | Rules | None = None,
        format_credit: float = 0.0,
        strict: bool = False,
        *,
        faces: str = "rank",
        column: str | None = None,
        target_column: str | None = None,
        target: NumberLike | None = None,
    ) -> None:
        if not 0 <= format_credit < 1:
            raise BadInput("grading.bad_credit")
        self.rules = None if rules is None else read_rules(rules)
        if self.rules and not self.rules.arithmetic:
            import_module("mpmath")  # if it is missing, fail now and not hours into a run
        self.format_credit, self.strict = format_credit, strict
        read_faces(faces)
        self.faces = faces
        self.choices = Choices(hand=column, target=target_column)
        self.target = None if target is None else read_number(target, faces)
        self.__name__ = "make24_reward"  # TRL logs a reward under this name

    def __call__(
        self, prompts: Any = None, completions: Sequence[Any] = (), **others: Any
    ) -> list[float]:
        """TRL gives each column of the data set as a list, among other things."""
        columns = {
            name: cells
            for name, cells in others.items()
            if name not in _TRL_EXTRAS and is_list(cells)
        }
        if any(len(cells) != len(completions) for cells in columns.values()):
            raise BadInput("grading.uneven_columns")
        rows = [
            {name: cells[at] for name, cells in columns.items()} for at in range(len(completions))
        ]
        has_prompts = is_list(prompts) and len(prompts) == len(completions)
        asked = [{"prompt": prompt} for prompt in prompts] if has_prompts else []
        return self.scores(completions, rows, asked)

    def scores(
        self, completions: Sequence[Any], rows: Sequence[Fields], asked: Sequence[Fields] = ()
    ) -> list[float]:
        """`asked` has the prompts for each row, which are read only where it has no target."""
        try:
            puzzles = self._puzzles(rows, asked) if rows else []
        except Unclear as error:
            keywords = dict.fromkeys(f"`{_KEYWORDS[setting]}`" for setting, _ in error.remedies)
            raise BadInput("grading.unclear", cause=error.message, options=list(keywords)) from None
        return [
            self._score(text_of(completion), puzzle)
            for completion, puzzle in zip(completions, puzzles, strict=True)
        ]

    def _score(self, text: str, puzzle: Puzzle) -> float:
        verdict = grade_reply(text, puzzle, strict=self.strict)
        if verdict:
            return 1.0
        earns_credit = self.format_credit and verdict.reason not in _UNREAD and tagged(text)
        return float(self.format_credit) if earns_credit else 0.0

    def _puzzles(self, rows: Sequence[Fields], asked: Sequence[Fields]) -> list[Puzzle]:
        target_known = self.target is not None
        columns = choose_columns(rows[:SAMPLE_ROWS], self.choices, target_known=target_known)
        targets = [columns.target_of(row, self.faces) for row in rows]
        if not target_known and None in targets and set(targets) - {None, USUAL_TARGET}:
            raise BadInput("grading.no_target")
        puzzles = []
        for row, target, prompts in zip_longest(rows, targets, asked):
            hand = columns.hand_of(row, self.faces)
            if target is None:
                target = self.target
            if target is None:
                refuse_other_target({**columns.prose_of(row), **(prompts or {})}, hand)
                target = USUAL_TARGET
            rules = self.rules or columns.rules_of(row) or STANDARD
            puzzles.append(Puzzle(hand, target, rules, self.faces))
        return puzzles


reward = Reward()
_OPTIONS = list(signature(Reward).parameters)


def compute_score(
    data_source: Any, solution_str: str, ground_truth: Any, extra_info: Any = None, **options: Any
) -> float:
    """For verl. `ground_truth` holds the puzzle, as a mapping or as JSON.

    verl's `reward_kwargs` may hold the options of `Reward`.
    """
    options = {name: value for name, value in options.items() if name not in _VERL_EXTRAS}
    for name in options:
        if name not in _OPTIONS:
            raise BadInput("grading.unknown_option", given=name, options=_OPTIONS)
    row, prompts = _mapping(ground_truth), {}
    if isinstance(extra_info, Mapping):
        targets, prose = _extra_names(tuple(extra_info))
        row |= {f"extra_info.{name}": extra_info[name] for name in targets}
        prompts = {f"extra_info.{name}": extra_info[name] for name in prose}
    chosen = Reward(**options) if options else reward
    return chosen.scores([solution_str], [row], [prompts])[0]


@lru_cache
def _extra_names(keys: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Those that name a target, and those that may state one in words."""
    return list(filter(names.is_target, keys)), list(filter(names.is_prose, keys))


def _mapping(ground_truth: Any) -> dict[str, Any]:
    try:
        truth = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
    except ValueError:
        truth = None
    if not isinstance(truth, Mapping):
        raise BadInput("grading.bad_truth", given=ground_truth)
    return dict(truth)
