"""Putting a puzzle on a player's table."""

from contextlib import suppress
from functools import lru_cache
from zlib import crc32

from make24.game.difficulty import rating
from make24.game.levels import Level
from make24.game.links import cards_text, link_of, read_link
from make24.game.player.settings import scale_for
from make24.game.player.state import Player, Turn
from make24.game.progress import Progress
from make24.game.scoring import DECOY_LEVEL
from make24.model.cards import Hand, number_text
from make24.model.errors import BadInput, Undecided
from make24.model.puzzle import Puzzle
from make24.search.deadline import Deadline

MAX_RECENT = 200
MAX_WAITING = 50  # turns on one table
RATING_SECONDS = 1  # nobody asked for a level, so it may not hold up the deal


def lay(player: Player, puzzle: Puzzle) -> Turn:
    """A new turn on top. The one that was there waits, unless it is over."""
    make_room(player)
    player.turns += 1
    turn = Turn(player.turns, link_of(puzzle))
    with suppress(Undecided, BadInput):
        level = _level(puzzle)
        turn.progress, turn.level = Progress(level=level), level or DECOY_LEVEL
    player.table.append(turn)
    note_hand(player, puzzle.numbers)
    return turn


def note_hand(player: Player, hand: Hand) -> None:
    """So that it is not dealt again soon."""
    written = cards_text(list(map(number_text, hand)))
    others = [recent for recent in player.recent if recent != written]
    player.recent = [*others, written][-MAX_RECENT:]


def make_room(player: Player) -> None:
    clear(player)
    put_aside(player)
    if len(player.table) >= MAX_WAITING:
        untouched = next((turn for turn in player.table if not turn.is_touched), None)
        if untouched is None:
            raise BadInput("player.too_many_waiting", most=MAX_WAITING)
        player.table.remove(untouched)


def clear(player: Player) -> None:
    """Take away the top turn, if it is over."""
    if player.turn and player.turn.is_over:
        player.last = player.table.pop()


def put_aside(player: Player) -> None:
    if player.turn:
        player.turn.has_waited = True


@lru_cache(maxsize=10_000)
def identity(link: str) -> int:
    """The same whatever the order and the letters of the cards."""
    puzzle = read_link(link)
    plain = Puzzle(tuple(sorted(puzzle.numbers)), puzzle.target, puzzle.rules)
    return crc32(link_of(plain).encode())


def _level(puzzle: Puzzle) -> Level | None:
    """None if there is no solution."""
    rated = rating(puzzle, Deadline(RATING_SECONDS))
    return None if rated.easiest is None else scale_for(puzzle).level(puzzle, rated.seconds)
