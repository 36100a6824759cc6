"""What the API takes and gives. These classes are its OpenAPI description.

A request is a model, which pydantic validates. A reply is a plain dict, which it only describes.
"""

import re
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    StrictFloat,
    StrictInt,
)

from make24.game.board import MAX_MOVES
from make24.game.daily import PUZZLES_A_DAY
from make24.game.drawing import Solution, Written
from make24.game.hints import LAST_STAGE
from make24.game.levels import Level
from make24.game.looser import Change
from make24.game.player.settings import MAX_DEALT_CARDS
from make24.game.progress import MAX_HEARD, MAX_HELPS, Outcome
from make24.game.report import SAMPLE_LIMIT
from make24.game.round import Action
from make24.game.skills import Skill
from make24.game.view import Difficulty, RoundView
from make24.model.cards import MAX_CARDS, USUAL_TARGET
from make24.shims.typed_dict import TypedDict


def _mended(text: object) -> object:
    """Half an emoji, which is how a cut-off response may end, becomes the replacement character."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text) if isinstance(text, str) else text


Faces = Literal["ten", "rank"]
Short = Annotated[str, Field(max_length=200)]
Answer = Annotated[str, Field(max_length=1000), BeforeValidator(_mended)]
Text = Annotated[str, BeforeValidator(_mended)]
Given = Annotated[
    StrictInt | StrictFloat | Short, Field(description='A number, or text such as "1/2" or "K".')
]
Exact = Annotated[int | str, Field(description='An integer, or text such as "-19/40".')]
Cards = Annotated[list[Given], Field(max_length=MAX_CARDS)] | Short
Join = tuple[int, Annotated[str, Field(max_length=20)], int]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class RulesIn(Request):
    rules: Literal["standard", "advanced", "countdown", "krypto", "fours"] = "standard"
    ops: Short | None = Field(None, description='The operations allowed, such as "+ - * / ^ !".')
    whole: bool = Field(False, description="No fractional or negative steps.")
    ordered: bool = Field(False, description="The cards stay in the order given.")
    subset: bool = Field(False, description="Cards may stay unused.")


class PuzzleIn(RulesIn):
    numbers: Cards = Field(examples=[[3, 3, 8, 8]])
    target: Given = USUAL_TARGET
    faces: Faces = "rank"


class LoosenedIn(PuzzleIn):
    any_steps: bool = Field(False, description="Any steps, even in Countdown or Krypto.")


class SolveIn(LoosenedIn):
    offset: int = Field(0, ge=0, le=1000, description="How many of the simplest to leave out.")
    limit: int = Field(SAMPLE_LIMIT, ge=1, le=100, description="The most solutions to return.")
    closest: bool = Field(False, description="If there is no solution, find the nearest value.")
    unrated: bool = Field(False, description="Leave out `difficulty` and `skill`, to be quicker.")


class ReachIn(RulesIn):
    numbers: Cards = Field(examples=[[4, 4, 4, 4]])
    targets: Short = Field("0-100", description='Or "all", just to count every whole number.')
    faces: Faces = "rank"
    any_steps: bool = Field(False, description="Any steps, even in Countdown or Krypto.")


class CheckIn(LoosenedIn):
    answer: Answer = Field(examples=["8/(3-8/3)"])


class GradeIn(PuzzleIn):
    response: Text = Field(examples=["I think so. <answer>8/(3-8/3)</answer>"])
    strict: bool = False


class DealIn(RulesIn):
    target: Given | None = None
    faces: Faces | None = None
    size: int | None = Field(None, ge=2, le=MAX_DEALT_CARDS)
    unique: bool = False
    level: Level | None = None
    skill: Skill | None = None
    unsolvable: float = Field(0, ge=0, le=1, description="The chance of a decoy.")
    seed: StrictInt | Short | None = None
    avoid: list[Cards] = Field([], max_length=200, description="Hands to avoid, while others last.")


class DailyIn(Request):
    day: date | None = Field(None, description="Today in UTC, if not given.")
    number: int = Field(1, ge=1, le=PUZZLES_A_DAY, description="Which of the day's puzzles.")


class ProgressShape(Request):
    """Send this back unchanged with the next action."""

    moves: list[Join | Answer] = Field([], max_length=MAX_MOVES)
    outcome: Outcome = "playing"
    found: list[Answer] = []
    stage: int = Field(0, ge=0, le=LAST_STAGE)
    helps: int = Field(0, ge=0, le=MAX_HELPS)
    heard: list[Annotated[int, Field(ge=0, lt=2**32)]] = Field([], max_length=MAX_HEARD)
    level: Level | None = None


class RoundIn(Request):
    puzzle: PuzzleIn
    progress: ProgressShape = ProgressShape()
    action: Action = "look"
    move: Join | Answer = Field(
        "",
        description='For "move": typed text, or slots and an operation: [0, "+", 2], [1, "!", 1].',
    )


class StudyIn(RulesIn):
    cards: Short | None = Field(None, description="1-9, or the pool of Countdown or Krypto.")
    size: int | None = Field(None, ge=1, le=6, description="4, or as in Countdown or Krypto.")
    unique: bool = False
    targets: Short | None = Field(None, description="0-100, or those of Countdown or Krypto.")
    focus: Given | None = Field(None, description="Study this too, and list the hands that fail.")
    each_target: bool = Field(False, description="List the hands that fail every target.")


class GroupIn(Request):
    """An ability group. With no name, it goes by its skill and level."""

    name: Short | None = None
    skill: Skill | None = None
    level: Level | None = None


class WorksheetIn(RulesIn):
    count: Given | None = Field(None, description="Puzzles on a sheet: 10, and at most 60.")
    versions: Given = Field(1, description="At most 40.")
    hands: Text | None = Field(None, description="Print these, one a line, and deal none.")
    exclude: Text | None = Field(None, description="Hands to keep out, one a line.")
    cards: Short | None = Field(None, description="1-10, or the pool of Countdown or Krypto.")
    size: Given | None = Field(None, description='Cards in a hand, or a range such as "3-5".')
    unsolvable: float = Field(0, description="The share of decoys, from 0 to 1.")
    level: Level | None = None
    skill: Skill | None = None
    groups: list[GroupIn] = Field([], max_length=6, description="Each gets all the versions.")
    target: Given | None = Field(None, description='24, or a range such as "10-100".')
    faces: Faces | None = None
    unique: bool = False
    fractions: bool = False
    title: Short | None = None
    paper: Literal["a4", "letter"] = "a4"
    large_print: bool = False
    example: bool = Field(False, description="Show a worked example on each sheet.")
    hide_levels: bool = False
    cut_out: bool = Field(False, description="A card for each puzzle, in place of sheets.")
    seed: StrictInt | Annotated[str, Field(max_length=40)] | None = None


class PreviewIn(WorksheetIn):
    page: int = Field(0, ge=0, description="The page to draw, from 0.")
    save: Literal["txt", "csv", "json", "jsonl"] = "txt"


class HandsIn(Request):
    """A file of hands. The fields from `column` on are as the command's options of those names."""

    name: Text
    content: Text = Field(description="The file, in base64.")
    faces: Faces = "rank"
    has_target: bool = Field(False, description="Whether there is one for rows that have none.")
    column: Short | None = None
    target_column: Short | None = None
    sheet: Short | None = None
    key: Short | None = None
    encoding: Short | None = None


