"""Reward functions for reinforcement learning, in the shapes that TRL and verl call."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from inspect import signature
from itertools import zip_longest
from typing import Any, TypedDict

from make24.answers.checker import CLAIM, judge_reply
from make24.answers.locate import tagged
from make24.answers.replies import text_of
from make24.files import names
from make24.files.cells import is_list
from make24.files.choosing import choose_columns, with_hands
from make24.files.rows import SAMPLE_ROWS, Choices, Fields, Unclear
from make24.files.rule_names import named_rules, rules_name
from make24.files.stated import refuse_other_target
from make24.grading.reviewing import progress
from make24.model.cards import USUAL_TARGET, NumberLike, read_faces, read_number
from make24.model.errors import BadInput
from make24.model.operators import OPERATORS
from make24.model.puzzle import Puzzle
from make24.model.rules import STANDARD, Rules
from make24.referee import grade_reply

_UNREAD = ("no_answer", "unreadable", "too_long", CLAIM)
_TASK_COLUMNS = ("task", "data_source")  # as TRL's examples and verl name it
_TRL_EXTRAS = ("completion_ids", "environments")  # lists that are no columns of the data set
_VERL_EXTRAS = ("reward_router_address", "reward_model_tokenizer")  # passed to every function
_KEYWORDS = {"hand": "column", "target": "target_column", "usual_target": "target"}


class Score(TypedDict):
    """As verl takes it: it trains on `score`, and reports `acc` as the accuracy."""

    score: float
    acc: float


class Reward:
    """1 for a right answer and 0 for a wrong one. It is a reward function for TRL's GRPOTrainer.

    `format_credit` is paid for a wrong answer that can be read and is in <answer> tags, and up to
    `step_credit` for the good steps that a wrong answer starts with. `strict` looks for the answer
    in those tags alone. Without `claims`, "no solution" is no answer.

    The puzzle is found as `make24 grade` finds it: `column` and `target_column` name other columns,
    and `target` is for rows that have none. Without `rules`, a row has those of its column `rules`,
    or else the standard ones. A row with an empty hand belongs to another task, and gets None. So
    does one whose column `task` or `data_source` is not the `task` given here.
    """

    def __init__(
        self,
        rules: str | Rules | None = None,
        format_credit: float = 0.0,
        strict: bool = False,
        *,
        step_credit: float = 0.0,
        claims: bool = True,
        faces: str = "rank",
        column: str | None = None,
        target_column: str | None = None,
        target: NumberLike | None = None,
        task: str | None = None,
    ) -> None:
        shares = (format_credit, step_credit)
        if any(isinstance(share, str) or not share >= 0 for share in shares) or sum(shares) >= 1:
            raise BadInput("grading.bad_credit")
        for option, given in (("strict", strict), ("claims", claims)):
            if given not in (True, False):  # the text "false" would count as true
                raise BadInput("grading.bad_switch", option=option, given=repr(given))
        if rules is None or isinstance(rules, Rules):
            self.rules = rules
        else:
            self.rules = named_rules(str(rules))
        if self.rules and self.rules.powers:
            import_module("mpmath")  # if it is missing, fail now and not hours into a run
        self.format_credit, self.step_credit = float(format_credit), float(step_credit)
        self.strict, self.claims, self.task = strict, claims, task
        read_faces(faces)
        self.faces = faces
        self.choices = Choices(hand=column, target=target_column)
        self.target = None if target is None else read_number(target, faces)
        self.__name__ = self._name()  # TRL logs a reward under it, and merges two that share it

    def __call__(
        self, prompts: Any = None, completions: Sequence[Any] = (), **others: Any
    ) -> list[float | None]:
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
        ours = self._own_rows(rows)
        has_prompts = is_list(prompts) and len(prompts) == len(completions)
        asked = [{"prompt": prompts[at]} for at in ours] if has_prompts else []
        scores = self.scores([completions[at] for at in ours], [rows[at] for at in ours], asked)
        paid = {at: score["score"] for at, score in zip(ours, scores, strict=True)}
        return list(map(paid.get, range(len(rows))))

    def scores(
        self, completions: Sequence[Any], rows: Sequence[Fields], asked: Sequence[Fields] = ()
    ) -> list[Score]:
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

    def _score(self, text: str, puzzle: Puzzle) -> Score:
        judge = grade_reply if self.claims else judge_reply
        verdict = judge(text, puzzle, strict=self.strict)
        if verdict:
            return {"score": 1.0, "acc": 1.0}
        earns_credit = self.format_credit and verdict.reason not in _UNREAD and tagged(text)
        credit = self.format_credit if earns_credit else 0.0
        if self.step_credit:
            credit += self.step_credit * progress(text, puzzle)
        return {"score": credit, "acc": 0.0}

    def _name(self) -> str:
        """Each option that is not at its default, in characters that every logger takes."""
        settings = {
            "rules": self.rules and _spelled_out(self.rules),
            "format_credit": self.format_credit or None,
            "step_credit": self.step_credit or None,
            "strict": "on" if self.strict else None,
            "claims": None if self.claims else "off",
            "faces": None if self.faces == "rank" else self.faces,
            "column": self.choices.hand,
            "target_column": self.choices.target,
            "target": self.target,
            "task": self.task,
        }
        parts = [f"-{name}_{value}" for name, value in settings.items() if value is not None]
        return re.sub(
            r"[^\w.-]", lambda sign: f".{ord(sign[0])}.", "make24_reward" + "".join(parts)
        )

    def _own_rows(self, rows: Sequence[Fields]) -> list[int]:
        if self.task is None:
            return with_hands(rows, self.choices)
        if rows and rows[0].keys().isdisjoint(_TASK_COLUMNS):
            raise BadInput("grading.no_task", task=self.task, columns=_TASK_COLUMNS)
        return [at for at, row in enumerate(rows) if self.task in map(row.get, _TASK_COLUMNS)]

    def _puzzles(self, rows: Sequence[Fields], asked: Sequence[Fields]) -> list[Puzzle]:
        target_known = self.target is not None
        columns = choose_columns(rows[:SAMPLE_ROWS], self.choices, target_known=target_known)
        own_faces = [columns.faces_of(row, self.faces) for row in rows]
        targets = list(map(columns.target_of, rows, own_faces))
        if not target_known and None in targets and set(targets) - {None, USUAL_TARGET}:
            raise BadInput("grading.no_target")
        puzzles = []
        for row, faces, target, prompts in zip_longest(rows, own_faces, targets, asked):
            hand = columns.hand_of(row, faces)
            if target is None:
                target = self.target
            if target is None:
                refuse_other_target({**columns.prose_of(row), **(prompts or {})}, hand)
                target = USUAL_TARGET
            rules = self.rules or columns.rules_of(row) or STANDARD
            puzzles.append(Puzzle(hand, target, rules, faces))
        return puzzles


def _spelled_out(rules: Rules) -> str:
    words = rules_name(rules).replace(":", "").split()
    return "_".join(OPERATORS[word].name if word in OPERATORS else word for word in words)


reward = Reward()
_made_once = lru_cache(Reward)  # verl gives the same options with every response
_VERL_OPTIONS = [name for name in signature(Reward).parameters if name != "task"]


def compute_score(
    data_source: Any, solution_str: str, ground_truth: Any, extra_info: Any = None, **options: Any
) -> float:
    """For verl. `ground_truth` holds the puzzle, as a mapping or as JSON.

    verl's `reward_kwargs` may hold the options of `Reward`.
    """
    return _verl_score(_reward_with(options), solution_str, ground_truth, extra_info)["score"]


def compute_score_and_accuracy(
    data_source: Any, solution_str: str, ground_truth: Any, extra_info: Any = None, **options: Any
) -> Score:
    """The same, with the accuracy apart. verl would otherwise count credit as accuracy."""
    return _verl_score(_reward_with(options), solution_str, ground_truth, extra_info)


def compute_score_batch(
    data_sources: Any,
    solution_strs: Sequence[str],
    ground_truths: Sequence[Any],
    extra_infos: Sequence[Any] | None = None,
    **options: Any,
) -> list[Score]:
    """The same for a whole batch, as verl's batch manager calls it."""
    chosen = _reward_with(options)
    extras = [None] * len(solution_strs) if extra_infos is None else extra_infos
    if not len(solution_strs) == len(ground_truths) == len(extras):
        raise BadInput("grading.uneven_columns")
    return [
        _verl_score(chosen, *row) for row in zip(solution_strs, ground_truths, extras, strict=True)
    ]


def _reward_with(options: dict[str, Any]) -> Reward:
    options = {name: value for name, value in options.items() if name not in _VERL_EXTRAS}
    for name in options:
        if name not in _VERL_OPTIONS:
            raise BadInput("grading.unknown_option", given=name, options=_VERL_OPTIONS)
    return _made_once(**options) if options else reward


def _verl_score(chosen: Reward, response: str, ground_truth: Any, extra_info: Any) -> Score:
    row, prompts = _mapping(ground_truth), {}
    if isinstance(extra_info, Mapping):
        targets, prose = _extra_names(tuple(extra_info))
        row |= {f"extra_info.{name}": extra_info[name] for name in targets}
        prompts = {f"extra_info.{name}": extra_info[name] for name in prose}
    return chosen.scores([response], [row], [prompts])[0]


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
