"""`askway bench render`: frames a second beside MuJoCo and Embree."""

import logging
import statistics
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np

from askway.bench._contenders import Contender, SetUp, UnavailableError
from askway.bench._workload import VIEWS, workload
from askway.core import InputError
from askway.render import make_renderer
from askway.render.cpu import thread_budget
from askway.scenes import Camera, Scene

_LOG = logging.getLogger("askway")
_PACKAGES = {"mujoco": "mujoco", "embree": "embreex"}
_AGREE_WITHIN_M = 0.01
_DETAIL = 10
_MAX_STEPS = 1000


@dataclass(frozen=True, kw_only=True)
class RenderSpeeds:
    """What one run measured.

    Attributes:
        fps: Frames of RGB and depth a second, for each renderer in its quickest set-up.
        set_ups: Which that was.
        missing: Why each renderer that has no figure could not run.
        fps_at_ten_times: Askway's, with every triangle cut into ten.
        depth_agreement: The share of pixels whose depth is within 1 cm of Embree's.
    """

    fps: dict[str, float]
    set_ups: dict[str, str]
    missing: dict[str, str]
    triangles: int
    threads: int
    fps_at_ten_times: float
    depth_agreement: float | None


def bench_render(*, seed: int = 0, steps: int = 12, rounds: int = 5, gpu: bool = False) -> RenderSpeeds:
    """Time every renderer on the same house, cameras and cores. Each figure is the median of `rounds`."""
    if not (0 < steps <= _MAX_STEPS and 0 < rounds <= _MAX_STEPS and seed >= 0):
        raise InputError(f"Steps and rounds must be 1 to {_MAX_STEPS}, and the seed 0 or more.")
    threads = min(thread_budget(), VIEWS)
    scene, rings = workload(seed, steps)
    absent = [name for name, package in _PACKAGES.items() if find_spec(package) is None]
    missing = dict.fromkeys(absent, "not installed; run pip install 'askway[bench]'")
    wanted = [each for each in _set_ups(threads, gpu) if each.renderer not in absent]
    with ExitStack() as stack:
        ready = []
        for set_up in wanted:
            _LOG.warning("Setting up %s in %s", set_up.renderer, set_up)
            try:
                ready.append((set_up, stack.enter_context(closing(Contender(set_up, seed, steps)))))
            except UnavailableError as error:
                if set_up.renderer == "askway":
                    raise
                missing[set_up.renderer] = str(error)
        # A heat warms each set-up, and leaves each renderer its quickest.
        ready.sort(key=lambda each: each[1].frames_per_second())
        finalists = list({(each[0].renderer, each[0].detail): each for each in ready}.values())
        # Taking turns spreads whatever else the machine is doing over all of them.
        timings = [[contender.frames_per_second() for _, contender in finalists] for _ in range(rounds)]
    medians = map(statistics.median, zip(*timings, strict=True))
    speeds = [(fps, set_up) for fps, (set_up, _) in zip(medians, finalists, strict=True)]
    best = {set_up.renderer: (fps, set_up) for fps, set_up in speeds if set_up.detail == 1}
    names = [name for name in dict.fromkeys(each.renderer for each in wanted) if name in best]
    return RenderSpeeds(
        fps={name: best[name][0] for name in names},
        set_ups={name: str(best[name][1]) for name in names},
        missing={name: why for name, why in missing.items() if name not in best},
        triangles=scene.triangle_count,
        threads=threads,
        fps_at_ten_times=next(fps for fps, set_up in speeds if set_up.detail == _DETAIL),
        depth_agreement=depth_agreement(scene, rings) if "embree" in best else None,
    )


def _set_ups(threads: int, gpu: bool) -> Iterator[SetUp]:
    yield SetUp("askway", 1, threads)
    yield SetUp("askway", 1, threads, detail=_DETAIL)
    if gpu:
        yield SetUp("askway-gpu", 1, threads)
    # embreex traces on the calling thread, so it needs processes to use every core.
    yield SetUp("embree", threads, 1)
    # Mesa's llvmpipe transforms vertices on one thread and fills on LP_NUM_THREADS; 0 means the same thread.
    for interface in ("osmesa", "egl"):
        software = {"MUJOCO_GL": interface, "LIBGL_ALWAYS_SOFTWARE": "1"}
        yield SetUp("mujoco", threads, 1, software | {"LP_NUM_THREADS": "0"})
        if threads > 1:
            yield SetUp("mujoco", 1, threads, software | {"LP_NUM_THREADS": str(threads)})


def depth_agreement(scene: Scene, rings: Sequence[Sequence[Camera]]) -> float:
    from askway.bench._embree import EmbreeRenderer

    ours, theirs = make_renderer(scene), EmbreeRenderer(scene)
    shares = []
    for ring in rings:
        depth = ours.render(ring, ["depth"]).depth
        assert depth is not None
        exact = np.array([theirs.exact_depth(camera) for camera in ring])
        shares.append(np.isclose(depth, exact, rtol=0, atol=_AGREE_WITHIN_M).mean())
    return float(np.mean(shares))
