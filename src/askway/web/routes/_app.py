"""Putting the routes together."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from askway.core import InputError
from askway.web.playing import Lobby, Refused
from askway.web.routes._browsing import browsing_routes
from askway.web.routes._guard import Guard
from askway.web.routes._keys import Keys
from askway.web.routes._owning import owning_routes
from askway.web.routes._playing import playing_routes

_STATIC = Path(__file__).parents[1] / "static"


def make_app(lobby: Lobby, *, folder: Path, runs: Path, hosts: Collection[str], url: str | None) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        clock = asyncio.create_task(lobby.keep_time())
        await asyncio.sleep(0)
        yield
        clock.cancel()

    # FastAPI's own pages of documentation would load scripts from another host.
    app, keys = FastAPI(openapi_url=None, lifespan=lifespan), Keys(lobby.store)
    app.include_router(playing_routes(lobby, keys), prefix="/api")
    for router in (owning_routes(lobby, folder, url), browsing_routes(runs)):
        app.include_router(router, prefix="/api", dependencies=[Depends(keys.owner)])
    app.get("/")(lambda: FileResponse(_STATIC / "owner.html"))
    app.get("/play")(lambda: FileResponse(_STATIC / "play.html"))
    app.mount("/static", StaticFiles(directory=_STATIC))
    for kind in (Refused, InputError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _in_words)
    return Guard(app, hosts, url)


async def _in_words(request: Request, error: Any) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        field, problem = str(fault["loc"][-1])[:40], fault["msg"].removeprefix("Value error, ")[:200]
        return JSONResponse(
            {"error": f"The {field} will not do: {problem[0].lower()}{problem[1:]}.".encode(errors="replace").decode()},
            422,
        )
    if isinstance(error, HTTPException):
        return JSONResponse({"error": str(error.detail)}, error.status_code)
    return JSONResponse({"error": str(error)}, getattr(error, "status", 400))
