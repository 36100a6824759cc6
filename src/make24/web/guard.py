"""What holds for every request: a limit on its size, and strict headers on the reply."""

import json

from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 32 * 1024

_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        b"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-cache"),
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

        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        body, message = b"", {"type": "http.request", "more_body": True}
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        while message.get("more_body") and max(declared, len(body)) <= MAX_BODY:
            message = dict(received := await receive())
            body += received.get("body", b"")
        unread = [message | {"body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        too_large = max(declared, len(body)) > MAX_BODY
        app = (
            refusal(413, f"a request may have at most {MAX_BODY:,} bytes")
            if too_large
            else self.app
        )
        await app(scope, replay, send_strictly)
