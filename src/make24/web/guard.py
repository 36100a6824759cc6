"""What holds for every request: its language, a size limit, strict headers, no work for nobody."""

import asyncio
import json

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from make24.messages import language_for, speaking, text
from make24.web.refusals import BUSY
from make24.web.routes import MAX_BODY, ROUTES

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
    (b"vary", b"Accept-Language"),
]


def refusal(status: int, detail: str) -> Response:
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        with speaking(language_for(",".join(Headers(scope=scope).getlist("accept-language")))):
            await self._admit(scope, receive, send)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Read the body, and answer unless it is too large."""

        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        route = ROUTES.get(scope["path"].removeprefix("/api/"))
        body, most = b"", route.max_body if route else MAX_BODY
        while len(body) <= most and not _declares_more(scope, most):
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            if len(body) <= most and not message.get("more_body"):
                await self._answer(scope, body, receive, send_strictly)
                return
        too_large = refusal(413, text("web.too_large", most=most))
        await too_large(scope, receive, send_strictly)

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        """Run the app for as long as the client waits."""
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        if scope["method"] != "POST":  # a file of the page, which is no work
            await self.app(scope, replay, send)
            return
        answering = asyncio.ensure_future(self.app(scope, replay, send))
        leaving = asyncio.ensure_future(receive())  # after the body, all that can come is the end
        leaving.add_done_callback(lambda _: answering.cancel())
        try:
            await answering
        except asyncio.CancelledError:
            if not leaving.done():  # Ctrl-C, which should end in a reply and no traceback
                await refusal(BUSY, text("web.stopping"))(scope, receive, send)
        finally:
            leaving.cancel()


def _declares_more(scope: Scope, most: int) -> bool:
    try:
        return int(dict(scope["headers"]).get(b"content-length", 0)) > most
    except ValueError:
        return False  # the body is measured as it comes
