"""Where a row keeps its hand, its target, its responses and their scores."""

from typing import Any, NamedTuple

from make24.files import cells
from make24.files.nesting import Route, dotted, unpacked, value_at
from make24.files.responses import responses_in
from make24.files.rows import Fields
from make24.files.rule_names import named_rules
from make24.files.sample import Candidate, cell_of
from make24.model.cards import Hand, Number, read_faces, read_number
from make24.model.errors import BadInput
from make24.model.rules import Rules


class Columns(NamedTuple):
    hand: Candidate
    target: Route | None = None
    response: Route | None = None
    score: Route | None = None
    packed: bool = False  # the responses are lists written as text
    prose: tuple[Route, ...] = ()  # prompts, titles and the like, which may state a target
    rules: Route | None = None
    faces: Route | None = None

    def hand_of(self, fields: Fields, faces: str = "rank") -> Hand:
        return cells.hand_in(cell_of(fields, self.hand), faces)

    def target_of(self, fields: Fields, faces: str = "rank") -> Number | None:
        cell = value_at(fields, self.target) if self.target else None
        if type(cell) is int:  # the usual case
            return read_number(cell)
        return None if cells.is_blank(cell) else cells.number_in(cell, faces)

    def rules_of(self, fields: Fields) -> Rules | None:
        cell = value_at(fields, self.rules) if self.rules else None
        return None if cell is None or cells.is_blank(cell) else named_rules(str(cell))

    def faces_of(self, fields: Fields, usual: str) -> str:
        cell = value_at(fields, self.faces) if self.faces else None
        if cell is None or cells.is_blank(cell):
            return usual
        faces = str(cell).strip().lower()
        read_faces(faces)
        return faces

    def responses_of(self, fields: Fields) -> list[tuple[Any, Any]]:
        """Each response, with its logged score or None."""
        if self.response is None:
            return []
        cell = value_at(fields, self.response)
        score = unpacked(value_at(fields, self.score)) if self.score else None
        cell = unpacked(cell) if self.packed else cell
        if type(cell) is str and type(score) is not list:  # the usual case
            return [(cell, score)]
        responses = responses_in(cell)
        if not isinstance(score, list) or not score:
            if len(responses) == 1:
                return [(responses[0], score)]
            return [(response, None) for response in responses]  # one score for all is a summary
        if len(score) != len(responses):
            raise BadInput("files.uneven_scores", responses=len(responses), scores=len(score))
        return list(zip(responses, score, strict=True))

    def prose_of(self, fields: Fields) -> dict[str, Any]:
        return {dotted(route): value_at(fields, route) for route in self.prose}
