"""Which columns hold the hand and the target.

A column is taken when its name and its values agree on what it is. Where two such columns say
different things, nothing is guessed.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from make24.files import cells, names, responses
from make24.files.columns import Columns
from make24.files.nesting import Route, route_to
from make24.files.rows import NO_CHOICES, Choices, Fields, Remedy, Unclear
from make24.files.rule_names import names_rules
from make24.files.sample import Candidate, Sample, cell_of, label
from make24.model.cards import FACES, USUAL_TARGET

MAX_SUGGESTED = 3  # columns that may hold the hands


def choose_columns(
    rows: Sequence[Fields],
    choices: Choices = NO_CHOICES,
    *,
    with_responses: bool = False,
    target_known: bool = False,
) -> Columns:
    """The columns to read, from a few rows. `target_known` if rows need no target of their own."""
    if not with_responses and choices == NO_CHOICES and (bare := _bare_puzzle(rows)):
        return bare
    sample = Sample(rows)
    hand = _named_hand(sample, choices.hand) if choices.hand else _hand(sample)
    response = score = None
    if with_responses:
        response = sample.named("response", choices.response) or responses.column(sample)
        score = sample.named("score", choices.score) or responses.score_column(sample, response)
    target = sample.named("target", choices.target) or _target(sample, hand)
    used = {*hand, target, response, score}
    if target is None and not target_known:
        _refuse_possible_targets(sample, used)
    prose = tuple(
        route
        for name, route in sample.puzzle_columns.items()
        if (names.is_prose(name) and route not in used) or names.is_chat(name)
    )
    packed = response is not None and responses.is_packed(sample, response)
    rules = _setting(sample, names.is_rules, names_rules)
    faces = _setting(sample, names.is_faces, lambda cell: cell in FACES)
    return Columns(hand, target, response, score, packed, prose, rules, faces)


def holds_hand(fields: Fields, choices: Choices, *, least: int = 1) -> bool:
    """Whether this row has a hand of at least so many cards, under a usual or the chosen name."""
    found = _places_of_hands(Sample([fields]), choices)
    return any(len(cells.as_hand(cell_of(fields, candidate))) >= least for candidate in found)


def with_hands(rows: Sequence[Fields], choices: Choices) -> list[int]:
    """Which rows are puzzles, in a mix of tasks. The others have nothing where the hand would be.

    Where no row shows such a place, only rows that have a gap for it count as another task's.
    """
    first = _places_of_hands(Sample(rows[:1]), choices)
    if first and all(_is_filled(row, first[0]) for row in rows):  # spares a look into every cell
        return list(range(len(rows)))
    sample = Sample(rows)
    if places := _places_of_hands(sample, choices):
        return [at for at, row in enumerate(rows) if any(_is_filled(row, p) for p in places)]
    has_gaps = all(any(cell is None for cell in row.values()) for row in rows)
    may_hold_hands = any(_holds_hands(sample, route) for route in sample.puzzle_columns.values())
    return [] if has_gaps and not may_hold_hands else list(range(len(rows)))


def _places_of_hands(sample: Sample, choices: Choices) -> list[Candidate]:
    try:
        return [_named_hand(sample, choices.hand)] if choices.hand else _hand_candidates(sample)
    except Unclear:
        return []


def _is_filled(row: Fields, place: Candidate) -> bool:
    cell = cell_of(row, place)
    return (
        len(cell) > 0 if type(cell) is list or cells.is_list(cell) else bool(cells.cards_in([cell]))
    )


def _bare_puzzle(rows: Sequence[Fields]) -> Columns | None:
    """A short cut for rewards: one row that is a list of cards, and at most what goes with it."""
    columns = _bare_columns(tuple(rows[0])) if len(rows) == 1 else None
    if columns is None:
        return None
    hand = cell_of(rows[0], columns.hand)
    if not cells.is_list(hand) or not cells.is_full_hand(hand):
        return None
    if columns.target and not cells.is_numeric(cell_of(rows[0], (columns.target,))):
        return None
    if columns.rules and not names_rules(str(rows[0]["rules"])):
        return None
    return columns


@lru_cache
def _bare_columns(keys: tuple[Any, ...]) -> Columns | None:
    hands = [(key,) for key in keys if isinstance(key, str) and names.is_hand(key)]
    targets = [(key,) for key in keys if isinstance(key, str) and names.is_target(key)]
    rules = [(key,) for key in keys if key == "rules"]
    if len(hands) != 1 or len(targets) > 1 or len(keys) > 1 + len(targets) + len(rules):
        return None
    return Columns(tuple(hands), targets[0] if targets else None, rules=rules[0] if rules else None)


def _named_hand(sample: Sample, name: str) -> Candidate:
    is_one = any(route_to(row, name) for row in sample.rows)
    found = [sample.named("hand", part) for part in ([name] if is_one else name.split(","))]
    return tuple(filter(None, found))


def _hand_candidates(sample: Sample) -> list[Candidate]:
    columns = sample.puzzle_columns
    return [tuple(columns[name] for name in found) for found in names.hand_columns(columns)]


def _hand(sample: Sample) -> Candidate:
    candidates = _hand_candidates(sample)
    if full := [candidate for candidate in candidates if _holds_hands(sample, *candidate)]:
        return sample.agreed("hand", full, _same_hand)
    others = [
        name
        for name, route in sample.puzzle_columns.items()
        if _holds_hands(sample, route) and not all(map(cells.is_numeric, sample.values(route)))
    ]
    if not others:
        for candidate in candidates:
            # One number under "puzzle" is its id. Other cells are reported a row at a time.
            is_id = any(map(cells.is_numeric, sample.values(*candidate)))
            if not is_id or label(candidate).lower() in ("numbers", "nums"):
                return candidate
    remedies: list[Remedy] = [("hand", name) for name in others[:MAX_SUGGESTED]]
    raise Unclear("files.no_hands", *remedies or [("hand", None)], columns=sample.names_shown())


def _target(sample: Sample, hand: Candidate) -> Route | None:
    found = [
        route
        for name, route in sample.puzzle_columns.items()
        if names.is_target(name) and route not in hand
    ]
    found.sort(key=lambda route: -len(sample.values(route)))
    if full := [(route,) for route in found if any(map(cells.is_numeric, sample.values(route)))]:
        return sample.agreed("target", full, _same_number)[0]
    # Some logs give the name to the reference answer.
    return next((route for route in found if not sample.share_of_answers(route)), None)


def _setting(
    sample: Sample, is_named: Callable[[str], bool], is_value: Callable[[str], bool]
) -> Route | None:
    """A column such as `rules` that names a setting. One that tells the rules in words is none."""
    for name, route in sample.puzzle_columns.items():
        if is_named(name) and any(is_value(str(c).strip().lower()) for c in sample.values(route)):
            return route
    return None


def _refuse_possible_targets(sample: Sample, used: set[Route | None]) -> None:
    """The usual target is for a file that holds none, even under a name that is not known."""
    for name, route in sample.puzzle_columns.items():
        if route not in used and not names.is_bookkeeping(name) and _holds_targets(sample, route):
            raise Unclear(
                "files.possible_targets",
                ("target", name),
                ("usual_target", str(USUAL_TARGET)),
                column=name,
            )


def _holds_hands(sample: Sample, *candidate: Route) -> bool:
    return any(map(cells.is_full_hand, sample.values(*candidate)))


def _holds_targets(sample: Sample, route: Route) -> bool:
    """Mostly exact numbers, which are not flags, row numbers or the usual target anyway."""
    values = sample.values(route)
    exact = [cell for cell in values if _is_exact(cell)]
    numbers = set(map(cells.as_number, exact))
    if len(exact) * 2 < len(values) or numbers <= {0, 1} or numbers == {USUAL_TARGET}:
        return False
    is_first = route == next(iter(sample.puzzle_columns.values()))
    return not (is_first and cells.counts_up(values))


def _is_exact(cell: Any) -> bool:
    """Whether it is an integer or a fraction, and not a measurement such as 4.4."""
    number = cells.as_number(cell)
    if number is None:
        return cells.is_numeric(cell)
    return not str(cell).isalpha() and (isinstance(number, int) or "/" in str(cell))


def _same_hand(one: Any, two: Any) -> bool:
    return any(
        sorted(cells.as_hand(one, faces)) == sorted(cells.as_hand(two, faces)) for faces in FACES
    )


def _same_number(one: Any, two: Any) -> bool:
    return cells.as_number(one) == cells.as_number(two)
