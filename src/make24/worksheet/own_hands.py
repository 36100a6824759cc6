"""A worksheet of the teacher's own hands. Every one of them is printed, in the order given."""

from collections.abc import Iterable
from itertools import islice

from make24.files.cells import ROW_NUMBER, is_list
from make24.files.reading import Entry
from make24.game.chance import Chance
from make24.game.dealing import Dealer
from make24.game.dealt import DealtPuzzle
from make24.messages import Message
from make24.model.cards import SUITS, split_hand
from make24.model.errors import BadInput
from make24.model.pool import read_count
from make24.model.puzzle import Puzzle, typed_puzzle
from make24.search.solve import is_solvable
from make24.worksheet.booklet import Booklet
from make24.worksheet.examples import Examples, identity
from make24.worksheet.sharing import Seating
from make24.worksheet.sheets import MAX_PUZZLES, MAX_VERSIONS, numbered

Row = tuple[Message, Puzzle]  # with its place in the file

_SEED = "own hands"  # the same hands always make the same sheets


def own_row(entry: Entry, puzzle: Puzzle) -> Row:
    """The puzzle of a row, whose cards keep the letters that they were written with."""
    cards = entry.cell
    if isinstance(cards, str):
        cards = split_hand(cards[mark.end() :] if (mark := ROW_NUMBER.match(cards)) else cards)
    if is_list(cards):
        given = [
            str(card) if str(card).strip().strip(SUITS).isalpha() else number
            for card, number in zip(cards, puzzle.numbers, strict=True)
        ]
        lettered = typed_puzzle(given, puzzle.target, puzzle.rules, puzzle.faces)
        if lettered.labels != puzzle.labels:
            return entry.place, lettered
    return entry.place, puzzle


def own_booklet(
    hands: Iterable[Row], versions: int, *, example: bool, prefer_whole: bool
) -> tuple[Booklet, list[Message]]:
    """The booklet, and a note on each hand that has no solution or needs fractions.

    With `prefer_whole`, the sheet allows fractions only if one of the hands needs them.
    """
    read_count(versions, "worksheet.versions", 1, MAX_VERSIONS)
    rows = list(islice(hands, MAX_PUZZLES + 1))
    if not rows:
        raise BadInput("worksheet.no_hands")
    if len(rows) > MAX_PUZZLES:
        raise BadInput("worksheet.many_hands", most=MAX_PUZZLES)
    rules, *other_rules = {puzzle.rules for _, puzzle in rows}
    if other_rules:
        raise BadInput("worksheet.mixed_rules")
    unsolvable = [row for row in rows if not _solvable(row, whole=False)]
    fractional = [row for row in rows if row not in unsolvable and not _solvable(row, whole=True)]
    if rules.whole:  # such a hand is as good as unsolvable, which its author may not have meant
        notes = [_about("worksheet.own_not_whole", row) for row in fractional]
    elif prefer_whole:
        notes = [_about("worksheet.own_fractions", row) for row in fractional]
    else:
        notes = []
    notes += [_about("worksheet.own_unsolvable", row) for row in unsolvable]
    has_decoys = bool(unsolvable or (fractional and rules.whole))
    if prefer_whole and not fractional:
        rules = rules.but(whole=True)
    puzzles = [DealtPuzzle(*puzzle._replace(rules=rules)) for _, puzzle in rows]
    examples = _examples(puzzles) if example else None
    sheets = numbered(_reordered(puzzles, versions), None, examples)
    has_faces = any(puzzle.names for puzzle in puzzles)
    return Booklet(sheets, None, has_faces, has_decoys), notes


def _solvable(row: Row, *, whole: bool) -> bool:
    _, puzzle = row
    return is_solvable(puzzle._replace(rules=puzzle.rules.but(whole=whole)))


def _about(code: str, row: Row) -> Message:
    place, puzzle = row
    return Message(code, place=place, hand=" ".join(puzzle.labels), target=puzzle.target)


def _reordered(puzzles: list[DealtPuzzle], versions: int) -> list[list[DealtPuzzle]]:
    seating, chance, places = Seating(), Chance(_SEED), range(len(puzzles))
    orders = [list(places), *(list(chance.shuffled(len(places))) for _ in range(versions - 1))]
    seatings = [seating.seat(order, places) for order in orders]
    return [[puzzles[seated[place]] for place in places] for seated in seatings]


def _examples(puzzles: list[DealtPuzzle]) -> Examples:
    dealer = Dealer(
        _SEED,
        cards={number for puzzle in puzzles for number in puzzle.numbers},
        size={len(puzzle.numbers) for puzzle in puzzles},
        target={puzzle.target for puzzle in puzzles},
        rules=puzzles[0].rules,
    )
    return Examples(dealer, set(map(identity, puzzles)))
