"""A show as JSON, which one tab keeps. Its puzzles are left out, since the challenge has them."""

from typing import Any

from make24.game.player.storage import plain
from make24.game.projector.slides import most_parts
from make24.game.projector.state import Show
from make24.model.errors import BadInput
from make24.model.from_json import from_json


def stored(show: Show) -> dict[str, Any]:
    return {name: plain(value) for name, value in vars(show).items() if name != "links"}


def restored(data: dict[str, Any] | None, links: list[str]) -> Show:
    """A show that has not begun from nothing."""
    show = from_json(Show, {**(data or {}), "links": links})
    for slide in show.trail:
        if not (0 <= slide.puzzle < len(links) and 1 <= slide.part <= most_parts(slide)):
            raise BadInput("json.odd_value", given=list(slide))
    return show
