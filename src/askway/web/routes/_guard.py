"""What every request must pass before it reaches a route: its host, its origin, its size and its rate."""

import hashlib
from collections.abc import Collection
from urllib.parse import urlsplit

from limits import RateLimitItem, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from askway.web.playing import Refused

MOST_BYTES = 16_384
REQUESTS, MESSAGES, WRONG_TOKENS = (
    RateLimitItemPerSecond(300, 5),
    RateLimitItemPerMinute(30),
    RateLimitItemPerMinute(30),
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def digest(token: str) -> bytes:
    """Looking one up by this takes no longer for a near miss."""
    return hashlib.sha256(token.encode(errors="replace")).digest()


class Rates:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def count(self, limit: RateLimitItem, what: str, who: object) -> None:
        if not self._limiter.hit(limit, what, str(who)):
            raise Refused(
                f"Too many {what}: the limit is {limit.amount} in {limit.get_expiry()} seconds. Wait a little.", 429
            )


class Guard:
    """`hosts` are the names by which the server may be called. Any other may be a hostile page's own name for it."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], url: str | None) -> None:
        self._app, self._hosts, self._public = app, hosts, url and urlsplit(url).netloc.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        fault = self._fault(Headers(scope=scope))
        await (JSONResponse({"error": fault[1]}, fault[0]) if fault else self._app)(scope, receive, send_guarded)

    def _fault(self, headers: Headers) -> tuple[int, str] | None:
        host, origin, size = headers.get("host", "").lower(), headers.get("origin"), headers.get("content-length", "0")
        if (host if host.endswith("]") or ":" not in host else host.rpartition(":")[0]).strip("[]") not in self._hosts:
            return 403, "This server does not go by that name. Its owner can give it one with --url."
        if origin is not None and origin.lower().partition("://")[2] not in (host, self._public):
            return 403, "Requests from other sites are refused."
        if "transfer-encoding" in headers:
            return 411, "A request must state its length."
        if int(size) > MOST_BYTES:
            return 413, f"A request may have {MOST_BYTES:,} bytes at most."
        return None
