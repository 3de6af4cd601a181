"""Spreading episodes over workers, each behind an `Executor` of its own.

With one executor a worker, a scene's episodes stay with the process that has loaded it, and a death is traced to the
episode that was being played.
"""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pickle import PicklingError
from typing import ParamSpec, Protocol, TypeVar
from uuid import uuid4

import loky

from askway.core import InputError
from askway.runs._records import Played, RecordKey
from askway.runs._stage import Assignment, Cast
from askway.runs._troupe import Troupe

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
)
_JOBS_IN_FLIGHT = 2
# Quick episodes go several to a job, so that the journey to a worker is small beside the work.
_JOB_S, _MOST_IN_A_JOB, _COUNT_WORKERS_S = 0.4, 64, 2.0
_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")


class Crew(Protocol):
    """Where workers come from."""

    def size(self) -> int:
        """How many there are now."""

    def open_worker(self) -> Executor:
        """One that carries out its jobs in order, and raises `BrokenExecutor` once it has died."""


@dataclass(frozen=True)
class LocalCrew:
    workers: int

    def size(self) -> int:
        return self.workers

    def open_worker(self) -> Executor:
        return LocalWorker(thread_share(self.workers))


def thread_share(workers: int) -> dict[str, str]:
    """The environment that gives a worker its part of the cores, or of the threads that the user has allowed."""
    asked = (os.environ.get(name, "") for name in ("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"))
    budget = min((int(each) for each in asked if each.isdecimal()), default=loky.cpu_count())
    return dict.fromkeys(_THREAD_VARIABLES, str(max(1, budget // workers)))


class LocalWorker(Executor):
    """One process on this machine, which ends when this one does, however that happens."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._lifeline = Pipe(duplex=False)
        self._pool = loky.ProcessPoolExecutor(
            max_workers=1, env=dict(environment), initializer=_start_worker, initargs=(self._lifeline[0],)
        )

    def submit(
        self, fn: Callable[_Parameters, _Returned], /, *args: _Parameters.args, **kwargs: _Parameters.kwargs
    ) -> Future[_Returned]:
        future: Future[_Returned] = self._pool.submit(fn, *args, **kwargs)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._pool.shutdown(wait=wait, kill_workers=cancel_futures)
        for end in self._lifeline:
            end.close()


def _start_worker(lifeline: Connection) -> None:
    def follow_driver() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    threading.Thread(target=follow_driver, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the driver deals with it.
    os.dup2(2, 1)  # What players print must not mix with --json.
    sys.stdout = sys.stderr


def never_arrived(error: BaseException) -> bool:
    """Whether a job failed because it could not be packed or unpacked. A death raises a subclass of the latter."""
    return isinstance(error, PicklingError) or type(error) is loky.BrokenProcessPool


_troupes: dict[tuple[str, str], Troupe] = {}


def _play(cast: Cast, lane: str, more: Sequence[Assignment], count: int) -> tuple[list[Played], float]:
    """Take on more episodes, and return those of the lane's that finish next, with the seconds that they took."""
    if (key := (cast.token, lane if cast.concurrency > 1 else "")) not in _troupes:
        # A cluster's worker outlives the run, and may serve another at the same time.
        for done in [each for each, troupe in _troupes.items() if not troupe.owed]:
            del _troupes[done]
        _troupes[key] = Troupe(cast)
    troupe, began = _troupes[key], time.monotonic()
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
    on_death: Callable[[Assignment], Played],
) -> Generator[Played, None, None]:
    """Yield one record for each assignment as it finishes. `on_death` records one that keeps killing its worker."""
    scenes = deque(by_scene(assignments))
    lanes: list[_Lane] = []
    suspected: set[RecordKey] = set()  # The first death may have had nothing to do with the episode.
    try:
        while True:
            lanes += [_Lane(crew.open_worker()) for _ in range(min(crew.size(), len(assignments)) - len(lanes))]
            _hand_out(cast, lanes, scenes)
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


def _hand_out(cast: Cast, lanes: list[_Lane], scenes: deque[deque[Assignment]]) -> None:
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
                lane.jobs.append(_send(lane, cast, more, count))


def _next_for(lane: _Lane, scenes: deque[deque[Assignment]], lanes: list[_Lane]) -> Assignment | None:
    if not lane.waiting and scenes:
        lane.waiting = scenes.popleft()
    elif not lane.waiting:
        longest = max((other.waiting for other in lanes), key=len)
        lane.waiting = deque(longest.pop() for _ in range((len(longest) + 1) // 2))
    return lane.waiting.popleft() if lane.waiting else None


def _send(lane: _Lane, cast: Cast, more: Sequence[Assignment], count: int) -> Future[tuple[list[Played], float]]:
    try:
        return lane.executor.submit(_play, cast, lane.name, more, count)
    except BrokenExecutor as error:
        failed: Future[tuple[list[Played], float]] = Future()
        failed.set_exception(error)
        return failed


def _restart(lane: _Lane, crew: Crew, concurrency: int) -> None:
    lane.executor.shutdown(cancel_futures=True)
    lane.executor, lane.name = crew.open_worker(), uuid4().hex
    taken, at_once = list(lane.taken.values()), max(concurrency, lane.job_size)
    lane.suspects = lane.suspects or deque(taken[:at_once])
    lane.waiting.extendleft(reversed(taken[at_once:]))
    lane.taken, lane.jobs = {}, deque()
