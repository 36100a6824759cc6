"""A show as the page draws it. Nothing of a solution is in it before its slide."""

from typing import Any

from make24.game import drawing
from make24.game.links import read_link
from make24.game.player.screen import is_playing_cards, rule_of
from make24.game.progress import Progress
from make24.game.projector import slides
from make24.game.projector.state import SIDES, Show, Side
from make24.game.round import Round
from make24.game.view import round_view
from make24.messages import text
from make24.model.expression import Expr

_USUAL_NAMES = ("projector.first_side", "projector.second_side")
_LEADS_TO = {
    "puzzle": "projector.to_puzzle",
    "hint": "projector.to_hint",
    "step": "projector.to_step",
    "ways": "projector.to_ways",
    "end": "projector.to_end",
}


def screen(show: Show) -> dict[str, Any]:
    """`page/projector/screen.js` has its shape."""
    slide = show.slide
    has_cards = slide.stage not in ("ready", "end")
    return {
        "at": show.seen,
        "position": show.position,
        "stage": slide.stage,
        "number": slide.puzzle + 1,
        "count": len(show.links),
        "options": vars(show.options),
        "is_blank": show.is_blank,
        "is_thinking": slide.is_thinking,
        "forward": _forward(show),
        "headline": _headline(show),
        "remark": str(show.bout.said.message) if show.bout.said and slide.is_thinking else "",
        "timer": _timer(show),
        "hand": _hand(show) if has_cards else None,
        "hints": _hints(show),
        "ways": list(map(drawing.solution, _ways(show))),
        "sides": [_side(show, side) for side in SIDES] if show.options.is_duel else [],
        "is_answering": show.bout.answering is not None,
        "is_won": slide.stage == "step" and show.bout.winner is not None,
    }


def _forward(show: Show) -> str:
    """What the next press shows."""
    stage = slides.following(show).stage
    is_first_step = stage == "step" and show.slide.is_thinking
    return text("projector.to_solution" if is_first_step else _LEADS_TO[stage])


def _headline(show: Show) -> str:
    slide, bout = show.slide, show.bout
    if slide.stage == "end":
        return _ending(show)
    if slide.stage == "ways":
        return _ways_title(show)
    if slide.stage == "step":
        return _outcome(show)
    if not (show.options.is_duel and slide.is_thinking):
        return ""
    if bout.answering is not None:
        return text("projector.answering", name=_name(show, bout.answering))
    waiting = [side for side in SIDES if bout.can_buzz(side)]
    if len(waiting) == 1:
        return text("projector.chance", name=_name(show, waiting[0]))
    return "" if waiting or bout.winner is not None else text("projector.no_point")


def _ways_title(show: Show) -> str:
    _, has_more = slides.listed_ways(show.link)
    count, pages = len(slides.other_ways(show)), slides.page_count(show)
    room = pages * slides.ways_a_page(show)
    if count > room:
        title = text("projector.first_ways", shown=room)
    else:
        title = text("projector.some_ways" if has_more else "projector.ways", count=count)
    if pages == 1:
        return title
    return text("projector.page", title=title, page=show.slide.part, pages=pages)


def _outcome(show: Show) -> str:
    winner, has_none = show.bout.winner, slides.solution(show) is None
    if winner is None:
        return text("projector.none", target=read_link(show.link).target) if has_none else ""
    return text(
        "projector.scored_none" if has_none else "projector.scored", name=_name(show, winner)
    )


def _ending(show: Show) -> str:
    first, second = show.scores
    if not show.options.is_duel:
        return text("projector.done")
    if first == second:
        return text("projector.draw")
    return text("projector.wins", name=_name(show, 0 if first > second else 1))


def _timer(show: Show) -> dict[str, Any] | None:
    left, whole = show.seconds_left, show.options.thinking_seconds
    if show.bout.answering is not None:
        left, whole = show.bout.seconds_left, show.options.answer_seconds
    if not (show.slide.is_thinking and (left or whole)):
        return None
    return {"left": left, "whole": max(whole, left), "is_ticking": show.is_ticking}


def _hand(show: Show) -> dict[str, Any]:
    puzzle, slide = read_link(show.link), show.slide
    moves = list(show.bout.moves) if show.bout.answering is not None else []
    game = Round(puzzle, Progress(moves), full_recap=False)
    way = slides.solution(show) if slide.stage == "step" else None
    if way:
        game.board.take(list(way.steps())[: slide.part])
    view = round_view(game)
    return {
        "target": view["target"],
        "slots": view["slots"],
        "operations": view["operations"],
        "rounds": view["rounds"],
        "rule": str(rule_of(puzzle.rules)),
        "is_playing_cards": is_playing_cards(puzzle),
        "join": next((move for move in moves[-1:] if not isinstance(move, str)), None),
        "solution": drawing.solution(way) if way and slide.part >= slides.step_count(way) else None,
    }


def _hints(show: Show) -> list[str]:
    count = show.slide.part if show.slide.stage == "hint" else 0
    return [str(slides.hint(show.link, stage + 1)) for stage in range(count)]


def _ways(show: Show) -> list[Expr]:
    if show.slide.stage != "ways":
        return []
    page, size = show.slide.part, slides.ways_a_page(show)
    return slides.other_ways(show)[(page - 1) * size : page * size]


def _side(show: Show, side: Side) -> dict[str, Any]:
    return {
        "name": _name(show, side),
        "score": show.scores[side],
        "can_buzz": show.can_buzz(side),
        "is_answering": show.bout.answering == side,
        "has_missed": show.slide.is_thinking and side in show.bout.missed,
    }


def _name(show: Show, side: Side) -> str:
    return show.options.names[side] or text(_USUAL_NAMES[side])
