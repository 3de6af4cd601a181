"""Spreading episodes over workers, each behind an `Executor` of its own.

With one executor a worker, a scene's episodes stay with the process that has loaded it, and a death is traced to the
episode that was being played.
"""

import time
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pickle import PicklingError
from uuid import uuid4

from askway.core import InputError
from askway.runs._crew import Crew, never_arrived
from askway.runs._records import Played, RecordKey
from askway.runs._stage import Assignment, Cast
from askway.runs._troupe import Troupe
from askway.tasks import HouseStore

_JOBS_IN_FLIGHT = 2
# Quick episodes go several to a job, so that the journey to a worker is small beside the work.
_JOB_S, _MOST_IN_A_JOB, _COUNT_WORKERS_S = 0.4, 64, 2.0


_troupes: dict[tuple[str, str], Troupe] = {}


def _play(
    cast: Cast, lane: str, more: Sequence[Assignment], count: int, houses: Mapping[str, bytes]
) -> tuple[list[Played], float]:
    """Take on more episodes, and return those of the lane's that finish next, with the seconds that they took."""
    if (key := (cast.token, lane if cast.concurrency > 1 else "")) not in _troupes:
        # A cluster's worker outlives the run, and may serve another at the same time.
        for done in [each for each, troupe in _troupes.items() if not troupe.owed]:
            del _troupes[done]
        _troupes[key] = Troupe(cast)
    troupe, began = _troupes[key], time.monotonic()
    troupe.keep_houses(houses)
    troupe.add(more)
    return [troupe.next_played() for _ in range(count)], time.monotonic() - began


@dataclass(eq=False)
class _Lane:
    """`suspects` were being played when the worker died. Each is played again alone, to find the one to blame."""

    executor: Executor
    name: str = field(default_factory=lambda: uuid4().hex)
    job_size: int = 1
    waiting: deque[Assignment] = field(default_factory=deque)
    suspects: deque[Assignment] = field(default_factory=deque)
    taken: dict[RecordKey, Assignment] = field(default_factory=dict)
    jobs: deque[Future[tuple[list[Played], float]]] = field(default_factory=deque)


def by_scene(assignments: Sequence[Assignment]) -> list[deque[Assignment]]:
    """The assignments of each scene, the scene with the most first."""
    scenes: dict[str, deque[Assignment]] = {}
    for assignment in assignments:
        scenes.setdefault(assignment.episode.scene, deque()).append(assignment)
    return sorted(scenes.values(), key=len, reverse=True)


def play_on_workers(
    cast: Cast,
    assignments: Sequence[Assignment],
    crew: Crew,
    *,
    houses: HouseStore | None,
    on_death: Callable[[Assignment], Played],
) -> Generator[Played, None, None]:
    """Yield one record for each assignment as it finishes. `on_death` records one that keeps killing its worker."""
    scenes = deque(by_scene(assignments))
    lanes: list[_Lane] = []
    suspected: set[RecordKey] = set()  # The first death may have had nothing to do with the episode.
    try:
        while True:
            lanes += [_Lane(crew.take_worker()) for _ in range(min(crew.size(), len(assignments)) - len(lanes))]
            _hand_out(cast, lanes, scenes, houses)
            oldest = {lane.jobs[0]: lane for lane in lanes if lane.jobs}
            if not oldest:
                return
            for future in wait(oldest, _COUNT_WORKERS_S, return_when=FIRST_COMPLETED).done:
                lane = oldest[future]
                lane.jobs.popleft()
                try:
                    finished, seconds = future.result()
                except (PicklingError, BrokenExecutor) as error:
                    if never_arrived(error):
                        raise InputError(
                            "The players or their settings cannot be sent to a worker process. "
                            "Define them in a module that can be imported, or use one worker."
                        ) from error
                    _restart(lane, crew, cast.concurrency)
                    if lane.suspects[0].key in suspected:
                        yield on_death(lane.suspects.popleft())
                    suspected.update(each.key for each in lane.suspects)
                else:
                    # A model's error would take the rest of its job with it.
                    most = 1 if cast.models.chosen else min(2 * lane.job_size, _MOST_IN_A_JOB)
                    lane.job_size = min(max(int(_JOB_S * len(finished) / max(seconds, 1e-3)), 1), most)
                    for played in finished:
                        del lane.taken[played.record.key]
                        if lane.suspects:
                            lane.suspects.popleft()
                        yield played
    finally:
        for lane in lanes:
            lane.executor.shutdown(cancel_futures=bool(lane.taken))


def _hand_out(cast: Cast, lanes: list[_Lane], scenes: deque[deque[Assignment]], houses: HouseStore | None) -> None:
    """Each lane gets a job before any gets a second, which keeps its worker busy while a result travels."""
    for in_flight in range(_JOBS_IN_FLIGHT):
        for lane in (each for each in lanes if len(each.jobs) == in_flight):
            # Episodes that wait on a server overlap, so a job begins some and ends with whichever finishes.
            room = lane.job_size if cast.concurrency == 1 else cast.concurrency + in_flight - len(lane.taken)
            if lane.suspects:
                more = [] if lane.taken else [lane.suspects[0]]
            else:
                more = list(islice(iter(partial(_next_for, lane, scenes, lanes), None), room))
            lane.taken |= {each.key: each for each in more}
            if count := len(more) if cast.concurrency == 1 else int(len(lane.taken) > in_flight):
                lane.jobs.append(_send(lane, cast, more, count, houses))


def _next_for(lane: _Lane, scenes: deque[deque[Assignment]], lanes: list[_Lane]) -> Assignment | None:
    if not lane.waiting and scenes:
        lane.waiting = scenes.popleft()
    elif not lane.waiting:
        longest = max((other.waiting for other in lanes), key=len)
        lane.waiting = deque(longest.pop() for _ in range((len(longest) + 1) // 2))
    return lane.waiting.popleft() if lane.waiting else None


def _send(
    lane: _Lane, cast: Cast, more: Sequence[Assignment], count: int, houses: HouseStore | None
) -> Future[tuple[list[Played], float]]:
    packed = {each.episode.scene: houses.packed(each.episode.scene) for each in more} if houses else {}
    try:
        return lane.executor.submit(_play, cast, lane.name, more, count, packed)
    except BrokenExecutor as error:
        failed: Future[tuple[list[Played], float]] = Future()
        failed.set_exception(error)
        return failed


def _restart(lane: _Lane, crew: Crew, concurrency: int) -> None:
    lane.executor.shutdown(cancel_futures=True)
    lane.executor, lane.name = crew.take_worker(), uuid4().hex
    taken, at_once = list(lane.taken.values()), max(concurrency, lane.job_size)
    lane.suspects = lane.suspects or deque(taken[:at_once])
    lane.waiting.extendleft(reversed(taken[at_once:]))
    lane.taken, lane.jobs = {}, deque()
