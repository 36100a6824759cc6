"""Which columns hold the hand, the target, the response and the score.

A column is taken when its name and its values agree on what it is. Where two such columns say
different things, nothing is guessed.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from make24.files import cells, names
from make24.files.nesting import Route, dotted, route_to, routes, unpacked, value_at
from make24.files.rows import Choices, Fields, Setting, Unclear
from make24.model.cards import USUAL_TARGET, Hand, Number
from make24.model.errors import BadInput, listed, quoted

MAX_NAMES_SHOWN = 20

Candidate = tuple[Route, ...]  # one column, or one column a card


class Columns(NamedTuple):
    hand: Candidate
    target: Route | None = None
    response: Route | None = None
    score: Route | None = None
    packed: bool = False  # the responses are lists written as text

    def hand_of(self, fields: Fields, faces: str = "rank") -> Hand:
        return cells.hand_in(_cell(fields, self.hand), faces)

    def target_of(self, fields: Fields, faces: str = "rank") -> Number | None:
        cell = value_at(fields, self.target) if self.target else None
        return None if cells.is_blank(cell) else cells.number_in(cell, faces)

    def samples_of(self, fields: Fields) -> list[tuple[Any, Any]]:
        """Each response, with its logged score or None."""
        if self.response is None:
            return []
        cell = value_at(fields, self.response)
        score = unpacked(value_at(fields, self.score)) if self.score else None
        cell = unpacked(cell) if self.packed else cell
        if type(cell) is str and type(score) is not list:  # the usual case
            return [(cell, score)]
        responses = cells.responses_in(cell)
        if not isinstance(score, list) or not score:
            if len(responses) == 1:
                return [(responses[0], score)]
            return [(response, None) for response in responses]  # one score for all is a summary
        if len(score) != len(responses):
            raise BadInput(f"its responses number {len(responses)}, and its scores {len(score)}")
        return list(zip(responses, score, strict=True))


def choose_columns(
    rows: Sequence[Fields],
    choices: Choices | None = None,
    *,
    responses: bool = False,
    target_known: bool = False,
) -> Columns:
    """The columns to read, from a few rows. `target_known` if rows need no target of their own."""
    choices, sample = choices or Choices(), Sample(rows)
    columns = Columns(sample.named_hand(choices.hand) if choices.hand else sample.hand())
    if responses:
        response = sample.named("response", choices.response) or sample.response()
        score = sample.named("score", choices.score) or sample.score(response)
        columns = Columns(columns.hand, None, response, score, sample.is_packed(response))
    target = sample.named("target", choices.target) or sample.target(columns.hand)
    if target is None and not target_known:
        sample.refuse_possible_targets({*columns.hand, columns.response, columns.score})
    return columns._replace(target=target)


def holds_hand(fields: Fields, choices: Choices, least: int = 1) -> bool:
    """Whether this row has a hand of at least so many cards, under a usual or the chosen name."""
    sample = Sample([fields])
    try:
        found = [sample.named_hand(choices.hand)] if choices.hand else sample.hand_candidates()
    except Unclear:
        return False
    return any(len(cells.as_hand(_cell(fields, candidate))) >= least for candidate in found)


def label(candidate: Candidate) -> str:
    return ",".join(map(dotted, candidate))


class Sample:
    """The first rows of a file."""

    def __init__(self, rows: Sequence[Fields]) -> None:
        self.rows = rows

    @cached_property
    def all_columns(self) -> dict[str, Route]:
        return {dotted(route): route for row in self.rows for route in routes(row, into_lists=True)}

    @cached_property
    def puzzle_columns(self) -> dict[str, Route]:
        """Those that have one value a row, and are no part of a response."""
        return {
            dotted(route): route
            for row in self.rows
            for route in routes(row, into_lists=False)
            if len(route) == 1 or not names.is_response(str(route[0]))
        }

    def values(self, *candidate: Route) -> list[Any]:
        found = (_cell(row, candidate) for row in self.rows)
        return [cell for cell in found if not cells.is_blank(cell)]

    def named(self, setting: Setting, name: str | None) -> Route | None:
        if name is None:
            return None
        for row in self.rows:
            if route := route_to(row, name):
                return route
        raise Unclear(
            f"there is no column {quoted(name, 80)}; the columns are {self._shown()}",
            (setting, None),
        )

    def named_hand(self, name: str) -> Candidate:
        is_one = any(route_to(row, name) for row in self.rows)
        found = [self.named("hand", part) for part in ([name] if is_one else name.split(","))]
        return tuple(filter(None, found))

    def hand_candidates(self) -> list[Candidate]:
        columns = self.puzzle_columns
        return [tuple(map(columns.__getitem__, found)) for found in names.hand_columns(columns)]

    def hand(self) -> Candidate:
        candidates = self.hand_candidates()
        if full := [candidate for candidate in candidates if self._holds_hands(*candidate)]:
            return self._only("hand", full, _same_hand)
        others = [
            name
            for name, route in self.puzzle_columns.items()
            if self._holds_hands(route) and not all(map(cells.is_numeric, self.values(route)))
        ]
        for candidate in [] if others else candidates:
            # One number under "puzzle" is its id. Other cells are reported a row at a time.
            is_id = any(map(cells.is_numeric, self.values(*candidate)))
            if not is_id or label(candidate).lower() in ("numbers", "nums"):
                return candidate
        remedies: list[tuple[Setting, str | None]] = [("hand", name) for name in others[:3]]
        raise Unclear(
            f"no column is known to hold the hands; the columns are {self._shown()}",
            *remedies or [("hand", None)],
        )

    def target(self, hand: Candidate) -> Route | None:
        found = [
            route
            for name, route in self.puzzle_columns.items()
            if names.is_target(name) and route not in hand
        ]
        found.sort(key=lambda route: -len(self.values(route)))
        if full := [(route,) for route in found if any(map(cells.is_numeric, self.values(route)))]:
            return self._only("target", full, _same_number)[0]
        # Some logs give the name to the reference answer.
        return next((route for route in found if not self._holds_answers(route)), None)

    def refuse_possible_targets(self, used: set[Route | None]) -> None:
        """The usual target is for a file that holds none, even under a name that is not known."""
        for name, route in self.puzzle_columns.items():
            if route not in used and not names.is_bookkeeping(name) and self._holds_targets(route):
                raise Unclear(
                    f"the column {quoted(name, 80)} may hold the targets, or something else",
                    ("target", name),
                    ("usual_target", str(USUAL_TARGET)),
                )
            texts = map(str, self.values(route) if names.is_given(name) else [])
            if route not in used and (
                target := next(filter(None, map(cells.stated_target, texts)), None)
            ):
                raise Unclear(
                    f"the column {quoted(name, 80)} speaks of the target {target}, "
                    "but no column of targets is known",
                    ("target", None),
                    ("usual_target", None),
                )

    def response(self) -> Route:
        found = [
            route
            for name, route in self.all_columns.items()
            if names.is_response(name) and self._holds_responses(route)
        ]
        found = [route for route in found if not any(_is_inside(route, outer) for outer in found)]
        sure = [route for route in found if not names.may_be_reference(dotted(route))]
        if any(not names.is_excerpt(dotted(route)) for route in sure):
            found = [route for route in found if not names.is_excerpt(dotted(route))]
        elif sure:
            found = [r for r in found if r in sure or not names.is_excerpt(dotted(r))]
        elif found:
            found += self._other_answers(found)
        else:
            raise Unclear(
                f"no column is known to hold the responses; the columns are {self._shown()}",
                ("response", None),
            )
        found.sort(key=lambda route: -len(self.values(route)))
        return self._only("response", [(route,) for route in found], _same_responses)[0]

    def score(self, response: Route) -> Route | None:
        """The score that is nearest the response, such as samples.score for samples.text."""
        for depth in reversed(range(len(response) + 1)):
            found = [
                (route,)
                for name, route in self.all_columns.items()
                if route[:-1] == response[:depth] and names.is_score(name) and self.values(route)
            ]
            if found:
                return self._only("score", found, _same_scores)[0]
        return None

    def is_packed(self, response: Route) -> bool:
        """Whether every response is a list or a chat that a flat table could only hold as text."""
        texts = [cell for cell in self.values(response) if isinstance(cell, str)]
        return bool(texts) and all(_is_structured(unpacked(text)) for text in texts)

    def _only(
        self, setting: Setting, found: Sequence[Candidate], same: Callable[[Any, Any], bool]
    ) -> Candidate:
        """The first, provided that the others say the same wherever they say anything."""
        first, *others = found
        for other in others:
            for row in self.rows:
                one, two = _cell(row, first), _cell(row, other)
                if not cells.is_blank(one) and not cells.is_blank(two) and not same(one, two):
                    labels = [label(candidate) for candidate in found]
                    raise Unclear(
                        _TWO_READINGS[setting].format(listed([quoted(one, 80) for one in labels])),
                        *[(setting, one) for one in labels],
                    )
        return first

    def _holds_hands(self, *candidate: Route) -> bool:
        return any(len(cells.as_hand(cell)) > 1 for cell in self.values(*candidate))

    def _holds_answers(self, route: Route) -> bool:
        return any(
            cells.is_answer(item)
            for cell in self.values(route)
            for item in (cell if isinstance(cell, list) else [cell])
        )

    def _holds_targets(self, route: Route) -> bool:
        """Mostly exact numbers, which are not flags, row numbers or the usual target anyway."""
        values = self.values(route)
        exact = [cell for cell in values if _is_exact(cell)]
        numbers = set(map(cells.as_number, exact))
        if len(exact) * 2 < len(values) or numbers <= {0, 1} or numbers == {USUAL_TARGET}:
            return False
        is_first = route == next(iter(self.puzzle_columns.values()))
        return not (is_first and cells.counts_up(values))

    def _holds_responses(self, route: Route) -> bool:
        """Not counts or token ids, nor a chat that stops before the model's turn."""
        samples = [sample for cell in self.values(route) for sample in _responses(cell)]
        if not samples:
            return not self.values(route) and not names.may_be_reference(dotted(route))
        if all(map(cells.is_numeric, samples)):
            return str(route[-1]).casefold() in ("response", "completion")
        return any(map(_is_said_by_model, samples))

    def _other_answers(self, known: list[Route]) -> list[Route]:
        """Columns with arithmetic in them, whose names do not say whose it is."""
        return [
            route
            for name, route in self.all_columns.items()
            if not any(route == other or _is_inside(route, other) for other in known)
            and not names.is_given(name)
            and not names.is_hand(name)
            and name != "message"  # of a verdict
            and self._holds_answers(route)
        ]

    def _shown(self) -> str:
        shown = [quoted(name, 60) for name in self.all_columns]
        if len(shown) > MAX_NAMES_SHOWN:
            shown[MAX_NAMES_SHOWN:] = ["…"]
        return ", ".join(shown)


