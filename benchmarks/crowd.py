"""Time the crowd's step against PySocialForce, and as the crowd grows.

    pip install pysocialforce==1.1.2
    python benchmarks/crowd.py [peer] [scaling]

With no part named, both are run. Times are CPU time, the median of several rounds, with everybody out on a stroll and
no cars. Askway's step includes walls, crossings, errands and A*. The exit status is 1 if a target is missed.
"""

import argparse
import contextlib
import logging
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from askway.worlds.town import Activity, TownGrid, generate_town
from askway.worlds.town.life import STEP_S, Life
from askway.worlds.town.residents import make_residents

ROUNDS = 7
LEAST_RATIO, MOST_EXPONENT = 10, 1.25
# The number of people, and the size of a town in which they are about equally dense.
GROWING = ((200, 5), (500, 8), (1000, 11), (2000, 15))
SETTINGS = f"step_width = {STEP_S}\n[scene]\nenable_group = false\n"


def strollers(people: int, size: int) -> Life:
    town = generate_town(0, size=size)
    residents = [replace(each, schedule=(Activity(0, "stroll"),)) for each in make_residents(people, seed=0)]
    life = Life(town, TownGrid(town), residents, cars=0)
    life.run(60)
    return life


def step_ms(step: Callable[[], object], count: int) -> float:
    started = time.process_time()
    for _ in range(count):
        step()
    return 1e3 * (time.process_time() - started) / count


def walking(life: Life) -> float:
    return (np.hypot(*life.moment().people_velocity.T) > 0.2).mean()


def peer() -> bool:
    """The same 200 people, from the same places and at the same velocities. The peer is spared walls and groups."""
    life = strollers(200, 5)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        try:
            import pysocialforce  # It opens a log file in the current folder.
        except ImportError:
            sys.exit("This part needs the peer: pip install pysocialforce==1.1.2")
        logging.disable(logging.INFO)
        Path("settings.toml").write_text(SETTINGS)
        ours, theirs = [], []
        for _ in range(ROUNDS):
            now = life.moment()
            # It holds each person to a multiple of their first speed, so those who stand are set going.
            facing = np.column_stack([np.sin(now.people[:, 2]), np.cos(now.people[:, 2])])
            velocity = np.where(now.people_velocity.any(axis=1)[:, None], now.people_velocity, facing)
            state = np.hstack([now.people[:, :2], velocity, now.people[:, :2] + 30 * facing])
            simulator = pysocialforce.Simulator(state, config_file="settings.toml").step()
            theirs.append(step_ms(simulator.step, 30))
            if not np.isfinite(simulator.peds.state).all():
                sys.exit("The peer's state is no longer finite, so its times mean nothing.")
            ours.append(step_ms(life.step, 300))
        logging.shutdown()
    ratio = np.median(np.divide(theirs, ours))
    print(f"200 people, {walking(life):.0%} of them walking: {np.median(ours):.3f} ms a step")
    print(f"PySocialForce: {np.median(theirs):.1f} ms a step, {ratio:.0f} times as long")
    return ratio >= LEAST_RATIO


def scaling() -> bool:
    """In towns that grow with the crowd. The rounds take turns, so that all sizes see the same load."""
    lives = [strollers(*each) for each in GROWING]
    times_ms = np.median([[step_ms(life.step, 300) for life in lives] for _ in range(ROUNDS)], axis=0)
    for (people, size), life, each_ms in zip(GROWING, lives, times_ms, strict=True):
        print(
            f"{people:,} people in a town of size {size}, {walking(life):.0%} walking: "
            f"{each_ms:.3f} ms a step, {1e6 * each_ms / people:.0f} ns a person"
        )
    exponent = np.polyfit(np.log([people for people, _ in GROWING]), np.log(times_ms), 1)[0]
    print(f"The time grows as the number of people to the power of {exponent:.2f}")
    return exponent <= MOST_EXPONENT


PARTS = {part.__name__: part for part in (peer, scaling)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"{', '.join(unknown)} is not among {', '.join(PARTS)}")
    with threadpool_limits(1):
        missed = [name for name in options.parts if not PARTS[name]()]
    if missed:
        print("Missed:", ", ".join(missed))
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
