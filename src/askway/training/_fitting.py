"""The loop that lowers a course's losses."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import fmean

import torch
from rich.console import Console
from rich.progress import Progress, TimeRemainingColumn

from askway.core import InputError
from askway.training._course import Course
from askway.training._folder import Entry, TrainingFolder

_CHECKPOINTS, _MOST_BETWEEN, _LEAST_BETWEEN = 12, 2000, 10
_WARM_SHARE, _DECAY, _MOST_NORM = 0.03, 0.05, 1.0


@contextmanager
def _without_denormals() -> Iterator[None]:
    """Sharp attention leaves numbers so small that most processors are very slow at them.

    The switch is the processor's, so it would change the results of all other code in this thread.
    """
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def fit(course: Course, folder: TrainingFolder, seed: int) -> None:
    """Each step has its own seed, so a training that was resumed ends with the same weights as one that was not."""
    network, parameters = course.network, [each for each in course.network.parameters() if each.requires_grad]
    matrices, others = ([each for each in parameters if (each.dim() == 2) == wanted] for wanted in (True, False))
    groups = [{"params": matrices, "weight_decay": _DECAY}, {"params": others, "weight_decay": 0.0}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    folder.resume(course, optimizer)
    done, seconds = (folder.log[-1].step, folder.log[-1].seconds) if folder.log else (0, 0.0)
    between = min(max(math.ceil(course.steps / _CHECKPOINTS), _LEAST_BETWEEN), _MOST_BETWEEN)
    console, began, recent = Console(stderr=True), time.monotonic() - seconds, defaultdict(list)
    columns = *Progress.get_default_columns()[:-1], TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Training", total=course.steps, completed=done)
        for step in range(done, course.steps):
            rng = random.Random(f"{seed} {step}")
            torch.manual_seed(rng.getrandbits(63))
            network.train()
            losses = course.losses(step, rng)
            optimizer.zero_grad()
            torch.stack(list(losses.values())).sum().backward()
            if not torch.nn.utils.clip_grad_norm_(parameters, _MOST_NORM).isfinite():
                raise InputError(f"The loss ran away at step {step}. Lower learning_rate, and use another --out.")
            for group in optimizer.param_groups:
                group["lr"] = course.learning_rate * _rate_share(step, course.steps)
            optimizer.step()
            for name, loss in losses.items():
                recent[name].append(loss.item())
            progress.advance(bar)
            if (step + 1) % between == 0 or step + 1 == course.steps:
                network.eval()
                with torch.no_grad():
                    aside = dict(course.assess())
                means = {name: fmean(values) for name, values in recent.items()}
                folder.save(
                    course, optimizer, Entry(step=step + 1, losses=means, aside=aside, seconds=time.monotonic() - began)
                )
                console.print(_line(folder.log[-1], course.steps), markup=False, highlight=False, soft_wrap=True)
                recent.clear()


def _rate_share(step: int, steps: int) -> float:
    """It rises quickly, holds, and falls to nothing over the second half."""
    return min((step + 1) / (_WARM_SHARE * steps + 1), 1.0, 2 * (steps - step) / steps)


def _line(entry: Entry, steps: int) -> str:
    losses = ", ".join(f"{name} {value:.3f}" for name, value in entry.losses.items())
    aside = ", ".join(f"{name} {100 * value:.1f}" for name, value in entry.aside.items())
    return f"step {entry.step} of {steps}, {entry.seconds / 60:.1f} min. Loss: {losses}. Held aside: {aside}."