_TWO_READINGS = {
    "hand": "the columns {} differ, and each could hold the hands",
    "target": "the columns {} differ, and each could hold the targets",
    "response": "the columns {} differ, and each could hold the responses",
    "score": "the columns {} differ, and each could hold the logged scores",
}


def _cell(fields: Fields, candidate: Candidate) -> Any:
    if len(candidate) == 1:
        return value_at(fields, candidate[0])
    return cells.cards_in([value_at(fields, route) for route in candidate]) or None


def _is_inside(route: Route, outer: Route) -> bool:
    return len(route) > len(outer) and route[: len(outer)] == outer


def _is_exact(cell: Any) -> bool:
    """Whether it is a whole number or a fraction, and not a measurement such as 4.4."""
    number = cells.as_number(cell)
    if number is None:
        return cells.is_numeric(cell)
    return not str(cell).isalpha() and (isinstance(number, int) or "/" in str(cell))


def _is_structured(value: Any) -> bool:
    if isinstance(value, dict):
        return "role" in value or "choices" in value
    return isinstance(value, list) and all(isinstance(item, str | dict | list) for item in value)


def _is_said_by_model(sample: Any) -> bool:
    if isinstance(sample, list):
        last = sample[-1] if sample else {}
        return bool(last) and last.get("role") in (None, "assistant")
    if isinstance(sample, dict):
        return sample.get("role") in (None, "assistant")
    return isinstance(sample, str)


def _responses(cell: Any) -> list[Any]:
    try:
        return cells.responses_in(cell)
    except BadInput:
        return []


def _same_hand(one: Any, two: Any) -> bool:
    return any(
        sorted(cells.as_hand(one, faces)) == sorted(cells.as_hand(two, faces))
        for faces in ("rank", "ten")
    )


def _same_number(one: Any, two: Any) -> bool:
    return cells.as_number(one) == cells.as_number(two)


def _same_responses(one: Any, two: Any) -> bool:
    return _responses(one) == _responses(two)


def _same_scores(one: Any, two: Any) -> bool:
    first, second = (
        list(map(cells.full_marks, cell if isinstance(cell, list) else [cell]))
        for cell in (unpacked(one), unpacked(two))
    )
    return first == second or None in first or None in second
