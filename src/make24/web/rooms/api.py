"""The routes of live races, which are not in the table that the static site shares."""

from collections.abc import Awaitable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import Field

from make24.web import shapes
from make24.web.addresses import in_link, is_loopback, reachable
from make24.web.rooms.races import Races, Reply
from make24.web.rooms.rooms import Gone
from make24.web.routes import JSON
from make24.web.work.encoding import encoded

Typed = Annotated[shapes.Text, Field(max_length=200)]


class TokenIn(shapes.Request):
    token: str = Field(pattern="^[0-9a-f]{32,64}$", description="Random, and made by the client.")


class OpenIn(TokenIn):
    challenge: shapes.Text


class WatchIn(TokenIn):
    seen: Typed = Field("", description="That of the last reply, to wait until it is outdated.")


class CommandIn(TokenIn):
    command: Literal["start", "end", "remove", "release", "close"]
    player: int = Field(0, ge=0, lt=2**63, description="The `id` of the one to remove or release.")


class JoinIn(TokenIn):
    code: Typed
    name: Typed


class ActIn(TokenIn):
    action: dict[str, Any] = Field(default_factory=dict)
    press: Typed = Field(description="The same each time that this action is sent.")


def race_routes(races: Races, listening_on: str) -> APIRouter:
    """A reply has only `gone`, which says why, if its token is no longer known."""
    api, rooms = APIRouter(), races.rooms

    @api.post("/addresses")
    async def addresses(request: Request) -> Reply:
        """Where others can reach the server, which it tells only its own computer.

        `own` is the sender's address, if it is one of those.
        """
        sender, known = _sender(request), reachable(listening_on)
        is_own = in_link(sender) in known and sender != listening_on  # so localhost works too
        return {
            "addresses": known if is_loopback(sender) else [],
            "own": sender if is_own else None,
        }

    @api.post("/race/open")
    async def open_room(body: OpenIn, request: Request) -> Reply:
        """Open a room, as its host."""
        return races.host_view(rooms.open(body.token, body.challenge, _sender(request)))

    @api.post("/race/host")
    async def host(body: WatchIn) -> Response:
        """The scoreboard."""
        return await _answer(races.watch_as_host(body.token, body.seen))

    @api.post("/race/command")
    async def command(body: CommandIn) -> Response:
        """Start or end the race, remove or release a player, or delete the room."""
        return await _answer(_obey(races, body))

    @api.post("/race/results")
    async def results(body: TokenIn) -> Reply:
        """The token of each player's result, for the host once the race is over."""
        return {"results": await races.results(rooms.hosted(body.token))}

    @api.post("/race/join")
    async def join(body: JoinIn, request: Request) -> Reply:
        """Join a room, as a player."""
        player = rooms.join(body.token, body.code, body.name, _sender(request))
        rooms.note_use(player.room)
        races.tell(player.room, "host")
        return races.player_view(player)

    @api.post("/race/wait")
    async def wait(body: WatchIn) -> Response:
        """Whether the race has started or ended."""
        return await _answer(races.watch_as_player(body.token, body.seen))

    @api.post("/race/act")
    async def act(body: ActIn) -> Response:
        """Take one action. The server judges it and times it."""
        return await _answer(races.act(body.token, body.action, body.press))

    return api


async def _obey(races: Races, body: CommandIn) -> Reply:
    rooms = races.rooms
    room = rooms.hosted(body.token)
    rooms.note_use(room)
    if body.command in ("remove", "release"):
        {"remove": rooms.remove, "release": rooms.release}[body.command](room, body.player)
    else:
        {"start": rooms.start, "end": rooms.end, "close": rooms.close}[body.command](room)
    races.tell(room, "host", "players")
    return {}


async def _answer(coming: Awaitable[Reply]) -> Response:
    try:
        reply = await coming
    except Gone as error:
        reply = {"gone": str(error)}
    return Response(encoded(reply), media_type=JSON)


def _sender(request: Request) -> str:
    return request.client.host if request.client else ""
