"""A training's folder: its last checkpoint, its best weights, its log and its plot."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from pydantic import BaseModel, Field, ValidationError

from askway.core import InputError
from askway.learning import WEIGHTS_FILE, DamagedWeights, load_tensors, save_tensors
from askway.pictures import LineChart, draw_charts
from askway.training._course import Course

_CHECKPOINT = "checkpoint.safetensors"


class Entry(BaseModel):
    """One checkpoint: the mean losses since the last, the figures on the houses held aside, and the time so far."""

    step: int = Field(ge=0, lt=2**63)
    losses: dict[str, float]
    aside: dict[str, float]
    seconds: float

    @property
    def worth(self) -> float:
        return sum(self.aside.values()) / max(len(self.aside), 1)


class _Progress(BaseModel):
    identity: dict[str, Any]
    log: list[Entry] = Field(min_length=1)


class TrainingFolder:
    """`identity` is all that decides the result. A folder resumes only under the same."""

    def __init__(self, path: Path, identity: Mapping[str, Any]) -> None:
        self.path, self._identity = path, dict(identity)
        self.log: list[Entry] = []

    @property
    def best(self) -> Entry:
        return max(reversed(self.log), key=lambda entry: entry.worth)

    def resume(self, course: Course, optimizer: torch.optim.Optimizer) -> None:
        has_weights, model = (self.path / WEIGHTS_FILE).exists(), self._identity["model"]
        cure = f"askway train {model} {f'--weights {self.path} ' * has_weights}--out ANOTHER_DIR"
        if not (file := self.path / _CHECKPOINT).exists():
            if has_weights:
                raise InputError(f"{self.path} holds weights but no checkpoint. To carry on from them: {cure}")
            return
        damaged = InputError(f"{file} is cut off or damaged. Restore it, or carry on without it: {cure}")
        try:
            tensors, header = load_tensors(file, course.header().model)
        except DamagedWeights:
            raise damaged from None
        try:
            progress = _Progress.model_validate(header.training)
        except ValidationError:
            raise InputError(f"{file} is no checkpoint. Use another --out.") from None
        for key in sorted(progress.identity.keys() | self._identity.keys()):
            if (had := progress.identity.get(key)) != (has := self._identity.get(key)):
                raise InputError(
                    f"{self.path} was begun with {key} {had}, not {has}. Repeat that, or use another --out."
                )
        try:
            _restore(course, optimizer, tensors)
        except (RuntimeError, ValueError, KeyError):
            raise damaged from None
        self.log = progress.log
        self._publish(course)

    def save(self, course: Course, optimizer: torch.optim.Optimizer, entry: Entry) -> None:
        self.log.append(entry)
        tensors = {f"network.{name}": tensor for name, tensor in course.network.state_dict().items()}
        for number, moments in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer.{number}.{name}": tensor for name, tensor in moments.items()}
        progress = _Progress(identity=self._identity, log=self.log).model_dump()
        save_tensors(self.path / _CHECKPOINT, tensors, course.header().model_copy(update={"training": progress}))
        self._publish(course)

    def _publish(self, course: Course) -> None:
        """All this follows from the checkpoint, so a kill between the two loses nothing."""
        if self.best is self.log[-1]:
            facts = self._identity | {"step": self.best.step, "aside": self.best.aside}
            header = course.header().model_copy(update={"training": facts})
            save_tensors(self.path / WEIGHTS_FILE, course.saved().state_dict(), header)
        (self.path / "log.jsonl").write_text("".join(json.dumps(entry.model_dump()) + "\n" for entry in self.log))
        losses: dict[str, list[tuple[float, float]]] = {}
        aside: dict[str, list[tuple[float, float]]] = {}
        for entry in self.log:
            for lines, values, factor in ((losses, entry.losses, 1), (aside, entry.aside, 100)):
                for name, value in values.items():
                    lines.setdefault(name, []).append((entry.step, factor * value))
        charts = LineChart("Loss", "step", losses), LineChart("Houses held aside (%)", "step", aside)
        draw_charts(charts).save(self.path / "loss.png")


def _restore(course: Course, optimizer: torch.optim.Optimizer, tensors: Mapping[str, torch.Tensor]) -> None:
    course.network.load_state_dict({key[8:]: each for key, each in tensors.items() if key.startswith("network.")})
    moments: dict[int, dict[str, torch.Tensor]] = {}
    for key, tensor in tensors.items():
        if key.startswith("optimizer."):
            _, number, name = key.split(".")
            moments.setdefault(int(number), {})[name] = tensor
    optimizer.load_state_dict({"state": moments, "param_groups": optimizer.state_dict()["param_groups"]})
