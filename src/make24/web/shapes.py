"""What the API takes and gives. These classes are its OpenAPI description."""

from __future__ import annotations

import re
from datetime import date
from typing import Annotated, Literal, NotRequired

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictFloat, StrictInt
from typing_extensions import TypedDict  # pydantic needs this one on Python 3.11

from make24.game.hints import STAGES
from make24.game.round import MAX_HELPS


def _mended(text: object) -> object:
    """Half an emoji, which is how a cut-off response may end, becomes the replacement character."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text) if isinstance(text, str) else text


Level = Literal["easy", "medium", "hard", "expert"]
Faces = Literal["ten", "rank"]
Short = Annotated[str, Field(max_length=200)]
Answer = Annotated[str, Field(max_length=1000), BeforeValidator(_mended)]
Given = Annotated[
    StrictInt | StrictFloat | Short, Field(description='A number, or text such as "1/2" or "K".')
]
Exact = Annotated[int | str, Field(description='An integer, or text such as "-19/40".')]
Cards = Annotated[list[Given], Field(max_length=10)] | Short
Join = tuple[int, Annotated[str, Field(max_length=20)], int]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class RulesIn(Request):
    rules: Literal["standard", "advanced", "countdown", "krypto"] = "standard"
    ops: Short | None = Field(None, description='The operations allowed, such as "+ - * / ^".')
    whole: bool = Field(False, description="No fractional or negative steps.")


class PuzzleIn(RulesIn):
    numbers: Cards = Field(examples=[[3, 3, 8, 8]])
    target: Given = 24
    faces: Faces = "rank"


class SolveIn(PuzzleIn):
    limit: int = Field(50, ge=1, le=100, description="The most solutions to return.")
    closest: bool = Field(False, description="If there is no solution, find the nearest value.")


class CheckIn(PuzzleIn):
    answer: Answer = Field(examples=["8/(3-8/3)"])


class GradeIn(PuzzleIn):
    response: Annotated[str, BeforeValidator(_mended)] = Field(
        examples=["I think so. <answer>8/(3-8/3)</answer>"]
    )
    strict: bool = False


class DealIn(RulesIn):
    target: Given | None = None
    faces: Faces | None = None
    size: int | None = Field(None, ge=2, le=6)
    unique: bool = False
    level: Level | None = None
    unsolvable: float = Field(0, ge=0, le=1, description="The chance of a decoy.")
    seed: StrictInt | Short | None = None
    avoid: list[Cards] = Field([], max_length=200, description="Hands to avoid, while others last.")


class DailyIn(Request):
    day: date | None = Field(None, description="Today in UTC, if not given.")


class ProgressShape(Request):
    """Send this back unchanged with the next action."""

    moves: list[Join | Answer] = Field([], max_length=10)
    outcome: Literal["playing", "won", "skipped"] = "playing"
    found: list[Answer] = []
    stage: int = Field(0, ge=0, le=STAGES)
    helps: int = Field(0, ge=0, le=MAX_HELPS)
    level: Level | None = None


class RoundIn(Request):
    puzzle: PuzzleIn
    progress: ProgressShape = ProgressShape()
    action: Literal["look", "move", "undo", "hint", "claim", "skip", "again"] = "look"
    move: Join | Answer = Field(
        "", description='For "move": two slots and an operation, as in [0, "+", 2], or typed text.'
    )


class StudyIn(RulesIn):
    cards: Short | None = Field(None, description="1-9, or the pool of Countdown or Krypto.")
    size: int | None = Field(None, ge=1, le=6, description="4, or as in Countdown or Krypto.")
    unique: bool = False
    targets: Short | None = Field(None, description="0-100, or those of Countdown or Krypto.")
    focus: Given | None = Field(None, description="Study this too, and list the hands that fail.")


class WorksheetIn(Request):
    count: int = Field(10, ge=1, le=60)
    versions: int = Field(1, ge=1, le=40)
    level: Level | None = None
    target: Given = 24
    faces: Faces | None = None
    unique: bool = False
    fractions: bool = False
    title: Short | None = None
    paper: Literal["a4", "letter"] = "a4"
    seed: StrictInt | Annotated[str, Field(max_length=40)] | None = None


class Maths(TypedDict):
    """Something to draw: a number or sign with its `text`, or a shape with its `parts`."""

    kind: Literal["number", "sign", "row", "group", "fraction", "power", "root"]
    text: NotRequired[str]
    parts: NotRequired[list[Maths]]


class Written(BaseModel):
    text: str
    maths: Maths


class Solution(Written):
    rounds: list[Written]
    found: bool = Field(False, description="Whether the player found it.")


class Slot(Written):
    face: str | None = Field(description="What the card shows, if it is still as dealt.")


class Operation(BaseModel):
    symbol: str
    sign: str
    name: str


class Difficulty(BaseModel):
    level: Level
    seconds: float
    why: str


class SolveOut(BaseModel):
    numbers: list[Exact]
    target: Exact
    solvable: bool
    solutions: list[str]
    drawn: list[Solution]
    more: bool = Field(description="Whether there may be more solutions than these.")
    difficulty: Difficulty | None
    closest: Solution | None
    undecided: str | None = Field(description="Why `closest` was asked for and not found.")
    hint: str | None = Field(description="With no solution: looser rules that would give one.")


class CheckOut(BaseModel):
    correct: bool
    reason: str
    message: str
    answer: str
    value: Exact | None


class RoundOut(BaseModel):
    puzzle: PuzzleIn
    progress: ProgressShape
    target: Written
    operations: list[Operation]
    slots: list[Slot | None]
    rounds: list[Written]
    reply: Literal["moved", "won", "wrong", "note"] = "note"
    message: str = ""
    points: int = 0
    difficulty: Difficulty | None = Field(None, description="Given once the round is over.")
    solutions: list[Solution] = Field([], description="Given once the round is over.")
    more: bool = Field(False, description="Whether there may be more solutions than these.")
    run_seconds: int = Field(description="How long a timed run lasts.")
    day: date | None = None


class StudyOut(BaseModel):
    hands: int
    targets: list[Exact]
    counts: list[int]
    findings: list[str]
    focus: Exact
    failing: list[str] = Field(description="The first hands that fail the focus.")
    failing_count: int


class Refusal(BaseModel):
    detail: str
