"""Episodes as a file that can be edited, to give them other words or other ends."""

import json
import math
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, NonNegativeInt, TypeAdapter

from askway.core import InputError
from askway.formats import Record, conform, read_json
from askway.geometry import Pose
from askway.tasks._files import Id, refuse_other_layout
from askway.tasks.inquiry._episode import InquiryEpisode, TownKey, errand
from askway.tasks.inquiry._generating import informer_spot
from askway.worlds.town import Conditions, Layout
from askway.worlds.town.visit import Host, Occasion

_FORMAT = 1
_NEAR_M = 20.0
_MAX_EPISODES, _MAX_CHARACTERS = 20_000, 10_000
_Metres = Annotated[float, Field(ge=-1e4, le=1e4)]
_ANY_CASE = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class _Entry(Record):
    model_config = ConfigDict(extra="forbid")

    id: Id
    town: NonNegativeInt
    layout: Annotated[Layout, _ANY_CASE]
    size: int = 5
    start: tuple[_Metres, _Metres]
    heading_deg: float
    shop: str
    shop_near: tuple[_Metres, _Metres] | None = None
    directions: Annotated[str, Field(max_length=_MAX_CHARACTERS)]
    hour: Annotated[float, Field(ge=0, lt=24)] = 12.0
    weather: Annotated[Conditions, _ANY_CASE] = "clear"
    informer: NonNegativeInt = 0
    informer_at: tuple[_Metres, _Metres] | None = None
    seed: Annotated[int, Field(ge=0, lt=2**31)] = 0


class _File(Record):
    format: Literal[1]
    language: Annotated[Literal["human", "generated"], _ANY_CASE] = "human"
    episodes: Annotated[list[_Entry], Field(fail_fast=True, max_length=_MAX_EPISODES)]


def write_episodes(episodes: Sequence[InquiryEpisode], file: str | Path) -> None:
    """Save episodes for `askway run inquiry --episodes FILE`, one to a line."""
    lines = []
    for episode in episodes:
        occasion = episode.occasion
        entry = _Entry(
            id=episode.id,
            town=episode.town.seed,
            layout=episode.town.layout,
            size=episode.town.size,
            start=(occasion.start.x, occasion.start.y),
            heading_deg=round(math.degrees(occasion.start.heading), 6),
            shop=episode.shop,
            shop_near=episode.route[-1],
            directions=episode.instruction.removeprefix(errand(episode.shop)).strip(),
            hour=occasion.hour,
            weather=occasion.conditions,
            informer=occasion.informer,
            informer_at=occasion.informer_at,
            seed=occasion.seed,
        )
        lines.append(json.dumps(entry.model_dump(), ensure_ascii=False))
    head = f'{{"format": {_FORMAT}, "language": "generated", "episodes": [\n'
    Path(file).write_text(head + ",\n".join(lines) + "\n]}\n", encoding="utf-8")


def read_episodes(
    file: Path, host_of: Callable[[TownKey], Host]
) -> tuple[list[InquiryEpisode], Literal["human", "generated"]]:
    """The episodes, each checked against its town, and who wrote their words."""
    value = read_json(file)
    refuse_other_layout(value, file, "inquiry", "episodes")
    found = conform(TypeAdapter(_File), value, file, "inquiry episodes of format 1 (see docs/inquiry.md)")
    keys = [TownKey(entry.town, entry.layout, entry.size) for entry in found.episodes]
    if len({key.seed for key in keys}) < len(set(keys)):
        raise InputError(f"{file} gives one town two layouts or sizes. Give each its own number.")
    episodes: dict[int, InquiryEpisode] = {}
    # Town by town, so that each is built once.
    for number in sorted(range(len(keys)), key=keys.__getitem__):
        try:
            episodes[number] = _episode(found.episodes[number], keys[number], host_of(keys[number]))
        except InputError as error:
            raise InputError(f"{file}, episode {found.episodes[number].id}: {error}") from None
    return [episodes[number] for number in range(len(keys))], found.language


def _episode(entry: _Entry, key: TownKey, host: Host) -> InquiryEpisode:
    goal = _shop(entry, host)
    shop = host.town.map.landmarks[goal]
    if entry.informer >= len(host.residents):
        raise InputError(f"its informer is number {entry.informer}, of {len(host.residents)} people. Raise people.")
    informer_at = entry.informer_at or informer_spot(host, entry.start, random.Random(entry.seed))
    if informer_at is None or not host.walks.is_lawful([entry.start, informer_at]).all():
        raise InputError(f"the start {list(entry.start)} or its informer is not on free pavement. Move it.")
    if not 1 <= math.dist(entry.start, informer_at) <= 4:
        raise InputError("informer_at must be 1 to 4 m from the start. Leave it out to have it chosen.")
    if not len(route := host.walks.shortest(entry.start, shop.position).round(2)):
        raise InputError(f"{shop.text} cannot be reached from the start. Choose another shop or start.")
    return InquiryEpisode(
        id=entry.id,
        scene=host.town.name,
        split="file",
        instruction=f"{errand(shop.text)} {entry.directions}".strip(),
        town=key,
        occasion=Occasion(
            start=Pose(*entry.start, heading=math.radians(entry.heading_deg)),
            hour=entry.hour,
            conditions=entry.weather,
            informer=entry.informer,
            informer_at=informer_at,
            seed=entry.seed,
        ),
        shop=shop.text,
        goal=goal,
        route=tuple((x, y) for x, y in route.tolist()),
    )


def _shop(entry: _Entry, host: Host) -> int:
    landmarks, wanted = host.town.map.landmarks, entry.shop.casefold().split()
    branches = [number for number, each in enumerate(landmarks) if wanted and each.text.casefold().split() == wanted]
    if not branches:
        raise InputError(f"{host.town.name} has no shop named {entry.shop[:80]!r}. Check the name and the town.")
    near = [
        each
        for each in branches
        if not entry.shop_near or math.dist(landmarks[each].position, entry.shop_near) < _NEAR_M
    ]
    if len(near) != 1:
        where = " and ".join(f"[{x:.0f}, {y:.0f}]" for x, y in (landmarks[each].position for each in branches))
        raise InputError(f"{entry.shop} has branches at {where}. Give one as shop_near.")
    return near[0]
