"""What a pupil did with each puzzle, and the token of a result link that carries it.

There is no score in it. That comes from replaying the events.
"""

from dataclasses import dataclass, field
from itertools import permutations
from typing import Literal, NamedTuple

from make24.game.board import MAX_KEPT_TEXT, MAX_MOVES, Move
from make24.game.challenge.challenge import MAX_PUZZLES
from make24.game.challenge.names import MAX_NAME, tidied
from make24.game.challenge.tokens import Reader, Writer, damaged
from make24.game.player.settings import MAX_DEALT_CARDS
from make24.model.errors import BadInput

Kind = Literal["move", "undo", "hint", "claim", "skip"]

# These keep a link short. A dozen helps are far more than it takes to lose every point.
MAX_EVENTS, MAX_HELPS_KEPT = 40, 12
_CHARACTERS_AN_EVENT = 4
_MAX_SECONDS = 10**7

# A token holds places in these, so joins may only be added at the end.
# Typed text has the place of "move", and joins come after the last.
_KINDS: tuple[Kind, ...] = ("move", "undo", "hint", "claim", "skip")
_OPS = ("+", "-", "*", "/", "^", "^^")
_SLOTS = range(MAX_DEALT_CARDS)
_PAIRS = sorted(permutations(_SLOTS, 2), key=max)
_JOINS = sorted(
    ((first, op, second) for first, second in _PAIRS for op in _OPS),
    key=lambda join: "^" in join[1],  # so the usual ones take a single digit
)
_JOINS += [(slot, op, slot) for op in ("!", "sqrt", "neg") for slot in _SLOTS]


class Event(NamedTuple):
    """A hint or a claim is an event only if it counted: to hear the same again is free."""

    kind: Kind
    move: Move = ""


@dataclass
class Work:
    """On one puzzle."""

    events: list[Event] = field(default_factory=list)
    seconds: float = 0
    left_out: int = 0  # events that led nowhere, and were dropped to keep the link short

    def add(self, event: Event, moves_before: list[Move]) -> None:
        if sum(map(_weight, self.events)) >= MAX_EVENTS:
            self.shorten(moves_before)
        self.events.append(event)

    def shorten(self, moves: list[Move]) -> None:
        """Keep only the helps, and these moves, which lead to the table as it is."""
        helps = [event for event in self.events if event.kind in ("hint", "claim")]
        kept = [*helps[:MAX_HELPS_KEPT], *(Event("move", move) for move in moves)]
        self.left_out += max(len(self.events) - len(kept), 0)
        self.events = kept


class Result(NamedTuple):
    challenge_id: str
    name: str
    works: list[Work]  # on each puzzle that was reached

    @property
    def token(self) -> str:
        writer = Writer()
        writer.text(self.name)
        writer.text(self.challenge_id)
        for work in self.works:
            writer.number(round(work.seconds), work.left_out, len(work.events))
            for kind, move in work.events:
                if not isinstance(move, str):
                    writer.number(len(_KINDS) + _JOINS.index(move))
                    continue
                writer.number(_KINDS.index(kind))
                if kind == "move":
                    writer.text(move)
        return writer.token()


def can_keep(move: Move) -> bool:
    if isinstance(move, str):
        return len(move) <= MAX_KEPT_TEXT and move == tidied(move)
    return move in _JOINS


def read_result(token: str) -> Result:
    """Raises BadInput, which says whether the token is cut off, damaged or of a later version."""
    reader = Reader(token)
    name, challenge_id = reader.text(MAX_NAME), reader.text(MAX_NAME)
    works: list[Work] = []
    while not reader.is_done and len(works) < MAX_PUZZLES:
        seconds, left_out = reader.number(_MAX_SECONDS), reader.number()
        events = [_read_event(reader) for _ in range(reader.number(MAX_EVENTS + MAX_MOVES))]
        works.append(Work(events, seconds, left_out))
    if not reader.is_done or not tidied(name):
        raise damaged()
    return Result(challenge_id, tidied(name), works)


def likely_name(token: str) -> str:
    """Whose a token seems to be that cannot be read. It is empty if there is no telling."""
    try:
        return tidied(Reader(token, is_checked=False).text(MAX_NAME))
    except BadInput:
        return ""


def _read_event(reader: Reader) -> Event:
    number = reader.number(len(_KINDS) + len(_JOINS) - 1)
    if number >= len(_KINDS):
        return Event("move", _JOINS[number - len(_KINDS)])
    kind = _KINDS[number]
    return Event(kind, tidied(reader.text(MAX_KEPT_TEXT)) if kind == "move" else "")


def _weight(event: Event) -> int:
    return 1 + len(event.move) // _CHARACTERS_AN_EVENT
