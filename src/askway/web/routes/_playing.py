"""A participant's routes. None names a game or a role: the token decides both."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Response
from fastapi import Request as HttpRequest
from fastapi.responses import JSONResponse

from askway.web.playing import HouseTable, Lobby, Refused, Request
from askway.web.routes._guard import MESSAGES
from askway.web.routes._keys import Keys
from askway.web.study import Person

_WAITS, _WAIT_S = 10, 2.0


def playing_routes(lobby: Lobby, keys: Keys) -> APIRouter:
    router, Me = APIRouter(), Annotated[Person, Depends(keys.person)]

    @router.get("/state")
    async def state(person: Me, http: HttpRequest, seen: str = "") -> Response:  # type: ignore[valid-type]
        """It answers when there is something newer than the revision `seen`, or after 20 seconds."""
        for _ in range(_WAITS):
            if await lobby.wait_for_news(person, seen, _WAIT_S) or await http.is_disconnected():
                break
        return JSONResponse(lobby.view(person))

    @router.post("/act")
    async def act(person: Me, request: Annotated[Request, Body()]) -> Response:  # type: ignore[valid-type]
        if request.kind == "say":
            keys.rates.count(MESSAGES, "messages", id(person))
        await lobby.act(person, request)
        return JSONResponse(lobby.view(person))

    @router.get("/panorama")
    async def panorama(person: Me, place: str) -> Response:  # type: ignore[valid-type]
        table, role = lobby.table_of(person)
        return Response(await table.panorama(role, place), media_type="image/jpeg")

    @router.get("/house")
    async def house(person: Me) -> Response:  # type: ignore[valid-type]
        table, role = lobby.table_of(person)
        if role != "guide" or not isinstance(table, HouseTable):
            raise Refused("Only the guide knows the house.", 403)
        return JSONResponse(table.guidebook)

    return router
