"""The one table of routes, which the server and the static site's worker both read.

To add a route, write its work in `web/work/` and add a row. The work takes one request and gives
one reply, and its annotations are their shapes. It is named here and not imported, so that a
browser loads only what is asked for.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, get_type_hints

JSON, PDF = "application/json", "application/pdf"

MAX_BODY, MAX_LARGE_BODY = 32 * 1024, 1024 * 1024  # bytes

Work = Callable[[Any], Any]


class Route(NamedTuple):
    work_name: str
    dispatch: str  # the method of the server's Dispatcher that chooses its workers
    summary: str
    media_type: str = JSON
    max_body: int = MAX_BODY

    @property
    def module(self) -> str:
        return f"make24.web.work.{self.work_name.partition(':')[0]}"

    @property
    def work(self) -> Work:
        work: Work = getattr(import_module(self.module), self.work_name.partition(":")[2])
        return work

    @property
    def shapes(self) -> tuple[Any, Any]:
        """Of the request, and of the reply."""
        request, *_, reply = get_type_hints(self.work).values()
        return request, reply


ROUTES = {
    "solve": Route("solving:solve", "solve", "The distinct solutions of a hand, simplest first."),
    "rate": Route("solving:rate", "solve", "The level and the skill of a hand."),
    "reach": Route("reaching:reach", "reach", "A solution for each target that a hand makes."),
    "check": Route(
        "solving:check", "judge", 'Judge an expression, a list of rounds, or "no solution".'
    ),
    "grade": Route("solving:grade", "judge", "Find the final answer in free text, and judge it."),
    "deal": Route("playing:deal", "deal", "Start a round on a new puzzle."),
    "daily": Route("playing:deal_daily", "short", "Start a round on a puzzle of the day."),
    "round": Route(
        "playing:play",
        "round",
        "Take one action in a round. Send back the `puzzle` and `progress` of the last reply.",
    ),
    "play": Route(
        "player:play", "play", "Take one action in the page's game.", max_body=MAX_LARGE_BODY
    ),
    "records": Route(
        "player:records",
        "short",
        "What the page's Records view shows of a player.",
        max_body=MAX_LARGE_BODY,
    ),
    "projector": Route(
        "projector:projector",
        "game",
        "Take one action in a lesson or a duel on a projector.",
        max_body=MAX_LARGE_BODY,
    ),
    "challenge": Route("challenges:challenge", "short", "Deal the puzzles of a challenge."),
    "attempt": Route(
        "challenges:attempt", "attempt", "Take one action in a challenge.", max_body=MAX_LARGE_BODY
    ),
    "links": Route(
        "challenges:links", "short", "The links of challenges in a text.", max_body=MAX_LARGE_BODY
    ),
    "results": Route(
        "challenges:results", "game", "A class's table of results.", max_body=MAX_LARGE_BODY
    ),
    "spreadsheet": Route(
        "challenges:spreadsheet", "game", "The same as CSV.", max_body=MAX_LARGE_BODY
    ),
    "missed": Route("challenges:missed", "short", "A challenge of some puzzles of another."),
    "qr": Route("challenges:qr", "short", "A QR code."),
    "study": Route("studying:study", "study", "How many hands reach each target."),
    "worksheet": Route(
        "worksheets:worksheet", "file", "A PDF of puzzles, with an answer key.", PDF, MAX_LARGE_BODY
    ),
    "preview": Route(
        "worksheets:preview",
        "job",
        "The same worksheet as SVG, with its notes.",
        max_body=MAX_LARGE_BODY,
    ),
    "hands": Route(
        "hand_lists:hands",
        "job",
        "The hands in a file, as lines for a worksheet.",
        max_body=MAX_LARGE_BODY,
    ),
}