class Looser(TypedDict):
    """The fields of a request that ask for looser rules."""

    rules: str
    ops: str | None
    whole: bool
    ordered: bool
    subset: bool
    any_steps: bool


class RateOut(TypedDict):
    """Both are null if there is no solution, and `skill` also if it is slow to find."""

    difficulty: Difficulty | None
    skill: Skill | None


class SolveOut(RateOut):
    link: Annotated[str | None, Field(description="The query that plays it, but not `any_steps`.")]
    cards: Annotated[list[str], Field(description="What each card shows, such as K.")]
    rules: Annotated[str, Field(description="The rules in words.")]
    numbers: list[Exact]
    target: Exact
    solvable: bool
    solutions: list[str]
    drawn: list[Solution]
    more: Annotated[bool, Field(description="Whether there may be more solutions than these.")]
    closest: Solution | None
    closest_value: Written | None
    undecided: Annotated[
        str | None, Field(description="Why `closest` was asked for and not found.")
    ]
    hint: Annotated[
        str | None, Field(description="With no solution: looser rules that would give one.")
    ]
    looser: Annotated[Change | None, Field(description="What `hint` says, as a code.")]
    looser_rules: Looser | None


class Reached(TypedDict):
    """With no solution, a target is proved out of reach unless it is `undecided`."""

    target: Exact
    solution: Solution | None
    undecided: bool


class ReachOut(TypedDict):
    targets: list[Reached]
    reached: int
    first_gap: Annotated[Exact | None, Field(description="The first that is proved out of reach.")]
    findings: list[str]


class CheckOut(TypedDict):
    correct: bool
    reason: str
    message: str
    answer: str
    value: Exact | None


def _described_as(shape: type) -> GetPydanticSchema:
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(shape))


class RoundOut(RoundView):
    """`points`, `difficulty` and `solutions` are given once the round is over. `more` is whether
    there may be more solutions than these. `run_seconds` is how long a timed run lasts."""

    puzzle: Annotated[dict[str, Any], _described_as(PuzzleIn)]
    progress: Annotated[dict[str, Any], _described_as(ProgressShape)]
    day: Annotated[str, _described_as(date)] | None


class EachTarget(TypedDict):
    """`failing` has a list for each target: the places in `names` of the first hands to fail it.
    `findings` are those that hold whatever the focus."""

    names: list[str]
    failing: list[list[int]]
    failing_counts: list[int]
    findings: list[str]


class StudyOut(TypedDict):
    pool: Annotated[str, Field(description="The hands in words.")]
    rules: Annotated[str, Field(description="The rules in words.")]
    hands: int
    targets: list[Exact]
    counts: list[int]
    findings: list[str]
    focus: Exact
    failing: Annotated[list[str], Field(description="The first hands that fail the focus.")]
    failing_count: int
    each_target: EachTarget | None


class PreviewOut(TypedDict):
    """`pages` has SVG for those near the one asked for and the key's first, and null for others.
    `key_page` is where the key starts. `saved` is the file of the hands used."""

    seed: str | None
    notes: list[str]
    pages: list[str | None]
    key_page: int | None
    saved: str


class HandsOut(TypedDict):
    lines: list[str]
    notes: list[str]


class Refusal(TypedDict):
    detail: str
