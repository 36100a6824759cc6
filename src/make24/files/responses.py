"""Which columns hold a model's responses and their logged scores, and what their cells say."""

from math import isnan
from typing import Any

from make24.files import cells, names
from make24.files.nesting import Route, dotted, unpacked
from make24.files.rows import Unclear
from make24.files.sample import Sample
from make24.model.cards import PLAIN
from make24.model.errors import BadInput

MIN_SHARE = 0.25  # of answers, in a column that is more than notes about them

_WRAPPERS = ("body", "choices", "message", "messages")


def responses_in(cell: Any) -> list[Any]:
    """Each response in a cell, as text, a chat message, a chat or a list of content parts."""
    found, waiting = [], [cell]
    while waiting:
        item = waiting.pop()
        if isinstance(item, list) and item and not _is_one_response(item):
            waiting += reversed(item)
        elif isinstance(item, dict) and item.keys().isdisjoint(("role", "content", "text")):
            wrapper = next((key for key in _WRAPPERS if key in item), None)
            if wrapper is None:
                raise BadInput("files.not_a_response")
            waiting.append(item[wrapper])
        else:
            found.append(item)
    return found


def _is_one_response(items: list[Any]) -> bool:
    """A chat has a turn that is not the model's, and each content part has a type."""
    if not all(isinstance(item, dict) for item in items):
        return False
    roles = {str(item.get("role")) for item in items}
    if roles == {"assistant"}:
        return False
    return all(item.get("role") or item.get("type") for item in items)


def full_marks(score: Any) -> bool | None:
    """Whether a logged score says that the answer is right. None if it is no score."""
    if score is None:
        return None
    text = str(score).translate(PLAIN).strip().lower()
    if text in ("true", "false", "yes", "no"):
        return text in ("true", "yes")
    try:
        number = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        return None
    return None if isnan(number) else number >= (100 if text.endswith("%") else 1)


def column(sample: Sample) -> Route:
    found = [
        route
        for name, route in sample.all_columns.items()
        if names.is_response(name) and _holds_responses(sample, route)
    ]
    found = [route for route in found if not any(_is_inside(route, outer) for outer in found)]
    sure = [route for route in found if not names.may_be_reference(dotted(route))]
    if any(not names.is_excerpt(dotted(route)) for route in sure):
        found = [route for route in found if not names.is_excerpt(dotted(route))]
    elif sure:
        found = [r for r in found if r in sure or not names.is_excerpt(dotted(r))]
    elif found:
        found += _other_answers(sample, found)
    else:
        raise Unclear("files.no_responses", ("response", None), columns=sample.names_shown())
    found.sort(key=lambda route: -len(sample.values(route)))
    return sample.agreed("response", [(route,) for route in found], _same_responses)[0]


def score_column(sample: Sample, response: Route) -> Route | None:
    """The score that is nearest the response, such as samples.score for samples.text."""
    for depth in reversed(range(len(response) + 1)):
        found = {
            name: route
            for name, route in sample.all_columns.items()
            if route[:-1] == response[:depth] and names.is_score(name) and sample.values(route)
        }
        if found:  # no figure but the disagreements depends on which
            return found[min(found, key=names.score_order)]
    return None


def is_packed(sample: Sample, response: Route) -> bool:
    """Whether every response is a list or a chat that a flat table could only hold as text."""
    texts = [cell for cell in sample.values(response) if isinstance(cell, str)]
    return bool(texts) and all(_is_structured(unpacked(text)) for text in texts)


def _holds_responses(sample: Sample, route: Route) -> bool:
    """Not counts or token ids, nor a chat that stops before the model's turn."""
    found = [response for cell in sample.values(route) for response in _responses(cell)]
    if not found:
        return not sample.values(route) and not names.may_be_reference(dotted(route))
    if all(map(cells.is_numeric, found)):
        return str(route[-1]).casefold() in ("response", "completion")
    return any(map(_is_said_by_model, found))


def _other_answers(sample: Sample, known: list[Route]) -> list[Route]:
    """Columns with arithmetic in them, whose names do not say whose it is."""
    return [
        route
        for name, route in sample.all_columns.items()
        if not any(route == other or _is_inside(route, other) for other in known)
        and not names.is_given(name)
        and not names.is_hand(name)
        and name != "message"  # of a verdict
        and sample.share_of_answers(route) >= MIN_SHARE
    ]


def _is_inside(route: Route, outer: Route) -> bool:
    return len(route) > len(outer) and route[: len(outer)] == outer


def _is_structured(value: Any) -> bool:
    if isinstance(value, dict):
        return "role" in value or "choices" in value
    return isinstance(value, list) and all(isinstance(item, str | dict | list) for item in value)


def _is_said_by_model(response: Any) -> bool:
    if isinstance(response, list):
        last = response[-1] if response else {}
        return bool(last) and last.get("role") in (None, "assistant")
    if isinstance(response, dict):
        return response.get("role") in (None, "assistant")
    return isinstance(response, str)


def _responses(cell: Any) -> list[Any]:
    try:
        return responses_in(cell)
    except BadInput:
        return []


def _same_responses(one: Any, two: Any) -> bool:
    return _responses(one) == _responses(two)
