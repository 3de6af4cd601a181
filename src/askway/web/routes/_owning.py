"""The owner's routes for the study: invitations, progress and the export."""

import asyncio
import shutil
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel, Field

from askway.web.exporting import export_study, game_rows, statistics_of
from askway.web.playing import Lobby, Refused
from askway.web.study import Activity, generated_items

_MOST_PEOPLE, _GAMES_SHOWN = 5000, 200


class Invitations(BaseModel):
    activity: Activity
    count: Annotated[int, Field(ge=1, le=200)] = 1
    practice: Annotated[int, Field(ge=0, le=20)] = 2
    quota: Annotated[int, Field(ge=1, le=1000)] = 10


def owning_routes(lobby: Lobby, folder: Path, url: str | None) -> APIRouter:
    router, store = APIRouter(), lobby.store
    options = store.options

    @router.get("/study")
    async def study() -> dict[str, Any]:
        people = [
            {"id": each.id, "token": each.token, "activity": each.activity, "name": each.name}
            | {"stage": lobby.stage(each), "played": lobby.played(each), "of": each.practice + each.quota}
            for each in store.people.values()
        ]
        episodes = lobby.studio.houses.episodes.values()
        about = {"name": folder.resolve().name, "url": url, "episodes": len(episodes), "minutes": options.minutes}
        about |= {"houses": len({each.scene for each in episodes}), **lobby.studio.cast.names}
        games = game_rows(store, islice(reversed(store.games.values()), _GAMES_SHOWN))
        return about | {"people": people, "games": games, "statistics": statistics_of(store)}

    @router.get("/games/{number}")
    async def dialog(number: int) -> list[list[str | None]]:
        if number not in store.games:
            raise Refused("There is no such game.", 404)
        return [[each.question, each.answer] for each in store.games[number].dialog]

    @router.post("/games/{number}")
    async def exclude(number: int, is_excluded: Annotated[bool, Body(embed=True)]) -> None:
        await dialog(number)
        store.exclude(store.games[number], is_excluded)

    @router.post("/invitations")
    async def invite(wanted: Invitations) -> list[str]:
        if len(store.people) + wanted.count > _MOST_PEOPLE:
            raise Refused(f"A study is limited to {_MOST_PEOPLE:,} links. Begin another with --out.")
        if wanted.activity in ("navigator", "guide"):
            await lobby.studio.check_programs()
        if wanted.activity == "rating" and not store.items:
            store.add_items(await asyncio.to_thread(generated_items, options.seed))
        practice = 0 if wanted.activity == "rating" else wanted.practice
        return [each.token for each in store.invite(wanted.activity, wanted.count, practice, wanted.quota)]

    @router.get("/export")
    def export() -> Response:
        with TemporaryDirectory() as scratch:
            written = export_study(folder, to=Path(scratch, "export")).folder
            return Response(
                Path(shutil.make_archive(str(written), "zip", written)).read_bytes(), media_type="application/zip"
            )

    return router
