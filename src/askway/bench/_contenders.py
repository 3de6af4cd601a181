"""Renderers set up in processes of their own, ready to be timed."""

import os
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection

from loky.backend import get_context

from askway.bench._workload import SIDE_PX, VIEWS, workload
from askway.render import Images, make_renderer
from askway.scenes import Camera, Scene


@dataclass(frozen=True)
class SetUp:
    """One way to run a renderer: in how many processes, each with how many threads, and with what environment."""

    renderer: str
    processes: int
    threads: int
    environment: Mapping[str, str] = field(default_factory=dict)
    detail: int = 1

    def __str__(self) -> str:
        shape = (
            f"{self.processes} process{'es' * (self.processes > 1)} of {self.threads} thread{'s' * (self.threads > 1)}"
        )
        return ", ".join([shape, *filter(None, [self.environment.get("MUJOCO_GL")])])


class UnavailableError(Exception):
    """A renderer cannot run on this machine."""


class Contender:
    """Its processes share each step's views. They keep their images, so none pays for sending them back."""

    def __init__(self, set_up: SetUp, seed: int, steps: int) -> None:
        self._frames = steps * VIEWS
        context = get_context("loky")
        threads = dict.fromkeys(("OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), str(set_up.threads))
        self._pipes, self._processes = [], []
        for share in range(set_up.processes):
            ours, theirs = context.Pipe()
            environment = {**threads, "OPENBLAS_NUM_THREADS": "1", **set_up.environment}
            process = context.Process(
                target=_serve, args=(theirs, set_up, share, seed, steps), env=environment, daemon=True
            )
            process.start()
            theirs.close()
            self._pipes.append(ours)
            self._processes.append(process)
        try:
            self._wait()
        except UnavailableError:
            self.close()
            raise

    def frames_per_second(self) -> float:
        """Draw every step once."""
        start = time.perf_counter()
        for pipe in self._pipes:
            pipe.send_bytes(b"go")
        self._wait()
        return self._frames / (time.perf_counter() - start)

    def close(self) -> None:
        for process in self._processes:
            process.terminate()
            process.join()

    def _wait(self) -> None:
        for pipe in self._pipes:
            try:
                problem = pipe.recv_bytes().decode()
            except EOFError:
                problem = "its process ended"
            if problem:
                raise UnavailableError(problem)


def _serve(pipe: Connection, set_up: SetUp, share: int, seed: int, steps: int) -> None:
    try:
        scene, rings = workload(seed, steps, set_up.detail)
        render = _renderer(set_up.renderer, scene)
        batches = [ring[share :: set_up.processes] for ring in rings]
        for batch in batches[:2]:
            render(batch)
    except Exception as error:
        pipe.send_bytes(f"{type(error).__name__}: {error}".encode())
        os._exit(0)
    while True:
        pipe.send_bytes(b"")
        pipe.recv_bytes()
        for batch in batches:
            render(batch)


def _renderer(name: str, scene: Scene) -> Callable[[Sequence[Camera]], Images]:
    if name == "mujoco":
        from askway.bench._mujoco import MujocoRenderer

        return MujocoRenderer(scene, SIDE_PX, SIDE_PX).render
    if name == "embree":
        from askway.bench._embree import EmbreeRenderer

        return EmbreeRenderer(scene).render
    return make_renderer(scene, "gpu" if name == "askway-gpu" else "cpu").render
