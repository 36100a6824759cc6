"""Reward functions for reinforcement learning, in the shapes that TRL and verl call."""

import json
from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

from make24.answers.locate import tagged
from make24.answers.replies import text_of
from make24.files.columns import choose_columns
from make24.files.names import is_target
from make24.files.rows import SAMPLE_ROWS, Choices, Fields, Unclear
from make24.model.cards import USUAL_TARGET, NumberLike, read_faces, read_number
from make24.model.errors import BadInput, listed, quoted
from make24.model.puzzle import Puzzle
from make24.model.rules import Rules, read_rules
from make24.referee import grade_reply

_UNREAD = ("no_answer", "unreadable", "too_long")
_TRL_EXTRAS = ("completion_ids", "environments")  # lists that are no columns of the data set
_VERL_EXTRAS = ("reward_router_address", "reward_model_tokenizer")  # passed to every function
_KEYWORDS = {"hand": "column", "target": "target_column", "usual_target": "target"}


class Reward:
    """1 for a right answer and 0 for a wrong one. It is a reward function for TRL's GRPOTrainer.

    `format_credit` is paid for a wrong answer that can be read and is in <answer> tags.
    `strict` looks in those tags alone. The puzzle is found as `make24 grade` finds it: `column`
    and `target_column` name other columns, and `target` is for rows that have none.
    """

    def __init__(
        self,
        rules: str | Rules = "standard",
        format_credit: float = 0.0,
        strict: bool = False,
        *,
        faces: str = "rank",
        column: str | None = None,
        target_column: str | None = None,
        target: NumberLike | None = None,
    ) -> None:
        if not 0 <= format_credit < 1:
            raise BadInput("format_credit must be at least 0 and less than 1")
        self.rules, self.format_credit, self.strict = read_rules(rules), format_credit, strict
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
            if name not in _TRL_EXTRAS and _is_column(cells)
        }
        if any(len(cells) != len(completions) for cells in columns.values()):
            raise BadInput("each column needs one value for each completion")
        rows = [
            {name: cells[at] for name, cells in columns.items()} for at in range(len(completions))
        ]
        return self.scores(completions, rows)

    def scores(self, completions: Sequence[Any], rows: Sequence[Fields]) -> list[float]:
        puzzles = self._puzzles(rows) if rows else []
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

    def _puzzles(self, rows: Sequence[Fields]) -> list[Puzzle]:
        try:
            columns = choose_columns(
                rows[:SAMPLE_ROWS], self.choices, target_known=self.target is not None
            )
        except Unclear as error:
            keywords = dict.fromkeys(f"`{_KEYWORDS[setting]}`" for setting, _ in error.remedies)
            raise BadInput(
                f"a reward needs the puzzle's `numbers` and target, but {error}. "
                f"Choose with the option {' or '.join(keywords)}"
            ) from None
        targets = [columns.target_of(row, self.faces) for row in rows]
        if self.target is None and None in targets and set(targets) - {None, USUAL_TARGET}:
            raise BadInput("a row has no target, though others do. Choose with the option `target`")
        usual = USUAL_TARGET if self.target is None else self.target
        return [
            Puzzle(
                columns.hand_of(row, self.faces),
                usual if target is None else target,
                self.rules,
                self.faces,
            )
            for row, target in zip(rows, targets, strict=True)
        ]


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
            raise BadInput(f"{quoted(name)} is not an option; the options are {listed(_OPTIONS)}")
    row = _mapping(ground_truth)
    if isinstance(extra_info, Mapping):
        row |= {f"extra_info.{name}": extra_info[name] for name in filter(is_target, extra_info)}
    return Reward(**options).scores([solution_str], [row])[0]


def _is_column(value: Any) -> bool:
    """A list, or an array of NumPy's or Arrow's."""
    return hasattr(value, "__len__") and not isinstance(value, str | Mapping)


def _mapping(ground_truth: Any) -> dict[str, Any]:
    try:
        truth = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
    except ValueError:
        truth = None
    if not isinstance(truth, Mapping):
        raise BadInput(f"ground_truth must hold the puzzle's `numbers`, not {quoted(ground_truth)}")
    return dict(truth)
