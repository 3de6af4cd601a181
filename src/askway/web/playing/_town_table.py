"""FreeAskWorld's human baseline: the task `inquiry`, one key for each second."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from askway.core import Action, Ask, Move, Stop, Trajectory
from askway.geometry import Pose, wrap_angle
from askway.runs.hosting import HostedCast
from askway.web.playing._live_town import LiveTown, Sighted
from askway.web.playing._requests import Finish, InGame, Say, Stride
from askway.web.playing._table import Refused, Table
from askway.web.study import Game, Options, Outcome, Role, Store

_TOWNS_AT_ONCE = 4


class Towns:
    """Each walker needs a town in memory to themselves, so only so many walk at once, and the others wait."""

    def __init__(self, folder: Path, options: Options, cast: Callable[[], HostedCast]) -> None:
        self._file, self._options, self.cast = folder / "town.json", options, cast
        self._room, self._reading = asyncio.Semaphore(_TOWNS_AT_ONCE), asyncio.Lock()
        self._idle: list[Any] = []
        self._episodes: dict[str, Any] = {}

    async def episode(self, id: str) -> Any:
        async with self._reading:
            self._episodes = self._episodes or await asyncio.to_thread(self._read)
        return self._episodes[id]

    @asynccontextmanager
    async def task(self) -> AsyncIterator[Any]:
        async with self._room:
            task = self._idle.pop() if self._idle else self.cast().new_task()
            yield task
            self._idle.append(task)

    def _read(self) -> dict[str, Any]:
        from askway.tasks.inquiry import write_episodes

        task, options = self.cast().new_task(), self._options
        if not self._file.exists():
            partial = self._file.with_suffix(".partial")
            write_episodes(task.generate(seed=options.seed, count=options.town_episodes).episodes, partial)
            partial.replace(self._file)
        return {each.id: each for each in task.read(self._file).episodes}


class TownTable(Table):
    def __init__(self, game: Game, store: Store, wake: Callable[[int], None], towns: Towns) -> None:
        self._towns, self._busy, self._is_over = towns, asyncio.Lock(), asyncio.Event()
        super().__init__(game, store, wake)

    def view(self, role: Role) -> dict[str, Any]:
        seen, errand = self._sighted.observation, f"Find {self._episode.shop}."
        return {
            "hint": errand,
            "directions": seen.instruction.removeprefix(errand).strip(),
            "chat": [[each.question, each.answer] for each in self.game.dialog],
            "place": str(seen.decisions_left),
            "heading": seen.odometry.heading,
            "steps_left": seen.decisions_left,
            "stride_m": seen.body and seen.body.forward_m,
            "within_m": self._task.success_m,
            "has_guide": seen.has_guide,
            "can_ask": seen.can_ask,
            "bumped": seen.collided,
        }

    async def panorama(self, role: Role, key: str) -> bytes:
        if key != self.view(role)["place"]:
            raise Refused("There is a picture only of where you are.", 404)
        return self._sighted.panorama

    async def _end(self, outcome: Outcome) -> None:
        """To give up is not to stop, so it is a failure wherever it happens."""
        async with self._busy:
            try:
                if self.game.outcome or not self.is_ready:
                    self._record((None, "end", {"outcome": outcome}))
                elif isinstance(walk := await self._do(Stop()), Trajectory):
                    self._record(self._ending(replace(walk, stopped=False), outcome))
            finally:
                self._is_over.set()

    async def _prepare(self) -> None:
        self._episode, game = await self._towns.episode(self.game.episode), self.game
        async with self._towns.task() as self._task:
            if game.outcome:
                return
            done = [
                Move(**each.data) if each.kind == "step" else Ask(each.data["question"])
                for each in game.events
                if each.kind in ("step", "talk")
            ]
            answers = [each.answer or "" for each in game.dialog]
            self._town = LiveTown(
                self._towns.cast(), self._task, self._episode, done, answers, may_ask=game.kind == "town"
            )
            try:
                if isinstance(first := await asyncio.to_thread(self._town.do), Trajectory):
                    self._record(self._ending(first))
                    return
                self._sighted: Sighted = first
                self._start()
                await self._is_over.wait()
            finally:
                self._town.close()

    async def _act(self, role: Role, request: InGame, key: str) -> None:
        if isinstance(request, Finish) and request.kind == "leave":
            await self.end("left")
            return
        async with self._busy:
            if self.game.outcome or self._store.has_seen(key):
                return
            action, steps = self._action(request), sum(each.kind == "step" for each in self.game.events)
            try:
                result = await self._do(action)
                if isinstance(result, Trajectory):
                    self._record(self._ending(result), key=key)
                    return
                if isinstance(action, Move):
                    self._record((role, "step", asdict(action)), key=key)
                else:
                    self._record((role, "talk", {"step": steps, **asdict(result.observation.dialog[-1])}), key=key)
                self._sighted = result
            except Exception as error:
                # The town has gone on without its record, so the game cannot.
                self._fail(error)
            finally:
                if self.game.outcome:
                    self._is_over.set()

    def _action(self, request: InGame) -> Action:
        seen = self._sighted.observation
        if isinstance(request, Stride):
            turn_rad = wrap_angle(request.heading - seen.odometry.heading)
            right_m, ahead_m, _ = Pose(heading=turn_rad).places([request.right, request.ahead, 0]).tolist()
            return Move(ahead_m, right_m, turn_rad)
        if isinstance(request, Say) and not seen.can_ask:
            raise Refused(
                "Nobody is near enough, or you have only just asked."
                if seen.has_guide
                else "This walk has no questions."
            )
        if not isinstance(request, Say | Finish):
            raise Refused("That cannot be done in a town.", 403)
        return Ask(request.text) if isinstance(request, Say) else Stop()

    async def _do(self, action: Action) -> Sighted | Trajectory:
        return await asyncio.to_thread(self._town.do, action)

    def _ending(self, walk: Trajectory, outcome: Outcome | None = None) -> tuple[None, str, dict[str, Any]]:
        scores, (written,) = (
            self._task.measure(self._episode, walk),
            self._task.submission([(self._episode, walk)])["walks"],
        )
        outcome = outcome or ("arrived" if scores["sr"] else "missed")
        return None, "end", {"outcome": outcome, "scores": scores, "walk": written, "hit": walk.path[-1].hit}
